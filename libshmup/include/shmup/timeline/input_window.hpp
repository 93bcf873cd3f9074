#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <shmup/input/input.hpp>

namespace shmup::detail {

/// A ring buffer of the inputs around a rollback session's present tick: those that are known, and
/// predictions of the rest.
class InputWindow {
public:
    /// Keeps `reach` ticks on either side of the confirmed one.
    InputWindow(int players, int reach);

    /// Stores a known input, as `Rollback::add_input` describes. `now` is the first tick not yet stepped.
    bool add(int player, std::int64_t tick, Input input, std::int64_t now);
    /// Returns every player's input, predicting the missing ones from the tick before. It must therefore have
    /// been called for that tick.
    std::span<const Input> predict(std::int64_t tick);
    /// Returns the earliest stepped tick whose prediction has proved wrong since the last call.
    std::optional<std::int64_t> take_first_wrong();

    std::optional<Input> find(int player, std::int64_t tick) const;
    /// Returns every player's input, or an empty span unless all of them are known.
    std::span<const Input> find_all(std::int64_t tick) const;
    std::int64_t first_missing(int player) const;
    std::int64_t first_missing() const;
    std::int64_t confirmed(std::int64_t now) const;

    /// Stores the hash of the game at that tick, which is before the tick's own inputs are applied.
    void set_hash(std::int64_t tick, std::uint64_t hash);
    std::optional<std::uint64_t> hash(std::int64_t tick) const;

private:
    struct Frame {
        std::int64_t tick = -1;
        std::uint32_t known = 0;  ///< A bit for each player whose input is known.
        std::optional<std::uint64_t> hash{};
    };

    std::size_t index_of(std::int64_t tick) const;
    const Frame* find_frame(std::int64_t tick) const;
    Frame& claim_frame(std::int64_t tick);
    std::span<Input> inputs_at(std::int64_t tick);

    std::size_t players_;
    int reach_;
    std::vector<Frame> frames_;
    std::vector<Input> inputs_;
    std::vector<std::int64_t> first_missing_;
    std::optional<std::int64_t> first_wrong_;
};

}  // namespace shmup::detail
