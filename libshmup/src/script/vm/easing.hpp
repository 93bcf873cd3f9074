#pragma once

#include "script/program.hpp"
#include "script/vm/task.hpp"

namespace shmup::detail {

/// Returns the fraction of a tween that is complete after `done` of its ticks. The curves are parabolas.
inline double eased(Easing easing, double done, double ticks) {
    const double time = done / ticks;
    switch (easing) {
        case Easing::linear: return time;
        case Easing::in: return time * time;
        case Easing::out: return time * (2 - time);
        case Easing::in_out: return time < 0.5 ? 2 * time * time : 1 - 2 * (1 - time) * (1 - time);
    }
    return time;
}

/// Returns a tween's value after `elapsed` of its ticks, which are not all of them.
inline double value_of(const Tween& tween, Easing easing, std::int32_t elapsed) {
    if (easing == Easing::linear) return tween.from + tween.rate * elapsed;
    return tween.from + (tween.to - tween.from) * eased(easing, elapsed, tween.ticks);
}

}  // namespace shmup::detail
