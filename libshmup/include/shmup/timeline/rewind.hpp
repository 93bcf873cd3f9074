#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <shmup/base/version.hpp>
#include <shmup/timeline/game.hpp>
#include <shmup/timeline/saves.hpp>

// Saving every tick would take too much memory, so `Rewind` keeps the inputs of every tick and the state of
// only a few. To reach a tick, it restores the last save before it and steps forward with the recorded
// inputs. saves.hpp describes how the saves are thinned out as they age.

namespace shmup {

struct RewindOptions {
    int players = 1;
    /// The most bytes of heap memory to hold, for inputs and saved states together. A saved state counts for
    /// its own size, the true size of the library's types in it, such as a `World`, and 8 bytes for each
    /// other number that its `fields` lists. A game may instead state the whole with `std::size_t
    /// saved_size() const`. A budget too small for one state allows no rewinding.
    std::size_t memory_budget = std::size_t{64} << 20;
    /// The most ticks that it can go back.
    int max_ticks = 5 * 60 * ticks_per_second;
    /// The most steps that one `seek` may have to repeat. A lower value needs more saves, so a small budget
    /// then reaches less far back.
    int max_repeated_ticks = 10 * ticks_per_second;
};

/// Remembers a game's recent past, as inputs and a few saved states, and goes back to any tick of it.
/// Every call takes the one game that it was made with, which nothing else may step or change.
template <class Game>
class Rewind {
public:
    /// The game as it is now is tick 0.
    explicit Rewind(const Game& game, const RewindOptions& options = {})
        : players_(static_cast<std::size_t>((std::max)(options.players, 1))),
          reach_((std::min)(static_cast<std::size_t>((std::max)(options.max_ticks, 0)),
                            input_budget(options) / (players_ * sizeof(Input)))),
          inputs_(reach_ * players_),
          saves_({.bytes = options.memory_budget - input_bytes(),
                  .longest_gap = std::min<std::int64_t>(options.max_repeated_ticks, reach_ / 4)}) {
        saves_.offer(0, game);
    }

    /// Steps the game and records the tick.
    void step(Game& game, std::span<const Input> inputs) {
        detail::step_game(game, inputs);
        record(inputs, game);
    }
    void step(Game& game, Input input) { step(game, {&input, 1}); }

    /// Call this in place of `step` if you have just stepped the game yourself.
    void record(std::span<const Input> inputs, const Game& game) {
        assert(inputs.size() == players_);
        if (reach_ > 0) std::copy(inputs.begin(), inputs.end(), inputs_at(tick_).begin());
        ++tick_;
        saves_.plan().keep_only(tick_ - static_cast<std::int64_t>(reach_), tick_);
        saves_.offer(tick_, game);
    }

    /// Goes back to that tick, or as near as it can, and forgets what came after. Returns the new tick.
    std::int64_t seek(Game& game, std::int64_t tick) {
        const std::int64_t goal = std::clamp(tick, earliest_tick(), tick_);
        saves_.plan().keep_only(0, goal);
        tick_ = saves_.approach(game, tick_, goal);
        while (tick_ < goal) {
            detail::step_game(game, inputs_at(tick_));
            saves_.offer(++tick_, game);
        }
        return tick_;
    }

    std::int64_t tick() const { return tick_; }
    /// The furthest back that `seek` can go at present.
    std::int64_t earliest_tick() const {
        const auto* oldest = saves_.plan().oldest();
        return oldest ? oldest->tick : tick_;
    }
    /// The bytes that it holds, counted as `RewindOptions::memory_budget` describes and never above that.
    std::size_t memory_used() const { return saves_.plan().bytes() + input_bytes(); }

private:
    /// The inputs may take a quarter of the budget, once the allocator's overhead is set aside.
    static std::size_t input_budget(const RewindOptions& options) {
        return (options.memory_budget - (std::min)(options.memory_budget, detail::heap_size_of_block(1))) / 4;
    }
    std::size_t input_bytes() const { return detail::heap_size_of_block(inputs_.size() * sizeof(Input)); }

    std::span<Input> inputs_at(std::int64_t tick) {
        return {&inputs_[static_cast<std::size_t>(tick % static_cast<std::int64_t>(reach_)) * players_],
                players_};
    }

    std::size_t players_;
    std::size_t reach_;  ///< How many ticks the ring of inputs holds.
    std::vector<Input> inputs_;
    detail::Saves<Game> saves_;
    std::int64_t tick_ = 0;
};

}  // namespace shmup
