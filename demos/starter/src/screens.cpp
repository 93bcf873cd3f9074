#include "screens.hpp"

#include "view.hpp"
using namespace shmup;

namespace {

constexpr TextStyle heading{.size = 64, .colour = rgb(0x3FD8FF), .align = Align::centre, .glow = 0.6F};
constexpr TextStyle remark{.size = 18, .colour = rgb(0xA0ACC8), .align = Align::centre, .wrap = 640};

MenuEvents step_menu(Menu& menu, Shared& shared) {
    const MenuEvents events = menu.step(menu_input(shared.app));
    if (events.moved || events.chosen) shared.audio.play("menu");
    return events;
}

void keep_best(Shared& shared, int score) {
    if (score <= shared.best) return;
    shared.best = score;
    const Result<void> saved = shared.scores.save([&](TomlWriter& table) { table.integer("best", score); });
    shared.warning = saved ? "" : to_string(saved.error());
}

class Paused : public Scene<Shared> {
    void input(Shared& shared, Screens& screens) override {
        shared.app.hold_still();
        const MenuEvents events = step_menu(menu_, shared);
        if (events.chosen == "Resume" || events.back) screens.pop();
        if (events.chosen == "Settings") screens.push<SettingsScene<Shared>>(shared.settings);
        if (events.chosen == "Give up") {
            screens.pop();
            screens.pop();
        }
    }

    void draw(Shared& shared) override {
        const Canvas canvas = shared.app.canvas().on_layer(1);
        canvas.fill(rgb(0x000000, 0.6F));
        canvas.text("Paused", {0, 120}, heading);
        menu_.draw(canvas, {0, 0});
    }

    bool see_through() const override { return true; }

    Menu menu_{{{"Resume"}, {"Settings"}, {"Give up"}}};
};

class Playing : public Scene<Shared> {
public:
    Playing(const Content& content, std::uint64_t seed) : game_(content, seed) {}

private:
    void input(Shared& shared, Screens& screens) override {
        const App& app = shared.app;
        const bool asked = app.pressed(Key::escape) || app.pressed(PadButton::start);
        if (game_.lives() > 0 && (asked || app.interrupted())) {
            keep_best(shared, game_.score);
            screens.push<Paused>();
        }
        // The wait keeps a player who is still firing from skipping the score.
        if (ticks_over_ > 60 && (asked || menu_input(app).accept)) screens.pop();
    }

    void update(Shared& shared, Screens& /*screens*/) override {
        game_.step(shared.app.input());
        view_.step(game_, shared.audio);
        if (game_.lives() == 0) {
            keep_best(shared, game_.score);
            ++ticks_over_;
        }
    }

    void draw(Shared& shared) override {
        view_.draw(shared.app, game_, shared.settings.choice("Screen shake") == 0);
        if (ticks_over_ > 0) shared.app.canvas().text("Game over", {0, 60}, heading);
        if (ticks_over_ > 60) shared.app.canvas().text("Press Enter", {0, -20}, remark);
    }

    Game game_;
    View view_;
    int ticks_over_ = 0;
};

class Title : public Scene<Shared> {
    void input(Shared& shared, Screens& screens) override {
        ++ticks_;
        const Name chosen = step_menu(menu_, shared).chosen;
        if (chosen == "Play") screens.push<Playing>(shared.content, ticks_);
        if (chosen == "Settings") screens.push<SettingsScene<Shared>>(shared.settings);
        if (chosen == "Exit") screens.pop();
    }

    void draw(Shared& shared) override {
        const Canvas canvas = shared.app.canvas();
        const auto ticks = static_cast<float>(ticks_);
        draw_sky(canvas, ticks);
        canvas.sprite("rock", {0, 240}, {.angle = 0.4F * ticks});
        canvas.text("Rockfall", {0, 150}, heading);
        canvas.text("Best " + std::to_string(shared.best), {0, 85}, remark);
        menu_.draw(canvas, {0, 0});
        canvas.text("The arrows fly, Z fires, and Escape pauses.", {0, -220}, remark);
        canvas.text(shared.warning, {0, -280}, remark);
    }

    Menu menu_{{{"Play"}, {"Settings"}, {"Exit"}}};
    std::uint64_t ticks_ = 0;  ///< It also seeds each game.
};

}  // namespace

Screens first_screens(Shared& shared) {
    const Result<int> best = shared.scores.load([](const TomlTable& table) { return table.integer("best"); });
    shared.best = best.value_or(0);
    if (!best) shared.warning = to_string(best.error());
    Screens screens;
    screens.push<Title>();
    return screens;
}
