#pragma once

#include "world/world_state.hpp"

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

}  // namespace shmup::detail
