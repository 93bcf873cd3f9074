#pragma once

#include <algorithm>
#include <cstdint>

#include <shmup/math/rect.hpp>
#include <shmup/projectiles/faction.hpp>

namespace shmup::detail {

/// Something that a projectile may meet in this step: a target, a bullet that can be shot down, or a wall
/// drawn on the map. Its sizes hold its hurt and graze shapes, with a margin for rounding.
struct Victim {
    Vektor2D position{0, 0}, move{0, 0};
    float radius = 0;  ///< About its position.
    FactionSet attackers{};
    Rect bounds{};             ///< Of all that it covers during the tick,
    float corner = 0;          ///< with the corners rounded by this.
    std::uint32_t source = 0;  ///< Its index among the targets, or its row.
    bool is_bullet = false;
    Faction faction{};
};

/// False only when two circles certainly stay apart. It has no branch, since its answers are hard to predict.
inline bool may_meet(Vektor2D offset, Vektor2D travel, float reach) {
    const float squared = travel.x * travel.x + travel.y * travel.y;
    const float closing = -(offset.x * travel.x + offset.y * travel.y);
    const float onward = 0.5F * (closing + std::abs(closing));
    const float time = (onward < squared ? onward : squared) / (squared + 1e-30F);
    const float x = offset.x + time * travel.x;
    const float y = offset.y + time * travel.y;
    return !(x * x + y * y > 1.002F * reach * reach + 1e-8F * squared);
}

}  // namespace shmup::detail
