#include <cstdio>

#include <shmup/app/app.hpp>

#include "benchmarks/field.hpp"
#include "benchmarks/programme.hpp"

// The processor's share of drawing a world.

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

// Only one may be open, so the entrants share it.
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

// Times the filling of the frame's vertex data. What the driver then does with it is the driver's.
class Frames final : public Contender {
public:
    Frames(std::shared_ptr<App> app, Name look)
        : app_(std::move(app)), field_(baseline::curtain(usual_bullets), look) {
        app_->next_frame();
        app_->draw(field_.world());
        app_->next_frame();
        draw_calls_ = app_->stats().draw_calls;
    }

    void prepare() override {
        field_.step(std::array<Input, 1>{});
        app_->next_frame();
    }
    std::size_t tick() override {
        app_->draw(field_.world());
        return draw_calls_;
    }

private:
    std::shared_ptr<App> app_;
    Field field_;
    std::size_t draw_calls_ = 0;
};

Entrant frames_of(const char* name, const char* what, Name look) {
    const auto make = [look]() -> std::unique_ptr<Contender> {
        std::shared_ptr<App> app = shared_app();
        return app ? std::make_unique<Frames>(std::move(app), look) : nullptr;
    };
    return {name, what, make, 1, false};
}

}  // namespace

std::vector<Contest> frame_contests() {
    return {{"frame",
             {frames_of("shapes", "`app.draw(world)`, the curtain as shapes; counts draw calls", {}),
              frames_of("sprites", "as sprites that turn and animate", "dart")},
             {},
             1}};
}

}  // namespace bench
