#pragma once

#include <cstdint>
#include <cstring>

#include "base/internal.hpp"

// Tests of floats by their bits. The passes over all actors are little but tests, and on x86 a comparison of
// integers is several times cheaper than one of floats.

namespace shmup::detail {

inline constexpr std::uint32_t bits_of_infinity = 0x7F800000;

/// Those of numbers above 0 are in the order of the numbers. A negative number's are negative.
SHMUP_INLINE std::int32_t float_bits(float number) {
    std::int32_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return bits;
}

/// In the order of the absolute values, with NaN above infinity.
SHMUP_INLINE std::uint32_t magnitude_bits(float number) {
    return static_cast<std::uint32_t>(float_bits(number)) & 0x7FFFFFFFU;
}

/// As `number > 0`.
SHMUP_INLINE bool is_above_zero(float number) {
    return static_cast<std::uint32_t>(float_bits(number)) - 1 < bits_of_infinity;
}

SHMUP_INLINE bool is_plus_zero(double number) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return bits == 0;
}

}  // namespace shmup::detail
