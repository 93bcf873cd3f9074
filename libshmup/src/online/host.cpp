#include "online/host.hpp"

#include <algorithm>

namespace shmup::online {
namespace {

constexpr int max_link_packets_per_step = 256;
// How far past the host's tick a guest's inputs are taken.
constexpr std::int64_t max_input_lead = 120;
// How far past its tick the host writes an absent player's inputs, so that no guest has to predict them.
constexpr std::int64_t absent_input_lead = 30;

}  // namespace

std::unique_ptr<Peer> make_host(OnlineTransport& transport, const OnlineOptions& options,
                                detail::OnlineGames& games) {
    return std::make_unique<Host>(transport, options, games);
}

void Host::prepare() {
    // A welcome costs a save and a copy of the replay, so a guest that keeps coming back must not set the
    // rate.
    constexpr double admissions_per_second = 4;
    const double most_admissions = max_seats + options_.max_spectators;
    admissions_allowed_ =
        std::min(admissions_allowed_ + step_seconds_ * admissions_per_second, most_admissions);
    answers_this_step_ = 0;
    for (Link& link : links_) link.packets_this_step = 0;
    if (match_) return;

    admissions_allowed_ = most_admissions;
    games_.settle_shown();
    games_.keep_checkpoint(0);
    match_.emplace(games_, replay_from(games_.save_checkpoint(0, options_.header, 0), games_.settled_hash()),
                   true);
    status_.phase = OnlineStatus::Phase::waiting;
    status_.players.resize(static_cast<std::size_t>(match_->seats()));
    local_seats_ = (1U << options_.local_players) - 1;
    for (int seat = 0; seat < options_.local_players; ++seat)
        status_.players[seat] = {.local = true, .present = true};
}

void Host::take(PeerNumber from, const Message& message) {
    if (const auto* hello = std::get_if<Hello>(&message.body)) return take_hello(from, *hello);
    Link* link = find_link(from);
    if (link == nullptr || link->admission != message.admission) {
        if (std::holds_alternative<Update>(message.body))
            answer_stranger(from, {message.admission, Dropped{}});
        return;
    }
    if (++link->packets_this_step > max_link_packets_per_step) return;
    link->heard = now_;
    if (const auto* update = std::get_if<Update>(&message.body)) return take_update(*link, *update);
    if (std::holds_alternative<Goodbye>(message.body)) return close(*link);
    if (const auto* receipt = std::get_if<ChunkReceipt>(&message.body); receipt != nullptr && link->welcome)
        link->welcome->note(*receipt, now_);
    if (link->desync) {
        link->desync->note(message, now_);
        if (link->desync->received()) keep_desync(*link);
    }
}

void Host::take_update(Link& link, const Update& update) {
    if (update.seats != match_->seats()) return;
    if (link.welcome && !started_) set_presence(link.seats, true);
    link.welcome.reset();
    if (link.meter.note(update.timing, now_)) link.tick = update.tick;
    for (int seat = 0; seat < update.seats; ++seat) {
        const std::int64_t received = std::min(update.received[seat], match_->stream_ends()[seat]);
        link.received[seat] = std::max(link.received[seat], received);
    }
    if (update.hash && !link.desync) check_hash(link, *update.hash);
    if (update.hash && match_->over() && update.hash->tick == match_->tick()) link.finished = true;
    if (!link.seated_from || match_->over()) return;
    read_runs(update, [&](const InputRun& run) {
        if (!holds(link.seats, run.seat)) return;
        const std::int64_t before = match_->stream_ends()[run.seat];
        const bool awaited = before == match_->known_tick();
        match_->append(run, match_->tick() + max_input_lead);
        if (awaited && match_->stream_ends()[run.seat] > before) link.seconds_awaited = 0;
    });
}

// A guest that is too far behind for the host to have that state is checked again when it has caught up.
void Host::check_hash(Link& link, TickHash claim) {
    if (match_->replay().hash(claim.tick).value_or(claim.hash) == claim.hash) return;
    std::optional<SavedGame> ours = match_->save(claim.tick);
    if (!ours) return;
    link.desync.emplace(claim.tick, std::move(ours), now_);
    unseat(link);
}

void Host::keep_desync(const Link& link) {
    if (link.desync && !status_.desync) status_.desync = link.desync->report(games_);
}

void Host::write_absent_inputs(SeatSet seats, std::int64_t end) {
    for (int seat = 0; seat < match_->seats(); ++seat) {
        if (!holds(seats, seat)) continue;
        while (match_->stream_ends()[seat] < end && match_->append(seat, options_.absent_input)) {
        }
    }
}

bool Host::play() {
    review_links();
    bool advanced = false;
    if (started_ && !match_->over()) {
        for (int seat = 0; seat < match_->seats(); ++seat) {
            if (!status_.players[seat].present)
                write_absent_inputs(1U << seat, match_->tick() + absent_input_lead);
        }
        give_local_inputs();
        correct();
        const bool stalled = match_->tick() >= match_->known_tick() + options_.max_prediction;
        advanced = !stalled && match_->advance(false);
        correct();
        if (stalled && !match_->over()) ++status_.stalls;
        welcomes_.follow(match_->replay());
        if (match_->over()) ended_at_ = now_;
    }
    report();
    // The host stays until its guests have the last tick too.
    if (ended_at_ && ((links_.empty() && !awaits_a_return()) || now_ - *ended_at_ > options_.timeout_seconds))
        end(OnlineStatus::Phase::finished);
    return advanced;
}

void Host::report() {
    status_.confirmed_tick = match_->settled_tick();
    status_.spectators = 0;
    status_.ping = 0;
    status_.loss = 0;
    status_.silence_seconds = 0;
    for (const Link& link : links_) {
        if (link.seats == 0) ++status_.spectators;
        for (int seat = 0; seat < match_->seats(); ++seat) {
            if (!holds(link.seats, seat)) continue;
            status_.players[seat].ping = link.meter.ping();
            status_.players[seat].loss = link.meter.loss();
            status_.ping = std::max(status_.ping, link.meter.ping());
            status_.loss = std::max(status_.loss, link.meter.loss());
            if (status_.players[seat].present)
                status_.silence_seconds = std::max(status_.silence_seconds, now_ - link.heard);
        }
    }
}

void Host::send_all() {
    for (Link& link : links_) {
        if (link.welcome) {
            link.welcome->send(now_, [&](const Chunk& chunk) { send(link.peer, {link.admission, chunk}); });
        } else if (update_due()) {
            send_update_to(link);
        }
        if (link.desync)
            link.desync->send(
                now_, [&](const Message& message) { send(link.peer, message); }, link.admission);
    }
}

void Host::send_update_to(Link& link) {
    Update update{.started = started_, .seated_from = link.seated_from};
    if (match_->over())
        update.hash = TickHash{match_->tick(), match_->replay().hash(match_->tick()).value_or(0)};
    if (link.desync) update.desync = link.desync->tick();
    if (!started_ || match_->over() || every_updates(10) || now_ - roster_changed_at_ < 0.25) {
        update.roster = Update::Roster{.spectators = status_.spectators};
        std::copy(status_.players.begin(), status_.players.end(), update.roster->players.begin());
    }
    SeatTicks until = match_->stream_ends();
    for (int seat = 0; seat < match_->seats(); ++seat) {
        if (link.seated_from && holds(link.seats, seat)) until[seat] = *link.seated_from;
    }
    // A silent guest's backlog only grows, so it is not sent until the guest is heard again.
    if (link.desync || now_ - link.heard > 1) until = link.received;
    send_update(link.peer, link.admission, link.meter, update, link.received, until);
}

void Host::part() {
    for (const Link& link : links_) {
        if (link.closed) continue;
        keep_desync(link);
        send_goodbyes(link.peer, link.admission);
    }
    links_.clear();
}

}  // namespace shmup::online
