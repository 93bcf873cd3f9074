// The screens of a match: the game, with its countdown and its result, and the pause.

#include "screens.hpp"

namespace tanks {
namespace {

constexpr int ticks_per_count = 50;

class Pause : public MenuScreen {
public:
    Pause()
        : MenuScreen("Paused", {{"Resume"}, {"Leave the match"}, {"Restart"}, {"Suspend"}, {"Settings"}}) {}

    void enter(Shared& shared) override {
        if (!shared.saved) menu.set_items(demo::with_quit({{"Resume"}}));
        note = instructions(shared);
    }

    void input(Shared& shared, Screens& screens) override {
        const MenuEvents events = shared.demo.step_menu(menu, screens);
        if (events.chosen == "Suspend" && !tell(shared.demo.suspend())) return;
        if (events.chosen || events.back) screens.pop();
        if (events.chosen && events.chosen != "Resume") screens.pop();
        // If the level no longer loads, the main menu shows, and its Play gives the error.
        if (events.chosen == "Restart") static_cast<void>(play(shared, screens));
    }

    void update(Shared& shared, Screens& /*screens*/) override { shared.demo.hold_still(); }
    bool see_through() const override { return true; }
};

class MatchScreen : public Screen {
public:
    explicit MatchScreen(Shared& shared)
        : game_(shared.demo.game()), countdown_(shared.saved ? 3 * ticks_per_count : 0) {
        for (int tank = 0; tank < game_.match->tank_count; ++tank) {
            const bool person = shared.setup.people[tank] && !shared.demo.unattended();
            const std::string name =
                person && shared.saved ? shared.saved->records.name_of(tank) : Records().name_of(tank);
            drivers_.push_back({name, person, !person && !shared.demo.flags.replay});
        }
    }

    void input(Shared& shared, Screens& screens) override {
        const App& app = shared.app();
        shared.demo.toggle_overlay(shared.setup.overlay);
        if (ticks_decided_ > 0 && shared.saved) {
            const MenuInput asked = menu_input(app);
            if (asked.back || (asked.accept && ticks_decided_ > ticks_to_read_result)) screens.pop();
        } else if (app.pressed(Key::escape) || app.pressed(PadButton::start) || shared.demo.interrupted()) {
            screens.push<Pause>();
        }
    }

    void update(Shared& shared, Screens& /*screens*/) override {
        if (countdown_ > 0) {
            if (countdown_-- % ticks_per_count == 0) shared.demo.audio->play("menu");
            return shared.demo.hold_still();
        }
        const demo::StepResult result = shared.demo.step();
        if (result == demo::StepResult::stepped) {
            view_.step(game_, *shared.demo.audio, game_.world.tick());
            view_.react(game_, *shared.demo.audio);
        }
        if (result == demo::StepResult::jumped) view_ = View();
        ticks_decided_ = game_.status().decided() ? ticks_decided_ + 1 : 0;
        if (ticks_decided_ == 1) finish(shared);
    }

    void draw(Shared& shared) override {
        view_.draw(shared.app(), game_, drivers_, shared.setup.overlay);
        if (countdown_ > 0)
            announce(shared.app(), std::to_string(1 + (countdown_ - 1) / ticks_per_count), goal_of(shared));
        const char* way_out = ticks_decided_ > ticks_to_read_result ? "Press Enter for the main menu" : " ";
        if (ticks_decided_ > 0)
            announce(shared.app(), verdict_of(game_, drivers_), shared.saved ? news_ + way_out : "");
    }

private:
    void finish(Shared& shared) {
        const bool counts = shared.saved && !std::exchange(counted_, true);
        bool person_won = false;
        news_.clear();
        for (int tank = 0; tank < std::ssize(drivers_); ++tank) {
            if (!shared.setup.people[tank]) continue;
            person_won = person_won || game_.won_by(tank);
            if (counts) record(shared.saved->records, tank, shared.demo.fair());
        }
        shared.demo.audio->play(person_won ? "victory" : "defeat");
        if (counts) shared.saved->save();
    }

    void record(Records& records, int tank, bool fair) {
        if (Profile* driver = records.driver_of(tank)) {
            ++driver->matches;
            driver->wins += game_.won_by(tank) ? 1 : 0;
        }
        const HighScore entry{drivers_[tank].name, game_.tanks[tank].score,
                              static_cast<int>(*game_.ended_at)};
        if (!fair || entry.score == 0) return;
        if (enter_score(game_.match->mode == Mode::duel ? records.duels : records.sieges, entry)) {
            news_ += "A new high score for " + entry.name + ": " + std::to_string(entry.score) + "\n";
        }
    }

    const Game& game_;  ///< It lasts until the next match starts, and this screen is closed before then.
    std::vector<Driver> drivers_;
    View view_;
    std::string news_;  ///< A line for each new high score.
    int countdown_;     ///< Ticks until the rules start to run.
    int ticks_decided_ = 0;
    bool counted_ = false;
};

}  // namespace

Result<Game> new_game(const Shared& shared) {
    const Setup& setup = shared.setup;
    const std::vector<FilePath>& arenas = shared.data.arenas;
    if (setup.arena > std::ssize(arenas))
        return failure({"--arena is from 1 to " + std::to_string(arenas.size())});
    return load_match(shared.data, setup.level.empty() ? arenas[setup.arena - 1] : setup.level,
                      setup.mode == "duel" ? Mode::duel : Mode::siege, setup.tank_count,
                      shared.demo.flags.seed)
        .map([](auto match) { return Game(std::move(match)); });
}

void start_match(Shared& shared, Game game) {
    std::vector<int> controllers(game.match->tank_count);
    for (int tank = 0; tank < std::ssize(controllers); ++tank)
        controllers[tank] = shared.setup.people[tank] ? tank : demo::bot_player;
    shared.demo.start(std::move(game), controllers);
    ++shared.demo.flags.seed;
}

Result<void> play(Shared& shared, Screens& screens) {
    return new_game(shared).map([&](Game game) {
        start_match(shared, std::move(game));
        screens.push<MatchScreen>(shared);
    });
}

Result<void> continue_match(Shared& shared, Screens& screens) {
    Result<void> resumed = shared.demo.resume([&] { return new_game(shared); });
    if (!resumed) return resumed;
    // The screens go by the set-up, so it becomes this match's.
    const std::vector<int>& controllers = shared.demo.controllers();
    for (int tank = 0; tank < max_tanks; ++tank)
        shared.setup.people[tank] = tank < std::ssize(controllers) && controllers[tank] != demo::bot_player;
    demo::or_exit(restore_setup(shared.demo.flags, shared.demo.header()));
    ++shared.demo.flags.seed;
    if (!shared.setup.level.empty()) shared.own_level = shared.setup.level;
    screens.push<MatchScreen>(shared);
    return {};
}

}  // namespace tanks
