#pragma once

#include "world/actors/parts.hpp"

namespace shmup::detail {

ActorId spawn_actor(WorldState& world, const ActorSpec& spec);
/// Spawns the type with all its weapons and parts, or nothing at all.
ActorId spawn_type(WorldState& world, const ActorType& type, Pose pose);
/// Hides the actor and stops its scripts. It keeps its place in the array until `compact_actors`.
void mark_removed(WorldState& world, Actor& actor);
bool has_finite_pose(const Actor& actor);
/// Removes it, with a `Departure`.
void depart(WorldState& world, Actor& actor, DepartureCause cause);
/// Closes the gaps that removed actors have left, which changes the others' indices and addresses.
void compact_actors(WorldState& world);

}  // namespace shmup::detail
