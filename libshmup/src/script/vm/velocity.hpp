#pragma once

#include "script/vm/instance.hpp"

// Turns a script's direction, speed and drift into its owner's velocity.

namespace shmup::detail {

/// Returns the script's velocity with a path's step added, and refreshes its facing if that is stale.
inline Vektor2D velocity_of(Instance& instance, glm::dvec2 step) {
    if (instance.facing_stale) instance.facing = sine_cosine(instance[Channel::direction]);
    instance.facing_stale = false;
    const glm::dvec2 sum = instance.own_velocity() + step;
    return {bounded_float(sum.x), bounded_float(sum.y)};
}

// The event is filled in place, because copying a struct that was just written in pieces stalls the
// processor.
inline void write_steer(Instance& instance, Vektor2D velocity, double direction, double turn,
                        ScriptSteer& event) {
    event.key = instance.key;
    event.velocity = velocity;
    event.direction = float_angle(direction);
    event.turn = static_cast<float>(turn);
    event.from = instance.velocity;
    instance.velocity = velocity;
}

}  // namespace shmup::detail
