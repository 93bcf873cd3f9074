#pragma once

#include "script/vm/steering.hpp"

// The ticks of a cruise, which are most of what a crowd of scripted bullets costs.

namespace shmup::detail {

/// A run cruises only with numbers up to this, so that it has no need of `narrowed`.
inline constexpr double cruising_limit = 1e8;
inline constexpr std::int32_t longest_cruise = 255;  ///< Ticks. A longer change takes several.

/// Two numbers in one register, on every instruction set that has such registers.
#if defined(__GNUC__)
using Twin = double __attribute__((vector_size(2 * sizeof(double))));
#else
using Twin = glm::dvec2;
#endif

inline Twin twin_of(const glm::dvec2& pair) {
    return Twin{pair.x, pair.y};
}

/// Rotates the facing as `turned_by` does, and returns its cosine and sine.
inline Twin turn_a_step(Run& run) {
    const Twin way{run.facing.sine, run.facing.cosine};
    const Twin turn{run.cruise.turn_step.sine, run.cruise.turn_step.cosine};
    const Twin turned =
        way * Twin{turn[1], turn[1]} + Twin{way[1], way[0]} * Twin{turn[0], turn[0]} * Twin{1, -1};
    run.facing = {turned[0], turned[1]};
    return Twin{turned[1], turned[0]};
}

/// `course` is a direction and a speed, and `way` is the direction's cosine and sine.
inline void take_course(Run& run, Twin course, Twin way, ScriptSteer& event) {
    run[Channel::direction] = course[0];
    run[Channel::speed] = course[1];
    // Adding a step of nothing turns -0 into 0, as a full tick does.
    const Twin drift = Twin{run[Channel::drift_x], run[Channel::drift_y]} + Twin{0, 0};
    const Twin velocity = way * Twin{course[1], course[1]} + drift;
    steer(run, Vektor2D(velocity[0], velocity[1]), static_cast<float>(course[0]), event);
}

/// One tick of a run that has `cruise_ticks`.
inline void cruise(Run& run, ScriptSteer& event) {
    --run.cruise_ticks;
    run.elapsed += 1;
    const Twin elapsed = twin_of(glm::dvec2(run.elapsed));
    const Twin course = twin_of(run.cruise.from) + twin_of(run.cruise.rate) * elapsed;
    take_course(run, course, turn_a_step(run), event);
}

/// The last tick of a cruise whose arrival is planned.
inline void arrive(Run& run, ScriptSteer& event) {
    run.cruise_ticks = 0;
    run.arrival = Arrival::made;
    run.busy = false;
    Twin way = turn_a_step(run);
    if (near_an_axis(run.facing) && run.cruise.rate.x != 0) {
        run.facing = sine_cosine(run.cruise.to.x);
        way = Twin{run.facing.cosine, run.facing.sine};
    }
    take_course(run, twin_of(run.cruise.to), way, event);
}

}  // namespace shmup::detail
