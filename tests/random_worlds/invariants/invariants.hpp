// What must hold of every tick. Each has a file of its own, which says what it checks and how exactly.
// A check notes what it finds wrong with `Tick::fail`, and what it had the chance to judge with `count`.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>

#include "../model/contacts.hpp"
#include "../model/tick.hpp"
#include "../tally.hpp"

namespace shmup::test {

/// A contact that has been reported, and is not reported again while it lasts.
struct LastingContact {
    bool certain = true;   ///< False once the two may have been a full tick apart.
    int wait = unlimited;  ///< The ticks after which a laser hits again in any case.
};

/// By projectile, then the actor or the bullet that it hit.
using LastingHits = std::map<std::tuple<BulletId, ActorId, BulletId>, LastingContact>;
/// By attacker, then victim.
using LastingTouches = std::map<std::pair<ActorId, ActorId>, LastingContact>;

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

}  // namespace shmup::test
