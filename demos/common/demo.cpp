#include "demo.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <shmup/formats/program_folder.hpp>
#include <shmup/formats/replay_file.hpp>

#include "replay_header.hpp"

namespace demo {
namespace {

using namespace shmup;

/// How long an unattended window shows the end before it closes.
constexpr int lingering_ticks = 3 * ticks_per_second;
/// Where a headless bot gives up, when no `--ticks` says otherwise.
constexpr int ticks_per_hour = 3600 * ticks_per_second;
constexpr int hurried_ticks_per_frame = 600;

volatile std::sig_atomic_t caught_signal = 0;

/// The first one ends the run in good order, with its recording whole; a second kills it.
void catch_signal(int number) {
    caught_signal = number;
    std::signal(number, SIG_DFL);
}

void print_error(const Error& error) {
    std::fprintf(stderr, "%s\n", to_string(error).c_str());
}

}  // namespace

void exit_with(const Error& error) {
    print_error(error);
    std::exit(1);
}

FilePath assets_folder(const std::string& name) {
    return or_exit(program_folder()).beside("share") / "libshmup" / name;
}

Demo::Demo(std::string name, const std::string& description, int argc, char** argv,
           std::vector<Option> options)
    : name_(std::move(name)),
      options_(std::move(options)),
      given_(parse_flags(argc, argv, "shmup-" + name_, description, flags_, options_)),
      assets_(assets_folder(name_)) {
    if (!flags_.replay.empty()) open_replay();
    std::vector<std::string> files{flags_.replay};
    for (const Option& option : options_) {
        if (option.file) files.push_back(*std::get<std::string*>(option.value));
    }
    or_exit(check_output(flags_.record, files));
    files.push_back(flags_.record);
    or_exit(check_output(flags_.screenshot, files));
}

void Demo::open_replay() {
    replay_ = or_exit(load_replay(flags_.replay));
    const ReplayHeader& header = replay_->header();
    if (header.game != name_) {
        exit_with({"the replay is of the game \"" + header.game + "\", not \"" + name_ + '"', flags_.replay});
    }
    const auto overruled = [&](const std::string& name) {
        say("--" + name + " is left out: the replay brings its own");
    };
    if (given("seed") && flags_.seed != header.seed) overruled("seed");
    for (const Option& option : options_) {
        const auto recorded = header.setup.find(option.name);
        if (given(option.name) && !option.file && recorded != header.setup.end() &&
            recorded->second != text_of(option))
            overruled(option.name);
    }
    or_exit(in_file(flags_.replay, restore_setup(options_, given_, assets_, header)));
    flags_.seed = header.seed;
    if (replay_->cut_short()) {
        replay_note_ = "the replay is cut short: it plays up to tick " + std::to_string(replay_->ticks());
        print_error({replay_note_, flags_.replay});
    }
}

bool Demo::given(const std::string& option) const {
    return std::find(given_.begin(), given_.end(), option) != given_.end();
}

App* Demo::open(const AppOptions& options) {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, catch_signal);
    if (flags_.headless && flags_.screenshot.empty()) return nullptr;
    Result<App> app = App::open(options);
    if (!app) {
        say(app.error().cause + "; going on headless" +
            (flags_.screenshot.empty() ? "" : ", without the screenshot"));
        flags_.headless = true;
        return nullptr;
    }
    app_ = std::move(*app);
    if (hurrying()) app_->set_ticks_per_frame(hurried_ticks_per_frame);
    return &*app_;
}

bool Demo::done() const {
    if (halted_ || caught_signal != 0 || ticks_since_over_ >= lingering_ticks) return true;
    // A person's ticks count in menus and pauses too, so that the run ends even if nobody comes.
    const std::int64_t ticks = !unattended() ? window_ticks_ : session_ ? session_->tick() : 0;
    if (flags_.ticks) return ticks >= *flags_.ticks;
    return flags_.headless && !replaying() && ticks >= ticks_per_hour;
}

bool Demo::next_frame() {
    const bool first = !std::exchange(framed_, true);
    if (!first && done()) return false;
    if (!first) draw_overlay();
    return app_->next_frame();
}

bool Demo::next_tick() {
    if (done() || !app_->next_tick()) return false;
    ++window_ticks_;
    rewinding_ = false;
    watched_ = watched_ || (replaying() && app_->any_pressed());
    const bool over = session_ ? session_->over() : last_over_;
    ticks_since_over_ = over && skips_menus() && !watched_ ? ticks_since_over_ + 1 : 0;
    return true;
}

void Demo::draw_overlay() {
    if (session_ && replay_) controls_.draw(*app_, session_->tick(), replay_->ticks(), replay_note_);
    if (!rewinding_) return;
    const Rect screen = app_->screen();
    const Canvas canvas = app_->canvas().on_layer(1000);
    canvas.fill(rgb(0x2A5CFF, 0.16F));
    canvas.text("<< REWIND", {0, screen.max.y * 0.7F},
                {.size = screen.size().y / 20, .align = Align::centre, .slant = 0.2F, .glow = 0.6F});
}

int Demo::run_headless() {
    while (session_ && !done() && !session_->over()) session_->advance();
    if (session_ && !flags_.ticks && !session_->over() && session_->tick() == ticks_per_hour) {
        say("still undecided after an hour of game time; --ticks sets another limit");
    }
    return finish();
}

int Demo::finish() {
    if (session_) detach(*session_);
    if (app_ && !flags_.screenshot.empty()) {
        if (const auto saved = app_->save_screenshot(flags_.screenshot); !saved) fail(saved.error());
    }
    if (flags_.rollback_test && !failed_) say("the rollback test found no difference");
    std::puts(closing_line(last_summary_).c_str());
    return failed_ ? 1 : caught_signal != 0 ? 128 + caught_signal : 0;
}

void Demo::say(const std::string& text) const {
    print_error({text, "shmup-" + name_});
}

void Demo::fail(const Error& error) {
    print_error(error);
    failed_ = true;
}

ReplayHeader Demo::attach(AnySession& session, int players, std::uint32_t rules_version) {
    if (session_) detach(*session_);
    session_ = &session;
    if (replay_ && replay_->header().players != players) {
        exit_with({"the replay has " + std::to_string(replay_->header().players) +
                       " players, and its set-up gives " + std::to_string(players),
                   flags_.replay});
    }
    ReplayHeader header{.game = name_, .rules_version = rules_version, .players = players, .seed = seed()};
    if (replay_ || !flags_.record.empty()) note_setup(options_, assets_, header);
    return header;
}

void Demo::detach(const AnySession& session) {
    if (session_ != &session) return;
    last_summary_ = session.summary();
    last_over_ = session.over();
    session_ = nullptr;
    if (!recording_) return;
    recording_->finish_hashed(last_summary_.hash);
    save_recording();
    recording_.reset();
}

void Demo::note_earlier_simulation() {
    replay_note_ = "the replay is from an earlier simulation, so it plays unchecked";
    print_error({replay_note_, flags_.replay});
}

bool Demo::rewind_held() const {
    return app_->held(Key::r) || app_->held(Key::backspace) || app_->held(PadButton::right_bumper);
}

void Demo::save_recording_if_due() {
    if (std::chrono::steady_clock::now() - recording_saved_ > std::chrono::seconds(5)) save_recording();
}

void Demo::save_recording() {
    recording_saved_ = std::chrono::steady_clock::now();
    if (const auto saved = save_replay(flags_.record, *recording_); !saved) {
        fail(saved.error());
        recording_.reset();
        halted_ = true;
    }
}

}  // namespace demo
