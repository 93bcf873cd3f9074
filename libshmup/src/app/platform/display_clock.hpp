#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace shmup::detail {

/// Turns the times at which a browser starts its frames into the game's own, both in seconds.
class DisplayClock {
public:
    double time_of(double frame) {
        // A hidden tab has no frames. Of such a gap 15 ticks are made up, the frame's own among them.
        constexpr double longest_gap = 15 / 60.0;
        elapsed_ += std::clamp(frame - last_frame_.value_or(frame), 0.0, longest_gap);
        last_frame_ = frame;
        // Browsers blur their clocks, which at 60 Hz would give some frames no tick and others two. The
        // margin keeps a rounding error from doing the same.
        constexpr double tick = 1 / 60.0 + 1e-9, blur = 0.002;
        time_ = std::abs(time_ + tick - elapsed_) < blur ? time_ + tick
                                                         : std::clamp(elapsed_, time_, time_ + longest_gap);
        return time_;
    }

private:
    std::optional<double> last_frame_;
    double elapsed_ = 0, time_ = 0;
};

}  // namespace shmup::detail
