#pragma once

#include <algorithm>
#include <chrono>
#include <functional>

#include <shmup/formats/saved_game_file.hpp>
#include <shmup/timeline/playthrough.hpp>

#include "program.hpp"

// One run of a game, as its flags ask: the window, the matches, the recording, the saves and the closing
// line. tests/toy/main.cpp is the smallest game that uses it.

namespace demo {

/// Marks a player whom a bot controls, in the list that `Demo::start` takes.
inline constexpr int bot_player = -1;

enum class StepResult {
    still,    ///< The game is decided, or its replay is paused or at its end.
    stepped,  ///< One tick was played, and its events are fresh.
    jumped    ///< A rewind or a seek went to another tick, and the events are stale.
};

template <class Game>
class OnlineDemo;

/// `Game` is as <shmup/timeline/game.hpp> describes, and has a `status()`. If it starts scripts or enters
/// levels that its first tick does not hold, its `assets()` has them, for `SavedGame::restore`.
template <class Game>
class Demo : public Program {
public:
    using Bot = std::function<shmup::Input(const Game&, int player)>;
    /// Makes the first tick of a match, as `flags` and the game's options have it at that moment.
    using Maker = std::function<shmup::Result<Game>()>;

    Demo(Flags given, Bot bot) : Program(std::move(given)), bot_(std::move(bot)) {}
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;
    virtual ~Demo() = default;

    /// Starts a match in place of the last. `controllers` has, for each player, the app's player whose keys
    /// and gamepad control it, or `bot_player`. A match with at most one person can be rewound.
    /// The first match goes on from `flags.loaded`, if there is one.
    void start(Game first_tick, std::vector<int> controllers = {0}) {
        const int players = static_cast<int>(controllers.size());
        if (flags.replay && flags.replay->header().players != players) {
            exit_with({"the replay has " + std::to_string(flags.replay->header().players) +
                           " players, and its set-up gives " + std::to_string(players),
                       flags.replay_file});
        }
        if (flags.loaded) {
            // A replay checks itself as it plays, so the files of its own start may have moved or changed.
            const bool own = flags.replay && flags.replay->start() == flags.loaded;
            if (!own || !restore(first_tick, *flags.loaded, flags.loaded->header()))
                or_exit(shmup::in_file(flags.loaded_file, restore(first_tick, *flags.loaded)));
            window_ticks = flags.loaded->tick();
        }
        begin(std::move(first_tick), std::move(controllers), std::exchange(flags.loaded, {}));
        if (flags.replay && flags.replay->cut_short()) {
            note("the replay is cut short: it plays up to tick " + std::to_string(flags.replay->ticks()));
        }
        if (flags.replay && match_->playback()->from_earlier_simulation()) {
            note("the replay is from an earlier simulation, so it plays unchecked");
        }
        report_faults();
    }

    /// Keeps the match in the save folder, in place of any that was suspended before.
    shmup::Result<void> suspend() {
        if (!save_folder) return shmup::failure(save_folder.error());
        shmup::ReplayHeader header = header_;
        for (const int controller : controllers_)
            header.setup["drivers"] += controller == bot_player ? 'b' : 'p';
        if (!fair_) header.setup["unfair"] = "true";
        return save_folder->write(suspended_name, to_bytes(shmup::SavedGame(*game_, header, tick())));
    }

    /// Goes on with the suspended match, which stays in the save folder until it is decided. Its set-up holds
    /// only while `make` runs.
    shmup::Result<void> resume(const Maker& make) {
        if (!save_folder) return shmup::failure(save_folder.error());
        const shmup::FilePath file = save_folder->path() / suspended_name;
        const shmup::Result<shmup::SavedGame> saved = shmup::load_saved_game(file);
        if (!saved) return shmup::failure(saved.error());
        shmup::ReplayHeader header = saved->header();
        std::vector<int> controllers(header.players);
        header.setup["drivers"].resize(controllers.size(), 'p');
        for (int player = 0; player < header.players; ++player)
            controllers[player] = header.setup["drivers"][player] == 'b' ? bot_player : player;

        const shmup::ReplayHeader own = replay_header(flags, 1);
        shmup::Result<Game> game = restore_setup(flags, header).and_then(make);
        const shmup::Result<void> result = game ? restore(*game, *saved) : shmup::failure(game.error());
        if (result) {
            begin(std::move(*game), std::move(controllers), *saved);
            fair_ = !header.setup.contains("unfair");
            resumed_ = true;
        }
        or_exit(restore_setup(flags, own));
        return shmup::in_file(file, result);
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
        fair_ = fair_ && tick() == before;
        return tick() == before ? StepResult::still : StepResult::jumped;
    }

    /// Whether the match should pause, since the window has lost the focus or one of its people their
    /// gamepad.
    bool interrupted() const {
        if (unattended() || full_speed() || over()) return false;
        return std::any_of(controllers_.begin(), controllers_.end(), [&](int controller) {
            return controller != bot_player && app->interrupted(controller);
        });
    }

    bool has_match() const { return game_.has_value(); }
    /// The latest match, which stays until the next one starts.
    const Game& game() const { return *game_; }
    /// The latest match's set-up.
    const shmup::ReplayHeader& header() const { return header_; }
    const std::vector<int>& controllers() const { return controllers_; }
    /// Whether the match was neither rewound nor taken from `--load`.
    bool fair() const { return fair_; }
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
    friend class OnlineDemo<Game>;

    std::int64_t tick() const { return match_ ? match_->tick() : online_tick_; }
    bool over() const {
        if (!match_) return online_over_;
        return flags.replay ? match_->playback()->finished() : game_->status().decided();
    }

    shmup::Result<void> restore(Game& game, const shmup::SavedGame& saved) const {
        return restore(game, saved, replay_header(flags, saved.header().players));
    }
    static shmup::Result<void> restore(Game& game, const shmup::SavedGame& saved,
                                       const shmup::ReplayHeader& present) {
        if constexpr (requires { game.assets(); }) {
            return saved.restore(game, present, game.assets());
        } else {
            return saved.restore(game, present);
        }
    }

    void begin(Game game, std::vector<int> controllers, std::optional<shmup::SavedGame> from) {
        end_recording();
        controllers_ = std::move(controllers);
        const int players = static_cast<int>(controllers_.size());
        header_ = replay_header(flags, players, Assets::of_the_rules);
        fair_ = !from;
        resumed_ = false;
        shmup::PlaythroughOptions options{
            .header = replay_header(flags, players), .replay = flags.replay, .record = !flags.record.empty()};
        options.start = std::move(from);
        const auto bots = std::count(controllers_.begin(), controllers_.end(), bot_player);
        if (!full_speed() && players - bots <= 1) options.rewind.emplace();
        if (flags.rollback_test) options.rollback_check.emplace();
        match_.emplace(game_.emplace(std::move(game)), std::move(options));
        if (match_->recording() && !earlier_recording) save_recording(*match_->recording());
    }

    void advance() {
        inputs_.resize(flags.replay ? 0 : controllers_.size());
        for (int player = 0; player < std::ssize(inputs_); ++player) {
            const bool bot = unattended() || controllers_[player] == bot_player;
            inputs_[player] = bot ? bot_(*game_, player) : app->input(controllers_[player]);
            played_ = played_ || inputs_[player] != shmup::Input();
        }
        match_->step(*game_, inputs_);
        if (over() && std::exchange(resumed_, false)) report_failure(save_folder->remove(suspended_name));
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

    virtual void end_match() { end_recording(); }

    int finish() {
        end_match();
        if (!flags.save.empty()) {
            const shmup::Result<void> saved =
                game_ ? write_saved_game(flags.save, shmup::SavedGame(*game_, header_, tick()))
                      : shmup::Result<void>();
            if (!game_) report({"nothing is saved, since no match was started", flags.save});
            if (!saved) fail(saved.error());
        }
        return game_ ? close(tick(), game_->status(), shmup::hash_of(*game_)) : close(0, {}, 0);
    }

    Bot bot_;
    std::optional<Game> game_;
    std::optional<shmup::Playthrough<Game>> match_;  ///< Empty for an online match, which sets the next two.
    std::int64_t online_tick_ = 0;
    bool online_over_ = false;
    shmup::ReplayHeader header_;  ///< For saves, so that it notes only the assets of the rules.
    std::vector<int> controllers_;
    std::vector<shmup::Input> inputs_;
    bool played_ = false;  ///< Whether any player has given any input in this match.
    bool fair_ = true;
    bool resumed_ = false;  ///< Whether this is the match that the save folder holds.
};

}  // namespace demo
