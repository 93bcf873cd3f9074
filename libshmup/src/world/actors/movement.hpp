#pragma once

#include "world/actors/angles.hpp"

namespace shmup::detail {

/// Sets the angle of an actor, through its mount if it is a part, unless walls leave it no room to turn.
void turn_to(WorldState& world, Actor& actor, float angle);
/// The nearest place to `position` at which all of the actor's shape is in the playfield.
Vektor2D confined(const Playfield& playfield, const Actor& actor, Vektor2D position);
Vektor2D centre_of(const PlatformBody& body);
/// Brings a platforming actor's body in line with its position and shape.
void fit_body(Actor& actor);
/// Makes the actor's present pose its previous one too, so that nothing is swept or interpolated.
void place_at_once(WorldState& world, Actor& actor);
/// As `World::teleport`.
bool teleport_actor(WorldState& world, Actor& actor, Vektor2D position);

SHMUP_INLINE void grow_older(Actor& actor) {
    if (actor.age() < unlimited) ++record_of(actor).age;
}

/// The move of a free or sliding actor, before the playfield's edge or any wall cuts it short.
SHMUP_INLINE Vektor2D whole_move_of(const Actor& actor, const ActorMotion& motion, bool frozen,
                                    Vektor2D scroll) {
    Vektor2D move = frozen ? Vektor2D(0, 0) : actor.velocity + motion.move;
    if (motion.push != Vektor2D(0, 0)) move += motion.push;
    if (actor.scrolls) move += scroll;
    return is_finite(actor.position + move) ? move : Vektor2D(0, 0);
}

/// Records how the tick leaves an actor, so that the next one can tell what the game has changed.
SHMUP_INLINE void settle(Actor& actor) {
    ActorRecord& record = record_of(actor);
    record.settled_position = actor.position;
    record.settled_angle = exact_angle_of(actor);
    record.settled_faction = actor.faction;
}

}  // namespace shmup::detail
