// How a guest gets into a match, and how it is put out.

#include "online/guest.hpp"

namespace shmup::online {

void Guest::send_hello() {
    if (now_ < next_hello_) return;
    next_hello_ = now_ + 0.1;
    Hello hello{.players = options_.local_players};
    if (match_) {
        const std::int64_t tick = status_.confirmed_tick - status_.confirmed_tick % ticks_per_hash;
        hello.known = TickHash{tick, match_->replay().hash(tick).value_or(0)};
    }
    send(OnlineTransport::host, {.body = hello});
}

void Guest::take_refusal(Refusal refusal) {
    const std::string number = std::to_string(refusal.number);
    switch (refusal.cause) {
        case Refusal::Cause::version:
            return stop("the host's game differs: the online protocol's version is " + number +
                        " there and " + std::to_string(protocol_version) + " here");
        case Refusal::Cause::seats:
            return stop(refusal.number == 0 ? "the match is full"
                                            : "the match has room for only " + number + " more");
        case Refusal::Cause::spectators:
            return stop("the match has no room for a spectator: it takes " + number);
        case Refusal::Cause::own_seats:
            return stop("to rejoin, this machine must have as many players as before: " + number);
        case Refusal::Cause::other_match: return stop("the host has begun another match");
        case Refusal::Cause::too_large:
            return stop("the host's game and replay are too large to send: over 64 MiB");
    }
}

void Guest::take_welcome_chunk(Admission admission, const Chunk& chunk) {
    if (admission == dropped_admission_ || (visit_ && admission < visit_->admission)) return;
    if (!visit_ || admission > visit_->admission) {
        if (visit_ && visit_->desync) return;
        visit_ = Visit{.admission = admission, .welcome = Download(Cargo::welcome, max_transfer_bytes)};
        status_.phase = OnlineStatus::Phase::joining;
    }
    heard_ = now_;
    if (visit_->welcome) visit_->welcome->note(chunk);
}

void Guest::join_again() {
    if (visit_) dropped_admission_ = visit_->admission;
    visit_.reset();
    status_.phase = OnlineStatus::Phase::joining;
    status_.pace = 1;
}

void Guest::load_welcome(Visit& visit) {
    if (!welcome_fits(visit.welcome->bytes(), options_.local_players, replay())) {
        send_goodbyes(OnlineTransport::host, visit.admission);
        return join_again();
    }
    Result<Welcome> welcome = read_welcome(visit.welcome->bytes(), options_.header, replay());
    if (!welcome) return stop(welcome.error().cause);
    if (const Result<void> loaded = games_.load(welcome->saved); !loaded)
        return end(OnlineStatus::Phase::stopped, loaded.error());

    match_.emplace(games_, std::move(welcome->replay), false);
    visit.welcome.reset();
    visit.host_confirmed = status_.confirmed_tick = match_->tick();
    visit.host_received.fill(match_->tick());
    local_seats_ = welcome->seats;
    status_.players.resize(static_cast<std::size_t>(match_->seats()));
    for (int seat = 0; seat < match_->seats(); ++seat)
        status_.players[seat].local = holds(local_seats_, seat);
    if (games_.settled_hash() != match_->replay().hash(match_->tick()))
        stop(
            "the host's game has another hash once it is loaded here: is all of its state listed in "
            "`fields`?");
}

// In a desync, what is known of it matters more than how the exchange ended.
void Guest::lose_host(std::string cause) {
    if (visit_ && visit_->desync) {
        status_.desync = visit_->desync->report(games_);
        cause = describe(*status_.desync);
    }
    stop(std::move(cause));
}

}  // namespace shmup::online
