// What must hold of every tick. Each has a file of its own, which says what it checks and how exactly.
// A check notes what it finds wrong with `Tick::fail`, and what it had the chance to judge with `count`.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <tuple>

#include "../model/contacts.hpp"
#include "../model/tick.hpp"
#include "../tally.hpp"

namespace shmup::test {

/// A contact that has been reported, and is not reported again while it lasts.
struct LastingContact {
    bool certain = true;   ///< False once the two may have been a full tick apart.
    int wait = unlimited;  ///< The ticks after which a laser hits, or an attacker touches, again in any case.
};

/// By projectile, then the actor or the bullet that it hit.
using LastingHits = std::map<std::tuple<BulletId, ActorId, BulletId>, LastingContact>;
/// By attacker, then victim.
using LastingTouches = std::map<std::pair<ActorId, ActorId>, LastingContact>;

/// Each is a sensor, and who is in it.
using SensorVisits = std::set<std::pair<ActorId, ActorId>>;
/// Those that each actor has made since it was last on a floor, a ladder or a wall.
using AirJumps = std::map<ActorId, int>;

struct PlayedClip {
    Name name{};
    std::size_t ticks = 0;
};
using PlayedClips = std::map<ActorId, PlayedClip>;

/// The same values, kept in two ways.
struct KeptData {
    ActorData<int> data{};
    std::map<ActorId, int> plain{};
};

/// Comes first, because it also works out when each actor died or became invulnerable.
void check_power(Tick& tick);
void check_ends(Tick& tick);
void check_moves(Tick& tick);
void check_actors_and_walls(Tick& tick);
void check_projectiles_and_walls(Tick& tick);
void check_grenades(Tick& tick);
void check_edges(Tick& tick);
void check_orbits_and_delays(Tick& tick);
void check_hits(Tick& tick, LastingHits& lasting);
void check_grazes(Tick& tick);
void check_touches(Tick& tick, LastingTouches& lasting);
void check_pushes(Tick& tick);
void check_platform_moves(Tick& tick, AirJumps& air_jumps);
void check_sensors(Tick& tick, SensorVisits& visits);
void check_clips(Tick& tick, PlayedClips& played);
void check_level_change(Tick& tick);
/// `cut_is_due` starts as true.
void check_following(Tick& tick, bool& cut_is_due);
void check_actor_data(Tick& tick, const World& world, KeptData& kept);

}  // namespace shmup::test
