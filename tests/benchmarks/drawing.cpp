#include <cstdio>

#include <shmup/app/app.hpp>

#include "benchmarks/scene_games.hpp"
#include "benchmarks/suite.hpp"
#include "benchmarks/workload_game.hpp"

// Times the processor's share of drawing a world.

namespace bench {
namespace {

using namespace shmup;

constexpr int ticks_to_fill_the_spell = 500;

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

class DrawCurl final : public Benchmark {
public:
    explicit DrawCurl(std::shared_ptr<App> app) : app_(std::move(app)) {
        for (int tick = 0; tick < ticks_to_fill_the_spell; ++tick) game_.step();
        prepare();
        tick();
        app_->next_frame();
        drawn_ = app_->stats().quads;
    }

    void prepare() override {
        app_->next_frame();
        game_.step();
    }
    std::size_t tick() override {
        app_->canvas(app_->camera_on(game_.world())).draw(game_.world().projectiles());
        return drawn_;
    }

private:
    std::shared_ptr<App> app_;
    SpellGame game_ = SpellGame::curl("dart");
    std::size_t drawn_ = 0;
};

// A driver's work on a frame empties the caches. So the loop too starts after a frame of these bullets.
class DrawSpell final : public Benchmark {
public:
    explicit DrawSpell(std::shared_ptr<App> app) : frames_(std::move(app)) {
        for (int tick = 0; tick < ticks_to_fill_the_spell; ++tick) spell_.step();
    }

    void prepare() override {
        frames_.tick();
        frames_.prepare();
        spell_.step();
    }
    std::size_t tick() override { return spell_.draw().size(); }

private:
    DrawCurl frames_;
    scenes::Spell<scenes::Curl> spell_{SpellGame::ring};
};

template <class Drawing>
std::unique_ptr<Benchmark> make_with_app() {
    std::shared_ptr<App> app = shared_app();
    return app ? std::make_unique<Drawing>(std::move(app)) : nullptr;
}

Case drawing_case(const char* name, const char* description, Name look) {
    const auto make = [look]() -> std::unique_ptr<Benchmark> {
        std::shared_ptr<App> app = shared_app();
        return app ? std::make_unique<DrawWorld>(std::move(app), look) : nullptr;
    };
    return {name, description, make, 1, false};
}

}  // namespace

std::vector<Comparison> drawing_comparisons() {
    return {{"draw",
             {{"ours", "`draw(projectiles)` of the curl scene, as sprites; counts bullets",
               make_with_app<DrawCurl>, 2},
              {"loop", "the hand-written loop", make_with_app<DrawSpell>, 2}},
             {{"draw_vs_loop", "loop", "ours", 0.5}},
             1},
            {"frame",
             {drawing_case("shapes", "`app.draw(world)`, the curtain as shapes; counts draw calls", {}),
              drawing_case("sprites", "as sprites that turn and animate", "dart")},
             {},
             1}};
}

}  // namespace bench
