#pragma once

#include <functional>
#include <map>
#include <string>

#include <shmup/math/random.hpp>
#include <shmup/online/transport.hpp>

namespace shmup::test {

/// One guest's link with the host, in each direction. Times are in seconds.
struct LinkQuality {
    double lag = 0.02;
    double jitter = 0;  ///< The lag varies by this much either way, which reorders packets.
    double loss = 0;
    double duplicates = 0;
    bool up_cut = false;  ///< Towards the host.
    bool down_cut = false;
};

/// A star of links with a clock. The host is peer 0.
struct SimulatedNetwork {
    using Peer = OnlineTransport::Peer;
    struct Packet {
        Peer from = 0;
        std::string bytes;
    };
    struct Traffic {
        std::size_t packets = 0;
        std::size_t bytes = 0;
    };

    void send(Peer from, Peer to, std::string_view bytes) {
        Packet packet{from, std::string(bytes)};
        Traffic& sent = traffic[{from, to}];
        ++sent.packets;
        sent.bytes += bytes.size();
        longest_packet = std::max(longest_packet, bytes.size());
        if (tap) tap(to, packet);
        const LinkQuality& link = links.try_emplace(from + to, usual).first->second;
        if (from == 0 ? link.down_cut : link.up_cut) return;
        for (int copies = random.chance(link.duplicates) ? 2 : 1; copies > 0; --copies) {
            if (random.chance(link.loss)) continue;
            inboxes[to].emplace(now + link.lag + link.jitter * (2 * random.fraction() - 1), packet);
        }
    }
    /// Delivers at once, whatever the link.
    void inject(Peer from, Peer to, std::string_view bytes) {
        inboxes[to].emplace(now, Packet{from, std::string(bytes)});
    }
    void cut(Peer guest, bool cut) {
        LinkQuality& link = links.try_emplace(guest, usual).first->second;
        link.up_cut = link.down_cut = cut;
    }

    LinkQuality usual{};
    Random random{1};
    double now = 0;
    std::map<Peer, LinkQuality> links{};
    std::map<Peer, std::multimap<double, Packet>> inboxes{};
    std::map<std::pair<Peer, Peer>, Traffic> traffic{};
    std::size_t longest_packet = 0;
    /// Sees every packet as it is sent, and may change it.
    std::function<void(Peer to, Packet& packet)> tap{};
};

class SimulatedTransport : public OnlineTransport {
public:
    SimulatedTransport(SimulatedNetwork& network, Peer peer) : network_(&network), peer_(peer) {}

    bool hosting() const override { return peer_ == host; }
    double seconds() override { return 1000.0 * static_cast<double>(peer_) + network_->now * clock_rate; }
    std::optional<Packet> receive() override {
        auto& inbox = network_->inboxes[peer_];
        if (inbox.empty() || inbox.begin()->first > network_->now) return std::nullopt;
        last_ = std::move(inbox.extract(inbox.begin()).mapped());
        return Packet{last_.from, last_.bytes};
    }
    void send(Peer to, std::string_view bytes) override { network_->send(peer_, to, bytes); }
    std::optional<Error> error() const override { return fault; }

    double clock_rate = 1;
    std::optional<Error> fault;

private:
    SimulatedNetwork* network_;
    Peer peer_;
    SimulatedNetwork::Packet last_;
};

}  // namespace shmup::test
