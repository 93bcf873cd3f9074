#pragma once

#include "world/parts.hpp"

// The phases of a tick, in the order in which World::step runs them, and what they share.

namespace shmup::detail {

/// Takes in what the game changed since the last step.
void begin_tick(WorldState& world);
void run_scripts(WorldState& world);
void run_minds(WorldState& world);
void fire_weapons(WorldState& world);
void move_scenery(WorldState& world);
void move_actors(WorldState& world);
/// Moves the projectiles, and resolves their hits and the actors' touches in one order of time.
void resolve_contacts(WorldState& world, const Rules& rules);
/// Deaths and departures.
void end_tick(WorldState& world);

ActorId spawn_actor(WorldState& world, const ActorSpec& spec);
ActorId spawn_type(WorldState& world, const ActorType& type, Pose pose);
/// Marks it and ends its scripts; `end_tick` frees its place.
void retire(WorldState& world, Actor& actor);
/// Replaces the run of its own script.
void start_own_script(WorldState& world, Actor& actor, const ScriptArguments& arguments = {});
std::span<FurtherWeapon> further_weapons(WorldState& world, const Actor& actor);

void forget_removed_platforms(WorldState& world);
/// Brings a platforming actor's body in line with its position and shape.
void fit_body(Actor& actor);

const Roster& roster_of(WorldState& world);
/// The nearest actor that the faction damages, among the prey. With `seen`, one that passes it comes first.
const Actor* nearest_prey(WorldState& world, Faction hunter, FactionSet prey, Vektor2D from,
                          ActorId self = {}, FunctionRef<bool(const Actor&)> seen = {});
const Actor* target_of(WorldState& world, Actor& actor, FunctionRef<bool(const Actor&)> seen = {});

/// Lists in `work.meetings` the actors that meet in this tick, earliest first.
void find_meetings(WorldState& world);

}  // namespace shmup::detail
