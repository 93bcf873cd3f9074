#pragma once

#include "world/actors/parts.hpp"

namespace shmup::detail {

ActorId spawn_actor(WorldState& world, const ActorSpec& spec);
/// Spawns the type with all its weapons and parts, or nothing at all.
ActorId spawn_type(WorldState& world, const ActorType& type, Pose pose);
/// Hides the actor and stops its scripts. It keeps its index until `free_removed_actors`.
void mark_removed(WorldState& world, Actor& actor);
inline bool has_finite_pose(const Actor& actor) {
    return is_finite(actor.position) && std::isfinite(actor.angle);
}
/// Removes it, with a `Departure`.
void depart(WorldState& world, Actor& actor, DepartureCause cause);
/// Frees the places of the removed actors, which changes the others' indices and may change their addresses.
void free_removed_actors(WorldState& world);

}  // namespace shmup::detail
