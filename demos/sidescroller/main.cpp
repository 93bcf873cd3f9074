// The side-scroller's screens: the title, the game and the pause.

#include "bot.hpp"
#include "common/demo.hpp"
#include "view.hpp"

namespace sidescroller {
namespace {

constexpr MenuStyle menu_style{
    .text = {.size = 26, .outline = 2}, .highlight = mint, .width = 280, .row_height = 40};

/// What the screens share.
struct Shared {
    demo::Demo<Game>& demo;
    App& app;
    const Game& first_tick;
    demo::Demo<Game>::Maker make;
    bool overlay = false;

    void draw_menu(const Canvas& screen, const Menu& menu, Vektor2D top) const {
        menu.draw(screen, top, menu_style);
        screen.text(demo.notice, {0, 335},
                    {.size = 17, .colour = gold, .align = Align::centre, .wrap = 1200, .outline = 3});
    }
};

using Screens = SceneStack<Shared>;

/// These put the game in place of the top screen.
void start_game(Shared& shared, Screens& screens);
void continue_game(Shared& shared, Screens& screens);

class Title : public Scene<Shared> {
    void enter(Shared& shared) override { menu_.set_items(shared.demo.title_items("Play")); }

    void update(Shared& shared, Screens& screens) override {
        ++ticks_;
        // A jump or a shot accepts Play too, and Up is a jump. Down always leads to the other items.
        const Input input = shared.app.input();
        const bool eager = (input.pressed(Action::jump) || input.pressed(Action::fire)) &&
                           menu_.selected() == 0 && !menu_input(shared.app).down;
        const Name chosen = shared.demo.step_menu(menu_, screens).chosen;
        if (chosen == "start" || eager) return start_game(shared, screens);
        if (chosen == "Continue") continue_game(shared, screens);
        if (demo::can_quit && shared.app.pressed(Key::escape)) shared.app.quit();
    }
    void draw(Shared& shared) override { shared.draw_menu(draw_title(shared.app, ticks_), menu_, {380, 10}); }

    Menu menu_;
    int ticks_ = 0;
};

class Pause : public Scene<Shared> {
    void enter(Shared& shared) override { menu_.set_items(shared.demo.pause_items()); }

    void update(Shared& shared, Screens& screens) override {
        shared.demo.hold_still();
        shared.demo.toggle_overlay(shared.overlay);
        const Name chosen = shared.demo.step_menu(menu_, screens).chosen;
        if (demo::can_quit && shared.app.pressed(Key::q)) return shared.app.quit();
        if (chosen == "Suspend" && !shared.demo.tell(shared.demo.suspend())) return;
        if (chosen || shared.app.pressed(Key::escape)) screens.pop();
        if (chosen == "start") start_game(shared, screens);
        if (chosen == "Title" || chosen == "Suspend") screens.replace<Title>();
    }

    void draw(Shared& shared) override {
        const char* hint = demo::can_quit ? "Esc to go on      Q to quit" : "Esc to go on";
        shared.draw_menu(draw_banner(shared.app, "PAUSED", hint), menu_, {0, -70});
    }

    bool see_through() const override { return true; }

    Menu menu_;
};

class Playing : public Scene<Shared> {
public:
    explicit Playing(Audio& audio) : view_(audio) {}

private:
    void input(Shared& shared, Screens& screens) override {
        shared.demo.toggle_overlay(shared.overlay);
        const App& app = shared.app;
        paused_ = app.pressed(Key::escape) || app.pressed(Key::enter) || app.pressed(PadButton::start) ||
                  shared.demo.interrupted();
        if (!paused_) return;
        shared.demo.audio->play("menu");
        if (shared.demo.game().status().decided() && !shared.demo.unattended()) {
            screens.replace<Title>();
        } else {
            screens.push<Pause>();
        }
    }

    void update(Shared& shared, Screens& /*screens*/) override {
        const demo::StepResult result = shared.demo.step();
        if (result == demo::StepResult::stepped) view_.react(shared.demo.game());
        if (result == demo::StepResult::jumped) view_.drop_effects();
    }

    void draw(Shared& shared) override {
        const Game& game = shared.demo.game();
        view_.draw(shared.app, game, shared.overlay);
        if (paused_ || !game.status().decided()) return;
        const char* hint = shared.demo.unattended() ? "" : "      Enter for the title";
        draw_banner(shared.app, game.phase == Phase::won ? "HOME AT LAST" : "GAME OVER",
                    "Score " + std::to_string(game.score) + hint);
    }

    View view_;
    bool paused_ = false;
};

void start_game(Shared& shared, Screens& screens) {
    shared.demo.start(shared.first_tick);
    shared.demo.notice.clear();
    screens.replace<Playing>(*shared.demo.audio);
}

void continue_game(Shared& shared, Screens& screens) {
    if (!shared.demo.tell(shared.demo.resume(shared.make))) return;
    screens.replace<Playing>(*shared.demo.audio);
    screens.push<Pause>();  // The hero may be in the middle of a jump.
}

void add_classic_keys(Bindings& bindings) {
    bindings.stick.left.emplace_back(Key::j);
    bindings.stick.right.emplace_back(Key::l);
    bindings.stick.down.emplace_back(Key::k);
    bindings.actions.push_back({Action::jump, {Key::b, Key::up}});
}

}  // namespace
}  // namespace sidescroller

int main(int argc, char** argv) {
    using namespace sidescroller;
    std::string level;
    int stage = 1;
    bool endless = false, overlay = false;
    const std::vector<demo::Option> options{
        {.name = "level", .value = &level, .help = "Your own Tiled map, text grid or image", .file = true},
        {.name = "stage", .value = &stage, .help = "The stage to start at", .low = 1, .high = 3},
        {.name = "endless", .value = &endless, .help = "After the last stage, go round again"},
        {.name = "overlay", .value = &overlay, .help = "Show hitboxes and conditions", .recorded = false}};
    Bot bot;
    demo::Demo<Game> demo(demo::read_flags("sidescroller", "Triwheel: an alien on wheels, on its way home.",
                                           argc, argv, options),
                          [&](const Game& game, int /*player*/) { return bot.input(game); });
    const auto make = [&] {
        return load_stages(demo.flags.assets, level).map([&](Stages stages) {
            Game made(std::move(stages), demo.flags.seed, level.empty() ? stage - 1 : 0);
            made.endless = endless;
            return made;
        });
    };
    const Game game = demo::or_exit(make());
    for (const std::string& note : game.stage().notes) demo::report({note, level});
    if (!demo.open({.title = "Triwheel", .size = {1280, 720}},
                   {"sprites", "sky", "mountains", "forest", "cavern", "crags", "chimneys"})) {
        demo.start(game);
        return demo.run_headless();
    }

    add_classic_keys(demo.app->bindings());
    demo.load_settings({.actions = {{Action::jump, "Jump"}, {Action::fire, "Fire"}},
                        .stick = {"Left", "Right", "Down", ""},
                        .reserved = {Key::escape, Key::enter, PadButton::start},
                        .style = {.highlight = mint, .width = 560}});
    demo.audio->start_music("music");
    Shared shared{demo, *demo.app, game, make, overlay};
    Screens screens;
    screens.push<Title>();
    if (demo.starts_in_match()) start_game(shared, screens);
    return demo.run(screens, shared);
}
