#include "online/peer.hpp"

#include <algorithm>
#include <cmath>

namespace shmup::online {
namespace {

constexpr int max_packets_per_step = 4096;
constexpr int max_packets_per_update = 4;
constexpr int goodbyes_sent = 4;

std::optional<Error> fault_in(const OnlineOptions& options, bool hosting) {
    const auto outside = [](int value, int least, int most) { return value < least || value > most; };
    const char* fault = nullptr;
    if (hosting && outside(options.header.players, 2, max_seats)) {
        fault = "an online match must have 2 to 8 players: set header.players";
    } else if (outside(options.local_players, 0, hosting ? options.header.players : max_seats)) {
        fault = "local_players must be from 0 to the number of players";
    } else if (outside(options.input_delay.value_or(0), 0, max_input_delay)) {
        fault = "input_delay must be 0 to 30";
    } else if (outside(options.max_prediction, 0, 60)) {
        fault = "max_prediction must be 0 to 60";
    } else if (outside(options.max_spectators, 0, 64)) {
        fault = "max_spectators must be 0 to 64";
    } else if (!(options.drop_timeout_seconds > 0 && options.timeout_seconds > 0)) {
        fault = "drop_timeout_seconds and timeout_seconds must be more than 0";
    }
    return fault != nullptr ? std::optional(Error{.cause = fault}) : std::nullopt;
}

}  // namespace

Peer::Peer(OnlineTransport& transport, const OnlineOptions& options, detail::OnlineGames& games)
    : options_(options), games_(games), transport_(transport) {
    status_.error = fault_in(options, transport.hosting());
    if (status_.error) status_.phase = OnlineStatus::Phase::stopped;
    status_.input_delay = options.input_delay.value_or(1);
    packet_.reserve(OnlineTransport::max_packet_bytes);
}

bool Peer::step(std::span<const Input> local_inputs) {
    status_.rollback_depth = 0;
    if (status_.ended()) return false;
    ++steps_;
    read_clock();
    note_local_inputs(local_inputs);
    prepare();
    receive_all();
    if (status_.ended()) return false;
    if (std::optional<Error> error = transport_.error()) {
        end(OnlineStatus::Phase::stopped, std::move(error));
        return false;
    }
    follow_ping();
    const bool advanced = play();
    if (match_) {
        status_.tick = match_->tick();
        status_.predicted_ticks =
            static_cast<int>(std::max<std::int64_t>(status_.tick - match_->known_tick(), 0));
    }
    if (status_.ended()) return advanced;
    send_all();
    transport_.flush();
    return advanced;
}

void Peer::read_clock() {
    const double time = transport_.seconds();
    if (!origin_) origin_ = time;
    step_seconds_ = std::max(time - *origin_ - now_, 0.0);
    now_ += step_seconds_;
}

void Peer::receive_all() {
    for (int count = 0; count < max_packets_per_step && !status_.ended(); ++count) {
        const std::optional<OnlineTransport::Packet> packet = transport_.receive();
        if (!packet) return;
        if (const std::optional<Message> message = read_message(packet->bytes)) take(packet->from, *message);
    }
}

void Peer::leave() {
    end(OnlineStatus::Phase::stopped);
}

void Peer::end(OnlineStatus::Phase phase, std::optional<Error> error) {
    if (status_.ended()) return;
    status_.phase = phase;
    status_.error = std::move(error);
    status_.pace = 1;
    part();
    transport_.flush();
    if (match_) match_->replay().truncate(status_.confirmed_tick);
}

void Peer::set_input_delay(std::optional<int> ticks) {
    options_.input_delay = ticks;
    if (ticks) status_.input_delay = std::clamp(*ticks, 0, max_input_delay);
}

// The delay covers half of an input's way to the furthest player, and rollback the rest, if it can.
void Peer::follow_ping() {
    const bool playing = status_.phase == OnlineStatus::Phase::playing;
    if (options_.input_delay || (playing && !every_updates(15))) return;
    int own = 0;
    int furthest = 0;
    for (const OnlineStatus::Player& player : status_.players) {
        int& ping = player.local ? own : furthest;
        if (player.local || player.present) ping = std::max(ping, player.ping);
    }
    constexpr double ticks_between_updates = 2;
    constexpr double ticks_for_losses = 6;
    const double way = (own + furthest) * (ticks_per_second / 2000.0) + ticks_between_updates;
    const double wanted = std::clamp(std::max(way / 2, way + ticks_for_losses - options_.max_prediction), 1.0,
                                     double{max_input_delay});
    if (!playing) {
        status_.input_delay = static_cast<int>(std::lround(wanted));
    } else if (std::abs(wanted - status_.input_delay) > 0.75) {
        status_.input_delay += wanted > status_.input_delay ? 1 : -1;
    }
}

void Peer::note_local_inputs(std::span<const Input> inputs) {
    for (std::size_t player = 0; player < static_cast<std::size_t>(options_.local_players); ++player) {
        Input::Packed packed = (player < inputs.size() ? inputs[player] : Input()).packed();
        if (status_.phase == OnlineStatus::Phase::playing) {
            const std::uint32_t untaken = local_inputs_[player].packed().pressed;
            packed.pressed |= untaken;
            packed.held |= untaken;
        }
        local_inputs_[player] = Input::unpacked(packed);
    }
}

// A longer delay leaves a gap, in which the last input goes on. A shorter one finds its tick already given.
void Peer::give_local_inputs() {
    const std::int64_t tick = match_->tick() + status_.input_delay;
    std::size_t player = 0;
    for (int seat = 0; seat < match_->seats(); ++seat) {
        if (!holds(local_seats_, seat)) continue;
        Input& input = local_inputs_[player++];
        match_->continue_stream(seat, tick);
        if (match_->stream_ends()[seat] == tick && match_->append(seat, input)) input = input.continued();
    }
}

void Peer::send(PeerNumber to, const Message& message) {
    write_message(packet_, message);
    transport_.send(to, packet_);
}

void Peer::send_goodbyes(PeerNumber to, Admission admission) {
    for (int count = 0; count < goodbyes_sent; ++count) send(to, {admission, Goodbye{}});
}

// Every update repeats all the inputs that have not been acknowledged, so a lost one needs no asking for.
void Peer::send_update(PeerNumber to, Admission admission, LinkMeter& meter, Update update, SeatTicks from,
                       const SeatTicks& until) {
    update.seats = match_->seats();
    update.tick = match_->tick();
    update.confirmed = status_.confirmed_tick;
    update.received = match_->stream_ends();
    std::array<Input, InputRun::max_ticks> room;
    bool more = true;
    for (int count = 0; more && count < max_packets_per_update; ++count) {
        update.timing = meter.stamp(now_);
        write_message(packet_, {admission, update});
        more = false;
        for (int seat = 0; seat < update.seats; ++seat) {
            const std::int64_t ticks =
                std::clamp<std::int64_t>(until[seat] - from[seat], 0, std::ssize(room));
            for (int index = 0; index < ticks; ++index) room[index] = match_->input(seat, from[seat] + index);
            const std::size_t share =
                (OnlineTransport::max_packet_bytes - packet_.size()) / (update.seats - seat);
            const InputRun run{seat, from[seat], std::span(room).first(static_cast<std::size_t>(ticks))};
            from[seat] +=
                static_cast<std::int64_t>(append_run(packet_, packet_.size() + share, run, update.tick));
            more = more || from[seat] < until[seat];
        }
        transport_.send(to, packet_);
    }
}

}  // namespace shmup::online

std::unique_ptr<shmup::detail::OnlineEngine> shmup::detail::make_online_engine(OnlineTransport& transport,
                                                                               const OnlineOptions& options,
                                                                               OnlineGames& games) {
    return (transport.hosting() ? online::make_host : online::make_guest)(transport, options, games);
}
