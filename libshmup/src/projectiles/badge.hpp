#pragma once

#include <cstdint>
#include <cstring>

#include <shmup/projectiles/faction.hpp>

namespace shmup::detail {

/// All that the vector pass needs to know of a projectile besides its motion, in one word. From the top:
/// gone (1 bit), size (10), kind (12), flags (4), faction (5). The size lies where a float has its exponent
/// and first digits, so that the whole word, read as a float, is at least the projectile's radius.
using Badge = std::uint32_t;

namespace badge {

inline constexpr Badge faction_bits = max_factions - 1;
inline constexpr Badge grazed = 1U << 5;
inline constexpr Badge not_entered = 1U << 6;  ///< It has not yet been within the bounds.
inline constexpr Badge laser = 1U << 7;
inline constexpr Badge displaced = 1U << 8;  ///< Its last position is not one velocity back.
inline constexpr int kind_shift = 9;
inline constexpr std::uint32_t most_kinds = 1U << 12;
inline constexpr Badge own_bits = (1U << kind_shift) - 1;  ///< Those that its kind does not decide.
inline constexpr Badge gone = 1U << 31;

inline Faction faction_of(Badge badge) {
    return Faction(static_cast<int>(badge & faction_bits));
}

inline std::uint32_t kind_of(Badge badge) {
    return (badge >> kind_shift) & (most_kinds - 1);
}

inline float size_of(Badge badge) {
    float size = 0;
    std::memcpy(&size, &badge, sizeof size);
    return size;
}

inline Badge of_kind(std::uint32_t kind, float radius) {
    constexpr Badge below_size = (most_kinds << kind_shift) - 1;
    radius += 1e-20F;  // Arithmetic on a denormal is slow.
    Badge bits = 0;
    std::memcpy(&bits, &radius, sizeof bits);
    return ((bits + below_size) & ~below_size) | (kind << kind_shift);
}

}  // namespace badge
}  // namespace shmup::detail
