#include "online/guest.hpp"

#include <algorithm>

namespace shmup::online {
namespace {

// How far a guest without a seat keeps behind the confirmed ticks, so that late packets do not show.
constexpr double watching_buffer = 8;
// A guest that is further behind than this is still catching up.
constexpr double caught_up_lead = -30;
// A guest stalls this many ticks past the last of its own inputs that the host has acknowledged.
constexpr std::int64_t max_unacknowledged = 90;

}  // namespace

std::unique_ptr<Peer> make_guest(OnlineTransport& transport, const OnlineOptions& options,
                                 detail::OnlineGames& games) {
    return std::make_unique<Guest>(transport, options, games);
}

void Guest::take(PeerNumber from, const Message& message) {
    if (from != OnlineTransport::host) return;
    if (const auto* chunk = std::get_if<Chunk>(&message.body);
        chunk != nullptr && chunk->cargo == Cargo::welcome)
        return take_welcome_chunk(message.admission, *chunk);
    if (!visit_) {
        if (const auto* refusal = std::get_if<Refusal>(&message.body)) take_refusal(*refusal);
        return;
    }
    if (message.admission != visit_->admission) return;
    // Updates that come before the welcome is whole were meant for this peer before it restarted.
    if (!visit_->welcome) heard_ = now_;
    if (std::holds_alternative<Goodbye>(message.body)) return lose_host("the host has left");
    if (std::holds_alternative<Dropped>(message.body)) {
        if (visit_->desync) return lose_host({});
        join_again();
    } else if (visit_->desync) {
        visit_->desync->note(message, now_);
    } else if (const auto* update = std::get_if<Update>(&message.body);
               update != nullptr && !visit_->welcome) {
        take_update(*visit_, *update);
    }
}

void Guest::take_update(Visit& visit, const Update& update) {
    if (update.seats != match_->seats()) return;
    if (visit.meter.note(update.timing, now_)) take_news(visit, update);
    read_runs(update, [&](const InputRun& run) {
        const bool own = visit.seated_from && holds(local_seats_, run.seat);
        match_->append(run, own ? *visit.seated_from : max_wire_tick);
    });
}

// Takes what only the latest update may tell.
void Guest::take_news(Visit& visit, const Update& update) {
    visit.started = visit.started || update.started;
    visit.host_confirmed = std::max(visit.host_confirmed, update.confirmed);
    for (int seat = 0; seat < update.seats; ++seat)
        visit.host_received[seat] = std::max(visit.host_received[seat], update.received[seat]);
    if (update.seated_from && !visit.seated_from && local_seats_ != 0) {
        visit.seated_from = update.seated_from;
        visit.pacer = {};
    }
    if (update.roster) {
        status_.spectators = update.roster->spectators;
        for (int seat = 0; seat < update.seats; ++seat) {
            status_.players[seat] = update.roster->players[seat];
            status_.players[seat].local = holds(local_seats_, seat);
        }
    }
    if (update.desync) {
        visit.desync.emplace(*update.desync, match_->save(*update.desync), now_);
        status_.pace = 1;
    } else if (update.hash && !visit.last) {
        visit.last = update.hash;
        if (!match_->end_at(update.hash->tick)) stop("the host ended the match on a tick that is long past");
    }
    if (!visit.started) return;
    const double due = visit.seated_from
                           ? static_cast<double>(update.tick) + visit.meter.round_trip_ticks() / 2
                           : static_cast<double>(visit.host_confirmed) - watching_buffer;
    visit.pacer.measure(static_cast<double>(match_->tick() + 1) - due);
}

bool Guest::play() {
    status_.silence_seconds = now_ - heard_;
    if (status_.silence_seconds > options_.timeout_seconds)
        lose_host(match_ ? "the host has gone silent" : "the host does not answer");
    if (status_.ended() || !visit_) return false;
    Visit& visit = *visit_;
    if (visit.welcome) {
        if (visit.welcome->done()) load_welcome(visit);
        return false;
    }
    if (visit.desync) {
        const bool exchanged = visit.desync->received() && visit.desync->delivered();
        if (exchanged || now_ - visit.desync->began() > options_.timeout_seconds) lose_host({});
        return false;
    }
    status_.ping = visit.meter.ping();
    status_.loss = visit.meter.loss();
    if (!visit.started) {
        if (visit.meter.measured()) status_.phase = OnlineStatus::Phase::waiting;
        return false;
    }
    if (visit.seated_from || (local_seats_ == 0 && visit.pacer.lead() > caught_up_lead))
        status_.phase = OnlineStatus::Phase::playing;

    const bool advanced = advance(visit);
    status_.confirmed_tick = std::min(match_->settled_tick(), visit.host_confirmed);
    status_.pace = visit.pacer.pace();
    if (visit.last && match_->over() && match_->replay().hash(visit.last->tick) == visit.last->hash) {
        status_.confirmed_tick = visit.last->tick;
        end(OnlineStatus::Phase::finished);
    }
    return advanced;
}

// Gives the local inputs, and returns the tick that the game may reach with them.
std::int64_t Guest::tick_limit(const Visit& visit) {
    if (!visit.seated_from || visit.last) return std::min(match_->known_tick(), visit.host_confirmed);
    std::int64_t limit = max_wire_tick;
    bool own_streams_reached = true;
    for (int seat = 0; seat < match_->seats(); ++seat) {
        if (!holds(local_seats_, seat)) continue;
        own_streams_reached = own_streams_reached && match_->stream_ends()[seat] >= *visit.seated_from;
        limit = std::min(limit, visit.host_received[seat] + max_unacknowledged);
    }
    if (own_streams_reached) give_local_inputs();
    return std::min(limit, match_->known_tick() + options_.max_prediction);
}

bool Guest::advance(Visit& visit) {
    const bool playing = status_.phase == OnlineStatus::Phase::playing;
    const bool quietly = !playing || visit.pacer.lead() < caught_up_lead;
    const int due = std::max(visit.pacer.ticks_due(), visit.last ? 1 : 0);
    int made = 0;
    for (; made < due; ++made) {
        const std::int64_t limit = tick_limit(visit);
        correct();
        if (match_->tick() >= limit || !match_->advance(quietly)) break;
    }
    correct();
    visit.pacer.note_ticks_made(made);
    if (made == 0 && playing && !visit.last) ++status_.stalls;
    return made > 0;
}

void Guest::send_all() {
    if (!visit_) return send_hello();
    Visit& visit = *visit_;
    const auto send_to_host = [&](const Message& message) { send(OnlineTransport::host, message); };
    if (visit.welcome) {
        if (const auto receipt = visit.welcome->take_receipt()) send_to_host({visit.admission, *receipt});
        // The host may have given up on this admission, during an outage.
        if (now_ - heard_ > 1) send_hello();
        return;
    }
    if (visit.desync) visit.desync->send(now_, send_to_host, visit.admission);
    if (update_due()) send_update_to_host(visit);
}

void Guest::send_update_to_host(Visit& visit) {
    Update update;
    const std::int64_t confirmed = status_.confirmed_tick;
    if (match_->over() || every_updates(4)) {
        std::int64_t tick = confirmed - confirmed % ticks_per_hash;
        if (match_->over()) tick = match_->settled_tick();
        update.hash = TickHash{tick, match_->replay().hash(tick).value_or(0)};
    }
    SeatTicks until = visit.host_received;
    for (int seat = 0; seat < match_->seats(); ++seat) {
        if (visit.seated_from && !visit.last && holds(local_seats_, seat))
            until[seat] = match_->stream_ends()[seat];
    }
    send_update(OnlineTransport::host, visit.admission, visit.meter, update, visit.host_received, until);
}

void Guest::part() {
    if (!visit_) return;
    if (status_.phase == OnlineStatus::Phase::finished) send_update_to_host(*visit_);
    send_goodbyes(OnlineTransport::host, visit_->admission);
}

}  // namespace shmup::online
