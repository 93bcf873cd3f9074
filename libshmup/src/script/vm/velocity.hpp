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

}  // namespace shmup::detail
