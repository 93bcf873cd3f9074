#pragma once

#include <algorithm>

#include <shmup/online/transport.hpp>

#include "net/sealing/handshake.hpp"
#include "net/udp/enet_socket.hpp"

namespace shmup::detail::net {

using Peer = OnlineTransport::Peer;

/// Lets through `per_second` things a second, and up to a second's worth at once.
class RateLimit {
public:
    bool allows(double now, double per_second) {
        spent_ = std::max(0.0, spent_ - (now - time_) * per_second);
        time_ = now;
        if (spent_ + 1 > per_second) return false;
        ++spent_;
        return true;
    }

private:
    double spent_ = 0, time_ = 0;
};

/// A host or a client: sealed packets to and from numbered peers. Times are in seconds, and never go back.
class Endpoint {
public:
    static constexpr std::size_t max_packet = EnetSocket::max_message - SealedChannel::overhead;
    static constexpr double packets_per_second = 2000;
    /// An end that has sent nothing for this long sends an empty packet, which is not delivered.
    static constexpr double keep_alive = 0.5;

    using Deliver = std::function<void(Peer peer, ByteView packet)>;

    Endpoint(EnetSocket socket, Credentials own) : socket_(std::move(socket)), own_(std::move(own)) {}
    Endpoint(const Endpoint&) = delete;
    Endpoint& operator=(const Endpoint&) = delete;
    virtual ~Endpoint() = default;

    /// Delivers what has arrived, and makes, keeps and drops connections.
    virtual void receive(double now, const Deliver& deliver) = 0;
    /// A packet for a peer that is not connected is lost, as any packet may be.
    virtual void send(Peer peer, ByteView packet) = 0;
    void flush() { socket_.flush(); }

    const UdpAddress& address() const { return socket_.address(); }
    const Credentials& credentials() const { return own_; }
    virtual int connections() const = 0;
    /// Why a client has given up.
    virtual std::optional<HandshakeRefusal> refusal() const { return std::nullopt; }

protected:
    EnetSocket& socket() { return socket_; }
    Credentials& own() { return own_; }

private:
    EnetSocket socket_;
    Credentials own_;
};

/// A client's number comes from its identity, so it has the same one when it comes back.
Result<std::unique_ptr<Endpoint>> open_host(const UdpAddress& address, const Credentials& own);

/// Its one peer is number 0.
Result<std::unique_ptr<Endpoint>> open_client(const UdpAddress& address, const Credentials& own);

}  // namespace shmup::detail::net
