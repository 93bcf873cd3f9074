#pragma once

#include <algorithm>

#include <hwy/base.h>

#include "script/vm/interpreter.hpp"

// How both languages start a change.

namespace shmup::detail {

inline std::int32_t whole_ticks(double ticks) {
    return static_cast<std::int32_t>(std::clamp(ticks, 0.0, 1e9));
}

HWY_INLINE void Interpreter::start_change(Channel channel, double goal, double ticks, Easing easing) {
    const auto index = static_cast<std::size_t>(channel);
    Task& task = *task_;
    Change& change = task.changes[index];
    const double lag = age_ - task.clock;
    change.from = within_reach((*run_)[channel]);
    change.to = within_reach(goal);
    change.ticks = whole_ticks(ticks);
    change.began = static_cast<std::uint32_t>(lag < 1 ? whole_age_ : whole_age_ - whole_ticks(lag));
    change.rate = (change.to - change.from) / std::max(change.ticks, 1);
    task.easings[index] = easing;
    task.changing = static_cast<std::uint8_t>(task.changing | 1U << index);
    if (channel != Channel::direction) return;
    if (change.rate != turn_rate_) {
        turn_rate_ = change.rate;
        turn_step_ = sine_cosine(change.rate);
    }
    task.turn_step = turn_step_;
}

}  // namespace shmup::detail
