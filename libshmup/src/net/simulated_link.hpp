#pragma once

#include <deque>

#include <shmup/math/random.hpp>

#include "net/endpoint.hpp"

namespace shmup::detail::net {

/// Holds packets back for `lag` seconds, and loses the share `loss` of them.
class SimulatedLink {
public:
    /// Any more are lost, as on a real link.
    static constexpr std::size_t most_held = 16384;

    SimulatedLink(double lag, double loss, std::uint64_t seed) : lag_(lag), loss_(loss), random_(seed) {}

    void send(double now, Peer to, ByteView packet, const Endpoint::Deliver& deliver) {
        if (loss_ > 0 && random_.chance(loss_)) return;
        if (lag_ == 0) return deliver(to, packet);
        if (held_.size() < most_held) held_.push_back({now + lag_, to, {packet.begin(), packet.end()}});
    }

    /// Delivers the packets whose time has come.
    void release(double now, const Endpoint::Deliver& deliver) {
        for (; !held_.empty() && held_.front().due <= now; held_.pop_front())
            deliver(held_.front().to, held_.front().packet);
    }

private:
    struct Held {
        double due;
        Peer to;
        Bytes packet;
    };

    double lag_, loss_;
    Random random_;
    std::deque<Held> held_;
};

}  // namespace shmup::detail::net
