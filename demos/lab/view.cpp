#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cmath>
#include <cstdio>

#include <shmup/app/playback_controls.hpp>
#include <shmup/formats/replay_file.hpp>

#include "commands.hpp"
#include "view_screen.hpp"

namespace lab {
namespace {

using namespace shmup;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

class Viewer {
public:
    Viewer(App& app, Theatre& theatre, const ViewRequest& request)
        : app_(app),
          theatre_(theatre),
          length_(std::max({request.length, request.ticks.value_or(0), std::int64_t{1}})),
          screen_{.hitboxes = request.hitboxes,
                  .own_looks = !request.atlas.empty() || theatre.pattern().catalogue} {}

    /// For a few seconds on screen, and for good on standard error.
    void say(const std::string& notice) {
        screen_.notice = notice;
        noticed_ = Clock::now();
        std::fprintf(stderr, "%s\n", notice.c_str());
    }

    void tick() {
        std::int64_t goal = controls_.step(app_, theatre_.tick(), length());
        // A pattern plays again from its start when it is over. A way stays at its end.
        const bool over = theatre_.tick() >= length() || theatre_.scene().spent();
        const bool playing = !controls_.paused() && !app_.held(MouseButton::left);
        if (over && playing && !theatre_.way() && goal >= theatre_.tick()) goal = 0;

        if (goal == theatre_.tick() + 1) {
            theatre_.step(pointer_in_field(app_));
        } else {
            theatre_.seek(goal);
        }
    }

    void frame() {
        read_keys();
        if (Clock::now() - watched_ > 100ms) {
            if (theatre_.watch_files()) report_reload();
            watched_ = Clock::now();
        }
        if (Clock::now() - noticed_ > 4s) screen_.notice.clear();
        draw();
    }

    void draw() {
        screen_.length = length();
        draw_screen(app_, theatre_, screen_);
        controls_.draw(app_, theatre_.tick(), length());
    }

private:
    /// A way's timeline goes one tick past it, to show what hits one that does not get through.
    std::int64_t length() const { return theatre_.way() ? std::ssize(theatre_.way()->inputs) + 1 : length_; }

    void read_keys() {
        if (app_.pressed(Key::escape)) app_.quit();
        if (app_.pressed(Key::h)) screen_.hitboxes = !screen_.hitboxes;

        SceneOptions options = theatre_.scene().options();
        const int notches =
            static_cast<int>(app_.repeated(Key::right_bracket)) - app_.repeated(Key::left_bracket);
        if (notches != 0) options.rank = std::clamp(std::round(options.rank * 10 + notches) / 10, 0.0, 1.0);
        if (app_.pressed(Key::s)) ++options.seed;
        if (notches != 0 || app_.pressed(Key::s)) theatre_.set_options(options);

        if (app_.pressed(Key::n) && theatre_.way() && theatre_.way()->narrowest) {
            theatre_.seek(theatre_.way()->narrowest->tick);
            controls_.set_paused(true);
        }
        if (!app_.pressed(Key::d)) return;
        if (theatre_.way()) {
            theatre_.set_way({});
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
        const auto finding =
            find_way(PatternScene(theatre_.pattern(), theatre_.scene().options()), length_, progress);
        // Keys that were pressed meanwhile were meant for the search.
        while (app_.next_tick()) app_.hold_still();
        if (!finding) return say("the search was stopped");
        const std::size_t ticks = finding->way.inputs.size();
        say(finding->through ? "found a way through " + std::to_string(ticks) + " ticks"
                             : "no way found: the ship is hit at tick " + std::to_string(ticks + 1));
        theatre_.seek(0);
        theatre_.set_way(finding->way.inputs);
        controls_.set_paused(false);
    }

    void report_reload() {
        if (theatre_.error()) {
            screen_.notice.clear();
            std::fprintf(stderr, "%s\n", to_string(*theatre_.error()).c_str());
        } else {
            say("reloaded at tick " + std::to_string(theatre_.tick()));
        }
    }

    App& app_;
    Theatre& theatre_;
    std::int64_t length_;
    ScreenOptions screen_;
    PlaybackControls controls_;
    Clock::time_point watched_;
    Clock::time_point noticed_;
};

/// The request takes the set-up with which the way was found.
Result<Replay> load_way(ViewRequest& request) {
    Result<Replay> replay = load_replay(request.replay);
    if (!replay) return replay;
    const Result<SceneOptions> options = in_file(request.replay, options_of(replay->header()));
    if (!options) return failure(options.error());
    if (replay->ticks() > greatest_length) return failure({"the way is longer than an hour", request.replay});
    request.options = *options;
    request.source.name = replay->header().setup.at("pattern");
    return replay;
}

void play_way(const Replay& replay, Theatre& theatre, Viewer& viewer) {
    std::vector<Input> inputs;
    for (std::int64_t tick = 0; tick < replay.ticks(); ++tick) inputs.push_back(replay.inputs(tick)[0]);
    theatre.set_way(std::move(inputs));
    if (replay.cut_short()) viewer.say("the way is cut short at tick " + std::to_string(replay.ticks()));
    for (const std::string& cause :
         differences(replay.header(), header_of(theatre.pattern(), theatre.scene().options()))) {
        viewer.say("since the way was found: " + cause);
    }
}

void print_closing_line(const Theatre& theatre) {
    const auto& readings = theatre.readings();
    const auto hits = std::count_if(readings.begin(), readings.begin() + theatre.tick(),
                                    [](const Theatre::Reading& reading) { return reading.hit; });
    const PatternScene& scene = theatre.scene();
    std::printf(
        R"({"ticks":%)" PRId64 R"(,"bullets":%zu,"ticks_hit":%td,"rank":%g,"hash":"%016)" PRIx64 "\"}\n",
        scene.tick(), scene.world().projectiles().bullet_count(), hits, scene.options().rank, hash_of(scene));
}

}  // namespace

Result<void> view(ViewRequest request) {
    std::optional<Replay> way;
    if (!request.replay.empty()) {
        Result<Replay> replay = load_way(request);
        if (!replay) return failure(replay.error());
        way = std::move(*replay);
    }
    Result<Pattern> pattern = read_pattern(request.source);
    if (!pattern) return failure(pattern.error());
    Result<App> app = App::open({.title = request.source.file + " - shmup-lab", .size = screen_size});
    if (!app) return failure(app.error());
    if (!request.atlas.empty()) {
        if (Result<void> loaded = app->load_atlas(request.atlas); !loaded) return loaded;
    }

    Theatre theatre(request.source, std::move(*pattern), request.options);
    Viewer viewer(*app, theatre, request);
    if (way) play_way(*way, theatre, viewer);
    if (request.ticks && !request.screenshot.empty()) {
        theatre.seek(*request.ticks);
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
    print_closing_line(theatre);
    return request.screenshot.empty() ? Result<void>() : app->save_screenshot(request.screenshot);
}

}  // namespace lab
