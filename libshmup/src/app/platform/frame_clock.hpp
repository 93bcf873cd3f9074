#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace shmup::detail {

/// The accumulator of a fixed timestep. Each frame adds its elapsed time to the ticks that are due, each tick
/// takes one away, and the fraction that is left is the interpolation. It reads no clock: the caller passes
/// times in seconds.
class FrameClock {
public:
    explicit FrameClock(double frames_per_second) : period_(1 / frames_per_second) {}

    /// When the next frame is due. Each deadline counts from the last deadline, so oversleeping does not add
    /// up. With low latency a frame also waits for a tick, so that none shows an old state, but in slow
    /// motion for no longer than a tick at full speed takes.
    double next_frame_at() const {
        if (ticks_per_frame_) return 0;
        if (!low_latency_ || !started_at_) return deadline_;
        constexpr double margin = 1e-6;  // Against rounding errors, which would leave the tick not quite due.
        const double ticks = stopped() ? 1 : std::min((1 - ticks_due_) / speed_, 1.0);
        return std::max(deadline_, *started_at_ + ticks / ticks_per_second + margin);
    }

    void start_frame(double now) {
        elapsed_ = started_at_ ? now - *started_at_ : 0;
        const double rate = ticks_per_second * speed_;
        if (ticks_per_frame_)
            ticks_due_ = *ticks_per_frame_;
        else if (started_at_)
            ticks_due_ = std::min(ticks_due_ + elapsed_ * rate, longest_stall * rate + 1);
        else
            ticks_due_ = speed_ > 0 ? 1 : 0;
        deadline_ = std::clamp(deadline_ + period_, now + period_ / 2, now + period_);
        started_at_ = now;
    }

    bool take_tick() {
        if (ticks_due_ < 1 || stopped()) return false;
        ticks_due_ -= 1;
        still_ = false;
        return true;
    }

    void set_speed(double speed) { speed_ = speed > 0 ? std::min(speed, 1000.0) : 0; }
    void set_ticks_per_frame(std::optional<int> count) { ticks_per_frame_ = count; }
    void set_low_latency(bool low) { low_latency_ = low; }
    void hold_still() { still_ = true; }

    bool stopped() const { return ticks_per_frame_ ? *ticks_per_frame_ <= 0 : speed_ == 0; }
    bool low_latency() const { return low_latency_; }
    double elapsed() const { return elapsed_; }
    float interpolation() const {
        return still_ || low_latency_ || ticks_per_frame_ || stopped()
                   ? 1
                   : static_cast<float>(ticks_due_ - std::floor(ticks_due_));
    }

private:
    static constexpr double ticks_per_second = 60;
    static constexpr double longest_stall = 0.25;

    double period_;
    double speed_ = 1;
    std::optional<int> ticks_per_frame_;
    std::optional<double> started_at_;
    double deadline_ = 0, elapsed_ = 0;
    double ticks_due_ = 0;  ///< Ticks that are due and have not yet run.
    bool still_ = false;
    bool low_latency_ = false;
};

}  // namespace shmup::detail
