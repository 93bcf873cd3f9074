#include <cstdio>
#include <optional>

#include "bot.hpp"
#include "common/session.hpp"
#include "view.hpp"

namespace sidescroller {
namespace {

demo::Status status_of(const Game& game) {
    if (game.phase == Phase::won) return {game.score, demo::Outcome::won};
    return {game.score, game.phase == Phase::lost ? demo::Outcome::lost : demo::Outcome::running};
}

void add_classic_keys(Bindings& bindings) {
    bindings.stick.left.emplace_back(Key::j);
    bindings.stick.right.emplace_back(Key::l);
    bindings.stick.down.emplace_back(Key::k);
    bindings.actions.push_back({Action::jump, {Key::b, Key::up}});
}

/// The title, then one game after another.
class Screens {
public:
    Screens(demo::Demo& demo, Game fresh) : demo_(demo), fresh_(std::move(fresh)) {}

    void start_game() {
        const auto bot = [this](const Game& game, int /*player*/) { return bot_.input(game); };
        session_.emplace(demo_, fresh_, demo::SessionSpec<Game>{.status = status_of, .bot = bot});
    }

    void step(App& app, View& view, Audio& audio) {
        const bool confirm = app.pressed(Key::enter) || app.pressed(PadButton::start);
        const bool escape = app.pressed(Key::escape);
        if (app.pressed(Key::f1) || app.pressed(PadButton::back)) overlay_toggled_ = !overlay_toggled_;
        if (confirm || escape) audio.play(session_ ? "menu" : "select");
        if (!session_) {
            ++title_ticks_;
            if (escape) app.quit();
            if (confirm || app.input().pressed(Action::jump) || app.input().pressed(Action::fire))
                start_game();
        } else if (session_->over() && (confirm || escape) && !demo_.unattended()) {
            session_.reset();
            view.drop_effects();
        } else if (paused_ || confirm || escape) {
            if (confirm || escape) paused_ = !paused_;
            if (app.pressed(Key::q)) app.quit();
            app.hold_still();
        } else if (const demo::Moved moved = session_->step(); moved == demo::Moved::on) {
            view.react(session_->game());
        } else if (moved == demo::Moved::elsewhere) {
            view.drop_effects();
        }
    }

    void draw(App& app, View& view) const {
        if (!session_) return draw_title(app, title_ticks_);
        const Game& game = session_->game();
        view.draw(app, game, game.stage().classic != overlay_toggled_);
        const std::string score = "Score " + std::to_string(game.score) + "      Enter for the title";
        if (game.phase == Phase::won) draw_banner(app, "HOME AT LAST", score);
        if (game.phase == Phase::lost) draw_banner(app, "GAME OVER", score);
        if (paused_) draw_banner(app, "PAUSED", "Esc to go on      Q to quit");
    }

private:
    demo::Demo& demo_;
    Game fresh_;
    Bot bot_;
    std::optional<demo::Session<Game>> session_;
    bool paused_ = false;
    int title_ticks_ = 0;
    bool overlay_toggled_ = false;  ///< The overlay starts on in a classic level, and off in any other.
};

}  // namespace
}  // namespace sidescroller

int main(int argc, char** argv) {
    using namespace sidescroller;
    std::string level;
    int stage = 1;
    bool endless = false;
    demo::Demo demo(
        "sidescroller", "Triwheel: an alien on wheels, on its way home.", argc, argv,
        {{.name = "level", .value = &level, .help = "Your own Tiled map, text grid or image", .file = true},
         {.name = "stage", .value = &stage, .help = "The stage to start at", .low = 1, .high = 3},
         {.name = "endless", .value = &endless, .help = "After the last stage, go round again"}});
    Game game(demo::or_exit(load_stages(demo.assets(), level)), demo.seed(), level.empty() ? stage - 1 : 0);
    game.endless = endless;
    for (const std::string& note : game.stage().notes)
        std::fprintf(stderr, "%s: %s\n", level.c_str(), note.c_str());
    Screens screens(demo, std::move(game));
    App* app = demo.open({.title = "Triwheel", .size = {1280, 720}});
    if (demo.skips_menus()) screens.start_game();
    if (app == nullptr) return demo.run_headless();

    add_classic_keys(app->bindings());
    for (const std::string atlas : {"sprites", "sky", "mountains", "forest", "cavern", "crags", "chimneys"}) {
        demo::or_exit(app->load_atlas(demo.assets() / (atlas + ".toml")));
    }
    Audio audio(demo.audio_options());
    demo::or_exit(audio.load_folder(demo.assets()));
    audio.start_music("music");

    View view(audio);
    while (demo.next_frame()) {
        while (demo.next_tick()) screens.step(*app, view, audio);
        screens.draw(*app, view);
    }
    return demo.finish();
}
