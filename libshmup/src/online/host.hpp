#pragma once

#include <vector>

#include "online/desync.hpp"
#include "online/peer.hpp"

// The host's streams of inputs are the match. It takes each seat's inputs from the one peer that owns it, and
// passes them on at once. When that peer drops, the host writes the stream itself from where it ends, so
// every peer has the same inputs whatever had reached whom. Its clock is the one that the guests keep time
// with.
//
// host_seats.cpp admits, seats and drops guests; host.cpp plays.

namespace shmup::online {

class Host final : public Peer {
public:
    using Peer::Peer;

private:
    struct Link {
        PeerNumber peer = 0;
        Admission admission = 0;
        SeatSet seats = 0;  ///< None for a spectator.
        double heard = 0;
        int packets_this_step = 0;
        LinkMeter meter{};
        std::optional<Upload> welcome{};  ///< Until it has loaded that.
        std::int64_t tick = 0;
        SeatTicks received{};
        std::optional<std::int64_t> seated_from{};
        double seconds_awaited = 0;  ///< For how long its next input has been the oldest that is missing.
        std::optional<DesyncExchange> desync{};
        bool finished = false;  ///< It has claimed the last tick's hash.
        bool closed = false;
    };

    void prepare() override;
    void take(PeerNumber from, const Message& message) override;
    bool play() override;
    void send_all() override;
    void part() override;

    void take_update(Link& link, const Update& update);
    void check_hash(Link& link, TickHash claim);
    void send_update_to(Link& link);
    void write_absent_inputs(SeatSet seats, std::int64_t end);
    void report();

    Link* find_link(PeerNumber peer);
    void answer_stranger(PeerNumber peer, const Message& message);
    void take_hello(PeerNumber peer, const Hello& hello);
    bool frees_lobby_seat();
    bool take_admission(PeerNumber peer);
    bool awaits_a_return() const;
    tl::expected<SeatSet, Refusal> seats_for(PeerNumber peer, const Hello& hello) const;
    void review_links();
    bool should_close(Link& link);
    void start_if_full();
    void seat_if_caught_up(Link& link);
    void set_presence(SeatSet seats, bool present);
    void unseat(Link& link);
    void close(Link& link);
    void keep_desync(const Link& link);

    std::vector<Link> links_;
    std::array<std::optional<PeerNumber>, max_seats> owners_{};
    /// By seat: when its owner was last admitted, and when it fell silent if it has not been back since.
    std::array<std::optional<double>, max_seats> admitted_at_{}, lost_at_{};
    bool started_ = false;
    std::optional<double> ended_at_;
    double roster_changed_at_ = 0;
    WelcomeWriter welcomes_;
    Admission last_admission_ = 0;
    double admissions_allowed_ = 0;
    int answers_this_step_ = 0;
};

}  // namespace shmup::online
