// The saved game's file, as docs/formats/saved_game.md lays it out.

#include <shmup/input/input.hpp>
#include <shmup/timeline/saved_game.hpp>

#include "base/internal.hpp"

namespace shmup {
namespace {

constexpr std::string_view save_signature = "SHMUPSAV";
constexpr std::uint32_t save_format = 1;
// The signature, the format, and the sizes of the two archives.
constexpr std::size_t save_preamble_size = 8 + 4 + 4 + 4;
constexpr std::size_t save_checksum_size = 8;

void list_save_header(StateFields& field, ReplayHeader& header, std::int64_t& tick) {
    field("game", header.game)("rules_version", header.rules_version);
    field("simulation_version", header.simulation_version)("assets", header.assets)("players",
                                                                                    header.players);
    field("seed", header.seed)("setup", header.setup)("tick", tick);
    field.check(header.players >= 1 && header.players <= max_players, "it must have 1 to 16 players");
    field.check(tick >= 0 && tick < std::int64_t{1} << 62, "its tick is out of range");
}

template <class Number>
void append_number(std::string& bytes, Number number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

template <class Number>
Number number_at(std::string_view bytes, std::size_t offset) {
    Number number = 0;
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    return number;
}

// Why the bytes are not a whole file of this format, or nothing.
std::string fault_in_save(std::string_view bytes) {
    if (bytes.size() > max_saved_game_bytes) return "a saved game may be at most 64 MiB";
    if (bytes.empty()) return "not a saved game: it is empty";
    if (!save_signature.starts_with(bytes.substr(0, 8)))
        return "not a saved game: it does not begin with SHMUPSAV";
    if (bytes.size() < save_preamble_size) return "the saved game is cut short";
    if (const auto format = number_at<std::uint32_t>(bytes, 8); format != save_format) {
        return "the saved game is in format version " + std::to_string(format) +
               ", and this program reads only version " + std::to_string(save_format);
    }
    const std::uint64_t checked = std::uint64_t{save_preamble_size} + number_at<std::uint32_t>(bytes, 12) +
                                  number_at<std::uint32_t>(bytes, 16);
    if (bytes.size() < checked + save_checksum_size) {
        return "the saved game is cut short: it has " + std::to_string(bytes.size()) + " of its " +
               std::to_string(checked + save_checksum_size) + " bytes";
    }
    if (bytes.size() > checked + save_checksum_size)
        return "the saved game is damaged: it has bytes after its end";
    const std::size_t end = bytes.size() - save_checksum_size;
    if (number_at<std::uint64_t>(bytes, end) != detail::digest_bytes(bytes.data(), end))
        return "the saved game is damaged: its checksum does not match";
    return {};
}

// Rules and simulations of other versions may load it: that is what the defaults of fields are for.
std::string mismatch_of_save(const ReplayHeader& saved, const ReplayHeader& present) {
    if (saved.game != present.game)
        return "it is of the game '" + saved.game + "', and this is '" + present.game + "'";
    std::string changed;
    for (const auto& [name, hash] : saved.assets) {
        const auto found = present.assets.find(name);
        if (found != present.assets.end() && found->second == hash) continue;
        changed.append(changed.empty() ? "'" : ", and '").append(name);
        changed.append(found == present.assets.end() ? "' is missing" : "' has changed since it was saved");
    }
    return changed;
}

}  // namespace

Result<void> SavedGame::read(const ReplayHeader& present, FunctionRef<void(StateFields&)> offer,
                             FunctionRef<void(StateFields&)> load) const {
    std::string cause = mismatch_of_save(header_, present);
    if (cause.empty()) {
        const Result<void> result = detail::read_archive(fields_, offer, load);
        if (result) return {};
        cause = result.error().cause;
    }
    return failure({.cause = "the saved game cannot be loaded: " + cause, .file = file_});
}

std::string SavedGame::encode() const {
    ReplayHeader header = header_;
    std::int64_t tick = tick_;
    const std::string front =
        detail::write_archive([&](StateFields& field) { list_save_header(field, header, tick); });
    std::string bytes(save_signature);
    bytes.reserve(save_preamble_size + front.size() + fields_.size() + save_checksum_size);
    append_number(bytes, save_format);
    append_number(bytes, static_cast<std::uint32_t>(front.size()));
    append_number(bytes, static_cast<std::uint32_t>(fields_.size()));
    bytes.append(front).append(fields_);
    append_number(bytes, detail::digest_bytes(bytes.data(), bytes.size()));
    return bytes;
}

Result<SavedGame> parse_saved_game(std::string_view bytes, std::string_view file) {
    SavedGame saved;
    saved.file_ = file;
    if (std::string cause = fault_in_save(bytes); !cause.empty())
        return failure({std::move(cause), saved.file_});
    const std::string_view front = bytes.substr(save_preamble_size, number_at<std::uint32_t>(bytes, 12));
    const Result<void> header = detail::read_archive(
        front, {}, [&](StateFields& field) { list_save_header(field, saved.header_, saved.tick_); });
    if (!header)
        return failure({"the saved game's header cannot be read: " + header.error().cause, saved.file_});
    saved.fields_ = bytes.substr(save_preamble_size + front.size(), number_at<std::uint32_t>(bytes, 16));
    return saved;
}

}  // namespace shmup
