// How the host admits guests, gives them their seats, and drops them. Once the match has started, a seat
// belongs to its peer's number for good.

#include <algorithm>
#include <bit>

#include "online/host.hpp"

namespace shmup::online {
namespace {

constexpr int max_answers_per_step = 16;
// A returning player gets its seat when it is within this many ticks of the host, apart from the ping. Its
// inputs are then due after as many again.
constexpr std::int64_t seating_margin = 30;

}  // namespace

Host::Link* Host::find_link(PeerNumber peer) {
    const auto found = std::find_if(links_.begin(), links_.end(),
                                    [&](const Link& link) { return link.peer == peer && !link.closed; });
    return found == links_.end() ? nullptr : &*found;
}

void Host::answer_stranger(PeerNumber peer, const Message& message) {
    if (++answers_this_step_ <= max_answers_per_step) send(peer, message);
}

void Host::take_hello(PeerNumber peer, const Hello& hello) {
    if (Link* link = find_link(peer)) {
        // While the link is in use, this is a late copy of the hello that made it.
        if (now_ - link->heard <= options_.drop_timeout_seconds) return;
        close(*link);
    }
    const tl::expected<SeatSet, Refusal> seats = seats_for(peer, hello);
    if (!seats && seats.error().cause == Refusal::Cause::seats && frees_lobby_seat()) return;
    if (!seats) return answer_stranger(peer, {.body = seats.error()});
    if (!take_admission(peer)) return;
    std::string welcome = welcomes_.write(*match_, *seats, hello.known ? hello.known->tick : 0);
    if (welcome.size() > max_transfer_bytes)
        return answer_stranger(peer, {.body = Refusal{Refusal::Cause::too_large}});

    Link& link = links_.emplace_back(
        Link{.peer = peer, .admission = ++last_admission_, .seats = *seats, .heard = now_});
    link.welcome.emplace(Cargo::welcome, std::move(welcome));
    link.received.fill(welcomes_.tick());
    for (int seat = 0; seat < match_->seats(); ++seat) {
        if (!holds(*seats, seat)) continue;
        owners_[seat] = peer;
        admitted_at_[seat] = now_;
        lost_at_[seat].reset();
    }
}

// Whether a seat is held by a guest that is not in the lobby yet, and may have given up. A silent one loses
// it.
bool Host::frees_lobby_seat() {
    bool unsure = false;
    for (Link& link : links_) {
        if (started_ || link.closed || link.seats == 0 || !link.welcome) continue;
        unsure = true;
        if (now_ - link.heard > options_.drop_timeout_seconds) close(link);
    }
    return unsure;
}

// A seat's owner may come back once a second, so that no other peer can keep it out by using up the rest.
bool Host::take_admission(PeerNumber peer) {
    for (int seat = 0; seat < match_->seats(); ++seat) {
        if (owners_[seat] == peer && now_ - admitted_at_[seat].value_or(now_) >= 1) return true;
    }
    if (admissions_allowed_ < 1) return false;
    --admissions_allowed_;
    return true;
}

// A player who fell silent shortly before the end may still come back for it.
bool Host::awaits_a_return() const {
    return std::any_of(lost_at_.begin(), lost_at_.end(), [&](const std::optional<double>& lost) {
        return lost && now_ - *lost < options_.timeout_seconds;
    });
}

tl::expected<SeatSet, Refusal> Host::seats_for(PeerNumber peer, const Hello& hello) const {
    const auto refuse = [](Refusal::Cause cause, int number) {
        return tl::unexpected(Refusal{cause, number});
    };
    if (hello.version != protocol_version) return refuse(Refusal::Cause::version, protocol_version);
    if (hello.known && match_->replay().hash(hello.known->tick) != hello.known->hash)
        return refuse(Refusal::Cause::other_match, 0);
    if (hello.players == 0) {
        const auto watching = [](const Link& link) { return link.seats == 0 && !link.closed; };
        if (std::count_if(links_.begin(), links_.end(), watching) < options_.max_spectators) return 0U;
        return refuse(Refusal::Cause::spectators, options_.max_spectators);
    }
    SeatSet own = 0;
    SeatSet empty = 0;
    for (int seat = options_.local_players; seat < match_->seats(); ++seat) {
        if (owners_[seat] == peer) own |= 1U << seat;
        if (!owners_[seat] && std::popcount(empty) < hello.players) empty |= 1U << seat;
    }
    const SeatSet seats = own != 0 ? own : empty;
    if (std::popcount(seats) == hello.players) return seats;
    return refuse(own != 0 ? Refusal::Cause::own_seats : Refusal::Cause::seats, std::popcount(seats));
}

void Host::review_links() {
    for (Link& link : links_) {
        if (link.closed || !should_close(link)) continue;
        close(link);
        if (started_ && link.seats != 0 && !link.desync && !link.finished)
            lost_at_[std::countr_zero(link.seats)] = link.heard;
    }
    std::erase_if(links_, [](const Link& link) { return link.closed; });
    if (!started_) return start_if_full();
    for (Link& link : links_) seat_if_caught_up(link);
}

bool Host::should_close(Link& link) {
    const double silence = now_ - link.heard;
    if (link.desync) return now_ - link.desync->began() > options_.timeout_seconds;
    // A guest that has finished is not waited for long, in case its goodbyes were lost.
    if (match_->over())
        return silence > (link.finished ? options_.drop_timeout_seconds : options_.timeout_seconds);
    if (!started_ && link.seats != 0 && !link.welcome) return silence > options_.drop_timeout_seconds;
    if (!link.seated_from) return silence > options_.timeout_seconds;
    for (int seat = 0; seat < match_->seats(); ++seat) {
        const std::int64_t due = std::min(match_->known_tick(), match_->tick());
        if (!holds(link.seats, seat) || match_->stream_ends()[seat] > due) continue;
        link.seconds_awaited +=
            std::min(step_seconds_, 0.1);  // A pause of the host's own is not held against it.
        break;
    }
    return std::max(silence, link.seconds_awaited) > options_.drop_timeout_seconds;
}

void Host::start_if_full() {
    SeatSet ready = local_seats_;
    for (const Link& link : links_) {
        if (link.meter.measured() && !link.desync && now_ - link.heard < options_.drop_timeout_seconds / 2)
            ready |= link.seats;
    }
    if (std::popcount(ready) < match_->seats()) return;
    started_ = true;
    status_.phase = OnlineStatus::Phase::playing;
    for (Link& link : links_) {
        if (link.seats != 0) link.seated_from = 0;
    }
}

void Host::seat_if_caught_up(Link& link) {
    if (link.seats == 0 || link.seated_from || link.desync || !link.meter.measured() || match_->over())
        return;
    const std::int64_t margin =
        std::min<std::int64_t>(static_cast<std::int64_t>(link.meter.round_trip_ticks()), 120) +
        seating_margin;
    if (link.tick + margin < match_->settled_tick() || now_ - link.heard > options_.drop_timeout_seconds / 2)
        return;
    std::int64_t from = match_->tick() + margin;
    for (int seat = 0; seat < match_->seats(); ++seat) {
        if (holds(link.seats, seat)) from = std::max(from, match_->stream_ends()[seat]);
    }
    write_absent_inputs(link.seats, from);
    link.seated_from = from;
    set_presence(link.seats, true);
}

void Host::set_presence(SeatSet seats, bool present) {
    for (int seat = 0; seat < match_->seats(); ++seat) {
        OnlineStatus::Player& player = status_.players[seat];
        if (!holds(seats, seat) || player.present == present) continue;
        player = {.present = present, .since_tick = match_->stream_ends()[seat]};
        roster_changed_at_ = now_;
    }
}

void Host::unseat(Link& link) {
    link.seated_from.reset();
    if (!match_->over()) set_presence(link.seats, false);
}

void Host::close(Link& link) {
    keep_desync(link);
    unseat(link);
    link.closed = true;
    if (started_) return;
    std::replace(owners_.begin(), owners_.end(), std::optional(link.peer), std::optional<PeerNumber>());
}

}  // namespace shmup::online
