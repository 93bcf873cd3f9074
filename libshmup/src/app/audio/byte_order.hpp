#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

// Reads the headers of sound files. Whatever lies past the end reads as nothing, or as zero.

namespace shmup::detail {

inline std::string_view bytes_at(std::string_view bytes, std::size_t at,
                                 std::size_t count = std::string_view::npos) {
    return bytes.substr(std::min(at, bytes.size()), count);
}

/// `bits` is how many of each byte count: ID3 writes sizes with 7.
inline std::uint32_t big_endian_at(std::string_view bytes, std::size_t at, std::size_t count, int bits = 8) {
    const std::string_view field = bytes_at(bytes, at, count);
    std::uint32_t value = 0;
    for (const char byte : field)
        value = value << bits | (static_cast<unsigned char>(byte) & ((1U << bits) - 1));
    return field.size() == count ? value : 0;
}

inline std::uint32_t little_endian_at(std::string_view bytes, std::size_t at) {
    const std::uint32_t big = big_endian_at(bytes, at, 4);
    return big >> 24 | (big >> 8 & 0xFF00) | (big << 8 & 0xFF0000) | big << 24;
}

}  // namespace shmup::detail
