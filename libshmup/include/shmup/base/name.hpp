#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include <shmup/base/fields.hpp>

namespace shmup {

/// A word, such as a look or an actor type, kept as its 64-bit FNV-1a hash so that state can hold it
/// as plain data: `.look = "grunt"`, `death.type == "boss"`. The empty name is the default, and false.
class Name {
public:
    constexpr Name() = default;
    constexpr Name(std::string_view text) {
        if (text.empty()) return;
        bits_ = 0xCBF29CE484222325U;
        for (const char byte : text) bits_ = (bits_ ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    }
    constexpr Name(const char* text) : Name(std::string_view(text)) {}
    Name(const std::string& text) : Name(std::string_view(text)) {}

    constexpr std::uint64_t bits() const { return bits_; }
    constexpr explicit operator bool() const { return bits_ != 0; }
    constexpr auto operator<=>(const Name&) const = default;

    void fields(StateFields& field) { field("", bits_); }
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    std::uint64_t bits_ = 0;
};

}  // namespace shmup
