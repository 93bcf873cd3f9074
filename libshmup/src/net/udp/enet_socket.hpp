#pragma once

#include <functional>
#include <memory>
#include <span>

#include "net/udp/address.hpp"

namespace shmup::detail::net {

/// A UDP socket with ENet's connections on it, each in a numbered slot. Packets are unreliable and
/// unordered, since `online` repeats what matters. No call waits, but for looking up a host name.
class EnetSocket {
public:
    /// The most bytes in a message. With ENet's header it fits one datagram.
    static constexpr std::size_t max_message = 1360;

    struct Event {
        enum class Kind { connected, disconnected, message } kind;
        int slot;
        std::span<const std::uint8_t> message;
    };

    /// `slots_per_ip` is how many of the slots one machine may take.
    static Result<EnetSocket> listen(const UdpAddress& address, int slots, int slots_per_ip);
    /// Has slot 0 alone, which only `connect` fills.
    static Result<EnetSocket> aimed_at(UdpAddress address);

    EnetSocket(EnetSocket&&) noexcept;
    EnetSocket& operator=(EnetSocket&&) noexcept;
    /// Sends what is queued. It does not disconnect, since the other end's ENet would then throw away the
    /// packets that arrived just before.
    ~EnetSocket();

    /// The address that it listens on, or is aimed at.
    const UdpAddress& address() const { return address_; }
    /// The address of whoever holds the slot, even with a connection that is only half made.
    std::optional<Ipv4> holder(int slot) const;

    /// Drops the connection that it has, if any, and starts another.
    void connect();
    /// Frees the slot at once, with no event, and tells the other end.
    void disconnect(int slot);
    /// The same, but tells nobody.
    void reset(int slot);
    /// Handles what has arrived, up to a limit that keeps a flood from holding up the game.
    void receive(const std::function<void(const Event&)>& handle);
    /// Queues a message for the next `flush` or `receive`, or drops it if it cannot be sent.
    void send(int slot, std::span<const std::uint8_t> message);
    void flush();

private:
    struct Host;
    EnetSocket(std::unique_ptr<Host> host, UdpAddress address);

    std::unique_ptr<Host> host_;
    UdpAddress address_;
};

}  // namespace shmup::detail::net
