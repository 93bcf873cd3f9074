#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <shmup/math/rect.hpp>
#include <shmup/projectiles/faction.hpp>

namespace shmup::detail {

/// Something that a projectile may meet in this step: a target, a bullet that can be shot down, or a wall
/// drawn on the map. Its sizes hold its hurt and graze shapes, with a margin for rounding.
struct Victim {
    Vektor2D position{0, 0}, move{0, 0};
    /// About its position: with its graze shape, and without, for a projectile that has grazed already.
    std::array<float, 2> radii{};
    FactionSet attackers{};
    Rect bounds{};     ///< Of all that it covers during the tick,
    float corner = 0;  ///< with the corners rounded by this.
    /// The exact radii of a target whose shapes are round. Otherwise the first is negative.
    float circle = -1, graze_circle = -1;
    std::uint32_t source = 0;  ///< Its index among the targets, or its row.
    bool is_bullet = false;
    Faction faction{};
};

inline float magnitude_of(const Rect& region) {
    return std::max({-region.min.x, -region.min.y, region.max.x, region.max.y});
}

/// All that a circle covers on its way.
inline Rect path_of(Vektor2D from, Vektor2D to, float radius) {
    return {{std::min(from.x, to.x) - radius, std::min(from.y, to.y) - radius},
            {std::max(from.x, to.x) + radius, std::max(from.y, to.y) + radius}};
}

/// False only when two circles certainly stay apart. It has no branch, since its answers are hard to predict.
inline bool may_meet(Vektor2D offset, Vektor2D travel, float reach) {
    const float x = offset.x + 0.5F * travel.x;
    const float y = offset.y + 0.5F * travel.y;
    // No point of the travel is nearer, squared, than its middle is by more than this.
    const float gain = std::abs(x * travel.x + y * travel.y);
    return !(0.999F * (x * x + y * y) > reach * reach + gain);
}

}  // namespace shmup::detail
