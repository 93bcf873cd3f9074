// Whoever holds a slot and has not passed the handshake is a stranger. Strangers take none of the clients'
// room: there are slots to spare, each stranger loses its slot in a few seconds, and when there are many,
// the machine that has the most loses its oldest at once.

#include <map>

#include "net/endpoint.hpp"

namespace shmup::detail::net {
namespace {

constexpr int most_clients = 80;
constexpr int most_strangers = 16;
constexpr int slots_per_machine = most_clients + most_strangers + 8;
constexpr int host_slots = 192;
constexpr double stranger_patience = 5;
constexpr double client_patience = 10;
constexpr double stranger_messages_per_second = 20;
constexpr double key_exchanges_per_second = 200;

class HostEndpoint final : public Endpoint {
public:
    using Endpoint::Endpoint;
    ~HostEndpoint() override {
        for (int slot = 0; slot < host_slots; ++slot) {
            if (!is_client(slot)) continue;
            slots_[slot]->handshake.seal_goodbye(message_);
            socket().send(slot, message_);
        }
    }

    void receive(double now, const Deliver& deliver) override {
        now_ = now;
        socket().receive([&](const EnetSocket::Event& event) {
            if (event.kind == EnetSocket::Event::Kind::message) {
                take_message(event.slot, event.message, deliver);
            } else if (event.kind == EnetSocket::Event::Kind::connected) {
                slots_[event.slot].emplace(now_);
            } else {
                slots_[event.slot].reset();
            }
        });
        for (int slot = 0; slot < host_slots; ++slot) keep_or_drop(slot);
        while (const std::optional<int> slot = surplus_stranger()) drop(*slot);
    }

    void send(Peer peer, ByteView packet) override {
        for (int slot = 0; slot < host_slots; ++slot) {
            if (is_client(slot) && slots_[slot]->peer == peer) send_to(slot, packet);
        }
    }

    int connections() const override {
        int count = 0;
        for (int slot = 0; slot < host_slots; ++slot) count += is_client(slot) ? 1 : 0;
        return count;
    }

private:
    struct Connection {
        explicit Connection(double now) : heard(now), sent(now) {}

        double heard;  ///< When its last sealed packet came. For a stranger, when it took the slot.
        double sent;
        Peer peer = 0;  ///< 0 for a stranger.
        HostHandshake handshake;
        RateLimit rate;
    };

    bool is_client(int slot) const { return slots_[slot] && slots_[slot]->peer != 0; }

    std::optional<int> slot_of(const PublicKey& key) const {
        for (int slot = 0; slot < host_slots; ++slot) {
            if (is_client(slot) && slots_[slot]->handshake.client() == key) return slot;
        }
        return std::nullopt;
    }

    void take_message(int slot, ByteView message, const Deliver& deliver) {
        if (!slots_[slot]) return;
        Connection& connection = *slots_[slot];
        const bool stranger = connection.peer == 0;
        if (stranger && !connection.rate.allows(now_, stranger_messages_per_second)) return;
        if (!connection.handshake.challenged() && !key_exchanges_.allows(now_, key_exchanges_per_second))
            return;
        const bool has_room =
            stranger && (connections() < most_clients || slot_of(connection.handshake.client()));
        const bool opened = connection.handshake.receive(own(), has_room, message, payload_, message_);
        socket().send(slot, message_);
        if (stranger && connection.handshake.admitted()) admit(connection);
        // Only what a client has really sent counts against its rate.
        if (!opened || !connection.rate.allows(now_, packets_per_second)) return;
        connection.heard = now_;
        if (!payload_.empty()) deliver(connection.peer, payload_);
    }

    void admit(Connection& connection) {
        const PublicKey& key = connection.handshake.client();
        if (const std::optional<int> earlier = slot_of(key)) drop(*earlier);
        connection.peer = own().number_of(key);
        connection.heard = now_;
        connection.rate = {};
    }

    void keep_or_drop(int slot) {
        std::optional<Connection>& connection = slots_[slot];
        if (!socket().holder(slot)) {
            connection.reset();
        } else if (!connection) {
            connection.emplace(now_);
        } else if (connection->handshake.heard_goodbye()) {
            socket().reset(slot);
            connection.reset();
        } else if (now_ - connection->heard > (is_client(slot) ? client_patience : stranger_patience)) {
            drop(slot);
        } else if (is_client(slot) && now_ - connection->sent >= keep_alive) {
            send_to(slot, {});
        }
    }

    std::optional<int> surplus_stranger() {
        if (std::count_if(slots_.begin(), slots_.end(),
                          [](const auto& one) { return one && one->peer == 0; }) <= most_strangers) {
            return std::nullopt;
        }
        std::map<std::optional<Ipv4>, int> strangers_of;
        for (int slot = 0; slot < host_slots; ++slot) {
            if (slots_[slot] && !is_client(slot)) ++strangers_of[socket().holder(slot)];
        }
        std::optional<int> worst;
        const auto rank = [&](int slot) {
            return std::pair(strangers_of[socket().holder(slot)], now_ - slots_[slot]->heard);
        };
        for (int slot = 0; slot < host_slots; ++slot) {
            if (slots_[slot] && !is_client(slot) && (!worst || rank(slot) > rank(*worst))) worst = slot;
        }
        return worst;
    }

    void send_to(int slot, ByteView packet) {
        slots_[slot]->handshake.seal(packet, message_);
        slots_[slot]->sent = now_;
        socket().send(slot, message_);
    }

    void drop(int slot) {
        socket().disconnect(slot);
        slots_[slot].reset();
    }

    std::array<std::optional<Connection>, host_slots> slots_;
    RateLimit key_exchanges_;
    double now_ = 0;
    Bytes payload_, message_;
};

}  // namespace

Result<std::unique_ptr<Endpoint>> open_host(const UdpAddress& address, const Credentials& own) {
    Result<EnetSocket> socket = EnetSocket::listen(address, host_slots, slots_per_machine);
    if (!socket) return failure(socket.error());
    return std::unique_ptr<Endpoint>(std::make_unique<HostEndpoint>(std::move(*socket), own));
}

}  // namespace shmup::detail::net
