// The shooter's screens: the title, the match with its end menu, and the pause.

#include "bot.hpp"
#include "common/demo.hpp"
#include "view.hpp"

namespace shooter {
namespace {

constexpr Vektor2D menu_top{-150, -50};
constexpr MenuStyle menu_style{.highlight = cyan, .width = 260};

/// What the screens share.
struct Shared : demo::Demo<Game> {
    Shared(demo::Flags given, const Setup& chosen)
        : Demo(std::move(given), [](const Game& game, int /*player*/) { return bot_input(game); }),
          setup(chosen),
          content(demo::or_exit(load_content(flags.assets, setup))) {}

    void start_match() {
        start(Game(content, flags.seed));
        ++flags.seed;
    }

    Result<void> continue_match() {
        return resume([&] {
            return load_content(flags.assets, setup).map([&](auto loaded) {
                return Game(std::move(loaded), flags.seed);
            });
        });
    }

    void load_best() {
        best_file.emplace(SaveFolder::open("libshmup-shooter"), "scores.toml", 1);
        const auto loaded = best_file->load([](const TomlTable& file) {
            file.require("best");
            return file.integer64("best");
        });
        best = loaded.value_or(0);
        if (!loaded) tell(failure(loaded.error()));
    }

    /// Call it when a match is over or is left.
    void save_best() {
        if (!best_file || !has_match() || game().score <= best) return;
        best = game().score;
        tell(best_file->save([&](TomlWriter& file) { file.integer("best", best); }));
    }

    const Setup& setup;
    std::shared_ptr<const Content> content;
    std::optional<TomlSaveFile> best_file;  ///< Empty when no person plays.
    std::int64_t best = 0;
    bool hitboxes = false;
};

using Screens = SceneStack<Shared>;

/// Steps any of the game's menus, and does what is chosen.
void run_menu(Shared& shared, Screens& screens, Menu& menu);

bool pause_pressed(const App& app) {
    return app.pressed(Key::escape) || app.pressed(Key::p) || app.pressed(PadButton::start);
}

class Title : public Scene<Shared> {
    void enter(Shared& shared) override { menu_.set_items(shared.title_items("Start")); }

    void update(Shared& shared, Screens& screens) override {
        ++ticks_;
        shared.audio->start_music("music");
        run_menu(shared, screens, menu_);
    }

    void draw(Shared& shared) override {
        const Canvas screen = shared.app->canvas();
        draw_space(screen.through(Camera::framing(Rect::around({0, 0}, field_half_size), field_space)),
                   ticks_, 0);
        draw_panel(screen, shared.app->bindings());
        draw_title(screen);
        draw_notice(screen, shared.notice);
        menu_.draw(screen, menu_top - Vektor2D(0, 25), menu_style);
    }

    Menu menu_;
    std::int64_t ticks_ = 0;
};

class Pause : public Scene<Shared> {
    void enter(Shared& shared) override {
        menu_.set_items(shared.pause_items());
        shared.audio->set_music_paused(true);
    }

    void update(Shared& shared, Screens& screens) override {
        shared.hold_still();
        if (shared.app->pressed(Key::f1)) shared.hitboxes = !shared.hitboxes;
        if (pause_pressed(*shared.app)) return screens.pop();
        run_menu(shared, screens, menu_);
    }

    void draw(Shared& shared) override {
        const Canvas screen = shared.app->canvas().on_layer(1);
        draw_heading(screen, "PAUSED", cyan);
        draw_notice(screen, shared.notice);
        menu_.draw(screen, menu_top, menu_style);
    }

    bool see_through() const override { return true; }

    Menu menu_;
};

class Playing : public Scene<Shared> {
    void input(Shared& shared, Screens& screens) override {
        if (shared.app->pressed(Key::f1)) shared.hitboxes = !shared.hitboxes;
        const bool asked = pause_pressed(*shared.app) && (ticks_since_end_ == 0 || shared.unattended());
        paused_ = asked || shared.interrupted();
        if (paused_) screens.push<Pause>();
    }

    void update(Shared& shared, Screens& screens) override {
        Audio& audio = *shared.audio;
        audio.set_music_paused(false);
        const demo::StepResult result = shared.step();
        const Game& game = shared.game();
        const bool stepped = result == demo::StepResult::stepped, ended = game.status().decided();
        if (result == demo::StepResult::jumped) effects_ = {};
        if (stepped || ended) effects_.step();
        if (stepped) effects_.react(game, audio);
        if (stepped && ended) audio.play(game.lives > 0 ? "victory" : "game_over");
        play_music(game, audio);
        ticks_since_end_ = ended ? ticks_since_end_ + 1 : 0;
        if (ticks_since_end_ == 1) new_best_ = shared.best_file && game.score > shared.best;
        if (ticks_since_end_ == 1) shared.save_best();
        if (shows_end_menu(shared)) run_menu(shared, screens, end_menu_);
    }

    void draw(Shared& shared) override {
        const Game& game = shared.game();
        const Canvas screen = shared.app->canvas().on_layer(1);
        draw_field(*shared.app, game, effects_, shared.hitboxes);
        draw_panel(screen, shared.app->bindings());
        draw_hud(screen, game, effects_, shared.best);
        if (paused_ || ticks_since_end_ == 0) return;
        const bool won = game.status().outcome == demo::Outcome::won;
        const std::string detail = won                   ? "The Warden has fallen"
                                   : shared.can_rewind() ? "Hold R to turn back time"
                                                         : "";
        draw_heading(screen, won ? "VICTORY" : "GAME OVER", won ? gold : amber,
                     new_best_ ? "A new best score!\n" + detail : detail);
        if (shows_end_menu(shared)) end_menu_.draw(screen, menu_top, menu_style);
    }

    /// The menu waits for a moment, so that a player who is still firing does not choose from it.
    bool shows_end_menu(const Shared& shared) const { return ticks_since_end_ > 45 && !shared.unattended(); }

    Effects effects_;
    Menu end_menu_{demo::with_quit({{"Play again", "start"}, {"Title"}})};
    int ticks_since_end_ = 0;
    bool paused_ = false, new_best_ = false;
};

void run_menu(Shared& shared, Screens& screens, Menu& menu) {
    const Name chosen = shared.step_menu(menu, screens).chosen;
    if (!chosen) return;
    shared.audio->set_music_paused(false);
    if (chosen == "Resume") return screens.pop();
    shared.notice.clear();
    if (chosen == "Suspend" && !shared.tell(shared.suspend())) return;
    shared.save_best();
    if (chosen == "Continue" && !shared.tell(shared.continue_match())) return;
    screens.clear();
    if (chosen == "Title" || chosen == "Suspend") {
        screens.push<Title>();
    } else {
        if (chosen == "start") shared.start_match();
        screens.push<Playing>();
        if (chosen == "Continue") screens.push<Pause>();  // The player needs a moment to find the ship.
    }
}

int run_windowed(Shared& shared) {
    shared.app->bindings().actions.push_back({Action::special, {Key::x, PadButton::south}});
    shared.audio->set_sound_volume(0.65F);  // These two volumes keep the loudest moments from clipping.
    shared.audio->set_music_volume(0.5F);
    shared.load_settings(
        {.actions = {{Action::fire, "Fire"}, {Action::focus, "Focus"}, {Action::special, "Bomb"}},
         .reserved = {Key::escape, Key::p, PadButton::start},
         .style = {.highlight = cyan, .width = 560}});
    Screens screens;
    if (!shared.skips_menus()) shared.load_best();
    if (shared.has_match()) {
        screens.push<Playing>();
    } else {
        screens.push<Title>();
    }
    const int status = shared.run(screens, shared);
    shared.save_best();
    return status;
}

}  // namespace
}  // namespace shooter

int main(int argc, char** argv) {
    using namespace shooter;
    Setup setup;
    const std::vector<demo::Option> options{
        {"boss", &setup.boss_only, "Go straight to the boss"},
        {"endless", &setup.endless, "Start the stage over after each victory"},
        {.name = "pattern",
         .value = &setup.pattern,
         .help = "Go straight to the boss, and give it this pattern or BulletML file",
         .file = true}};
    Shared shared(demo::read_flags("shooter", "Nova Lance, a vertical shooter.", argc, argv, options), setup);
    const bool windowed =
        shared.open({.title = "Nova Lance", .size = screen_size},
                    {"sprites", "nebula", "stars", "planet", "station", "asteroids", "fortress"});
    if (shared.starts_in_match()) shared.start_match();
    const int status = windowed ? run_windowed(shared) : shared.run_headless();
    if (shared.has_match() && shared.game().world.last_fault())
        demo::report(error_of(*shared.game().world.last_fault()));
    return status;
}
