#pragma once

#include "online/desync.hpp"
#include "online/pacer.hpp"
#include "online/peer.hpp"

// A guest says hello until a welcome arrives, loads the game from that, and follows the host's streams. While
// it has no seat it steps only confirmed ticks. Once seated, it writes its own seats' streams and predicts
// the rest. If the host drops it, it begins again from the hello, since the host may not have had its last
// inputs.
//
// guest_joining.cpp goes as far as the loaded game; guest.cpp plays.

namespace shmup::online {

class Guest final : public Peer {
public:
    using Peer::Peer;

private:
    /// All that lasts for one admission.
    struct Visit {
        Admission admission = 0;
        std::optional<Download> welcome{};  ///< Until it has been loaded.
        LinkMeter meter{};
        Pacer pacer{};
        bool started = false;
        std::int64_t host_confirmed = 0;
        SeatTicks host_received{};
        std::optional<std::int64_t> seated_from{};
        std::optional<TickHash> last{};
        std::optional<DesyncExchange> desync{};
    };

    void take(PeerNumber from, const Message& message) override;
    bool play() override;
    void send_all() override;
    void part() override;

    void take_update(Visit& visit, const Update& update);
    void take_news(Visit& visit, const Update& update);
    std::int64_t tick_limit(const Visit& visit);
    bool advance(Visit& visit);
    void send_update_to_host(Visit& visit);

    void take_welcome_chunk(Admission admission, const Chunk& chunk);
    void load_welcome(Visit& visit);
    void join_again();
    void send_hello();
    void take_refusal(Refusal refusal);
    void lose_host(std::string cause);

    std::optional<Visit> visit_;
    Admission dropped_admission_ = 0;
    double heard_ = 0;
    double next_hello_ = 0;
};

}  // namespace shmup::online
