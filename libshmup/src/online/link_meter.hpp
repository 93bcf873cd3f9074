#pragma once

#include <cstdint>
#include <optional>

#include "online/messages.hpp"

namespace shmup::online {

/// Measures the ping and the loss of one link, from the updates that cross it. Times are in seconds.
class LinkMeter {
public:
    /// For the next update to send.
    Update::Timing stamp(double now);
    /// Returns whether the update is the latest so far.
    bool note(const Update::Timing& timing, double now);

    bool measured() const { return round_trips_ > 0; }
    int ping() const { return static_cast<int>(milliseconds_); }
    double round_trip_ticks() const { return milliseconds_ * ticks_per_second / 1000; }
    float loss() const { return loss_; }

private:
    std::uint16_t next_sequence_ = 0;
    std::optional<Update::Timing> latest_;
    double latest_arrival_ = 0;
    std::uint32_t arrived_ = ~0U;  ///< Bit N is set if the Nth update before the latest has arrived.
    int round_trips_ = 0;
    double milliseconds_ = 0;
    float loss_ = 0;
};

}  // namespace shmup::online
