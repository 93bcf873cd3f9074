#pragma once

#include "world/parts.hpp"

// The phases of a tick, in the order in which World::step runs them, and what they share.

namespace shmup::detail {

/// Takes in what the game changed since the last step.
void begin_tick(WorldState& world);
void run_scripts(WorldState& world);
/// Anchors the attached lasers that scripts or the game have spawned, before their owners turn or move.
void attach_lasers(WorldState& world);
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

/// Makes the moves of `work.sliders` one at a time, each against the others where they then stand.
void move_sliders(WorldState& world);
bool has_room_to_turn(const WorldState& world, const Actor& actor, float angle);
/// The nearest place to `position` at which all of the actor's shape is in the playfield.
Vektor2D confined(const Playfield& playfield, const Actor& actor, Vektor2D position);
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
