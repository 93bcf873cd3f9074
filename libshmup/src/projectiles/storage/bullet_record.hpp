#pragma once

#include <optional>
#include <span>

#include "projectiles/storage/state.hpp"

namespace shmup::detail {

/// All that decides one projectile's future, whichever tables hold it. Where it was a tick before is left
/// out, because only drawing reads that.
struct BulletRecord {
    BulletId id{};
    Vektor2D position{0, 0}, velocity{0, 0};
    BulletKind kind{};
    Faction faction{};
    int ticks_left = 0;
    bool is_new = false;  ///< Whether it is still to sit out a step.
    bool grazed = false;
    bool entered = false;  ///< Whether it has been within the bounds.
    std::uint64_t owner = 0;
    Tag tag = 0;
    Vektor2D resting_heading{0, 0};  ///< Zero while it moves.
    Motion motion{};
    float power = 0;
    int bounces = 0, pierced = 0;
    std::optional<LaserBody> laser{};
    std::span<Vektor2D> nodes{};  ///< Those of its laser that count.
    std::uint32_t tint = no_tint;
    float scale = 1;
    int edge_hits = 0;
    std::optional<SpawnDelay> spawn_delay{};
    std::optional<Orbiter> orbit{};
    std::optional<SlowedHoming> slowed{};

    void fields(StateFields& field) {
        field("id", id)("position", position)("velocity", velocity)("kind", kind)("faction", faction);
        field("ticks_left", ticks_left)("new", is_new)("grazed", grazed)("entered", entered);
        field("owner", owner)("tag", tag)("resting_heading", resting_heading)("motion", motion);
        field("power", power)("bounces", bounces)("pierced", pierced);
        field("laser", laser);
        if (laser) field("nodes", nodes);
        field("tint", tint)("scale", scale)("edge_hits", edge_hits);
        field("spawn_delay", spawn_delay)("orbit", orbit)("slowed", slowed);
    }
};

}  // namespace shmup::detail
