#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include <shmup/base/function_ref.hpp>
#include <shmup/online/engine.hpp>
#include <shmup/timeline/game.hpp>
#include <shmup/timeline/saves.hpp>

namespace shmup {

/// One peer of an online match, with rollback: the host, a player or a spectator.
///
///     OnlineSession<Game> online(transport);
///     while (app.next_tick()) online.step(game, app.input());
///     app.set_speed(online.status().pace);
///
/// `Game` is copyable, and has `step(std::span<const Input>)` and `fields(StateFields&)`. The host's game at
/// its first `step` is tick 0. Every other peer's game is overwritten with the host's when it joins.
template <class Game>
class OnlineSession : private detail::OnlineGames {
public:
    /// As `Rollback::Stepper`: it is called in place of the game's `step`, and must call that itself. With an
    /// `EventLedger` it plays each sound once. It is not called for the ticks by which a peer catches up.
    using Stepper = FunctionRef<void(Game& game, std::span<const Input> inputs, std::int64_t tick)>;

    struct Hooks {
        /// The host asks this of every confirmed tick. The first that is over ends the match on all peers.
        std::function<bool(const Game& game, std::int64_t tick)> is_over{};
        /// Makes `game` the host's, in place of `saved.restore(game, saved.header())`. Give one to build the
        /// game from the host's `saved.header()` first, or to offer `restore` more assets. It is also called
        /// on spare copies, to compare the states of a desync.
        std::function<Result<void>(Game& game, const SavedGame& saved)> load{};
    };

    /// The transport must outlive the session. Options that are out of range stop it, with an error.
    explicit OnlineSession(OnlineTransport& transport, const OnlineOptions& options = {}, Hooks hooks = {})
        : hooks_(std::move(hooks)), engine_(detail::make_online_engine(transport, options, *this)) {}
    OnlineSession(const OnlineSession&) = delete;
    OnlineSession& operator=(const OnlineSession&) = delete;
    /// Leaves the match.
    ~OnlineSession() override { leave(); }

    /// Call it once a tick, in every phase, with an input for each local player and always the same game,
    /// which nothing else may change. It receives, corrects wrong predictions, steps and sends. Returns
    /// whether the game reached a new tick. A press is kept until a tick takes it.
    bool step(Game& game, std::span<const Input> local_inputs = {}, Stepper stepper = {}) {
        shown_ = &game;
        stepper_ = &stepper;
        const bool advanced = engine_->step(local_inputs);
        shown_ = nullptr;
        stepper_ = nullptr;
        return advanced;
    }
    bool step(Game& game, Input local_input, Stepper stepper = {}) {
        return step(game, std::span<const Input>(&local_input, 1), stepper);
    }

    /// Tells the others, and stops. If the host leaves, the match stops for all.
    void leave() { engine_->leave(); }
    /// Changes `OnlineOptions::input_delay`, at any time.
    void set_input_delay(std::optional<int> ticks) { engine_->set_input_delay(ticks); }

    const OnlineStatus& status() const { return engine_->status(); }
    /// The whole match, with the host's header, however late this peer joined. Null until it has. Its `start`
    /// is the host's game at tick 0. Once the session has ended, it holds exactly the confirmed ticks.
    const Replay* replay() const { return engine_->replay(); }
    /// The game as it was at `status().confirmed_tick`, which is the one to save: the game that you show may
    /// hold predictions, even after the session has stopped. It costs a copy and up to a second of steps.
    /// Empty until this peer has joined.
    std::optional<Game> confirmed_game() const {
        std::optional<Game> game = settled_;
        if (!game) return game;
        const std::int64_t confirmed = status().confirmed_tick;
        std::int64_t tick = confirmed - confirmed % ticks_per_hash;
        checkpoints_[checkpoint_slot(tick)].restore(*game);
        for (; tick < confirmed; ++tick) detail::step_game(*game, replay()->inputs(tick));
        return game;
    }

private:
    void settle_shown() override { settled_ = *shown_; }
    void show_settled() override { *shown_ = *settled_; }
    void step_shown(std::span<const Input> inputs, std::int64_t tick, bool quietly) override {
        if (*stepper_ && !quietly) return (*stepper_)(*shown_, inputs, tick);
        detail::step_game(*shown_, inputs);
    }
    void step_settled(std::span<const Input> inputs) override { detail::step_game(*settled_, inputs); }
    std::uint64_t settled_hash() const override { return detail::hash_game(*settled_); }
    bool settled_is_over(std::int64_t tick) const override {
        return hooks_.is_over && hooks_.is_over(*settled_, tick);
    }
    Result<void> load(const SavedGame& saved) override { return load_into(*shown_, saved); }

    void keep_checkpoint(std::size_t slot) override { checkpoints_[slot].save(*settled_, 0); }
    void settle_checkpoint(std::size_t slot) override { checkpoints_[slot].restore(*settled_); }
    SavedGame save_checkpoint(std::size_t slot, const ReplayHeader& header,
                              std::int64_t tick) const override {
        const auto spare = std::make_unique<Game>(*settled_);
        checkpoints_[slot].restore(*spare);
        return SavedGame(*spare, header, tick);
    }
    std::optional<Difference> compare(const SavedGame& ours, const SavedGame& theirs) const override {
        const auto left = std::make_unique<Game>(*settled_);
        const auto right = std::make_unique<Game>(*settled_);
        if (!load_into(*left, ours) || !load_into(*right, theirs)) return std::nullopt;
        return first_difference(*left, *right);
    }

    Result<void> load_into(Game& game, const SavedGame& saved) const {
        if (hooks_.load) return hooks_.load(game, saved);
        Result<void> restored = saved.restore(game, saved.header());
        if (!restored)
            restored.error().cause += " (it is the host's game, and this session has no `load` hook)";
        return restored;
    }

    Hooks hooks_;
    Game* shown_ = nullptr;
    const Stepper* stepper_ = nullptr;
    std::optional<Game> settled_;
    std::array<detail::SaveSlot<Game>, checkpoint_count> checkpoints_{};
    std::unique_ptr<detail::OnlineEngine> engine_;
};

}  // namespace shmup
