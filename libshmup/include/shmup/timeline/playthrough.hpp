#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include <shmup/timeline/playback.hpp>
#include <shmup/timeline/replay.hpp>
#include <shmup/timeline/rewind.hpp>
#include <shmup/timeline/rollback_check.hpp>

namespace shmup {

/// What a `Playthrough` does besides stepping its game. What is left off costs nothing.
struct PlaythroughOptions {
    /// Describes this game, and says how many play. A recording stores it, and a replay is compared with it.
    ReplayHeader header{};
    /// Supplies every tick's inputs. It must have as many players as `header`.
    std::optional<Replay> replay{};
    bool record = false;
    /// Lets `seek` go back in live play. Its `players` is taken from `header`. A replay does not need it.
    std::optional<RewindOptions> rewind{};
    /// Runs a `RollbackCheck` after every step.
    std::optional<RollbackCheckOptions> rollback_check{};
    /// The save that the game was restored from. Ticks go on from its tick, and so do a replay's inputs. A
    /// recording starts from it. If it is empty, a replay's own `start()` counts.
    std::optional<SavedGame> start{};
};

/// Drives one game, live or from a replay, and keeps its recording, its rewind history
/// and its rollback check on the same tick. Every call takes the one game that it was made with, which
/// nothing else may step or change.
template <class Game>
class Playthrough {
public:
    /// `game` is set up as the header says, and is at tick 0 or restored from the options' `start`.
    explicit Playthrough(const Game& game, PlaythroughOptions options = {})
        : check_options_(options.rollback_check) {
        if (options.replay && !options.start) options.start = options.replay->start();
        if (options.start) tick_ = first_tick_ = options.start->tick();
        if (options.replay) {
            playback_.emplace(game, std::move(*options.replay), options.header,
                              PlaybackOptions{.first_tick = first_tick_});
        } else if (options.rewind) {
            options.rewind->players = options.header.players;
            rewind_.emplace(game, *options.rewind);
        }
        if (options.record && options.start) {
            recording_.emplace(std::move(options.header), game, std::move(*options.start));
        } else if (options.record) {
            recording_.emplace(std::move(options.header), game);
        }
        restart_check(game);
    }

    /// Plays one tick with these inputs, one for each player. A replay ignores them and uses its own.
    /// Returns false, with no step made, at the end of a replay and after a rollback fault.
    bool step(Game& game, std::span<const Input> inputs = {}) {
        if (fault_ || (playback_ && playback_->finished())) return false;
        if (playback_) {
            inputs = playback_->replay().inputs(tick_);
            playback_->step(game);
        } else {
            detail::step_game(game, inputs);
        }
        ++tick_;
        if (rewind_) rewind_->record(inputs, game);
        if (recording_) recording_->record(inputs, game);
        if (check_) fault_ = check_->check(inputs, game);
        if (fault_) move_to(fault_->tick);
        return true;
    }
    bool step(Game& game, Input input) { return step(game, {&input, 1}); }

    /// Goes to that tick, or as near as it can, and returns the new tick. A replay goes either way. Live play
    /// only goes back, and forgets what came after. The game's events are stale afterwards.
    std::int64_t seek(Game& game, std::int64_t tick) {
        if (fault_ || !can_seek()) return tick_;
        // A recording needs every tick's inputs, so it cannot jump forwards.
        while (recording_ && playback_ && tick_ < tick && step(game)) continue;
        if (fault_) return tick_;
        move_to(playback_ ? playback_->seek(game, tick)
                          : first_tick_ + rewind_->seek(game, (std::max)(tick, first_tick_) - first_tick_));
        restart_check(game);
        return tick_;
    }

    std::int64_t tick() const { return tick_; }
    /// Whether it plays a replay or keeps a rewind history. Otherwise `seek` does nothing.
    bool can_seek() const { return playback_ || rewind_; }

    /// The playback, which knows the replay's length and any divergence. Null in live play.
    const Playback<Game>* playback() const { return playback_ ? &*playback_ : nullptr; }
    /// The recording up to this tick, or null if none was asked for. Call its `finish` before the last save.
    Replay* recording() { return recording_ ? &*recording_ : nullptr; }
    /// The first tick that did not repeat exactly. The game and the recording stop at that tick.
    const std::optional<RollbackFault>& rollback_fault() const { return fault_; }

private:
    void move_to(std::int64_t tick) {
        tick_ = tick;
        if (recording_) recording_->truncate(tick);
    }

    void restart_check(const Game& game) {
        if (check_options_) check_.emplace(game, *check_options_, tick_);
    }

    std::int64_t first_tick_ = 0;  ///< This is tick 0 of `rewind_`.
    std::int64_t tick_ = 0;
    std::optional<Playback<Game>> playback_;
    std::optional<Rewind<Game>> rewind_;
    std::optional<Replay> recording_;
    std::optional<RollbackCheckOptions> check_options_;
    std::optional<RollbackCheck<Game>> check_;
    std::optional<RollbackFault> fault_;
};

}  // namespace shmup
