#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <shmup/math/rect.hpp>
#include <shmup/projectiles/faction.hpp>

namespace shmup::detail {

/// The broad phase's stand-in for something that a projectile may meet: a target, or a bullet that can be
/// shot down. Its sizes enclose the hurt and graze shapes, with a margin for rounding.
struct Proxy {
    Vektor2D position{0, 0}, move{0, 0};
    /// Bounding radii about its position. The second leaves out the graze shape, for a projectile that has
    /// grazed already.
    std::array<float, 2> radii{};
    FactionSet attackers{};  ///< The factions that do not ignore it.
    Rect bounds{};           ///< Of all that it covers during the tick.
    float corner = 0;        ///< The corners of `bounds` can be rounded off with this radius.
    /// The exact radii of a target whose shapes are all circles or points. Otherwise the first is negative.
    /// The second is negative if it has no graze shape.
    float circle = -1, graze_circle = -1;
    std::uint32_t source = 0;  ///< Its index among the targets, or its row.
    /// The number of its path in the `ProxySet`, or 0 if it goes straight and does not turn. With a path, it
    /// stays within its radii of where `position` and `move` would take it, and `circle` is negative.
    std::uint32_t path = 0;
    bool is_bullet = false;
    Faction faction{};
};

/// The largest absolute coordinate in the region.
inline float magnitude_of(const Rect& region) {
    return std::max({-region.min.x, -region.min.y, region.max.x, region.max.y});
}

/// The index of one of a sample. The odd stride falls in step with no row of a formation.
inline std::size_t scattered_index(std::size_t sample, std::size_t count) {
    return static_cast<std::size_t>(std::uint64_t{static_cast<std::uint32_t>(sample * 2654435761U)} * count >>
                                    32);
}

/// Encloses all that a circle covers on its way.
inline Rect bounds_of_move(Vektor2D from, Vektor2D to, float radius) {
    return {{std::min(from.x, to.x) - radius, std::min(from.y, to.y) - radius},
            {std::max(from.x, to.x) + radius, std::max(from.y, to.y) + radius}};
}

/// False only when two circles certainly stay apart. It has no branch, since its answers are hard to predict.
inline bool may_meet(Vektor2D offset, Vektor2D travel, float reach) {
    const float x = offset.x + 0.5F * travel.x;
    const float y = offset.y + 0.5F * travel.y;
    // The squared distance is nowhere on the travel less than it is at the middle by more than this.
    const float gain = std::abs(x * travel.x + y * travel.y);
    return !(0.999F * (x * x + y * y) > reach * reach + gain);
}

}  // namespace shmup::detail
