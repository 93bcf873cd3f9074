#pragma once

#include "script/program.hpp"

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

}  // namespace shmup::detail
