#include <cstdio>

#include <shmup/app/app.hpp>

#include "benchmarks/suite.hpp"
#include "benchmarks/workload_game.hpp"

// Times the processor's share of drawing a world.

namespace bench {
namespace {

using namespace shmup;

Atlas dart_atlas() {
    Atlas atlas;
    atlas.image = {16, 4, std::vector<Pixel>(64, {255, 255, 255, 255})};
    atlas.sprites.push_back(
        {.name = "dart", .rect = {0, 0, 4, 4}, .frames = 4, .ticks_per_frame = 3, .facing = 0});
    return atlas;
}

// Only one `App` may be open at a time, so the cases share it.
std::shared_ptr<App> shared_app() {
    static std::weak_ptr<App> open;
    if (auto app = open.lock()) return app;
    Result<App> made = App::open({.title = "shmup-bench", .vsync = false, .ticks_per_frame = 1});
    const Result<void> ready = made.and_then([&](App& app) { return app.add_atlas(dart_atlas()); });
    if (!ready) {
        std::fprintf(stderr, "The frames are skipped: %s\n", to_string(ready.error()).c_str());
        return nullptr;
    }
    auto app = std::make_shared<App>(std::move(*made));
    open = app;
    return app;
}

// Times the filling of the frame's vertex data. The graphics driver's work on that data is left out.
class DrawWorld final : public Benchmark {
public:
    DrawWorld(std::shared_ptr<App> app, Name look)
        : app_(std::move(app)), game_(baseline::curtain(standard_bullet_count), look) {
        app_->next_frame();
        app_->draw(game_.world());
        app_->next_frame();
        draw_calls_ = app_->stats().draw_calls;
    }

    void prepare() override {
        game_.step(std::array<Input, 1>{});
        app_->next_frame();
    }
    std::size_t tick() override {
        app_->draw(game_.world());
        return draw_calls_;
    }

private:
    std::shared_ptr<App> app_;
    WorkloadGame game_;
    std::size_t draw_calls_ = 0;
};

Case drawing_case(const char* name, const char* description, Name look) {
    const auto make = [look]() -> std::unique_ptr<Benchmark> {
        std::shared_ptr<App> app = shared_app();
        return app ? std::make_unique<DrawWorld>(std::move(app), look) : nullptr;
    };
    return {name, description, make, 1, false};
}

}  // namespace

std::vector<Comparison> drawing_comparisons() {
    return {{"frame",
             {drawing_case("shapes", "`app.draw(world)`, the curtain as shapes; counts draw calls", {}),
              drawing_case("sprites", "as sprites that turn and animate", "dart")},
             {},
             1}};
}

}  // namespace bench
