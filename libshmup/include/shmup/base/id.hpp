#pragma once

#include <compare>
#include <cstdint>

#include <shmup/base/fields.hpp>

namespace shmup {

/// An opaque name for one thing of type `Subject`. The default id names nothing and is false.
/// An id whose subject has gone finds nothing. But restoring a saved state reissues the ids that were given
/// out after the save, so do not keep those.
template <class Subject>
class Id {
public:
    constexpr Id() = default;
    /// The inverse of `bits()`, for carrying an id through a tag or a key.
    constexpr explicit Id(std::uint64_t bits) : bits_(bits) {}

    constexpr std::uint64_t bits() const { return bits_; }
    constexpr explicit operator bool() const { return bits_ != 0; }
    constexpr auto operator<=>(const Id&) const = default;

    void fields(StateFields& field) { field("", bits_); }
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    std::uint64_t bits_ = 0;
};

/// A value of the game's own, which the library carries into events and never interprets.
using Tag = std::uint64_t;

}  // namespace shmup
