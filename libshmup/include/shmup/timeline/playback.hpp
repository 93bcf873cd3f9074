#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <shmup/timeline/game.hpp>
#include <shmup/timeline/replay.hpp>
#include <shmup/timeline/saves.hpp>

namespace shmup {

/// Where a playback stopped matching its replay.
struct Divergence {
    std::int64_t tick = 0;  ///< The first tick whose recorded hash differs from the game's.
    /// The last tick known to match, at most a second earlier. None if even the first hash differs.
    std::optional<std::int64_t> last_match{};
    /// The versions and assets that differ, as `differences` gives them.
    std::vector<std::string> causes{};
};

/// Describes the divergence in one line, for the player.
std::string to_string(const Divergence& divergence);

namespace detail {

/// Whether `recorded` has an earlier simulation version than `present`, but the same game, rules and assets.
/// An asset that only `present` has does not count, since the recorded game cannot have read it.
bool only_simulation_is_earlier(const ReplayHeader& recorded, const ReplayHeader& present);

/// "the replay holds only ticks 600 to 900"
std::string describe_ticks_of(const Replay& replay);

}  // namespace detail

struct PlaybackOptions {
    /// Bytes for the saved states that make seeking quick, counted as `RewindOptions` says.
    /// The first tick's is kept even if it is larger.
    std::size_t memory_budget = std::size_t{64} << 20;
    /// For a game that was restored from a save: its tick, from which it goes on with the replay's inputs.
    /// One that the replay does not hold is a divergence, and leaves nothing to play.
    std::optional<std::int64_t> first_tick{};
};

/// Plays a replay through a game, forwards or to any tick, and checks its hashes on the way.
/// Every call takes the one game that it was made with, which nothing else may step or change.
template <class Game>
class Playback {
public:
    /// `game` is set up as the replay's header says, and restored from its `start()` if it has one.
    /// `present` is the header that this program would record, from which a divergence names its causes.
    Playback(const Game& game, Replay replay, const ReplayHeader& present,
             const PlaybackOptions& options = {})
        : replay_(std::move(replay)),
          first_tick_(options.first_tick.value_or(replay_.first_tick())),
          tick_(first_tick_),
          causes_(differences(replay_.header(), present)),
          from_earlier_simulation_(detail::only_simulation_is_earlier(replay_.header(), present) &&
                                   replay_.hash(first_tick_) != detail::hash_game(game)),
          saves_({.bytes = options.memory_budget}) {
        if (!starts_within_replay()) {
            divergence_ = Divergence{.tick = tick_, .causes = {detail::describe_ticks_of(replay_)}};
        }
        save_and_check(game);
    }

    /// Plays one tick. Returns false, with no step made, at the end. A divergence does not stop it.
    bool step(Game& game) {
        if (finished()) return false;
        detail::step_game(game, replay_.inputs(tick_++));
        save_and_check(game);
        return true;
    }

    /// Goes to that tick, or as near as it can: not back past the tick that it started at. Returns the new
    /// tick.
    std::int64_t seek(Game& game, std::int64_t tick) {
        const std::int64_t goal = std::clamp(tick, first_tick_, last_tick());
        tick_ = first_tick_ + saves_.approach(game, tick_ - first_tick_, goal - first_tick_);
        while (tick_ < goal) step(game);
        return tick_;
    }

    std::int64_t tick() const { return tick_; }
    bool finished() const { return tick_ == last_tick(); }
    const Replay& replay() const { return replay_; }
    /// The first divergence found so far, if there is one.
    const std::optional<Divergence>& divergence() const { return divergence_; }
    /// Whether the replay plays unchecked, because an earlier `simulation_version` hashed states differently:
    /// its rules and assets are unchanged, and yet its first hash does not match. It then never diverges.
    bool from_earlier_simulation() const { return from_earlier_simulation_; }

private:
    bool starts_within_replay() const {
        return first_tick_ >= replay_.first_tick() && first_tick_ <= replay_.ticks();
    }
    std::int64_t last_tick() const { return starts_within_replay() ? replay_.ticks() : first_tick_; }

    void save_and_check(const Game& game) {
        saves_.offer(tick_ - first_tick_, game);
        if (divergence_ || from_earlier_simulation_) return;
        const auto recorded = replay_.hash(tick_);
        if (!recorded) return;
        if (*recorded == detail::hash_game(game)) {
            last_match_ = tick_;
        } else {
            divergence_ = Divergence{.tick = tick_, .last_match = last_match_, .causes = causes_};
        }
    }

    Replay replay_;
    std::int64_t first_tick_;
    std::int64_t tick_;
    std::vector<std::string> causes_;
    bool from_earlier_simulation_;
    detail::Saves<Game> saves_;  ///< Its ticks count from `first_tick_`.
    std::optional<std::int64_t> last_match_;
    std::optional<Divergence> divergence_;
};

}  // namespace shmup
