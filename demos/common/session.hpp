#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <shmup/timeline/playback.hpp>
#include <shmup/timeline/rewind.hpp>
#include <shmup/timeline/rollback_check.hpp>

#include "demo.hpp"

namespace demo {

/// In `SessionSpec::seats`, a player whom no person controls.
inline constexpr int bot_seat = -1;

template <class Game>
struct SessionSpec {
    /// Once the outcome is decided the game is stepped no further, though it can still be rewound.
    std::function<Status(const Game&)> status{};
    std::function<shmup::Input(const Game&, int player)> bot{};
    /// For each player, the app's player whose keys and gamepad control it, or `bot_seat`.
    /// With at most one person, holding R, Backspace or the right bumper rewinds.
    std::vector<int> seats{0};
    /// Raise it when a change to the rules makes old replays play differently.
    std::uint32_t rules_version = 1;
};

enum class Moved {
    not_at_all,  ///< Decided, or a replay that is paused or at its end.
    on,          ///< One tick, whose events are fresh.
    elsewhere    ///< Rewound or sought. The events are stale.
};

/// One match, played by people, bots or a replay, and recorded, rewound and tested as the flags ask.
/// `Game` is as <shmup/timeline/game.hpp> describes. See demo.hpp for its use.
template <class Game>
class Session final : public AnySession {
public:
    /// `game` is at its first tick, made from the demo's seed and options.
    Session(Demo& demo, Game game, SessionSpec<Game> spec)
        : demo_(demo), game_(std::move(game)), spec_(std::move(spec)), inputs_(spec_.seats.size()) {
        const int players = static_cast<int>(inputs_.size());
        const shmup::ReplayHeader header = demo_.attach(*this, players, spec_.rules_version);
        if (demo_.replay_) playback_.emplace(game_, *demo_.replay_, header);
        if (playback_ && playback_->from_earlier_simulation()) demo_.note_earlier_simulation();
        if (!demo_.flags_.record.empty()) {
            demo_.recording_.emplace(header, game_);
            demo_.save_recording();
        }
        const auto bots = std::count(spec_.seats.begin(), spec_.seats.end(), bot_seat);
        if (demo_.app_ && !playback_ && !demo_.hurrying() && players - bots <= 1) {
            rewind_.emplace(game_, shmup::RewindOptions{.players = players});
        }
        arrive();
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() override { demo_.detach(*this); }

    /// Call it once in each of the window's ticks.
    Moved step() {
        shmup::App& app = *demo_.app_;
        if (playback_) return go_to(demo_.controls_.step(app, tick_, playback_->replay().ticks()));
        if (rewind_ && demo_.rewind_held()) {
            demo_.rewinding_ = true;
            app.hold_still();
            return go_to(std::max(tick_ - rewound_ticks, rewind_->earliest_tick()));
        }
        if (over()) app.hold_still();
        return go_to(over() ? tick_ : tick_ + 1);
    }

    const Game& game() const { return game_; }
    std::int64_t tick() const override { return tick_; }
    bool can_rewind() const { return rewind_.has_value(); }
    bool over() const override {
        return playback_ ? playback_->finished() : spec_.status(game_).outcome != Outcome::running;
    }

private:
    static constexpr int rewound_ticks = 2;

    Summary summary() const override { return {tick_, spec_.status(game_), shmup::hash_of(game_)}; }

    Moved go_to(std::int64_t goal) {
        if (goal == tick_) return Moved::not_at_all;
        if (goal == tick_ + 1) {
            advance();
            return Moved::on;
        }
        tick_ = playback_ ? playback_->seek(game_, goal) : rewind_->seek(game_, goal);
        if (demo_.recording_) demo_.recording_->truncate(tick_);
        arrive();
        return Moved::elsewhere;
    }

    void advance() override {
        choose_inputs();
        ++tick_;
        if (playback_) {
            playback_->step(game_);
        } else if constexpr (requires { game_.step(inputs_); }) {
            game_.step(inputs_);
        } else {
            game_.step(inputs_[0]);
        }
        if (rewind_) rewind_->record(inputs_, game_);
        if (demo_.recording_) {
            demo_.recording_->record(inputs_, game_);
            demo_.save_recording_if_due();
        }
        if (const auto fault = check_ ? check_->check(inputs_, game_) : std::nullopt) {
            demo_.fail({"the rollback test failed: " + to_string(*fault)});
            demo_.recording_.reset();
            demo_.halted_ = true;
            tick_ = fault->tick;
        }
        report_divergence();
    }

    void choose_inputs() {
        for (std::size_t player = 0; player < inputs_.size(); ++player) {
            if (playback_) {
                inputs_[player] = playback_->replay().inputs(tick_)[player];
            } else if (demo_.unattended() || spec_.seats[player] == bot_seat) {
                inputs_[player] = spec_.bot(game_, static_cast<int>(player));
            } else {
                inputs_[player] = demo_.app_->input(spec_.seats[player]);
            }
        }
    }

    /// After a start or a jump.
    void arrive() {
        if (demo_.flags_.rollback_test) check_.emplace(game_, shmup::RollbackCheckOptions{}, tick_);
        report_divergence();
    }

    /// In a window the replay plays on, since what goes wrong may be worth seeing.
    void report_divergence() {
        if (!playback_ || !playback_->divergence() || demo_.failed_) return;
        demo_.fail({to_string(*playback_->divergence()), demo_.flags_.replay});
        demo_.replay_note_ = "the replay diverges at tick " + std::to_string(playback_->divergence()->tick);
        demo_.halted_ = demo_.flags_.headless;
    }

    Demo& demo_;
    Game game_;
    SessionSpec<Game> spec_;
    std::vector<shmup::Input> inputs_;
    std::int64_t tick_ = 0;
    std::optional<shmup::Playback<Game>> playback_;
    std::optional<shmup::Rewind<Game>> rewind_;
    std::optional<shmup::RollbackCheck<Game>> check_;
};

}  // namespace demo
