#include "online/messages.hpp"

#include <shmup/online/transport.hpp>

namespace shmup::online {
namespace {

enum UpdateFlag : unsigned {
    has_echo = 1,
    has_hash = 2,
    has_started = 4,
    has_seat = 8,
    has_desync = 16,
    has_roster = 32
};

constexpr int max_wire_ping = 65535;

void write_body(WireWriter& out, const Hello& hello) {
    out.number(hello.version);
    out.number(hello.players);
    out.number(hello.known ? 1 : 0);
    if (!hello.known) return;
    out.number(hello.known->tick);
    out.fixed(hello.known->hash, 8);
}

void read_body(WireReader& in, Hello& hello) {
    hello.version = in.small(INT32_MAX);
    if (hello.version != protocol_version) {
        in.raw(in.rest().size());  // Only this much of a hello is the same in every version.
        return;
    }
    hello.players = in.small(max_seats);
    if (in.small(1) == 1) hello.known = TickHash{in.tick(), in.fixed(8)};
}

void write_body(WireWriter& out, const Refusal& refusal) {
    out.number(static_cast<unsigned>(refusal.cause));
    out.number(refusal.number);
}

void read_body(WireReader& in, Refusal& refusal) {
    refusal.cause = static_cast<Refusal::Cause>(in.small(static_cast<int>(Refusal::Cause::too_large)));
    refusal.number = in.small(INT32_MAX);
}

void write_body(WireWriter& /*out*/, Dropped /*empty*/) {}
void read_body(WireReader& /*in*/, Dropped& /*empty*/) {}
void write_body(WireWriter& /*out*/, Goodbye /*empty*/) {}
void read_body(WireReader& /*in*/, Goodbye& /*empty*/) {}

void write_body(WireWriter& out, const Chunk& chunk) {
    out.number(static_cast<unsigned>(chunk.cargo));
    out.number(chunk.total_bytes);
    out.number(chunk.index);
    out.raw(chunk.bytes);
}

void read_body(WireReader& in, Chunk& chunk) {
    chunk.cargo = static_cast<Cargo>(in.small(1));
    chunk.total_bytes = static_cast<std::size_t>(in.small(INT32_MAX));
    chunk.index = static_cast<std::size_t>(in.small(INT32_MAX));
    chunk.bytes = in.raw(in.rest().size());
}

void write_body(WireWriter& out, const ChunkReceipt& receipt) {
    out.number(static_cast<unsigned>(receipt.cargo));
    out.number(receipt.first_missing);
    out.fixed(receipt.later, 8);
}

void read_body(WireReader& in, ChunkReceipt& receipt) {
    receipt.cargo = static_cast<Cargo>(in.small(1));
    receipt.first_missing = static_cast<std::size_t>(in.small(INT32_MAX));
    receipt.later = in.fixed(8);
}

void write_roster(WireWriter& out, const Update::Roster& roster, int seats) {
    out.number(roster.spectators);
    for (const OnlineStatus::Player& player : std::span(roster.players).first(seats)) {
        out.number(player.present ? 1 : 0);
        out.number(player.since_tick);
        out.number(player.ping);
        out.fixed(static_cast<std::uint64_t>(player.loss * 255), 1);
    }
}

Update::Roster read_roster(WireReader& in, int seats) {
    Update::Roster roster{.spectators = in.small(255)};
    for (OnlineStatus::Player& player : std::span(roster.players).first(seats)) {
        player.present = in.small(1) == 1;
        player.since_tick = in.tick();
        player.ping = in.small(max_wire_ping);
        player.loss = static_cast<float>(in.fixed(1)) / 255;
    }
    return roster;
}

void write_body(WireWriter& out, const Update& update) {
    const auto flag = [](bool set, unsigned bit) { return set ? bit : 0U; };
    out.fixed(flag(update.timing.echo.has_value(), has_echo) | flag(update.hash.has_value(), has_hash) |
                  flag(update.started, has_started) | flag(update.seated_from.has_value(), has_seat) |
                  flag(update.desync.has_value(), has_desync) | flag(update.roster.has_value(), has_roster),
              1);
    out.fixed(update.timing.sequence, 2);
    out.fixed(update.timing.milliseconds, 2);
    if (update.timing.echo) out.fixed(*update.timing.echo, 2);
    out.number(update.seats);
    out.number(update.tick);
    out.tick_near(update.confirmed, update.tick);
    for (int seat = 0; seat < update.seats; ++seat) out.tick_near(update.received[seat], update.tick);
    if (update.hash) {
        out.tick_near(update.hash->tick, update.tick);
        out.fixed(update.hash->hash, 8);
    }
    if (update.seated_from) out.number(*update.seated_from);
    if (update.desync) out.number(*update.desync);
    if (update.roster) write_roster(out, *update.roster, update.seats);
    out.raw(update.runs);
}

void read_body(WireReader& in, Update& update) {
    const std::uint64_t flags = in.fixed(1);
    update.timing.sequence = static_cast<std::uint16_t>(in.fixed(2));
    update.timing.milliseconds = static_cast<std::uint16_t>(in.fixed(2));
    if ((flags & has_echo) != 0) update.timing.echo = static_cast<std::uint16_t>(in.fixed(2));
    update.seats = in.small(max_seats);
    update.tick = in.tick();
    update.confirmed = in.tick_near(update.tick);
    for (int seat = 0; seat < update.seats; ++seat) update.received[seat] = in.tick_near(update.tick);
    if ((flags & has_hash) != 0) update.hash = TickHash{in.tick_near(update.tick), in.fixed(8)};
    update.started = (flags & has_started) != 0;
    if ((flags & has_seat) != 0) update.seated_from = in.tick();
    if ((flags & has_desync) != 0) update.desync = in.tick();
    if ((flags & has_roster) != 0) update.roster = read_roster(in, update.seats);
    update.runs = in.raw(in.rest().size());
}

template <std::size_t Kind = 0>
void read_kind(WireReader& in, std::uint64_t kind, Message& message) {
    if constexpr (Kind == std::variant_size_v<decltype(message.body)>) {
        in.require(false);
    } else if (kind == Kind) {
        read_body(in, message.body.emplace<Kind>());
    } else {
        read_kind<Kind + 1>(in, kind, message);
    }
}

}  // namespace

void write_message(std::string& bytes, const Message& message) {
    bytes.clear();
    WireWriter out(bytes);
    out.fixed(message.body.index(), 1);
    out.number(message.admission);
    std::visit([&](const auto& body) { write_body(out, body); }, message.body);
}

std::optional<Message> read_message(std::string_view bytes) {
    if (bytes.size() > OnlineTransport::max_packet_bytes) return std::nullopt;
    WireReader in(bytes);
    const std::uint64_t kind = in.fixed(1);
    Message message{.admission = static_cast<Admission>(in.number(UINT32_MAX))};
    read_kind(in, kind, message);
    if (!in.valid() || !in.rest().empty()) return std::nullopt;
    return message;
}

std::size_t append_run(std::string& bytes, std::size_t most_bytes, const InputRun& run, std::int64_t base) {
    constexpr std::size_t longest_front = 1 + 6 + 1;
    if (run.inputs.empty() || bytes.size() + longest_front + WireWriter::max_input_bytes >= most_bytes)
        return 0;
    WireWriter out(bytes);
    out.number(run.seat);
    out.tick_near(run.first_tick, base);
    const std::size_t count_at = bytes.size();
    out.fixed(0, 1);
    const std::size_t count = out.inputs(run.inputs, most_bytes - WireWriter::max_input_bytes);
    bytes[count_at] = static_cast<char>(count);
    return count;
}

void read_runs(const Update& update, FunctionRef<void(const InputRun&)> take) {
    WireReader in(update.runs);
    std::array<Input, InputRun::max_ticks> room;
    for (int count = 0; count < update.seats && !in.rest().empty(); ++count) {
        const int seat = in.small(update.seats - 1);
        const std::int64_t first_tick = in.tick_near(update.tick);
        const std::span<Input> inputs = std::span(room).first(static_cast<std::size_t>(in.fixed(1)));
        in.inputs(inputs);
        if (in.valid()) take({seat, first_tick, inputs});
    }
}

}  // namespace shmup::online
