#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <shmup/base/function_ref.hpp>
#include <shmup/timeline/game.hpp>
#include <shmup/timeline/input_window.hpp>
#include <shmup/timeline/replay.hpp>

// Rollback netcode. A peer does not wait for remote inputs: it predicts that each player goes on doing what
// they last did, and steps at once. Before it steps a tick that has a predicted input, it saves the game.
// When the real input arrives and differs, it restores the save of that tick and steps back up to the
// present, with what it knows by then. The game is deterministic, so all peers reach the same state once they
// have the same inputs. A peer stalls when it is `max_prediction` ticks ahead of the known inputs. That
// bounds the work of one correction, and lets a ring of that many saves, made at the start, be reused for the
// whole match.

namespace shmup {

struct RollbackOptions {
    int players = 2;  ///< 1 to `max_players`.
    /// How many ticks it may run on predicted inputs, which is also the most that it repeats. 0 is lockstep.
    int max_prediction = 8;
    /// The longest, in ticks, that any peer holds its own inputs back before they take effect.
    int max_input_delay = 30;
};

/// One peer's side of a game played over a network of your own. It predicts the inputs that have not
/// arrived, and when a prediction proves wrong, it restores the game and steps it again.
/// Every call takes the one game that it was made with, which nothing else may step or change.
template <class Game>
class Rollback {
public:
    /// A function of yours that is called in place of the game's `step`, and must call that itself. It lets
    /// you read the events of each tick, repeated ticks included. `tick` is that of the inputs. See
    /// `EventLedger`.
    using Stepper = FunctionRef<void(Game& game, std::span<const Input> inputs, std::int64_t tick)>;

    /// The game as it is now is tick 0.
    explicit Rollback(const Game& game, const RollbackOptions& options = {})
        : max_prediction_((std::max)(options.max_prediction, 0)),
          inputs_(options.players, 2 * (max_prediction_ + (std::max)(options.max_input_delay, 0) + 1)),
          saves_(static_cast<std::size_t>(max_prediction_)) {
        for (auto& saved : saves_) saved.save(game);  // So that no later save need allocate.
        inputs_.set_hash(0, detail::hash_game(game));
    }

    /// Takes any player's input, local or remote, in any order and any number of times. Returns false for
    /// what a correct peer never sends: an unknown player, a tick too far ahead, or a change to a known
    /// input.
    bool add_input(int player, std::int64_t tick, Input input) {
        return inputs_.add(player, tick, input, tick_);
    }

    /// Corrects any wrong prediction, then makes one new step. Returns false if it made no new step, because
    /// it is as far ahead of the known inputs as it may go.
    bool step(Game& game, Stepper stepper = {}) {
        correct(game, stepper);
        if (tick_ >= inputs_.first_missing() + max_prediction_) return false;
        simulate(game, tick_++, stepper);
        return true;
    }

    /// Repeats the ticks from the first wrong prediction up to the present. Returns how many it repeated.
    int correct(Game& game, Stepper stepper = {}) {
        const auto wrong = inputs_.take_first_wrong();
        if (!wrong) return 0;
        saved_at(*wrong).restore(game);
        for (std::int64_t tick = *wrong; tick < tick_; ++tick) simulate(game, tick, stepper);
        return static_cast<int>(tick_ - *wrong);
    }

    std::int64_t tick() const { return tick_; }
    /// The last tick that no input can change any more.
    std::int64_t confirmed_tick() const { return inputs_.confirmed(tick_); }

    /// The first tick for which that player's input is not known. Send it to that peer as the
    /// acknowledgement.
    std::int64_t first_missing_tick(int player) const { return inputs_.first_missing(player); }
    /// Returns a known input, never a predicted one. An input is kept for as long as another peer can still
    /// lack it.
    std::optional<Input> find_input(int player, std::int64_t tick) const {
        return inputs_.find(player, tick);
    }
    /// Returns every player's input, for recording a replay, or an empty span unless all are known. It is
    /// valid until the session next changes.
    std::span<const Input> find_inputs(std::int64_t tick) const { return inputs_.find_all(tick); }
    /// The hash of a confirmed tick that is a multiple of `ticks_per_hash`, for peers to compare.
    /// It is kept as long as that tick's inputs are.
    std::optional<std::uint64_t> find_hash(std::int64_t tick) const {
        return tick <= confirmed_tick() ? inputs_.hash(tick) : std::nullopt;
    }

private:
    detail::Saved<Game>& saved_at(std::int64_t tick) {
        return saves_[static_cast<std::size_t>(tick % max_prediction_)];
    }

    void simulate(Game& game, std::int64_t tick, Stepper stepper) {
        if (inputs_.find_all(tick).empty()) saved_at(tick).save(game);
        const std::span<const Input> inputs = inputs_.predict(tick);
        if (stepper) {
            stepper(game, inputs, tick);
        } else {
            detail::step_game(game, inputs);
        }
        if ((tick + 1) % ticks_per_hash == 0) inputs_.set_hash(tick + 1, detail::hash_game(game));
    }

    int max_prediction_;
    detail::InputWindow inputs_;
    std::vector<detail::Saved<Game>> saves_;
    std::int64_t tick_ = 0;
};

}  // namespace shmup
