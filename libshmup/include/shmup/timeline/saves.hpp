#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <shmup/base/function_ref.hpp>
#include <shmup/timeline/game.hpp>

// The saved states behind `Rewind` and `Playback`. A state is saved every ten ticks. When the slots or the
// bytes run out, the save that is dropped is the one whose loss leaves the smallest gap relative to its
// distance from the present. Gaps therefore grow in proportion to age: a short seek repeats few steps, and a
// few dozen saves still cover minutes. A seek saves again as it steps forward, so holding the rewind key
// stays cheap however far back it goes.

namespace shmup::detail {

/// Decides which ticks keep a saved state: many near the present and ever fewer away from it.
class SavePlan {
public:
    static constexpr std::size_t slot_count = 64;
    static constexpr int ticks_per_save = 10;

    struct Limits {
        std::size_t bytes = 0;
        /// Thinning never leaves saves more ticks apart than this: the oldest save is dropped instead. If
        /// there is no such limit, the first save is always kept, whatever its size.
        std::optional<std::int64_t> longest_gap{};
    };
    struct Save {
        std::int64_t tick = 0;
        std::size_t slot = 0;
    };

    explicit SavePlan(Limits limits);

    /// Whether this tick is due a save, and has none yet.
    bool wants(std::int64_t tick) const;
    /// The slot for a new save, if it can be made to fit. `release` must free a slot's memory.
    std::optional<std::size_t> place(std::int64_t tick, std::size_t bytes,
                                     FunctionRef<void(std::size_t)> release);
    /// Forgets the saves that lie outside these ticks.
    void keep_only(std::int64_t first, std::int64_t last);

    /// The last save that is not after `tick`, or null.
    const Save* find(std::int64_t tick) const;
    const Save* oldest() const { return saves_.empty() ? nullptr : &saves_.front(); }
    std::size_t bytes() const { return total_bytes_; }

private:
    bool forget_one(std::int64_t now);

    Limits limits_;
    std::vector<Save> saves_;         ///< By tick.
    std::vector<std::size_t> spare_;  ///< Slots without a save. Those that still hold memory come last.
    std::vector<std::size_t> bytes_;  ///< The most that each slot has held: reused memory does not shrink.
    std::size_t total_bytes_ = 0;
};

/// The saved states themselves, in the slots that a `SavePlan` assigns.
template <class Game>
class Saves {
public:
    explicit Saves(SavePlan::Limits limits) : plan_(limits), slots_(SavePlan::slot_count) {}

    /// Saves the game if this tick is one to keep.
    void offer(std::int64_t tick, const Game& game) {
        if (!plan_.wants(tick)) return;
        const auto slot = plan_.place(tick, Saved<Game>::size_for(game),
                                      [this](std::size_t freed) { slots_[freed].release(); });
        if (slot) slots_[*slot].save(game);
    }

    /// Takes the game from tick `now` to the nearest known tick that is not after `goal`, and returns that.
    std::int64_t approach(Game& game, std::int64_t now, std::int64_t goal) const {
        const SavePlan::Save* save = plan_.find(goal);
        if (!save || (save->tick <= now && now <= goal)) return now;
        slots_[save->slot].restore(game);
        return save->tick;
    }

    SavePlan& plan() { return plan_; }
    const SavePlan& plan() const { return plan_; }

private:
    SavePlan plan_;
    std::vector<Saved<Game>> slots_;
};

}  // namespace shmup::detail
