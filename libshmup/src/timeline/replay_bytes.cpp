// The replay file, as docs/formats/replay.md lays it out.

#include <algorithm>
#include <array>

#include <shmup/timeline/replay.hpp>

namespace shmup {
namespace {

constexpr std::string_view replay_signature = "SHMUPRPL";
constexpr std::uint32_t format_from_tick_0 = 1, format_from_a_save = 2;
constexpr int end_mark = 0xFF;
constexpr std::size_t max_table_entries = 65536;

using InputBytes = std::array<std::uint8_t, 12>;

InputBytes bytes_of(Input input) {
    const Input::Packed packed = input.packed();
    const std::array words{packed.axes, packed.held, packed.pressed};
    InputBytes bytes{};
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        bytes[index] = static_cast<std::uint8_t>(words[index / 4] >> (8 * (index % 4)));
    }
    return bytes;
}

Input input_of(const InputBytes& bytes) {
    std::array<std::uint32_t, 3> words{};
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        words[index / 4] |= std::uint32_t{bytes[index]} << (8 * (index % 4));
    }
    return Input::unpacked({words[0], words[1], words[2]});
}

struct ReplayWriter {
    std::string bytes;

    void number(std::uint64_t value, int size) {
        for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> (8 * byte));
    }

    void text(std::string_view value) {
        number(value.size(), 4);
        bytes += value;
    }

    void header(const ReplayHeader& header) {
        text(header.game);
        number(header.rules_version, 4);
        number(header.simulation_version, 4);
        number(header.assets.size(), 4);
        for (const auto& [name, hash] : header.assets) {
            text(name);
            number(hash, 8);
        }
        number(header.players, 1);
        number(header.seed, 8);
        number(header.setup.size(), 4);
        for (const auto& [name, value] : header.setup) {
            text(name);
            text(value);
        }
    }

    void change(InputBytes& held, Input input) {
        const InputBytes next = bytes_of(input);
        unsigned changed = 0;
        for (std::size_t index = 0; index < next.size(); ++index) {
            if (next[index] != held[index]) changed |= 1U << index;
        }
        number(changed, 2);
        for (std::size_t index = 0; index < next.size(); ++index) {
            if (next[index] != held[index]) number(next[index], 1);
        }
        held = next;
    }
};

/// Past the end it reads zeros, and notes that the bytes were cut.
struct ReplayReader {
    std::string_view rest;
    bool cut = false;
    bool damaged = false;
    std::uint64_t format = 0;

    std::string_view take(std::uint64_t size) {
        cut = cut || size > rest.size();
        const std::string_view taken = rest.substr(0, cut ? 0 : static_cast<std::size_t>(size));
        rest.remove_prefix(taken.size());
        return taken;
    }

    std::uint64_t number(int size) {
        std::uint64_t value = 0;
        int shift = 0;
        for (const char byte : take(size))
            value |= std::uint64_t{static_cast<std::uint8_t>(byte)} << 8 * shift++;
        return value;
    }

    std::string text() { return std::string(take(number(4))); }

    std::uint64_t entry_count() {
        const std::uint64_t count = number(4);
        damaged = damaged || count > max_table_entries;
        return damaged ? 0 : count;
    }

    ReplayHeader header() {
        ReplayHeader header;
        header.game = text();
        header.rules_version = static_cast<std::uint32_t>(number(4));
        header.simulation_version = static_cast<std::uint32_t>(number(4));
        for (auto left = entry_count(); left > 0 && !cut; --left) {
            const std::string name = text();
            header.assets[name] = number(8);
        }
        header.players = static_cast<int>(number(1));
        header.seed = number(8);
        for (auto left = entry_count(); left > 0 && !cut; --left) {
            const std::string name = text();
            header.setup[name] = text();
        }
        return header;
    }

    Input change(InputBytes& held) {
        const std::uint64_t changed = number(2);
        damaged = damaged || changed >> held.size() != 0;
        for (std::size_t index = 0; index < held.size(); ++index) {
            if ((changed >> index & 1U) != 0) held[index] = static_cast<std::uint8_t>(number(1));
        }
        return input_of(held);
    }

    void changes(std::span<InputBytes> held, std::span<Input> inputs) {
        for (std::size_t player = 0; player < inputs.size(); ++player) inputs[player] = change(held[player]);
    }
};

Result<ReplayHeader> read_replay_header(ReplayReader& reader) {
    if (reader.rest.size() > max_replay_bytes) return failure({.cause = "a replay may be at most 64 MiB"});
    if (reader.take(replay_signature.size()) != replay_signature) {
        return failure({.cause = "not a replay: it does not begin with SHMUPRPL"});
    }
    const std::uint64_t format = reader.format = reader.number(4);
    if (!reader.cut && format != format_from_tick_0 && format != format_from_a_save) {
        return failure({.cause = "the replay is in format version " + std::to_string(format) +
                                 ", and this program reads only versions 1 and 2"});
    }
    ReplayHeader header = reader.header();
    if (reader.damaged) return failure({.cause = "the replay's header lists more than 65536 entries"});
    if (reader.cut) return failure({.cause = "the replay is cut short in its header"});
    if (header.players < 1 || header.players > max_players) {
        return failure({.cause = "the replay has " + std::to_string(header.players) +
                                 " players, and must have 1 to " + std::to_string(max_players)});
    }
    return header;
}

Result<std::optional<SavedGame>> read_replay_start(ReplayReader& reader) {
    if (reader.format != format_from_a_save) return std::nullopt;
    const std::string_view bytes = reader.take(reader.number(4));
    if (reader.cut) return failure({.cause = "the replay is cut short in its saved game"});
    Result<SavedGame> saved = parse_saved_game(bytes);
    if (!saved) return failure({.cause = "the replay's start cannot be read: " + saved.error().cause});
    return std::move(*saved);
}

}  // namespace

std::string to_bytes(const Replay& replay) {
    ReplayWriter writer{std::string(replay_signature)};
    writer.number(replay.start() ? format_from_a_save : format_from_tick_0, 4);
    writer.header(replay.header());
    if (replay.start()) writer.text(to_bytes(*replay.start()));
    writer.number(*replay.hash(replay.first_tick()), 8);

    std::array<InputBytes, max_players> held{};
    for (std::int64_t tick = replay.first_tick(); tick < replay.ticks();) {
        const std::span<const Input> inputs = replay.inputs(tick);
        const std::int64_t start = tick++;
        while (tick < replay.ticks() && tick % ticks_per_hash != 0 &&
               replay.inputs(tick).data() == inputs.data()) {
            ++tick;
        }
        writer.number(tick - start, 1);
        for (std::size_t player = 0; player < inputs.size(); ++player) {
            writer.change(held[player], inputs[player]);
        }
        if (tick % ticks_per_hash == 0) writer.number(*replay.hash(tick), 8);
    }
    if (!replay.cut_short()) {
        writer.number(end_mark, 1);
        writer.number(*replay.hash(replay.ticks()), 8);
    }
    return std::move(writer.bytes);
}

Result<Replay> parse_replay(std::string_view bytes) {
    ReplayReader reader{bytes};
    auto header = read_replay_header(reader);
    if (!header) return failure(header.error());
    auto start = read_replay_start(reader);
    if (!start) return failure(start.error());
    Replay replay(std::move(*header));
    replay.start_ = std::move(*start);
    replay.ticks_ = replay.first_tick();
    replay.hashes_.push_back(reader.number(8));
    if (reader.cut) return failure({.cause = "the replay is cut short in its header"});

    std::array<InputBytes, max_players> held{};
    std::vector<Input> inputs(replay.header_.players);
    while (!reader.rest.empty()) {
        const std::size_t offset = bytes.size() - reader.rest.size();
        const auto ticks = static_cast<int>(reader.number(1));
        if (ticks == end_mark) {
            const std::uint64_t hash = reader.number(8);
            if (reader.cut) break;
            reader.damaged = !reader.rest.empty();
            replay.finish_hashed(hash);
            // A file that ends on a whole second, or on its first tick, has this hash twice. The last counts.
            if (replay.ticks_ % ticks_per_hash == 0 || replay.ticks_ == replay.first_tick())
                replay.hashes_.back() = hash;
        } else {
            const auto left_in_second = static_cast<int>(ticks_per_hash - replay.ticks_ % ticks_per_hash);
            reader.damaged = ticks == 0 || ticks > left_in_second;
            reader.changes(held, inputs);
            const std::uint64_t hash = ticks == left_in_second ? reader.number(8) : 0;
            if (reader.cut && !reader.damaged) break;
            if (!reader.damaged) replay.add_run(inputs, ticks);
            if (ticks == left_in_second) replay.hashes_.push_back(hash);
        }
        if (reader.damaged) {
            return failure({.cause = "the replay is damaged at byte " + std::to_string(offset) +
                                     ", after tick " + std::to_string(replay.ticks_)});
        }
    }
    return replay;
}

}  // namespace shmup
