#pragma once

#include "world/world_state.hpp"

namespace shmup::detail {

/// The living, hittable actors. They are grouped again when `work.groups.current` has been cleared.
const FactionGroups& actors_by_faction(WorldState& world);
/// The nearest actor among the prey that the faction damages. With `seen`, one that passes it comes first.
const Actor* nearest_target(WorldState& world, Faction hunter, FactionSet prey, Vektor2D from,
                            ActorId self = {}, FunctionRef<bool(const Actor&)> seen = {});
const Actor* target_of(WorldState& world, Actor& actor, FunctionRef<bool(const Actor&)> seen = {});

}  // namespace shmup::detail
