#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include <shmup/projectiles/faction.hpp>

namespace shmup::detail {

/// All that the vector loop needs to know of a projectile besides its motion, in 32 bits. From the top:
/// gone (1 bit), the three special flags, radius (10), kind (12), grazed (1) and faction (5). In this order,
/// one subtraction finds every projectile that is special or unusually large.
using PackedFlags = std::uint32_t;

namespace flag {

inline constexpr PackedFlags faction_bits = max_factions - 1;
inline constexpr PackedFlags grazed = 1U << 5;
inline constexpr int kind_shift = 6;
inline constexpr std::uint32_t most_kinds = 1U << 12;
inline constexpr PackedFlags kind_bits = (most_kinds - 1) << kind_shift;
inline constexpr int radius_shift = 18;
inline constexpr PackedFlags radius_bits = 1023U << radius_shift;
inline constexpr PackedFlags not_entered = 1U << 28;  ///< It has not yet been within the bounds.
inline constexpr PackedFlags laser = 1U << 29;
inline constexpr PackedFlags displaced = 1U << 30;  ///< Its last position is not one velocity back.
/// A projectile with any of these always gets the exact tests.
inline constexpr PackedFlags special = not_entered | laser | displaced;
inline constexpr PackedFlags gone = 1U << 31;  ///< It has been removed, and its row is a gap.

inline Faction faction_of(PackedFlags flags) {
    return Faction(static_cast<int>(flags & faction_bits));
}

inline std::uint32_t kind_of(PackedFlags flags) {
    return (flags & kind_bits) >> kind_shift;
}

// A radius is stored as a small float, rounded up. It has four binary digits, and exponents from -13 to 50.
inline constexpr int dropped_digits = 19;
inline constexpr std::int32_t smallest_radius = (127 - 13) << 4;

inline PackedFlags of_radius(float radius) {
    std::int32_t bits = 0;
    std::memcpy(&bits, &radius, sizeof bits);
    return static_cast<PackedFlags>(std::clamp((bits >> dropped_digits) + 1 - smallest_radius, 0, 1023))
           << radius_shift;
}

inline float radius_of(PackedFlags flags) {
    const std::uint32_t bits = (((flags & radius_bits) >> radius_shift) + smallest_radius) << dropped_digits;
    float radius = 0;
    std::memcpy(&radius, &bits, sizeof radius);
    return radius;
}

}  // namespace flag
}  // namespace shmup::detail
