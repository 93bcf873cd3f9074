#pragma once

#include "script/vm/instance.hpp"

// From a run's motion to its owner's velocity.

namespace shmup::detail {

/// With a path's step added.
inline Vektor2D velocity_of(Run& run, glm::dvec2 step) {
    if (run.facing_stale) run.facing = sine_cosine(run[Channel::direction]);
    run.facing_stale = false;
    const glm::dvec2 sum = run.own_velocity() + step;
    return {narrowed(sum.x), narrowed(sum.y)};
}

// Filled in place: copying a struct that has just been written in pieces stalls the processor.
inline void steer(Run& run, Vektor2D velocity, float direction, ScriptSteer& event) {
    event.key = run.key;
    event.velocity = velocity;
    event.direction = direction;
    event.from = run.velocity;
    run.velocity = velocity;
}

}  // namespace shmup::detail
