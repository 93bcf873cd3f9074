#pragma once

#include "world/world_state.hpp"

// The stages of a tick, in the order in which `World::step` runs them. Each is in the file of its name.

namespace shmup::detail {

/// A pass over all the actors asks for their memory this many ahead.
inline constexpr std::uint32_t actors_fetched_ahead = 12;
/// The index at which it stops asking. A few dozen actors stay in the first cache anyway.
inline std::uint32_t prefetch_end(std::uint32_t actors) {
    return actors > 48 ? actors - actors_fetched_ahead : 0;
}
/// Starts to fetch all of an actor a little after this one, which is likely to be in the same sets.
inline void prefetch_later_actor(const WorldState& world, std::uint32_t index) {
    if (index >= prefetch_end(world.actors.size())) return;
    const auto* bytes = reinterpret_cast<const char*>(&world.actors[index + actors_fetched_ahead / 4]);
    for (std::size_t offset = 0; offset < sizeof(Actor); offset += alignof(Actor)) prefetch(bytes + offset);
}

void begin_tick(WorldState& world);
/// Enters the actors that scripts have spawned in the workspace, as `begin_tick` did the others.
void admit_new_actors(WorldState& world);
/// Fires and spawns for the scripts, and adds their moves to `work.motions`.
void run_scripts(WorldState& world);
/// Anchors the attached lasers that scripts or the game have spawned, before their owners turn or move.
void attach_lasers(WorldState& world);
/// Adds the minds' moves to `work.motions`.
void run_minds(WorldState& world);
void fire_weapons(WorldState& world);
void play_clips(WorldState& world);
/// Adds knockback and the pushes of the crowd to `work.motions`.
void push_actors(WorldState& world);
void move_scenery(WorldState& world);
void move_actors(WorldState& world);
/// Called by `move_actors`. Moves the simple actors, and makes special those that turn out not to be simple.
/// Returns how many it leaves with a pending path.
std::size_t move_simple_actors(WorldState& world);
/// Called by `move_actors`. Moves `work.sliders` one at a time, each against the others where they then
/// stand.
void move_sliders(WorldState& world);
/// Moves the projectiles, and resolves their hits and the actors' touches in one order of time.
void resolve_contacts(WorldState& world, const Rules& rules);
/// Called by `resolve_contacts`. Fills `work.contacts`, earliest first, from `work.columns`.
void find_contacts(WorldState& world);
/// Visits each pair of one of `firsts` and one of `seconds` whose swept bounds overlap. Both rise.
void for_each_near_pair(WorldState& world, std::span<const std::uint32_t> firsts,
                        std::span<const std::uint32_t> seconds,
                        FunctionRef<void(std::uint32_t, std::uint32_t)> visit);
/// The first contact of two actors in this tick, by their hurt shapes if `damaging`, and otherwise by their
/// bodies.
std::optional<Contact> contact_between(WorldState& world, std::uint32_t first, std::uint32_t second,
                                       bool damaging);
/// Called by `resolve_contacts` if a rule has run, since that may have changed any actor's power.
void find_changes_by_rules(WorldState& world);
/// Called by `resolve_contacts` before anything is hurt. Drops the dead from `work.sensors`.
void list_living_sensors(WorldState& world);
void run_sensors(WorldState& world);
void end_tick(WorldState& world);
/// In run_sensors.cpp. Adds the leaves of the actors that `end_tick` has removed, and puts the events in
/// order.
void publish_sensings(WorldState& world);

}  // namespace shmup::detail
