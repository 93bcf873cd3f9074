#include "program.hpp"

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <thread>

#include <shmup/formats/replay_file.hpp>

namespace demo {
namespace {

using namespace shmup;

/// How long an unattended window shows the end before it closes.
constexpr int ticks_before_closing = 3 * ticks_per_second;

volatile std::sig_atomic_t caught_signal = 0;

/// The first signal ends the run in good order, with its recording whole. A second one kills the program.
void catch_signal(int number) {
    caught_signal = number;
    std::signal(number, SIG_DFL);
}

}  // namespace

std::vector<MenuItem> with_quit(std::vector<MenuItem> items, const char* label) {
    if (can_quit) items.push_back({label});
    return items;
}

bool Program::open(AppOptions options, const std::vector<std::string>& atlases) {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, catch_signal);
    if (flags.headless && flags.screenshot.empty()) return false;
    if (full_speed()) options.ticks_per_frame = 600;
    if (flags.replay && !full_speed()) options.footer_height = std::round(options.size.x / 20);
    options.window_size = flags.window;
    options.screen_rotation = flags.rotation.value_or(0);
    Result<App> opened = App::open(options);
    if (!opened) {
        if (!can_quit) exit_with(opened.error());  // A page has nowhere to show a headless run.
        const char* loss = flags.screenshot.empty() ? "" : ", without the screenshot";
        report({opened.error().cause + "; going on headless" + loss, "shmup-" + flags.game});
        flags.headless = true;
        return false;
    }
    app = std::move(*opened);
    for (const std::string& atlas : atlases) or_exit(app->load_atlas(flags.assets / (atlas + ".toml")));
    audio.emplace(AudioOptions{.output = flags.mute || flags.headless || full_speed() ? AudioOutput::none
                                                                                      : AudioOutput::device});
    for (const FilePath& file : or_exit(list_folder(flags.assets))) {
        const std::string stem = file.stem();
        if (stem.empty() || stem.starts_with('.')) continue;
        if (file.extension() == ".wav" || file.extension() == ".flac") or_exit(audio->load(stem, file));
        if (file.extension() == ".ogg" || file.extension() == ".opus") or_exit(audio->load_music(stem, file));
    }
    return true;
}

void Program::load_settings(SettingsOptions options) {
    options.sound = "menu";
    options.reserved.insert(options.reserved.end(),
                            {Key::r, Key::backspace, Key::f1, PadButton::right_bumper, PadButton::back});
    settings.emplace(*app, *audio, save_folder, std::move(options));
    if (full_speed()) return;  // A screenshot at a given tick is the same for every player.
    const auto apply_flags = [&] {
        if (flags.window) app->set_full_screen(false);
        if (flags.window) app->set_window_size(*flags.window);
        if (flags.rotation) app->set_screen_rotation(*flags.rotation);
    };
    report_failure(settings->load(apply_flags));
}

MenuItem Program::continue_item() const {
    return {.label = "Continue", .enabled = save_folder && file_exists(save_folder->path() / suspended_name)};
}

std::vector<MenuItem> Program::title_items(const char* start) const {
    return with_quit({{start, "start"}, continue_item(), {"Settings"}});
}

std::vector<MenuItem> Program::pause_items() const {
    if (unattended()) return with_quit({{"Resume"}});
    return with_quit({{"Resume"}, {"Restart", "start"}, {"Title"}, {"Suspend"}, {"Settings"}});
}

void Program::toggle_overlay(bool& shown) const {
    if (app->pressed(Key::f1) || app->pressed(PadButton::back)) shown = !shown;
}

bool Program::tell(const Result<void>& result) {
    notice = result ? "" : to_string(result.error());
    report_failure(result);
    return result.has_value();
}

MenuEvents Program::step_menu(Menu& menu) {
    MenuInput input = menu_input(*app);
    input.accept = input.accept || app->pressed(Key::z);
    const MenuEvents events = menu.step(input);
    if (events.moved || events.changed) audio->play("menu");
    if (events.chosen) audio->play("select");
    return events;
}

void Program::hold_still() {
    app->hold_still();
    app->set_speed(1);  // A replay may have been paused in slow motion.
    ticks_since_over_ = 0;
}

void Program::sleep_until_next_tick(float pace) {
    using namespace std::chrono;
    // After a long delay, only a quarter of a second is made up for.
    next_tick_ = std::max(next_tick_, steady_clock::now() - milliseconds(250));
    next_tick_ += duration_cast<steady_clock::duration>(duration<float>(1 / (pace * ticks_per_second)));
    std::this_thread::sleep_until(next_tick_);
}

bool Program::should_stop(std::int64_t match_tick) const {
    if (stopped || caught_signal != 0 || ticks_since_over_ >= ticks_before_closing) return true;
    if (online) return false;
    // A person's ticks count in menus and pauses too, so that the run ends even if nobody comes.
    if (flags.ticks) return (unattended() ? match_tick : window_ticks) >= *flags.ticks;
    return flags.headless && !flags.replay && match_tick >= ticks_per_hour;
}

bool Program::next_tick(std::int64_t match_tick, bool match_over) {
    if (should_stop(match_tick) || !app->next_tick()) return false;
    ++window_ticks;
    rewinding = false;
    watched_ = watched_ || (flags.replay && app->any_pressed());
    ticks_since_over_ = match_over && skips_menus() && !watched_ ? ticks_since_over_ + 1 : 0;
    return true;
}

void Program::draw_overlay(std::int64_t match_tick) {
    if (flags.replay) controls.draw(*app, match_tick, flags.replay->ticks(), replay_note);
    if (!rewinding) return;
    const Rect screen = app->screen();
    const Canvas canvas = app->canvas().on_layer(1000);
    canvas.fill(rgb(0x2A5CFF, 0.16F));
    canvas.text("<< REWIND", {0, screen.max.y * 0.7F},
                {.size = screen.size().y / 20, .align = Align::centre, .slant = 0.2F, .glow = 0.6F});
}

void Program::note(const std::string& text) {
    replay_note = text;
    report({text, flags.replay_file});
}

void Program::fail(const Error& error, bool stops) {
    report(error);
    failed = true;
    stopped = stopped || stops;
}

void Program::save_recording(const Replay& recording) {
    next_save = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    Result<void> saved;
    if (earlier_recording) {
        int number = 1;
        while (file_exists(flags.record + "." + std::to_string(number))) ++number;
        saved = save_replay(flags.record + "." + std::to_string(number), *earlier_recording);
        earlier_recording.reset();
    }
    if (saved) saved = save_replay(flags.record, recording);
    if (!saved) fail(saved.error());
}

int Program::close(std::int64_t ticks, Status status, std::uint64_t hash) {
    const auto say = [&](const char* text) { report({text, "shmup-" + flags.game}); };
    if (flags.headless && !flags.replay && !flags.ticks && ticks == ticks_per_hour && !status.decided()) {
        say("still undecided after an hour of game time; --ticks sets another limit");
    }
    if (app && !flags.screenshot.empty()) {
        if (const Result<void> saved = app->save_screenshot(flags.screenshot); !saved) fail(saved.error());
    }
    if (settings && !unattended()) report_failure(settings->save());
    if (flags.rollback_test && !failed) say("the rollback test found no difference");
    // The hash is written as text, since not every reader of JSON keeps 64-bit numbers.
    constexpr std::array outcomes{"running", "won", "lost"};
    std::printf(R"({"ticks":%)" PRId64 R"(,"score":%)" PRId64 R"(,"outcome":"%s","hash":"%016)" PRIx64
                "\"}\n",
                ticks, status.score, outcomes[static_cast<std::size_t>(status.outcome)], hash);
    return failed ? 1 : caught_signal != 0 ? 128 + caught_signal : 0;
}

}  // namespace demo
