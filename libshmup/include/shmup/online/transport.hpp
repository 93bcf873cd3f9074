#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <shmup/base/result.hpp>

namespace shmup {

/// What carries an `OnlineSession`'s packets, and tells it the time. Packets may be lost, repeated and
/// reordered, but not altered. They go only between the host and each other peer. No call may block.
class OnlineTransport {
public:
    /// A peer's number is its identity, and whoever has the number has its seats. So on the host a transport
    /// must give a peer the same number when it comes back, and never give it to another. A Steam id will do.
    using Peer = std::uint64_t;
    /// The host's number on every other peer.
    static constexpr Peer host = 0;
    /// No packet is longer.
    static constexpr std::size_t max_packet_bytes = 1100;

    struct Packet {
        Peer from = host;
        std::string_view bytes{};  ///< Valid until the next `receive`.
    };

    virtual ~OnlineTransport() = default;

    /// Whether this peer is the host.
    virtual bool hosting() const = 0;
    /// The time on a steady clock, from any origin.
    virtual double seconds() = 0;
    /// The next packet that has arrived. Each step of a session takes up to 4096.
    virtual std::optional<Packet> receive() = 0;
    /// A packet that cannot be sent, as while a connection is being made, is simply lost.
    virtual void send(Peer to, std::string_view bytes) = 0;
    /// Called after the last `send` of each step.
    virtual void flush() {}
    /// A fault that trying again will not mend, such as a wrong password. The session fails with it.
    virtual std::optional<Error> error() const { return std::nullopt; }

protected:
    OnlineTransport() = default;
    OnlineTransport(const OnlineTransport&) = default;
    OnlineTransport(OnlineTransport&&) = default;
    OnlineTransport& operator=(const OnlineTransport&) = default;
    OnlineTransport& operator=(OnlineTransport&&) = default;
};

}  // namespace shmup
