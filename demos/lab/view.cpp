#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cmath>
#include <cstdio>

#include <shmup/app/playback_controls.hpp>
#include <shmup/formats/replay_file.hpp>

#include "commands.hpp"
#include "dodge_replay.hpp"
#include "view_screen.hpp"

namespace lab {
namespace {

using namespace shmup;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

class Viewer {
public:
    Viewer(App& app, ViewSession& session, const ViewRequest& request)
        : app_(app),
          session_(session),
          length_(std::max({request.length, request.ticks.value_or(0), std::int64_t{1}})),
          screen_{.hitboxes = request.hitboxes,
                  .own_looks = !request.atlas.empty() || session.pattern().catalogue} {}

    /// Shows a notice on the screen for a few seconds, and prints it on standard error.
    void say(const std::string& notice) {
        screen_.notice = notice;
        noticed_ = Clock::now();
        std::fprintf(stderr, "%s\n", notice.c_str());
    }

    void tick() {
        std::int64_t goal = controls_.step(app_, session_.tick(), length());
        // A pattern plays again from its start when it is over, but a dodge path stays at its end.
        const bool over = session_.tick() >= length() || session_.scene().finished();
        const bool playing = !controls_.paused() && !app_.held(MouseButton::left);
        if (over && playing && !session_.dodge_path() && goal >= session_.tick()) goal = 0;

        if (goal == session_.tick() + 1) {
            session_.step(pointer_in_field(app_));
        } else {
            session_.seek(goal);
        }
    }

    void frame() {
        read_keys();
        if (session_.reload_if_changed()) report_reload();
        if (Clock::now() - noticed_ > 4s) screen_.notice.clear();
        draw();
    }

    void draw() {
        screen_.length = length();
        draw_screen(app_, session_, screen_);
        controls_.draw(app_, session_.tick(), length());
    }

private:
    /// A dodge path's timeline goes one tick past its end, to show what hits a ship that does not get
    /// through.
    std::int64_t length() const {
        return session_.dodge_path() ? std::ssize(session_.dodge_path()->inputs) + 1 : length_;
    }

    void read_keys() {
        if (app_.pressed(Key::escape)) app_.quit();
        if (app_.pressed(Key::h)) screen_.hitboxes = !screen_.hitboxes;

        SceneOptions options = session_.scene().options();
        const int notches =
            static_cast<int>(app_.repeated(Key::right_bracket)) - app_.repeated(Key::left_bracket);
        if (notches != 0) options.rank = std::clamp(std::round(options.rank * 10 + notches) / 10, 0.0, 1.0);
        if (app_.pressed(Key::s)) ++options.seed;
        if (notches != 0 || app_.pressed(Key::s)) session_.set_options(options);

        if (app_.pressed(Key::n) && session_.dodge_path() && session_.dodge_path()->narrowest) {
            session_.seek(session_.dodge_path()->narrowest->tick);
            controls_.set_paused(true);
        }
        if (!app_.pressed(Key::d)) return;
        if (session_.dodge_path()) {
            session_.set_dodge_path({});
        } else {
            search();
        }
    }

    void search() {
        Clock::time_point drawn;
        const auto progress = [&](std::int64_t, std::int64_t furthest) {
            if (Clock::now() - drawn < 100ms) return true;
            drawn = Clock::now();
            screen_.notice = "searching: tick " + std::to_string(furthest) + " of " +
                             std::to_string(length_) + ". Esc stops";
            app_.hold_still();
            draw();
            return app_.next_frame() && !app_.pressed(Key::escape);
        };
        const auto result =
            find_dodge_path(PatternScene(session_.pattern(), session_.scene().options()), length_, progress);
        // Keys that were pressed meanwhile were meant for the search.
        while (app_.next_tick()) app_.hold_still();
        if (!result) return say("the search was stopped");
        const std::size_t ticks = result->dodge_path.inputs.size();
        say(result->found ? "found a way through " + std::to_string(ticks) + " ticks"
                          : "no way found: the ship is hit at tick " + std::to_string(ticks + 1));
        session_.seek(0);
        session_.set_dodge_path(result->dodge_path.inputs);
        controls_.set_paused(false);
    }

    void report_reload() {
        if (session_.error()) {
            screen_.notice.clear();
            std::fprintf(stderr, "%s\n", to_string(*session_.error()).c_str());
        } else {
            say("reloaded at tick " + std::to_string(session_.tick()));
        }
    }

    App& app_;
    ViewSession& session_;
    std::int64_t length_;
    ScreenOptions screen_;
    PlaybackControls controls_;
    Clock::time_point noticed_;
};

/// Loads a saved dodge path, and gives the request the options with which it was found.
Result<Replay> load_dodge_path(ViewRequest& request) {
    Result<Replay> replay = load_replay(request.replay);
    if (!replay) return replay;
    const Result<SceneOptions> options = in_file(request.replay, options_of(replay->header()));
    if (!options) return failure(options.error());
    if (replay->ticks() > max_length) return failure({"the way is longer than an hour", request.replay});
    request.options = *options;
    request.source.name = replay->header().setup.at("pattern");
    return replay;
}

void play_dodge_path(const Replay& replay, ViewSession& session, Viewer& viewer) {
    std::vector<Input> inputs;
    for (std::int64_t tick = 0; tick < replay.ticks(); ++tick) inputs.push_back(replay.inputs(tick)[0]);
    session.set_dodge_path(std::move(inputs));
    if (replay.cut_short()) viewer.say("the way is cut short at tick " + std::to_string(replay.ticks()));
    for (const std::string& cause :
         differences(replay.header(), header_of(session.pattern(), session.scene().options()))) {
        viewer.say("since the way was found: " + cause);
    }
}

void print_closing_line(const ViewSession& session) {
    const auto& stats = session.stats();
    const auto hits = std::count_if(stats.begin(), stats.begin() + session.tick(),
                                    [](const ViewSession::TickStats& tick_stats) { return tick_stats.hit; });
    const PatternScene& scene = session.scene();
    std::printf(
        R"({"ticks":%)" PRId64 R"(,"bullets":%zu,"ticks_hit":%td,"rank":%g,"hash":"%016)" PRIx64 "\"}\n",
        scene.tick(), scene.world().projectiles().bullet_count(), hits, scene.options().rank, hash_of(scene));
}

}  // namespace

Result<void> view(ViewRequest request) {
    std::optional<Replay> dodge_path;
    if (!request.replay.empty()) {
        Result<Replay> replay = load_dodge_path(request);
        if (!replay) return failure(replay.error());
        dodge_path = std::move(*replay);
    }
    Result<ViewSession> opened = ViewSession::open(request.source, request.options);
    if (!opened) return failure(opened.error());
    Result<App> app = App::open({.title = request.source.file + " - shmup-lab", .size = screen_size});
    if (!app) return failure(app.error());
    if (!request.atlas.empty()) {
        if (Result<void> loaded = app->load_atlas(request.atlas); !loaded) return loaded;
    }

    ViewSession& session = *opened;
    Viewer viewer(*app, session, request);
    if (dodge_path) play_dodge_path(*dodge_path, session, viewer);
    if (request.ticks && !request.screenshot.empty()) {
        session.seek(*request.ticks);
        app->next_frame();
        app->hold_still();
        viewer.draw();
    } else {
        std::int64_t ticks_left = request.ticks.value_or(INT64_MAX);
        while (app->next_frame()) {
            for (; ticks_left > 0 && app->next_tick(); --ticks_left) viewer.tick();
            viewer.frame();
            if (ticks_left == 0) app->quit();
        }
    }
    print_closing_line(session);
    return request.screenshot.empty() ? Result<void>() : app->save_screenshot(request.screenshot);
}

}  // namespace lab
