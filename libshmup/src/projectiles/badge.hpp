#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include <shmup/projectiles/faction.hpp>

namespace shmup::detail {

/// All that the vector pass needs to know of a projectile besides its motion, in one word. From the top:
/// gone (1 bit), three flags that call for an exact test, radius (10), kind (12), grazed (1), faction (5).
/// So one signed comparison finds every living projectile that is flagged or unusually large.
using Badge = std::uint32_t;

namespace badge {

inline constexpr Badge faction_bits = max_factions - 1;
inline constexpr Badge grazed = 1U << 5;
inline constexpr int kind_shift = 6;
inline constexpr std::uint32_t most_kinds = 1U << 12;
inline constexpr Badge kind_bits = (most_kinds - 1) << kind_shift;
inline constexpr int radius_shift = 18;
inline constexpr Badge radius_bits = 1023U << radius_shift;
inline constexpr Badge not_entered = 1U << 28;  ///< It has not yet been within the bounds.
inline constexpr Badge laser = 1U << 29;
inline constexpr Badge displaced = 1U << 30;  ///< Its last position is not one velocity back.
inline constexpr Badge special = not_entered | laser | displaced;
inline constexpr Badge gone = 1U << 31;

inline Faction faction_of(Badge badge) {
    return Faction(static_cast<int>(badge & faction_bits));
}

inline std::uint32_t kind_of(Badge badge) {
    return (badge & kind_bits) >> kind_shift;
}

// A radius is kept as the top of a float, rounded up: four digits, and exponents from -13 to 50.
inline constexpr int dropped_digits = 19;
inline constexpr std::int32_t smallest_radius = (127 - 13) << 4;

inline Badge of_radius(float radius) {
    std::int32_t bits = 0;
    std::memcpy(&bits, &radius, sizeof bits);
    return static_cast<Badge>(std::clamp((bits >> dropped_digits) + 1 - smallest_radius, 0, 1023))
           << radius_shift;
}

inline float radius_of(Badge badge) {
    const std::uint32_t bits = (((badge & radius_bits) >> radius_shift) + smallest_radius) << dropped_digits;
    float radius = 0;
    std::memcpy(&radius, &bits, sizeof radius);
    return radius;
}

}  // namespace badge
}  // namespace shmup::detail
