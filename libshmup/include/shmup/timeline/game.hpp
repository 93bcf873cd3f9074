#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <shmup/base/field_access.hpp>
#include <shmup/input/input.hpp>

// What replays, rewind and rollback ask of a game, which may be any type of your own:
//
//   a step    `step(std::span<const Input>)`, with an input for each player, or `step(Input)`;
//   a hash    `fields(StateFields&)` or `fields(Fields&) const`, or `std::uint64_t hash() const`;
//   a save    `State save() const` and `restore(const State&)`, or else being copyable. A further
//             `save(State&) const` is used to overwrite an old save without allocating.
//
// Tick N is the state after N steps. The inputs of tick N take it to tick N + 1.

namespace shmup {

namespace detail {

/// A game that hashes itself may have a template named `fields` for a serialiser of its own, which takes
/// anything.
template <class Game>
concept HasForeignFields = requires(Game& game, Input& anything) {
    game.hash();
    game.fields(anything);
};

template <class Game>
constexpr bool lists_its_fields() {
    if constexpr (requires(const Game& game, Fields& field) { game.fields(field); }) {
        return true;
    } else {
        return !HasForeignFields<Game> && HasFieldsMember<Game>;
    }
}

template <class Game>
inline constexpr bool saves_itself = requires(Game& game, const Game& same) {
    game.restore(same.save());
};

/// Calls whichever form of `step` the game has.
template <class Game>
void step_game(Game& game, std::span<const Input> inputs) {
    if constexpr (requires { game.step(inputs); }) {
        static_cast<void>(game.step(inputs));
    } else {
        static_cast<void>(game.step(inputs[0]));
    }
}

/// Uses the game's own `hash` if it has one, and otherwise hashes its fields.
template <class Game>
std::uint64_t hash_game(const Game& game) {
    if constexpr (requires { game.hash(); }) {
        return game.hash();
    } else {
        return hash_of(game);
    }
}

// NOLINTBEGIN(bugprone-branch-clone): clang-tidy sees the branches that `if constexpr` discards as equal.
/// Holds one saved state. Saving over an earlier one reuses its memory.
template <class Game>
class Saved {
    static auto state_of(const Game& game) {
        if constexpr (saves_itself<Game>) {
            return game.save();
        } else {
            return game;
        }
    }
    using State = decltype(state_of(std::declval<const Game&>()));

public:
    void save(const Game& game) {
        if (!state_) {
            state_.emplace(state_of(game));
        } else if constexpr (!saves_itself<Game>) {
            *state_ = game;
        } else if constexpr (requires { game.save(*state_); }) {
            game.save(*state_);
        } else {
            *state_ = game.save();
        }
    }

    void restore(Game& game) const {
        if constexpr (saves_itself<Game>) {
            game.restore(*state_);
        } else {
            game = *state_;
        }
    }

    /// Estimates the heap memory that a save of this game owns, apart from what a `SnapshotScope` counts.
    static std::size_t uncounted_bytes(const Game& game) {
        if constexpr (std::is_trivially_copyable_v<State>) {
            return 0;
        } else if constexpr (lists_its_fields<Game>()) {
            return sizeof(std::uint64_t) * FieldAccess::uncounted_words(game);
        } else if constexpr (saves_itself<Game> && requires(State & state) { std::span(state); }) {
            const State state = game.save();
            return std::span(state).size_bytes();
        } else {
            return 0;
        }
    }

private:
    std::optional<State> state_;
};
// NOLINTEND(bugprone-branch-clone)

}  // namespace detail
}  // namespace shmup
