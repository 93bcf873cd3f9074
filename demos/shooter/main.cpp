#include <algorithm>
#include <cstdio>
#include <optional>

#include <shmup/app/menu.hpp>

#include "bot.hpp"
#include "common/session.hpp"
#include "hud.hpp"
#include "layout.hpp"
#include "view.hpp"

namespace {

using namespace shmup;
using namespace shooter;
using demo::Outcome;

/// The title, and the matches that are started from it.
class Shell {
public:
    Shell(demo::Demo& demo, std::shared_ptr<const Content> content)
        : demo_(demo), content_(std::move(content)) {}

    void start_match() {
        session_.emplace(demo_, Game(content_, demo_.seed()),
                         demo::SessionSpec<Game>{.status = &Game::status, .bot = [](const Game& game, int) {
                                                     return bot_input(game);
                                                 }});
        demo_.set_seed(demo_.seed() + 1);
        effects_ = {};
        paused_ = false;
        ticks_since_end_ = 0;
    }

    void step(App& app, Audio& audio) {
        if (app.pressed(Key::f1)) hitboxes_ = !hitboxes_;
        if (!session_) {
            ++title_ticks_;
            audio.start_music("music");
            choose(title_menu_, app, audio);
            return;
        }
        const bool toggled = app.pressed(Key::escape) || app.pressed(Key::p) || app.pressed(PadButton::start);
        if (toggled && demo_.unattended()) {
            app.quit();
        } else if (toggled && !ended()) {
            paused_ = !paused_;
            pause_menu_.select(0);
        } else if (paused_) {
            choose(pause_menu_, app, audio);
        } else {
            play(app, audio);
        }
        if (paused_) app.hold_still();
        audio.set_music_paused(paused_);
    }

    void draw(App& app) const {
        const Canvas screen = app.canvas().on_layer(1);
        const Vektor2D menu_top(field_space.centre().x, -50);
        const MenuStyle style{.highlight = cyan, .width = 260};
        if (!session_) {
            draw_space(app.canvas(Camera::framing(Rect::around({0, 0}, field_half_size), field_space)),
                       title_ticks_, 0);
            draw_title(screen);
            title_menu_.draw(screen, menu_top - Vektor2D(0, 50), style);
            return;
        }
        const Game& game = session_->game();
        draw_field(app, game, effects_, hitboxes_);
        draw_hud(screen, game, effects_, best_score_);
        if (paused_) {
            draw_heading(screen, "PAUSED", cyan);
            pause_menu_.draw(screen, menu_top, style);
        } else if (ended()) {
            const bool won = game.status().outcome == Outcome::won;
            const char* hint = session_->can_rewind() ? "Hold R to turn back time" : "";
            draw_heading(screen, won ? "VICTORY" : "GAME OVER", won ? gold : amber,
                         won ? "The Warden has fallen" : hint);
            if (takes_end_menu()) end_menu_.draw(screen, menu_top, style);
        }
    }

    void report_fault() const {
        if (!session_ || !session_->game().world.last_fault()) return;
        std::fprintf(stderr, "%s\n", to_string(error_of(*session_->game().world.last_fault())).c_str());
    }

private:
    bool ended() const { return session_->game().status().outcome != Outcome::running; }
    /// Not at once, or a finger still on the trigger would choose.
    bool takes_end_menu() const { return ticks_since_end_ > 45 && !demo_.unattended(); }

    void play(App& app, Audio& audio) {
        const demo::Moved moved = session_->step();
        const Game& game = session_->game();
        if (moved == demo::Moved::elsewhere) effects_ = {};
        if (moved == demo::Moved::on || ended()) effects_.step();
        if (moved == demo::Moved::on) effects_.react(game, audio);
        if (moved == demo::Moved::on && ended()) audio.play(game.lives > 0 ? "victory" : "game_over");
        if (game.boss_beaten || game.lives == 0) {
            audio.stop_music();
        } else {
            audio.start_music(game.fight.boss ? "boss_music" : "music");
        }
        ticks_since_end_ = ended() ? ticks_since_end_ + 1 : 0;
        if (takes_end_menu()) choose(end_menu_, app, audio);
    }

    void choose(Menu& menu, App& app, Audio& audio) {
        MenuInput input = menu_input(app);
        input.accept = input.accept || app.pressed(Key::z);
        const MenuEvents events = menu.step(input);
        if (events.moved) audio.play("menu");
        if (!events.chosen) return;
        audio.play("select");
        paused_ = false;
        if (events.chosen == "Resume") return;
        if (session_) best_score_ = std::max(best_score_, session_->game().score);
        if (events.chosen == "start") start_match();
        if (events.chosen == "Title") session_.reset();
        if (events.chosen == "Quit") app.quit();
    }

    demo::Demo& demo_;
    std::shared_ptr<const Content> content_;
    std::optional<demo::Session<Game>> session_;
    Effects effects_;
    Menu title_menu_{{{"Start", "start"}, {"Quit"}}};
    Menu pause_menu_{{{"Resume"}, {"Restart", "start"}, {"Title"}, {"Quit"}}};
    Menu end_menu_{{{"Play again", "start"}, {"Title"}, {"Quit"}}};
    std::int64_t best_score_ = 0;
    std::int64_t title_ticks_ = 0;
    int ticks_since_end_ = 0;
    bool paused_ = false;
    bool hitboxes_ = false;
};

int run_windowed(demo::Demo& demo, App& app, Shell& shell) {
    demo::or_exit(load_pictures(app, demo.assets()));
    app.bindings().actions.push_back({Action::special, {Key::x, PadButton::south}});
    Audio audio(demo.audio_options());
    audio.set_sound_volume(0.65F);  // The two leave room for the loudest moments.
    audio.set_music_volume(0.5F);
    demo::or_exit(audio.load_folder(demo.assets()));
    while (demo.next_frame()) {
        while (demo.next_tick()) shell.step(app, audio);
        shell.draw(app);
    }
    return demo.finish();
}

}  // namespace

int main(int argc, char** argv) {
    Setup setup;
    demo::Demo demo(
        "shooter", "Nova Lance, a vertical shooter.", argc, argv,
        {{.name = "boss", .value = &setup.boss_only, .help = "Go straight to the boss"},
         {.name = "endless", .value = &setup.endless, .help = "Start the stage over after each victory"},
         {.name = "pattern",
          .value = &setup.pattern,
          .help = "Go straight to the boss, and give it this pattern or BulletML file",
          .file = true}});
    Shell shell(demo, demo::or_exit(load_content(demo.assets(), setup)));
    App* app = demo.open({.title = "Nova Lance", .size = screen_size});
    if (demo.skips_menus()) shell.start_match();
    const int status = app ? run_windowed(demo, *app, shell) : demo.run_headless();
    shell.report_fault();
    return status;
}
