#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace shmup::online {

/// Keeps a guest on the tick that it should be on. A small lead, such as a fast clock builds up, is taken out
/// by changing the pace. A large one, as after joining or a pause, is taken out by extra or skipped ticks.
class Pacer {
public:
    /// By how many ticks the guest was just found to be ahead. Negative if it is behind.
    void measure(double lead) {
        const bool jumped = !lead_ || std::abs(lead - *lead_) > 30;
        lead_ = jumped ? lead : *lead_ + (lead - *lead_) / 10;
    }

    double lead() const { return lead_.value_or(0); }
    float pace() const { return static_cast<float>(1 - std::clamp(lead() / 50, -0.05, 0.05)); }

    /// How many ticks this step should make. It is nearly always 1.
    int ticks_due() const {
        if (lead() > 10) return 0;
        return lead() < -6 ? static_cast<int>(std::min(-lead(), 16.0)) : 1;
    }
    /// A stall is left for `measure` to find, since the host has probably stalled too.
    void note_ticks_made(int made) {
        if (lead_ && (made > 1 || ticks_due() == 0)) *lead_ += made - 1;
    }

private:
    std::optional<double> lead_;
};

}  // namespace shmup::online
