#pragma once

#include <cstdint>

#include <shmup/base/fields.hpp>
#include <shmup/math/rect.hpp>

namespace shmup {

/// Random numbers as plain data, the same on every platform (SplitMix64).
/// Make one draw a statement: compilers evaluate a call's arguments in different orders.
class Random {
public:
    Random() = default;
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits();
    /// In [0, 1).
    double fraction();
    /// In [low, high].
    float real(float low, float high);
    /// In [low, high], both included. Needs `low <= high`.
    int integer(int low, int high);
    bool chance(double probability);
    Vektor2D point_in(const Rect& region);
    /// A second stream, so that drawing from one never shifts the other.
    Random split();

    bool operator==(const Random&) const = default;
    void fields(StateFields& field) { field("", state_); }
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    std::uint64_t state_ = 0;
};

}  // namespace shmup
