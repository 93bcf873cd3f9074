#pragma once

#include "script/vm/velocity.hpp"

// The linear fast path. Most ticks of a scripted bullet only turn it or change its speed at an even rate.
// `Interpreter::plan_linear_ticks` copies those tweens into the Instance, and the functions here then advance
// them without reading the script's tasks or asking the host. They do the arithmetic of a full tick in the
// same order, so they give the same bits.

namespace shmup::detail {

/// The fast path takes only numbers up to this size, so that it need not clamp them with `bounded_float`.
inline constexpr double max_linear_value = 1e8;
inline constexpr std::int32_t max_linear_ticks = 255;  ///< A longer tween is planned in several parts.

/// Two doubles in one SIMD register, where the compiler has vector types.
#if defined(__GNUC__)
using DoublePair = double __attribute__((vector_size(2 * sizeof(double))));
#else
using DoublePair = glm::dvec2;
#endif

inline DoublePair pair_of(const glm::dvec2& pair) {
    return DoublePair{pair.x, pair.y};
}

/// Rotates the facing as `rotated_by` does, and returns its cosine and sine.
inline DoublePair rotate_facing(Instance& instance) {
    const DoublePair facing{instance.facing.sine, instance.facing.cosine};
    const DoublePair turn{instance.linear.turn_step.sine, instance.linear.turn_step.cosine};
    const DoublePair turned = facing * DoublePair{turn[1], turn[1]} + DoublePair{facing[1], facing[0]} *
                                                                          DoublePair{turn[0], turn[0]} *
                                                                          DoublePair{1, -1};
    instance.facing = {turned[0], turned[1]};
    return DoublePair{turned[1], turned[0]};
}

/// `polar` is a direction and a speed, and `facing` is the direction's cosine and sine.
inline void set_polar_velocity(Instance& instance, DoublePair polar, DoublePair facing, ScriptSteer& event) {
    const double turn = polar[0] - instance[Channel::direction];
    instance[Channel::direction] = polar[0];
    instance[Channel::speed] = polar[1];
    // Adding zero turns -0 into 0, as adding an empty path step does in a full tick.
    const DoublePair drift =
        DoublePair{instance[Channel::drift_x], instance[Channel::drift_y]} + DoublePair{0, 0};
    const DoublePair velocity = facing * DoublePair{polar[1], polar[1]} + drift;
    write_steer(instance, Vektor2D(velocity[0], velocity[1]), polar[0], turn, event);
}

/// Takes one tick of a script whose `linear_ticks` is not 0.
inline void step_linear(Instance& instance, ScriptSteer& event) {
    --instance.linear_ticks;
    instance.elapsed += 1;
    const DoublePair elapsed = pair_of(glm::dvec2(instance.elapsed));
    const DoublePair polar = pair_of(instance.linear.from) + pair_of(instance.linear.rate) * elapsed;
    set_polar_velocity(instance, polar, rotate_facing(instance), event);
}

/// Takes the last tick of a script whose `tween_end` is planned, which puts it exactly at the tweens' goals.
inline void finish_linear_tweens(Instance& instance, ScriptSteer& event) {
    instance.linear_ticks = 0;
    instance.tween_end = TweenEnd::reached;
    instance.busy = false;
    DoublePair facing = rotate_facing(instance);
    if (near_an_axis(instance.facing) && instance.linear.rate.x != 0) {
        instance.facing = sine_cosine(instance.linear.to.x);
        facing = DoublePair{instance.facing.cosine, instance.facing.sine};
    }
    set_polar_velocity(instance, pair_of(instance.linear.to), facing, event);
}

}  // namespace shmup::detail
