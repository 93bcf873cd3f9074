#include "online/link_meter.hpp"

#include <algorithm>
#include <cmath>

namespace shmup::online {
namespace {

constexpr int round_trips_averaged = 16;
constexpr int longest_round_trip = 10'000;
constexpr float updates_averaged = 100;
// An update counts as lost only when this many later ones have been sent, since it may just be late.
constexpr int reordering_allowed = 8;

std::uint16_t wrapped_milliseconds(double seconds) {
    return static_cast<std::uint16_t>(std::llround(seconds * 1000));
}

}  // namespace

Update::Timing LinkMeter::stamp(double now) {
    Update::Timing timing{.sequence = next_sequence_++, .milliseconds = wrapped_milliseconds(now)};
    if (latest_) {
        timing.echo =
            static_cast<std::uint16_t>(latest_->milliseconds + wrapped_milliseconds(now - latest_arrival_));
    }
    return timing;
}

bool LinkMeter::note(const Update::Timing& timing, double now) {
    const int ahead = latest_ ? static_cast<std::int16_t>(timing.sequence - latest_->sequence) : 1;
    if (ahead <= 0) {
        if (ahead > -32) arrived_ |= 1U << -ahead;
        return false;
    }
    for (int passed = 0; passed < std::min(ahead, 256); ++passed) {
        arrived_ <<= 1U;
        const float lost = (arrived_ >> reordering_allowed & 1U) == 0 ? 1.0F : 0.0F;
        loss_ += (lost - loss_) / updates_averaged;
    }
    arrived_ |= 1U;
    latest_ = timing;
    latest_arrival_ = now;
    if (timing.echo) {
        // Rounding can make a very short trip negative.
        const int trip =
            std::max<int>(static_cast<std::int16_t>(wrapped_milliseconds(now) - *timing.echo), 0);
        round_trips_ = std::min(round_trips_ + 1, round_trips_averaged);
        milliseconds_ += (std::min(trip, longest_round_trip) - milliseconds_) / round_trips_;
    }
    return true;
}

}  // namespace shmup::online
