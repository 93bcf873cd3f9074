#pragma once

#include "world/actors/angles.hpp"

// The true path of each actor through a tick, along which it is swept against projectiles and other actors.
//
// Most actors go straight and get no path. A body that slides or lands has corners. A shape that turns has a
// pose at each end. A part adds to its root's path one arm for each mount, and each arm swings at a steady
// rate; the arcs are cut into stretches short enough to count as straight.

namespace shmup::detail {

/// Records that the actor has gone from `start` to its present position by these corners. A second move in
/// one tick, such as a slide after a push, is taken to happen at the same time as the first.
void add_move_to_path(WorldState& world, const Actor& actor, Vektor2D start, const PathCorners& corners);

/// The degrees that an actor with no parent has turned so far in this tick, whole turns included.
double turn_in_tick(const WorldState& world, const Actor& root);

/// False for most actors: those that are no part, and have gone straight without turning.
inline bool may_need_path(const WorldState& world, const Actor& actor) {
    return actor.mount.parent || record_of(actor).previous_angle != exact_angle_of(actor) ||
           world.work.motions[world.index_of(actor)].corners.count > 0;
}

/// Whether a turn of the actor can change what it meets.
bool turning_matters(const WorldState& world, const Actor& actor);

/// Appends the path of a living actor to `work.poses`, once all actors have moved, and sets its motion's
/// `poses`. It appends nothing if a straight move at its final angle covers the same ground.
void trace_path(WorldState& world, const Actor& actor);

}  // namespace shmup::detail
