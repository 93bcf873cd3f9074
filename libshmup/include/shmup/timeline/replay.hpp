#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/result.hpp>
#include <shmup/base/version.hpp>
#include <shmup/timeline/game.hpp>
#include <shmup/timeline/replay_header.hpp>
#include <shmup/timeline/saved_game.hpp>

namespace shmup {

/// A replay holds the hash of every tick that is a multiple of this, and of its first and last.
inline constexpr int ticks_per_hash = ticks_per_second;
/// `parse_replay` refuses a larger file. This holds over an hour of 16 players whose inputs always change.
inline constexpr std::size_t max_replay_bytes = std::size_t{64} << 20;

/// A game's inputs, with the hashes by which a playback checks itself. It starts at tick 0 or from a saved
/// game. Either way, its ticks count from the game's start.
class Replay {
public:
    /// Starts a recording of a game that is at tick 0.
    template <class Game>
    Replay(ReplayHeader header, const Game& game) : Replay(std::move(header)) {
        hashes_.push_back(detail::hash_game(game));
    }
    /// Starts a recording of a game that has just been saved as `start`, or restored from it.
    template <class Game>
    Replay(ReplayHeader header, const Game& game, SavedGame start) : Replay(std::move(header), game) {
        ticks_ = start.tick();
        start_ = std::move(start);
    }

    /// Adds the inputs that have just been stepped; `game` is the state that they gave.
    template <class Game>
    void record(std::span<const Input> inputs, const Game& game) {
        record_hashed(inputs, (ticks_ + 1) % ticks_per_hash == 0 ? detail::hash_game(game) : 0);
    }
    template <class Game>
    void record(Input input, const Game& game) {
        record(std::span<const Input>(&input, 1), game);
    }
    /// As `record`, but takes the state's hash. The hash is read only at multiples of `ticks_per_hash`.
    void record_hashed(std::span<const Input> inputs, std::uint64_t hash);

    /// Drops everything after that tick, so that a recording can go on from a rewind.
    void truncate(std::int64_t tick);

    /// Marks the replay as whole, with the hash of its last tick. Recording more takes the mark away.
    template <class Game>
    void finish(const Game& game) {
        finish_hashed(detail::hash_game(game));
    }
    void finish_hashed(std::uint64_t hash) { last_hash_ = hash; }

    const ReplayHeader& header() const { return header_; }
    /// The saved game that it starts from, if any. Restore that before playing it.
    const std::optional<SavedGame>& start() const { return start_; }
    std::int64_t first_tick() const { return start_ ? start_->tick() : 0; }
    /// The tick at which it ends. From tick 0, that is how many steps it holds.
    std::int64_t ticks() const { return ticks_; }
    /// Whether it lacks its end: it was never finished, or its file was cut.
    bool cut_short() const { return !last_hash_; }
    /// That tick's inputs, one a player, valid until the replay changes.
    /// Needs `first_tick() <= tick < ticks()`.
    std::span<const Input> inputs(std::int64_t tick) const;
    /// The recorded hash of that tick, if it has one.
    std::optional<std::uint64_t> hash(std::int64_t tick) const;

    bool operator==(const Replay&) const = default;

private:
    friend Result<Replay> parse_replay(std::string_view bytes);

    explicit Replay(ReplayHeader header);
    void add_run(std::span<const Input> inputs, int ticks);
    std::size_t hash_index(std::int64_t tick) const;

    ReplayHeader header_;
    std::optional<SavedGame> start_;
    std::int64_t ticks_ = 0;
    std::vector<std::int64_t> run_starts_;  ///< The ticks at which any input changes.
    std::vector<Input> run_inputs_;         ///< For each run, one for each player.
    std::vector<std::uint64_t>
        hashes_;  ///< Of the first tick, and of each later multiple of `ticks_per_hash`.
    std::optional<std::uint64_t> last_hash_;
};

/// The contents of a replay file.
std::string to_bytes(const Replay& replay);

/// A file that is cut anywhere after its header gives the ticks before the cut, marked `cut_short`.
Result<Replay> parse_replay(std::string_view bytes);

}  // namespace shmup
