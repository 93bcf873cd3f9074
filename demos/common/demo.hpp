#pragma once

#include <algorithm>
#include <chrono>
#include <functional>

#include <shmup/app.hpp>
#include <shmup/formats/replay_file.hpp>
#include <shmup/timeline/playthrough.hpp>

#include "flags.hpp"
#include "status.hpp"

// One run of a game, as its flags ask: the window, the matches, the recording and the closing line.
// tests/toy/main.cpp is the smallest game that uses it.

namespace demo {

/// Marks a player whom a bot controls, in the list that `Demo::start` takes.
inline constexpr int bot_player = -1;

enum class StepResult {
    still,    ///< The game is decided, or its replay is paused or at its end.
    stepped,  ///< One tick was played, and its events are fresh.
    jumped    ///< A rewind or a seek went to another tick, and the events are stale.
};

/// The part of a `Demo` that is the same for every type of game.
class Program {
public:
    explicit Program(Flags given) : flags(std::move(given)) {}

    /// Opens the window, and loads the sounds and these atlases. False if the run is headless.
    bool open(shmup::AppOptions options, const std::vector<std::string>& atlases = {});
    /// Makes the settings menu, and applies what the player has saved in it. Call it once the game has set
    /// its own keys and volumes, which are the defaults.
    void load_settings(shmup::SettingsOptions options);

    /// Whether a bot or a replay plays, and no person. Such a run ends by itself, and earns no high score.
    bool unattended() const { return flags.autopilot || flags.headless || flags.replay; }
    /// `--ticks 0 --screenshot` shows the first menu; any other screenshot at a given tick is of a match.
    bool skips_menus() const { return unattended() || (full_speed() && flags.ticks != 0); }
    /// Steps a menu with the keys and the gamepads, and plays its sounds.
    shmup::MenuEvents step_menu(shmup::Menu& menu);
    /// Call it on each tick of a pause.
    void hold_still();

    Flags flags;
    std::optional<shmup::App> app;  ///< The app and the audio are empty in a headless run.
    std::optional<shmup::Audio> audio;
    std::optional<shmup::SettingsMenu> settings;

protected:
    bool full_speed() const { return flags.headless || (!flags.screenshot.empty() && flags.ticks); }
    bool should_stop(std::int64_t match_tick) const;
    bool next_tick(std::int64_t match_tick, bool match_over);
    void draw_overlay(std::int64_t match_tick);
    /// Says something about the replay, on standard error and in its bar.
    void note(const std::string& text);
    /// Reports an error, and makes the exit status 1.
    void fail(const shmup::Error& error, bool stops = true);
    void save_recording(const shmup::Replay& recording);
    /// Saves the screenshot and prints the closing line. Returns the exit status.
    int close(std::int64_t ticks, Status status, std::uint64_t hash);

    shmup::PlaybackControls controls;
    std::string replay_note;
    std::chrono::steady_clock::time_point next_save;
    std::optional<shmup::Replay> earlier_recording;  ///< The match that `--record`'s file still holds.
    bool rewinding = false;
    bool failed = false;

private:
    std::int64_t window_ticks_ = 0;
    int ticks_since_over_ = 0;
    bool stopped_ = false;
    bool watched_ = false;  ///< Whether someone has pressed a key during the replay.
};

/// `Game` is as <shmup/timeline/game.hpp> describes, and has a `status()`.
template <class Game>
class Demo : public Program {
public:
    using Bot = std::function<shmup::Input(const Game&, int player)>;

    Demo(Flags given, Bot bot) : Program(std::move(given)), bot_(std::move(bot)) {}

    /// Starts a match in place of the last. `controllers` has, for each player, the app's player whose keys
    /// and gamepad control it, or `bot_player`. A match with at most one person can be rewound.
    void start(Game first_tick, std::vector<int> controllers = {0}) {
        end_recording();
        controllers_ = std::move(controllers);
        const int players = static_cast<int>(controllers_.size());
        if (flags.replay && flags.replay->header().players != players) {
            exit_with({"the replay has " + std::to_string(flags.replay->header().players) +
                           " players, and its set-up gives " + std::to_string(players),
                       flags.replay_file});
        }
        shmup::PlaythroughOptions options{replay_header(flags, players), flags.replay, !flags.record.empty()};
        if (!full_speed() && players - std::ranges::count(controllers_, bot_player) <= 1)
            options.rewind.emplace();
        if (flags.rollback_test) options.rollback_check.emplace();
        match_.emplace(game_.emplace(std::move(first_tick)), std::move(options));
        if (flags.replay && flags.replay->cut_short()) {
            note("the replay is cut short: it plays up to tick " + std::to_string(flags.replay->ticks()));
        }
        if (flags.replay && match_->playback()->from_earlier_simulation()) {
            note("the replay is from an earlier simulation, so it plays unchecked");
        }
        if (match_->recording() && !earlier_recording) save_recording(*match_->recording());
        report_faults();
    }

    /// Plays, rewinds or seeks, as the player asks. Call it once a tick, unless the match is paused.
    StepResult step() {
        using shmup::Key;
        rewinding = can_rewind() && (app->held(Key::r) || app->held(Key::backspace) ||
                                     app->held(shmup::PadButton::right_bumper));
        std::int64_t goal = rewinding ? tick() - 2 : over() ? tick() : tick() + 1;
        if (flags.replay) goal = controls.step(*app, tick(), flags.replay->ticks());
        const std::int64_t before = tick();
        if (goal == before + 1) {
            advance();
            return StepResult::stepped;
        }
        app->hold_still();
        if (goal != before) match_->seek(*game_, goal);
        report_faults();
        return tick() == before ? StepResult::still : StepResult::jumped;
    }

    bool has_match() const { return game_.has_value(); }
    /// The latest match, which stays until the next one starts.
    const Game& game() const { return *game_; }
    bool can_rewind() const { return match_->can_seek() && !flags.replay; }

    /// Runs the scenes until none is left or the run ends. Returns the exit status.
    template <class Context>
    int run(shmup::SceneStack<Context>& scenes, Context& context) {
        // Even a run of no ticks draws one frame.
        while (!scenes.empty() && app->next_frame()) {
            while (next_tick(tick(), over())) scenes.step(context);
            scenes.draw(context);
            if (!full_speed()) draw_overlay(tick());
            if (should_stop(tick())) break;
        }
        return finish();
    }

    /// Plays the match to its end at full speed. Returns the exit status.
    int run_headless() {
        while (!should_stop(tick()) && !over()) advance();
        return finish();
    }

private:
    std::int64_t tick() const { return match_ ? match_->tick() : 0; }
    bool over() const {
        return match_ && (flags.replay ? match_->playback()->finished() : game_->status().decided());
    }

    void advance() {
        inputs_.resize(flags.replay ? 0 : controllers_.size());
        for (int player = 0; player < std::ssize(inputs_); ++player) {
            const bool bot = unattended() || controllers_[player] == bot_player;
            inputs_[player] = bot ? bot_(*game_, player) : app->input(controllers_[player]);
            played_ = played_ || inputs_[player] != shmup::Input();
        }
        match_->step(*game_, inputs_);
        if (should_record() && std::chrono::steady_clock::now() > next_save)
            save_recording(*match_->recording());
        report_faults();
    }

    /// In a window a replay that diverges plays on, since what goes wrong may be worth seeing.
    void report_faults() {
        if (failed) return;
        if (const auto& fault = match_->rollback_fault())
            fail({"the rollback test failed: " + to_string(*fault)});
        if (!flags.replay || !match_->playback()->divergence()) return;
        const shmup::Divergence& divergence = *match_->playback()->divergence();
        fail({to_string(divergence), flags.replay_file}, flags.headless);
        replay_note = "the replay diverges at tick " + std::to_string(divergence.tick);
    }

    /// A later match takes over the file only once somebody has played in it.
    bool should_record() {
        return match_ && match_->recording() && !failed && (played_ || !earlier_recording);
    }

    void end_recording() {
        if (should_record()) {
            match_->recording()->finish(*game_);
            save_recording(*match_->recording());
            if (played_) earlier_recording = *match_->recording();
        }
        played_ = false;
    }

    int finish() {
        end_recording();
        return game_ ? close(tick(), game_->status(), shmup::hash_of(*game_)) : close(0, {}, 0);
    }

    Bot bot_;
    std::optional<Game> game_;
    std::optional<shmup::Playthrough<Game>> match_;
    std::vector<int> controllers_;
    std::vector<shmup::Input> inputs_;
    bool played_ = false;  ///< Whether any player has given any input in this match.
};

}  // namespace demo
