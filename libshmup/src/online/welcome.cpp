#include "online/welcome.hpp"

#include <algorithm>
#include <bit>

namespace shmup::online {
namespace {

// Idle seconds are so short that a welcome's size alone would not bound the time to read it.
constexpr std::int64_t max_welcome_ticks = std::int64_t{24} * 3600 * ticks_per_second;

using SecondOfInputs = std::array<Input, ticks_per_hash>;

std::string what_differs(const ReplayHeader& hosts, const ReplayHeader& ours) {
    std::string found;
    const auto add = [&](const std::string& phrase) {
        found.append(found.empty() ? "" : "; ").append(phrase);
    };
    const auto compare = [&](std::string what, const std::string& there, const std::string& here) {
        if (there != here)
            add(what.append(" is ").append(there).append(" there and ").append(here) + " here");
    };
    const auto quoted = [](const std::string& text) { return std::string("'").append(text, 0, 80) + "'"; };
    compare("the game", quoted(hosts.game), quoted(ours.game));
    if (hosts.game != ours.game) return found.empty() ? "the game's name" : found;
    compare("the rules' version", std::to_string(hosts.rules_version), std::to_string(ours.rules_version));
    compare("libshmup's simulation version", std::to_string(hosts.simulation_version),
            std::to_string(ours.simulation_version));
    for (const auto& [name, hash] : hosts.assets) {
        const auto own = ours.assets.find(name);
        if (own != ours.assets.end() && own->second == hash) continue;
        if (found.size() > 1000) return found + "; and more";
        add(std::string("the asset ")
                .append(quoted(name))
                .append(own == ours.assets.end() ? " is missing here" : " is not the same"));
    }
    return found;
}

void write_save(WireWriter& out, const std::string& bytes) {
    out.number(bytes.size());
    out.raw(bytes);
}

Result<SavedGame> read_save(WireReader& in) {
    return parse_saved_game(in.raw(static_cast<std::size_t>(in.small(INT32_MAX))));
}

/// The replay at tick 0, for a guest that has none of it. Empty if it is damaged.
std::optional<Replay> read_beginning(WireReader& in, const SavedGame& latest, std::uint64_t first_hash) {
    Result<SavedGame> start = latest.tick() == 0 ? latest : read_save(in);
    if (!start || start->tick() != 0 || start->header() != latest.header()) return std::nullopt;
    return replay_from(std::move(*start), first_hash);
}

void read_second(WireReader& in, Replay& replay) {
    const auto seats = static_cast<std::size_t>(replay.header().players);
    std::array<SecondOfInputs, max_seats> streams;
    for (SecondOfInputs& stream : std::span(streams).first(seats)) in.inputs(stream);
    const std::uint64_t hash = in.fixed(8);
    for (std::size_t tick = 0; tick < ticks_per_hash; ++tick) {
        std::array<Input, max_seats> inputs;
        for (std::size_t seat = 0; seat < seats; ++seat) inputs[seat] = streams[seat][tick];
        replay.record_hashed(std::span(inputs).first(seats), hash);
    }
}

}  // namespace

Replay replay_from(SavedGame start, std::uint64_t first_hash) {
    struct Hashed {
        std::uint64_t value;
        std::uint64_t hash() const { return value; }
    };
    ReplayHeader header = start.header();
    return {std::move(header), Hashed{first_hash}, std::move(start)};
}

void WelcomeWriter::follow(const Replay& replay) {
    while (tick() + ticks_per_hash <= replay.ticks()) {
        WireWriter out(seconds_);
        for (int seat = 0; seat < replay.header().players; ++seat) {
            SecondOfInputs stream;
            for (int index = 0; index < ticks_per_hash; ++index)
                stream[index] = replay.inputs(tick() + index)[seat];
            out.inputs(stream);
        }
        out.fixed(replay.hash(tick() + ticks_per_hash).value_or(0), 8);
        second_starts_.push_back(seconds_.size());
    }
}

std::string WelcomeWriter::write(const Match& match, SeatSet seats, std::int64_t known_tick) {
    if (saved_tick_ != tick()) {
        if (const std::optional<SavedGame> saved = match.save(tick())) saved_ = to_bytes(*saved);
        saved_tick_ = tick();
    }
    const std::int64_t first_second = std::min(known_tick, tick()) / ticks_per_hash;
    std::string bytes;
    WireWriter out(bytes);
    out.number(seats);
    out.number(first_second * ticks_per_hash);
    write_save(out, saved_);
    out.fixed(match.replay().hash(0).value_or(0), 8);
    if (const std::optional<SavedGame>& start = match.replay().start();
        start && first_second == 0 && tick() > 0)
        write_save(out, to_bytes(*start));
    out.raw(std::string_view(seconds_).substr(second_starts_[static_cast<std::size_t>(first_second)]));
    return bytes;
}

bool welcome_fits(std::string_view bytes, int players, const Replay* known) {
    WireReader in(bytes);
    return std::popcount(in.number(255)) == players && in.tick() <= (known != nullptr ? known->ticks() : 0);
}

Result<Welcome> read_welcome(std::string_view bytes, const ReplayHeader& present, const Replay* known) {
    const auto damaged = [] { return failure({.cause = "the host sent a damaged match"}); };
    WireReader in(bytes);
    const auto seats = static_cast<SeatSet>(in.small(255));
    const std::int64_t first_tick = in.tick();
    Result<SavedGame> saved = read_save(in);
    if (!saved) return failure({.cause = "the host's game cannot be read: " + saved.error().cause});
    const ReplayHeader& header = saved->header();
    if (const std::string found = what_differs(header, present); !found.empty())
        return failure({.cause = "the host's game differs: " + found});
    if (header.players < 2 || header.players > max_seats || seats >> header.players != 0) return damaged();

    const std::uint64_t first_hash = in.fixed(8);
    if (known != nullptr && (known->header() != header || known->hash(0) != first_hash))
        return failure({.cause = "the host has begun another match"});
    if (first_tick % ticks_per_hash != 0 || first_tick > (known != nullptr ? known->ticks() : 0))
        return damaged();
    if (saved->tick() - first_tick > max_welcome_ticks)
        return failure({.cause = "a match cannot be joined after its first 24 hours"});

    std::optional<Replay> replay = first_tick > 0 ? *known : read_beginning(in, *saved, first_hash);
    if (!replay) return damaged();
    replay->truncate(first_tick);
    while (replay->ticks() < saved->tick() && in.valid()) read_second(in, *replay);
    if (!in.valid() || !in.rest().empty() || replay->ticks() != saved->tick()) return damaged();
    return Welcome{seats, std::move(*saved), std::move(*replay)};
}

}  // namespace shmup::online
