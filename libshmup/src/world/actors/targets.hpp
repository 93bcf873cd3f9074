#pragma once

#include "projectiles/internal.hpp"
#include "world/float_bits.hpp"
#include "world/world_state.hpp"

// Describing actors to the projectiles and to the search for touches. Every actor has an entry in
// `work.columns`, which is all that a broad phase reads. Only the few that come near something get a
// `Target`.

namespace shmup::detail {

/// An actor's entry in `ActorColumns::radii`, before any path is added.
SHMUP_INLINE float column_radius_of(const Actor& actor) {
    const Circle* circle = std::get_if<Circle>(&actor.shape);
    if (circle && !actor.hurt_shape && !actor.graze_shape) [[likely]]
        return std::abs(circle->radius);
    float radius = bounding_radius(actor.shape);
    for (const std::optional<Shape>* other : {&actor.hurt_shape, &actor.graze_shape}) {
        if (*other) radius = std::fmax(radius, bounding_radius(**other));
    }
    return -std::abs(radius);
}

/// A radius as `ActorRecord::reach` holds it: its magnitude, rounded up.
SHMUP_INLINE std::uint16_t packed_reach(float radius) {
    return static_cast<std::uint16_t>((std::min(magnitude_bits(radius), bits_of_infinity) + 0xFFFF) >> 16);
}
inline float unpacked_reach(std::uint16_t reach) {
    const std::uint32_t bits = std::uint32_t{reach} << 16;
    float radius = 0;
    std::memcpy(&radius, &bits, sizeof radius);
    return radius;
}
/// Records an actor's reach, and returns its `column_radius_of`.
SHMUP_INLINE float record_reach(Actor& actor) {
    const float radius = column_radius_of(actor);
    // Writing it only when it changes keeps that cache line clean.
    if (std::uint16_t& reach = record_of(actor).reach; reach != packed_reach(radius)) [[unlikely]]
        reach = packed_reach(radius);
    return radius;
}

/// An actor's entry in `ActorColumns::factions`.
SHMUP_INLINE std::uint8_t column_faction_of(const Actor& actor, bool alive) {
    return alive && actor.hittable ? static_cast<std::uint8_t>(actor.faction.index())
                                   : TargetColumns::unhittable;
}

/// Once all actors have moved, traces the special ones' paths and completes their columns. `pending_paths` is
/// the number of simple actors whose paths are left to be traced on demand.
void prepare_targets(WorldState& world, std::size_t pending_paths);

/// The actor's `Target`, which the first call in a tick fills in.
const Target& described_target(WorldState& world, std::uint32_t index);

}  // namespace shmup::detail
