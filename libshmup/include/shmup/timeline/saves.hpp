#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include <shmup/base/function_ref.hpp>
#include <shmup/base/snapshot.hpp>
#include <shmup/timeline/game.hpp>

// The saved states behind `Rewind` and `Playback`. A state is saved every ten ticks. When the slots or the
// bytes run out, the save that is dropped is the one whose loss leaves the smallest gap relative to its
// distance from the present. Gaps therefore grow in proportion to age: a short seek repeats few steps, and a
// few dozen saves still cover minutes. A seek saves again as it steps forward, so holding the rewind key
// stays cheap however far back it goes.
//
// The saves are snapshots (see base/snapshot.hpp), whose size is known only once they are made. So room is
// made beforehand for one as large as the last, and more is made afterwards if it turns out larger. Only the
// saves are on the heap, so that the budget has nothing else to count.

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
    /// Frees the memory of a slot.
    using Release = FunctionRef<void(std::size_t slot)>;

    explicit SavePlan(Limits limits) : limits_(limits) {}

    /// Whether this tick is due a save, and has none yet.
    bool wants(std::int64_t tick) const;
    /// Drops saves until one of that size would fit, and returns a slot for it. Returns nothing if it cannot
    /// fit.
    std::optional<std::size_t> make_room(std::int64_t tick, std::size_t bytes, Release release);
    /// Records a save that has been written, with its true size. It drops others to keep to the budget, or
    /// this one if that is not enough.
    void add(Save save, std::size_t bytes, Release release);
    /// Forgets the saves that lie outside these ticks.
    void keep_only(std::int64_t first, std::int64_t last);

    /// The last save that is not after `tick`, or null.
    const Save* find(std::int64_t tick) const;
    const Save* oldest() const { return save_count_ == 0 ? nullptr : saves_.data(); }
    std::size_t bytes() const { return total_bytes_; }

private:
    struct Slot {
        std::size_t bytes = 0;  ///< A slot whose save is forgotten keeps its memory, for the next to reuse.
        bool in_use = false;
    };

    bool next_is_always_kept() const { return !limits_.longest_gap && save_count_ == 0; }
    std::optional<std::size_t> largest_idle_slot() const;
    void release_slot(std::size_t slot, Release release);
    bool release_another(std::optional<std::size_t> kept, Release release);
    bool forget_one(std::int64_t now);

    Limits limits_;
    std::array<Save, slot_count> saves_{};  ///< The first `save_count_`, in order of tick.
    std::size_t save_count_ = 0;
    std::array<Slot, slot_count> slots_{};
    std::size_t total_bytes_ = 0;
};

/// One snapshot of a game, on the heap. A copy of it is a snapshot too.
template <class Game>
class SaveSlot {
public:
    SaveSlot() = default;
    SaveSlot(const SaveSlot& other) : most_known_(other.most_known_) {
        const SnapshotScope scope;
        if (other.saved_) saved_ = std::make_unique<Saved<Game>>(*other.saved_);
    }
    SaveSlot(SaveSlot&&) noexcept = default;
    SaveSlot& operator=(SaveSlot other) noexcept {
        saved_ = std::move(other.saved_);
        most_known_ = other.most_known_;
        return *this;
    }
    ~SaveSlot() = default;

    /// The part of a save's size that is known before it is made.
    static std::size_t known_size(const Game& game) {
        if constexpr (states_its_size) {
            return game.saved_size();
        } else {
            return heap_size_of_block(sizeof(Saved<Game>)) +
                   heap_size_of_block(Saved<Game>::uncounted_bytes(game));
        }
    }

    /// Saves the game, and returns the rest of its size.
    std::size_t save(const Game& game, std::size_t known) {
        // A game's own containers do not shrink when a smaller state is assigned to them.
        most_known_ = (std::max)(most_known_, known);
        if (!saved_) saved_ = std::make_unique<Saved<Game>>();
        const SnapshotScope scope;
        saved_->save(game);
        return states_its_size ? 0 : scope.bytes();
    }

    void restore(Game& game) const { saved_->restore(game); }
    std::size_t most_known() const { return most_known_; }

private:
    static constexpr bool states_its_size = requires(const Game& game) { game.saved_size(); };

    std::unique_ptr<Saved<Game>> saved_;
    std::size_t most_known_ = 0;
};

/// The saved states themselves, in the slots that a `SavePlan` assigns.
template <class Game>
class Saves {
public:
    explicit Saves(SavePlan::Limits limits) : plan_(limits) {}

    /// Saves the game if this tick is one to keep.
    void offer(std::int64_t tick, const Game& game) {
        if (!plan_.wants(tick)) return;
        const auto release = [this](std::size_t slot) { slots_[slot] = {}; };
        const std::size_t known = SaveSlot<Game>::known_size(game);
        // If the last size does not fit, it is forgotten, so that the next save finds out whether the game
        // has shrunk.
        const auto slot = plan_.make_room(tick, known + std::exchange(last_counted_, 0), release);
        if (!slot) return;
        last_counted_ = slots_[*slot].save(game, known);
        plan_.add({tick, *slot}, slots_[*slot].most_known() + last_counted_, release);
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
    std::array<SaveSlot<Game>, SavePlan::slot_count> slots_{};
    std::size_t last_counted_ = 0;
};

}  // namespace shmup::detail
