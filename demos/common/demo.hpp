#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <shmup/app/app.hpp>
#include <shmup/app/audio.hpp>
#include <shmup/app/playback_controls.hpp>
#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/timeline/replay.hpp>

#include "closing_line.hpp"
#include "flags.hpp"

// What the games share: their flags, and how a run starts and ends. session.hpp plays the game itself.
//
//     int main(int argc, char** argv) {
//         std::string level;
//         demo::Demo demo("tanks", "A tank duel.", argc, argv,
//                         {{.name = "level", .value = &level, .help = "Your own arena", .file = true}});
//         const auto content = demo::or_exit(load_content(demo.assets(), level));
//         App* app = demo.open({.title = "Tanks"});
//         demo::Session<Game> session(demo, Game(content, demo.seed()), {.status = status_of, .bot =
//         bot_input}); if (!app) return demo.run_headless();
//
//         Audio audio(demo.audio_options());
//         while (demo.next_frame()) {
//             while (demo.next_tick()) {
//                 const demo::Moved moved = session.step();
//                 if (moved == demo::Moved::on) view.react_to_events(session.game(), audio);
//                 if (moved == demo::Moved::elsewhere) view.drop_effects();
//             }
//             view.draw(*app, session.game());
//         }
//         return demo.finish();
//     }
//
// A game with menus shows them unless `skips_menus`, and makes a `Session` for each match, in a scene or a
// `std::optional`. The last one is what is recorded and reported. To pause, do not call its `step`.

namespace demo {

/// Prints `file:line:column: cause` and ends the program with status 1.
[[noreturn]] void exit_with(const shmup::Error& error);

template <class T>
T or_exit(shmup::Result<T> result) {
    if (!result) exit_with(result.error());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The assets of the demo of that name, found from where the program lies.
shmup::FilePath assets_folder(const std::string& name);

/// What a `Demo` asks of its `Session`, whatever the game.
class AnySession {
public:
    virtual ~AnySession() = default;

private:
    friend class Demo;

    virtual void advance() = 0;
    virtual std::int64_t tick() const = 0;
    /// Whether the game is decided, or its replay has run out.
    virtual bool over() const = 0;
    virtual Summary summary() const = 0;
};

class Demo {
public:
    /// Reads the command line, and any replay, whose seed and set-up it takes. Exits if either is bad.
    Demo(std::string name, const std::string& description, int argc, char** argv,
         std::vector<Option> options = {});
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;

    const shmup::FilePath& assets() const { return assets_; }
    const Flags& flags() const { return flags_; }
    std::uint64_t seed() const { return flags_.seed; }
    /// For the next session, so that a second match is not the first again.
    void set_seed(std::uint64_t seed) { flags_.seed = seed; }
    /// Whether one of the game's own options was on the command line.
    bool given(const std::string& option) const;

    /// Null when headless. With no display it says so, and goes on headless.
    shmup::App* open(const shmup::AppOptions& options);

    // These are final once `open` has been called.

    bool replaying() const { return replay_.has_value(); }
    /// Whether a bot or a replay plays, and no person: such a run ends by itself, and earns no high score.
    bool unattended() const { return flags_.autopilot || flags_.headless || replaying(); }
    /// When unattended, or hurrying to a screenshot. `--ticks 0 --screenshot` shows the first menu.
    bool skips_menus() const { return unattended() || (hurrying() && flags_.ticks != 0); }
    shmup::AudioOptions audio_options() const {
        return {.output = flags_.mute || hurrying() ? shmup::AudioOutput::none : shmup::AudioOutput::device};
    }

    /// In place of the app's own: they draw the replay's bar, and are false once the run should end.
    bool next_frame();
    bool next_tick();

    /// Plays the session to its end at full speed, then does as `finish` does.
    int run_headless();
    /// Saves the recording and the screenshot, and prints the closing line. Returns the exit status.
    int finish();

private:
    template <class Game>
    friend class Session;

    bool hurrying() const { return flags_.headless || (!flags_.screenshot.empty() && flags_.ticks); }
    void open_replay();
    bool done() const;
    void draw_overlay();
    void say(const std::string& text) const;

    // For sessions.
    shmup::ReplayHeader attach(AnySession& session, int players, std::uint32_t rules_version);
    void detach(const AnySession& session);
    void note_earlier_simulation();
    bool rewind_held() const;
    void save_recording_if_due();
    void save_recording();
    /// Says what went wrong, and makes the exit status 1.
    void fail(const shmup::Error& error);

    std::string name_;
    std::vector<Option> options_;
    Flags flags_;
    std::vector<std::string> given_;
    shmup::FilePath assets_;
    std::optional<shmup::App> app_;

    AnySession* session_ = nullptr;
    std::optional<shmup::Replay> replay_;
    std::optional<shmup::Replay> recording_;
    std::chrono::steady_clock::time_point recording_saved_;
    shmup::PlaybackControls controls_;
    std::string replay_note_;
    bool rewinding_ = false;
    bool watched_ = false;  ///< Whether someone has taken the replay's controls.

    bool framed_ = false;  ///< Even a run of no ticks draws one frame.
    std::int64_t window_ticks_ = 0;
    int ticks_since_over_ = 0;
    bool halted_ = false;
    bool failed_ = false;
    bool last_over_ = false;
    Summary last_summary_;
};

}  // namespace demo
