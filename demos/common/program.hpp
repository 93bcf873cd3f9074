#pragma once

#include <chrono>

#include <shmup/app.hpp>

#include "flags.hpp"
#include "status.hpp"

namespace demo {

#ifdef __EMSCRIPTEN__
inline constexpr bool can_quit = false;  // A web page is closed with its tab.
#else
inline constexpr bool can_quit = true;
#endif

/// The items, and after them one that quits, if this program can.
std::vector<shmup::MenuItem> with_quit(std::vector<shmup::MenuItem> items, const char* label = "Quit");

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
    /// Whether a match starts at once. After `--load` the menus are still there, behind it.
    bool starts_in_match() const { return skips_menus() || flags.loaded; }
    /// A menu's item for `Demo::resume`, which is dimmed unless a game has been suspended.
    shmup::MenuItem continue_item() const;
    /// The usual items of a title and of a pause. The one that starts a match has the id "start".
    std::vector<shmup::MenuItem> title_items(const char* start) const;
    std::vector<shmup::MenuItem> pause_items() const;
    /// Steps a menu with the keys and the gamepads, and plays its sounds.
    shmup::MenuEvents step_menu(shmup::Menu& menu);
    /// The same, but it carries out "Settings" and "Quit" itself, and then returns no event.
    template <class Context>
    shmup::MenuEvents step_menu(shmup::Menu& menu, shmup::SceneStack<Context>& scenes) {
        const shmup::MenuEvents events = step_menu(menu);
        if (events.chosen != "Settings" && events.chosen != "Quit") return events;
        audio->set_music_paused(false);  // The player has to hear it to choose its volume.
        if (events.chosen == "Settings") scenes.template push<shmup::SettingsScene<Context>>(*settings);
        if (events.chosen == "Quit") app->quit();
        return {};
    }
    /// Switches the flag when F1 or a gamepad's back is pressed.
    void toggle_overlay(bool& shown) const;
    /// Returns whether it succeeded. If not, it reports the error, and keeps it as the `notice`.
    bool tell(const shmup::Result<void>& result);
    /// Call it on each tick of a pause.
    void hold_still();

    Flags flags;
    std::optional<shmup::App> app;  ///< The app and the audio are empty in a headless run.
    std::optional<shmup::Audio> audio;
    std::optional<shmup::SettingsMenu> settings;
    std::string notice;  ///< Any trouble with a save file, for the menus to show.

protected:
    /// A headless bot gives up after this many ticks, unless `--ticks` is given.
    static constexpr int ticks_per_hour = 3600 * shmup::ticks_per_second;

    bool full_speed() const {
        return !online && (flags.headless || (!flags.screenshot.empty() && flags.ticks));
    }
    /// Keeps a run that has no window to 60 ticks a second, times `pace`.
    void sleep_until_next_tick(float pace);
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

    /// Where "Suspend" keeps its game. It is in the save folder.
    static constexpr std::string_view suspended_name = "suspended.save";

    shmup::Result<shmup::SaveFolder> save_folder = shmup::SaveFolder::open("libshmup-" + flags.game);
    shmup::PlaybackControls controls;
    std::string replay_note;
    std::chrono::steady_clock::time_point next_save;
    std::optional<shmup::Replay> earlier_recording;  ///< The match that `--record`'s file still holds.
    bool rewinding = false;
    bool failed = false;
    bool stopped = false;
    bool online = false;            ///< An online match runs in real time, and its session ends it.
    std::int64_t window_ticks = 0;  ///< What `--ticks` counts while a person plays.

private:
    int ticks_since_over_ = 0;
    std::chrono::steady_clock::time_point next_tick_ = std::chrono::steady_clock::now();
    bool watched_ = false;  ///< Whether someone has pressed a key during the replay.
};

}  // namespace demo
