#include <algorithm>

#include "screens.hpp"
#include "view.hpp"

namespace tanks {
using namespace shmup;
namespace {

constexpr int ticks_of_last_explosion = 45;
constexpr int ticks_per_count = 50;

demo::Status status_of(const Game& game) {
    const bool decided = game.ended_at && game.world.tick() >= *game.ended_at + ticks_of_last_explosion;
    const demo::Outcome outcome = game.won_by(0) ? demo::Outcome::won : demo::Outcome::lost;
    return {game.tanks[0].score, decided ? outcome : demo::Outcome::running};
}

class Pause : public MenuScreen {
public:
    Pause() : MenuScreen("Paused", {{"Resume"}, {"Leave the match"}}) {}

    void enter(Shared& shared) override {
        note = goal_of(shared.data, shared.setup) + "\n\n" + controls_of(shared.data, shared.setup);
    }
    void update(Shared& shared, Screens& /*screens*/) override { shared.app.hold_still(); }
    bool see_through() const override { return true; }
    void react(Shared& /*shared*/, Screens& screens, const MenuEvents& events) override {
        if (events.chosen) screens.pop();
        if (events.chosen == "Leave the match") screens.pop();
    }
};

class MatchScreen : public Screen {
public:
    MatchScreen(Shared& shared, std::unique_ptr<Session> session) : session_(std::move(session)) {
        Records nobody;
        for (int tank = 0; tank < game().match->tank_count; ++tank) {
            const bool person = shared.setup.people[tank] && !shared.demo.unattended();
            Records& records = person && shared.saved ? shared.saved->records : nobody;
            drivers_.push_back({records.name_of(tank), person, !person && !shared.demo.replaying()});
        }
        if (!shared.demo.skips_menus()) countdown_ = 3 * ticks_per_count;
    }

    void input(Shared& shared, Screens& screens) override {
        const App& app = shared.app;
        if (app.pressed(Key::f1) || app.pressed(PadButton::back))
            shared.setup.overlay = !shared.setup.overlay;
        // Enter fires too, so it counts only once the result has been seen.
        if (ticks_decided_ > 0) {
            const MenuInput asked = menu_input(app);
            if (asked.back || (asked.accept && ticks_decided_ > 45 && !shared.demo.replaying()))
                screens.pop();
        } else if (app.pressed(Key::escape) || app.pressed(PadButton::start)) {
            screens.push<Pause>();
        }
    }

    void update(Shared& shared, Screens& /*screens*/) override {
        if (countdown_ > 0) {
            if (countdown_-- % ticks_per_count == 0) shared.audio.play("menu");
            return shared.app.hold_still();
        }
        const demo::Moved moved = session_->step();
        if (moved == demo::Moved::on) view_.react(game(), shared.audio);
        if (moved == demo::Moved::elsewhere) view_ = View();
        rewound_ = rewound_ || moved == demo::Moved::elsewhere;
        ticks_decided_ = status_of(game()).outcome == demo::Outcome::running ? 0 : ticks_decided_ + 1;
        if (ticks_decided_ == 1) finish(shared);
    }

    void draw(Shared& shared) override {
        view_.draw(shared.app, game(), drivers_, shared.setup.overlay);
        if (countdown_ > 0)
            announce(shared, std::to_string(1 + (countdown_ - 1) / ticks_per_count),
                     goal_of(shared.data, shared.setup));
        if (ticks_decided_ == 0) return;
        std::string verdict = game().won_by(0) ? "The siege is broken" : "Overrun";
        for (int tank = 0; tank < std::ssize(drivers_); ++tank) {
            if (game().match->mode == Mode::duel && game().won_by(tank))
                verdict = drivers_[tank].name + " wins";
        }
        announce(shared, verdict, shared.saved ? "Press Enter" : "");
    }

private:
    static void announce(Shared& shared, const std::string& headline, const std::string& note) {
        const Canvas canvas = shared.app.canvas().on_layer(5);
        canvas.rect(Rect::around({0, 0}, {512, 64}), {.colour = rgb(0x05070F, 0.85F)});
        canvas.text(
            headline, {0, 18},
            {.size = 38, .colour = rgb(0xFFD25A), .align = Align::centre, .weight = 1.3F, .glow = 0.5F});
        canvas.text(note, {0, -34}, {.align = Align::centre});
    }

    const Game& game() const { return session_->game(); }

    void finish(Shared& shared) {
        const bool records = shared.saved && !std::exchange(counted_, true);
        bool cheer = false;
        for (int tank = 0; tank < std::ssize(drivers_); ++tank) {
            if (!shared.setup.people[tank]) continue;
            cheer = cheer || game().won_by(tank);
            if (records) record(shared.saved->records, tank);
        }
        shared.audio.play(cheer ? "victory" : "defeat");
        if (records) shared.saved->save();
    }

    void record(Records& records, int tank) const {
        if (Profile* driver = records.driver_of(tank)) {
            ++driver->matches;
            driver->wins += game().won_by(tank) ? 1 : 0;
        }
        if (rewound_ || game().tanks[tank].score == 0) return;
        enter_score(game().match->mode == Mode::duel ? records.duels : records.sieges,
                    {drivers_[tank].name, game().tanks[tank].score, static_cast<int>(*game().ended_at)});
    }

    std::unique_ptr<Session> session_;
    std::vector<Driver> drivers_;
    View view_;
    int countdown_ = 0;  ///< Ticks until the rules start to run.
    int ticks_decided_ = 0;
    bool rewound_ = false;  ///< Such a match earns no high score.
    bool counted_ = false;
};

}  // namespace

Result<std::shared_ptr<const Match>> load_match(const Data& data, const Setup& setup, std::uint64_t seed) {
    if (setup.arena > std::ssize(data.arenas)) {
        return failure({"--arena is from 1 to " + std::to_string(data.arenas.size())});
    }
    const FilePath level = setup.level.empty() ? data.arenas[setup.arena - 1] : setup.level;
    return load_match(data, level, setup.mode == "duel" ? Mode::duel : Mode::siege, setup.tank_count, seed);
}

Result<std::unique_ptr<Session>> start_session(demo::Demo& demo, const Data& data, const Setup& setup) {
    const auto match = load_match(data, setup, demo.seed());
    if (!match) return failure(match.error());

    demo::SessionSpec<Game> spec{.status = status_of, .seats = {}};
    spec.bot = [paths = Pathfinder()](const Game& game, int tank) mutable {
        return bot_input(game, tank, paths);
    };
    for (int tank = 0; tank < setup.tank_count; ++tank)
        spec.seats.push_back(setup.people[tank] ? tank : demo::bot_seat);
    return std::make_unique<Session>(demo, Game(*match), std::move(spec));
}

Result<void> start_match(Shared& shared, Screens& screens) {
    Result<std::unique_ptr<Session>> session = start_session(shared.demo, shared.data, shared.setup);
    if (!session) return failure(session.error());
    screens.push<MatchScreen>(shared, std::move(*session));
    shared.demo.set_seed(shared.demo.seed() + 1);
    return {};
}

}  // namespace tanks
