#pragma once

#include <algorithm>

#include <hwy/base.h>

#include "script/vm/interpreter.hpp"

// Starts a tween, for both the pattern language and BulletML.

namespace shmup::detail {

inline std::int32_t whole_ticks(double ticks) {
    return static_cast<std::int32_t>(std::clamp(ticks, 0.0, 1e9));
}

HWY_INLINE void Interpreter::start_tween(Channel channel, double goal, double ticks, Easing easing) {
    const auto index = static_cast<std::size_t>(channel);
    Task& task = *task_;
    Tween& tween = task.tweens[index];
    const double lag = age_ - task.clock;
    tween.from = bounded((*instance_)[channel]);
    tween.to = bounded(goal);
    tween.ticks = whole_ticks(ticks);
    tween.began = static_cast<std::uint32_t>(lag < 1 ? whole_age_ : whole_age_ - whole_ticks(lag));
    tween.rate = (tween.to - tween.from) / std::max(tween.ticks, 1);
    task.easings[index] = easing;
    task.active_tweens = static_cast<std::uint8_t>(task.active_tweens | 1U << index);
    if (channel != Channel::direction) return;
    if (tween.rate != turn_rate_) {
        turn_rate_ = tween.rate;
        turn_step_ = sine_cosine(tween.rate);
    }
    task.turn_step = turn_step_;
}

}  // namespace shmup::detail
