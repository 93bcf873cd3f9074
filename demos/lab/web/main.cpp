// The program behind the lab's web page. It draws only the playfield. The editor and every control belong to
// the page: once a frame this takes a request from `Module.playground` (see view.js), and gives it a report.

#include <algorithm>
#include <cstdio>

#include <emscripten.h>
#include <emscripten/val.h>

#include <shmup/formats/actor_table.hpp>

#include "../playground.hpp"
#include "../view_screen.hpp"

namespace lab {
namespace {

using namespace shmup;
using emscripten::val;

constexpr std::size_t most_reported_faults = 20;

void apply(const val& request, Playground& playground) {
    playground.set_length(request["length"].as<int>());
    playground.set_chance(request["rank"].as<double>(), request["seed"].as<unsigned>());
    // While it is paused, a new version is shown at the same tick, so that the two can be compared.
    if (request["text"].isString() && playground.set_text(request["text"].as<std::string>()) &&
        !request["paused"].as<bool>()) {
        playground.seek(0);
    }
    if (request["seek"].isNumber()) playground.seek(request["seek"].as<int>());
    playground.seek(playground.goal() + request["skip"].as<int>());
}

val problems_of(const Playground& playground) {
    val problems = val::array();
    const auto add = [&](const Error& error, const char* kind) {
        val problem = val::object();
        problem.set("kind", kind);
        problem.set("line", error.line);
        problem.set("column", error.column);
        problem.set("cause", error.cause);
        problems.call<void>("push", problem);
    };
    if (playground.error()) {
        // Any faults are those of an earlier text, whose lines may have moved.
        add(*playground.error(), "error");
    } else {
        const std::vector<Error>& faults = playground.session().faults();
        for (std::size_t i = 0; i < std::min(faults.size(), most_reported_faults); ++i)
            add(faults[i], "fault");
    }
    return problems;
}

val report_of(const Playground& playground, bool shots_drawn) {
    const PatternScene& scene = playground.session().scene();
    val report = val::object();
    report.set("tick", static_cast<int>(scene.tick()));
    report.set("goal", static_cast<int>(playground.goal()));
    report.set("bullets", scene.world().projectiles().bullet_count());
    report.set("lasers", scene.world().projectiles().laser_count());
    report.set("scripts", scene.world().scripts().script_count());
    report.set("shipX", scene.ship().position.x);
    report.set("shipY", scene.ship().position.y);
    report.set("hasPattern", static_cast<bool>(playground.session().pattern().script));
    report.set("overflowed", playground.stop() == Playground::Stop::overflow);
    report.set("stalled", playground.stop() == Playground::Stop::stalls);
    report.set("slow", playground.slow());
    report.set("shotsDrawn", shots_drawn);
    report.set("problems", problems_of(playground));
    return report;
}

void run_frame(App& app, Playground& playground, const val& page) {
    const val request = page.call<val>("takeRequest");
    apply(request, playground);
    const bool paused = request["paused"].as<bool>();
    app.set_speed(paused ? 1 : request["speed"].as<float>());
    int ticks = 0;
    while (app.next_tick()) ++ticks;

    const std::int64_t before = playground.session().tick();
    playground.advance(paused ? 0 : ticks, {request["targetX"].as<float>(), request["targetY"].as<float>()});
    if (paused || playground.session().tick() != before + ticks) app.hold_still();

    const ScreenOptions options{.hitboxes = request["hitboxes"].as<bool>(),
                                .own_looks = true,
                                .shots = !playground.too_much_to_draw()};
    draw_playfield(app.canvas(), playground.session(), options);
    page.call<void>("show", report_of(playground, options.shots));
}

Result<void> run_playground() {
    const val page = val::module_property("playground");
    Result<Catalogue> table = parse_actor_table(page["table"].as<std::string>());
    if (!table) return failure(table.error());
    Result<App> app = App::open(
        {.title = "libshmup lab", .size = 2.0F * PatternScene::half_size, .full_screen_keys = false});
    if (!app) return failure(app.error());

    Playground playground(std::move(*table), [] { return emscripten_get_now() / 1000; });
    while (app->next_frame()) run_frame(*app, playground, page);
    return {};
}

}  // namespace
}  // namespace lab

int main() {
    const shmup::Result<void> result = lab::run_playground();
    if (!result) std::fprintf(stderr, "%s\n", to_string(result.error()).c_str());
    return result ? 0 : 1;
}
