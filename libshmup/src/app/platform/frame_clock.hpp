#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace shmup::detail {

/// Decides when frames start and how many ticks each has. It reads no clock: times are seconds, passed in.
class FrameClock {
public:
    explicit FrameClock(double frames_per_second) : period_(1 / frames_per_second) {}

    /// The time to wait for. Deadlines follow each other, not the frames, so late wakings do not add up.
    double next_frame_at() const { return ticks_per_frame_ ? 0 : deadline_; }

    void start_frame(double now) {
        elapsed_ = started_at_ ? now - *started_at_ : 0;
        const double rate = ticks_per_second * speed_;
        if (ticks_per_frame_)
            owed_ = *ticks_per_frame_;
        else if (started_at_)
            owed_ = std::min(owed_ + elapsed_ * rate, longest_stall * rate + 1);
        else
            owed_ = speed_ > 0 ? 1 : 0;
        deadline_ = std::clamp(deadline_ + period_, now + period_ / 2, now + period_);
        started_at_ = now;
    }

    bool take_tick() {
        if (owed_ < 1 || stopped()) return false;
        owed_ -= 1;
        still_ = false;
        return true;
    }

    void set_speed(double speed) { speed_ = speed > 0 ? std::min(speed, 1000.0) : 0; }
    void set_ticks_per_frame(std::optional<int> count) { ticks_per_frame_ = count; }
    void hold_still() { still_ = true; }

    bool stopped() const { return ticks_per_frame_ ? *ticks_per_frame_ <= 0 : speed_ == 0; }
    double elapsed() const { return elapsed_; }
    float interpolation() const {
        return still_ || ticks_per_frame_ || stopped() ? 1 : static_cast<float>(owed_ - std::floor(owed_));
    }

private:
    static constexpr double ticks_per_second = 60;
    static constexpr double longest_stall = 0.25;

    double period_;
    double speed_ = 1;
    std::optional<int> ticks_per_frame_;
    std::optional<double> started_at_;
    double deadline_ = 0, elapsed_ = 0;
    double owed_ = 0;  ///< Ticks.
    bool still_ = false;
};

}  // namespace shmup::detail
