#include "online/desync.hpp"

#include <algorithm>

namespace shmup::online {

DesyncExchange::DesyncExchange(std::int64_t tick, std::optional<SavedGame> ours, double now)
    : DesyncExchange(tick, ours ? to_bytes(*ours) : std::string(), now) {
    ours_ = std::move(ours);
}

// The other's state may be larger than ours, but a peer cannot make us keep much more by claiming a desync.
DesyncExchange::DesyncExchange(std::int64_t tick, const std::string& bytes, double now)
    : tick_(tick),
      began_(now),
      download_(Cargo::desync, std::min(4 * bytes.size() + (std::size_t{1} << 20), max_transfer_bytes)),
      upload_(Cargo::desync, bytes) {}

void DesyncExchange::note(const Message& message, double now) {
    if (const auto* chunk = std::get_if<Chunk>(&message.body)) download_.note(*chunk);
    if (const auto* receipt = std::get_if<ChunkReceipt>(&message.body)) upload_.note(*receipt, now);
}

void DesyncExchange::send(double now, FunctionRef<void(const Message&)> send_message, Admission admission) {
    upload_.send(now, [&](const Chunk& chunk) { send_message({admission, chunk}); });
    if (const auto receipt = download_.take_receipt()) send_message({admission, *receipt});
}

OnlineStatus::Desync DesyncExchange::report(const detail::OnlineGames& games) const {
    OnlineStatus::Desync desync{.tick = tick_, .ours = ours_};
    if (!received()) return desync;
    if (Result<SavedGame> theirs = parse_saved_game(download_.bytes())) desync.theirs = std::move(*theirs);
    // A guest must not choose the header from which the host's `load` builds a game.
    if (desync.ours && desync.theirs && desync.ours->header() == desync.theirs->header())
        desync.difference = games.compare(*desync.ours, *desync.theirs);
    return desync;
}

std::string describe(const OnlineStatus::Desync& desync) {
    const std::string start = std::string("desync at tick ").append(std::to_string(desync.tick));
    if (!desync.ours || !desync.theirs) return start + ": the states could not be exchanged";
    if (!desync.difference) return start + ": the hashes differ, but no field that can be loaded does";
    return start + ": " + desync.difference->path + " is " + desync.difference->left + " here and " +
           desync.difference->right + " on the host";
}

}  // namespace shmup::online
