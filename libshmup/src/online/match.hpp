#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <shmup/online/engine.hpp>

#include "online/messages.hpp"

// Rollback with two copies of the game. Each seat has a stream of inputs that only ever grows at its end. The
// shown game runs ahead, predicting that a player whose stream has run out goes on as before. The settled
// game follows, as far as every stream reaches, and its ticks go into the replay. When an input contradicts a
// prediction, the settled game is copied over the shown one, which steps back up to the present.
//
// That costs a second step for each tick, and no save. In return there is always a true state to hash, to
// send to a newcomer, and to ask whether the match is over. One is kept each second, as a checkpoint.

namespace shmup::online {

class Match {
public:
    /// The shown game is at the last tick of `replay`, which is a whole second. Only with `decides_end` does
    /// it ask the game whether it is over.
    Match(detail::OnlineGames& games, Replay replay, bool decides_end);

    int seats() const { return replay_.header().players; }
    std::int64_t tick() const { return tick_; }
    std::int64_t settled_tick() const { return replay_.ticks(); }
    const Replay& replay() const { return replay_; }
    Replay& replay() { return replay_; }

    /// For each seat, the first tick whose input is not known.
    const SeatTicks& stream_ends() const { return ends_; }
    /// The least of those.
    std::int64_t known_tick() const;
    /// Any input before its stream's end.
    Input input(int seat, std::int64_t tick) const;
    /// Adds to a stream. Returns false if that has run too far ahead of the settled game.
    bool append(int seat, Input input);
    /// Adds what the run has beyond its stream's end and before `limit`. A run that leaves a gap is ignored.
    void append(const InputRun& run, std::int64_t limit);
    /// Extends a stream to `end` with its last input, less the presses.
    void continue_stream(int seat, std::int64_t end);

    /// Mends wrong predictions, and settles what it can. Returns how many ticks it repeated.
    int correct();
    /// Makes one new tick, unless the last has been reached.
    bool advance(bool quietly);

    /// Sets the last tick, going back if need be. Returns false if that is before every checkpoint.
    bool end_at(std::int64_t tick);
    /// Whether both games are at the last tick, and the replay is finished.
    bool over() const { return !replay_.cut_short(); }

    /// Empty unless that tick has a checkpoint.
    std::optional<SavedGame> save(std::int64_t tick) const;

private:
    static constexpr std::int64_t ring_ticks = 512;

    std::span<Input> ring_at(std::int64_t tick);
    std::span<const Input> predict(std::int64_t tick);
    void settle(std::int64_t goal);
    void keep_checkpoint();

    detail::OnlineGames* games_;
    Replay replay_;
    bool decides_end_;
    std::int64_t tick_;
    std::int64_t last_tick_ = max_wire_tick;
    std::optional<std::int64_t> first_wrong_;

    /// From the settled tick on: each seat's known inputs, and then the predictions that were stepped.
    std::vector<Input> ring_;
    SeatTicks ends_{};
    std::array<Input, max_seats> predictions_{};

    std::array<std::optional<std::int64_t>, detail::OnlineGames::checkpoint_count> checkpoints_{};
};

}  // namespace shmup::online
