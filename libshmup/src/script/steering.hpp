#pragma once

#include "script/event_log.hpp"
#include "script/run.hpp"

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
inline void steer(Run& run, Vektor2D velocity, float direction, ScriptLog& log) {
    ScriptSteer& event = log.steers.emplace_back();
    event.key = run.key;
    event.velocity = velocity;
    event.direction = direction;
    event.from = run.velocity;
    run.velocity = velocity;
}

/// A run cruises only with numbers up to this, so that it has no need of `narrowed`.
inline constexpr double cruising_limit = 1e8;

/// One tick of a run that has `cruise_ticks`.
inline void cruise(Run& run, ScriptLog& log) {
    --run.cruise_ticks;
    if ((run.cruising & bit_for(Channel::direction)) != 0) {
        run[Channel::direction] = run.ramps[0].step();
        run.facing = turned_by(run.facing, run.turn_step);
    }
    if ((run.cruising & bit_for(Channel::speed)) != 0) run[Channel::speed] = run.ramps[1].step();
    // Adding a step of nothing turns -0 into 0, as a full tick does.
    steer(run, Vektor2D(run.own_velocity() + glm::dvec2(0, 0)), static_cast<float>(run[Channel::direction]),
          log);
}

}  // namespace shmup::detail
