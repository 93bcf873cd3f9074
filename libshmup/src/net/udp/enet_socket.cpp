#include "net/udp/enet_socket.hpp"

#include <cerrno>
#include <cstring>
#include <system_error>

#include <enet/enet.h>

#include "net/udp/datagram_filter.hpp"

namespace shmup::detail::net {
namespace {

constexpr enet_uint32 datagrams_per_receive = 1024;
constexpr int errors_per_receive = 64;

ENetAddress enet_address_of(const UdpAddress& address) {
    ENetAddress result{};
    std::memcpy(&result.host, address.ip.data(), address.ip.size());
    result.port = address.port;
    return result;
}

Ipv4 ip_of(const ENetAddress& address) {
    Ipv4 ip{};
    std::memcpy(ip.data(), &address.host, ip.size());
    return ip;
}

std::string last_socket_error() {
#ifdef _WIN32
    const int code = WSAGetLastError(), busy = WSAEADDRINUSE, foreign = WSAEADDRNOTAVAIL;
#else
    const int code = errno, busy = EADDRINUSE, foreign = EADDRNOTAVAIL;
#endif
    if (code == busy) return "the port is in use";
    if (code == foreign) return "it is not an address of this machine";
    return std::system_category().message(code);
}

// Returns 1 for a datagram that ENet must skip. Nothing can be sent back to port 0.
int ENET_CALLBACK intercept_datagram(ENetHost* host, ENetEvent* /*event*/) {
    const bool allowed = host->receivedAddress.port != 0 &&
                         is_allowed_datagram({host->receivedData, host->receivedDataLength});
    return allowed ? 0 : 1;
}

void handle_enet_event(const ENetEvent& event, const std::function<void(const EnetSocket::Event&)>& handle) {
    using Kind = EnetSocket::Event::Kind;
    const int slot = event.peer->incomingPeerID;
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        // ENet would otherwise drop packets on purpose whenever the ping varies.
        enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        handle({Kind::connected, slot, {}});
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        handle({Kind::disconnected, slot, {}});
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet, enet_packet_destroy);
        handle({Kind::message, slot, {packet->data, packet->dataLength}});
    }
}

}  // namespace

struct EnetSocket::Host {
    // The socket is not yet bound. `enet` is null if it could not be made.
    Host(int slots, int slots_per_ip) : started(enet_initialize() == 0) {
        if (started) enet = enet_host_create(nullptr, slots, 1, 0, 0);
        if (enet == nullptr) return;
        enet->duplicatePeers = slots_per_ip;
        enet->maximumPacketSize = max_message;
        enet->maximumWaitingData = 256 * max_message;
        enet->intercept = intercept_datagram;
        enet_socket_set_option(enet->socket, ENET_SOCKOPT_BROADCAST, 0);
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() {
        if (enet != nullptr) {
            enet_host_flush(enet);
            enet_host_destroy(enet);
        }
        if (started) enet_deinitialize();
    }

    bool started;
    ENetHost* enet = nullptr;
};

EnetSocket::EnetSocket(std::unique_ptr<Host> host, UdpAddress address)
    : host_(std::move(host)), address_(std::move(address)) {}
EnetSocket::EnetSocket(EnetSocket&&) noexcept = default;
EnetSocket& EnetSocket::operator=(EnetSocket&&) noexcept = default;
EnetSocket::~EnetSocket() = default;

Result<EnetSocket> EnetSocket::listen(const UdpAddress& address, int slots, int slots_per_ip) {
    auto host = std::make_unique<Host>(slots, slots_per_ip);
    ENetAddress bound = enet_address_of(address);
    if (host->enet == nullptr || enet_socket_bind(host->enet->socket, &bound) != 0 ||
        enet_socket_get_address(host->enet->socket, &bound) != 0) {
        const std::string cause = last_socket_error();
        return failure(
            {.cause = std::string("cannot listen on ").append(text_of(address)).append(": ") + cause});
    }
    return EnetSocket(std::move(host), {.ip = ip_of(bound), .port = bound.port});
}

Result<EnetSocket> EnetSocket::aimed_at(UdpAddress address) {
    auto host = std::make_unique<Host>(1, 0);
    if (host->enet == nullptr)
        return failure({.cause = last_socket_error().insert(0, "cannot open a socket: ")});
    if (!address.name.empty()) {
        ENetAddress found{};
        if (enet_address_set_host(&found, address.name.c_str()) != 0)
            return failure({.cause = address.name.insert(0, "cannot find the host ")});
        address = {.ip = ip_of(found), .port = address.port};
    }
    // A client of this machine's own host cannot be reached from outside.
    const ENetAddress loopback = enet_address_of({.ip = {127, 0, 0, 1}});
    if (address.ip[0] == 127 && enet_socket_bind(host->enet->socket, &loopback) != 0)
        return failure({.cause = last_socket_error().insert(0, "cannot open a socket: ")});
    return EnetSocket(std::move(host), std::move(address));
}

std::optional<Ipv4> EnetSocket::holder(int slot) const {
    const ENetPeer& peer = host_->enet->peers[slot];
    if (peer.state == ENET_PEER_STATE_DISCONNECTED) return std::nullopt;
    return ip_of(peer.address);
}

void EnetSocket::connect() {
    disconnect(0);
    const ENetAddress target = enet_address_of(address_);
    enet_host_connect(host_->enet, &target, 1, 0);
}

void EnetSocket::disconnect(int slot) {
    ENetPeer& peer = host_->enet->peers[slot];
    if (peer.state == ENET_PEER_STATE_CONNECTED) enet_peer_disconnect_now(&peer, 0);
    reset(slot);
}

void EnetSocket::reset(int slot) {
    enet_peer_reset(&host_->enet->peers[slot]);
}

void EnetSocket::receive(const std::function<void(const Event&)>& handle) {
    ENetHost* enet = host_->enet;
    enet->totalReceivedPackets = 0;
    ENetEvent event;
    // An error concerns one datagram, such as an oversized one, and must not hold up those behind it.
    for (int errors = 0; errors < errors_per_receive && enet->totalReceivedPackets < datagrams_per_receive;) {
        const int result = enet_host_service(enet, &event, 0);
        if (result == 0) break;
        if (result < 0) ++errors;
        if (result > 0) handle_enet_event(event, handle);
    }
    while (enet_host_check_events(enet, &event) > 0) handle_enet_event(event, handle);
}

void EnetSocket::send(int slot, std::span<const std::uint8_t> message) {
    ENetPeer& peer = host_->enet->peers[slot];
    // ENet would split a larger message into fragments, and keep them until they were acknowledged.
    const std::size_t headers = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment);
    if (message.empty() || message.size() + headers > peer.mtu) return;
    ENetPacket* packet = enet_packet_create(message.data(), message.size(), ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet != nullptr && enet_peer_send(&peer, 0, packet) != 0) enet_packet_destroy(packet);
}

void EnetSocket::flush() {
    enet_host_flush(host_->enet);
}

}  // namespace shmup::detail::net
