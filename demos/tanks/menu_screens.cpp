#include <algorithm>
#include <cstdio>

#include <shmup/app/text_entry.hpp>

#include "screens.hpp"
#include "view.hpp"

namespace tanks {
using namespace shmup;
namespace {

constexpr Colour cyan = rgb(0x5FE0FF);
constexpr TextStyle small_print{
    .size = 18, .colour = rgb(0xA8B4D0), .align = Align::centre, .anchor = Anchor::top, .wrap = 900};

/// With no title, it shows the logo.
Canvas draw_page(Shared& shared, const std::string& title, const std::string& note,
                 bool see_through = false) {
    const Canvas canvas = shared.app.canvas().on_layer(10);
    if (!see_through) canvas.backdrop("floor", {.scale = 2});
    canvas.gradient(shared.app.screen(), rgb(0x05070F, 0.55F), rgb(0x05070F, 0.9F));
    if (title.empty()) canvas.sprite("logo", {0, 260}, {.scale = {1.2F, 1.2F}});
    canvas.text(
        title, {0, 270},
        {.size = 50, .colour = cyan, .align = Align::centre, .slant = 0.2F, .weight = 1.4F, .glow = 0.5F});
    canvas.text(note, {0, -270}, small_print);
    return canvas;
}

class Exit : public MenuScreen {
public:
    Exit() : MenuScreen("Leave the game?", {{"Yes"}, {"No"}}) {}
    void react(Shared& /*shared*/, Screens& screens, const MenuEvents& events) override {
        if (events.chosen == "Yes") screens.clear();
        if (events.chosen == "No") screens.pop();
    }
};

class HighScores : public Screen {
public:
    void input(Shared& shared, Screens& screens) override {
        const MenuInput asked = menu_input(shared.app);
        if (asked.accept || asked.back) screens.pop();
    }
    void draw(Shared& shared) override {
        const Canvas canvas = draw_page(shared, "High scores", "Of equal scores, the quicker is higher.");
        draw_table(canvas, -470, "Duel", shared.saved->records.duels);
        draw_table(canvas, 30, "Siege", shared.saved->records.sieges);
    }

private:
    static void draw_table(const Canvas& canvas, float left, const char* title,
                           const std::vector<HighScore>& table) {
        float y = 185;
        canvas.text(title, {left, y}, {.size = 28, .colour = rgb(0xFFD25A)});
        canvas.line({left, y - 22}, {left + 440, y - 22}, {.colour = cyan.faded(0.5F), .width = 2});
        for (const HighScore& high : table) {
            y -= y == 185 ? 48 : 39;
            canvas.text(high.name, {left, y},
                        {.size = std::min(22.0F, 20 * 290 / canvas.measure(high.name).x)});
            canvas.text(std::to_string(high.score), {left + 360, y}, {.size = 22, .align = Align::right});
            canvas.text(clock_text(high.ticks), {left + 440, y},
                        {.colour = small_print.colour, .align = Align::right});
        }
    }
};

class CreateProfile : public Screen {
public:
    explicit CreateProfile(int tank) : tank_(tank) {}

    void input(Shared& shared, Screens& screens) override {
        const TextEvents events = name_.step(text_input(shared.app));
        if (events.back) screens.pop();
        if (!events.accepted || name_.text().find_first_not_of(' ') == std::string::npos) return;
        shared.saved->records.seat(tank_, name_.text());
        shared.saved->save();
        shared.audio.play("select");
        screens.pop();
    }
    void draw(Shared& shared) override {
        const char* help =
            "Type a name, then press Enter.\nOn a gamepad, right adds a letter, up and down change it, and "
            "left erases it.";
        name_.draw(draw_page(shared, "New profile for tank " + std::to_string(tank_ + 1), help), {0, 60},
                   {.size = {600, 62}});
    }

private:
    int tank_;
    TextEntry name_{{.max_characters = 24}};
};

class SelectProfile : public MenuScreen {
public:
    explicit SelectProfile(int tank)
        : MenuScreen("Profile for tank " + std::to_string(tank + 1)), tank_(tank) {}

    void enter(Shared& shared) override {
        std::vector<MenuItem> items;
        for (const Profile& profile : shared.saved->records.profiles) {
            items.push_back({profile.name + "   (won " + std::to_string(profile.wins) + " of " +
                             std::to_string(profile.matches) + ")"});
        }
        items.push_back({"No profile"});
        menu.set_items(items);
    }
    void react(Shared& shared, Screens& screens, const MenuEvents& events) override {
        if (!events.chosen) return;
        Records& records = shared.saved->records;
        const auto row = static_cast<std::size_t>(menu.selected().value_or(0));
        records.seat(tank_, row < records.profiles.size() ? records.profiles[row].name : "");
        shared.saved->save();
        screens.pop();
    }

private:
    int tank_;
};

/// Asks which tank the `Next` screen is about.
template <class Next>
class ChooseTank : public MenuScreen {
public:
    ChooseTank() : MenuScreen("For which player?") {}

    void enter(Shared& shared) override {
        std::vector<MenuItem> items;
        items.reserve(shared.data.tanks.size());
        for (int tank = 0; tank < std::ssize(shared.data.tanks); ++tank) {
            items.push_back(
                {"Player " + std::to_string(tank + 1) + ": " + shared.saved->records.name_of(tank)});
        }
        menu.set_items(items);
    }
    void react(Shared& /*shared*/, Screens& screens, const MenuEvents& events) override {
        if (events.chosen) screens.replace<Next>(menu.selected().value_or(0));
    }
};

class MatchSetup : public MenuScreen {
public:
    MatchSetup() : MenuScreen("Set up the match") {}

    void enter(Shared& shared) override {
        Setup& setup = shared.setup;
        const int fewest = setup.mode == "duel" ? 2 : 1;
        setup.tank_count = std::max(setup.tank_count, fewest);
        std::vector<MenuItem> items{{.label = "Mode", .choices = {"duel", "siege"}, .choice = 2 - fewest},
                                    {.label = "Arena", .choice = setup.arena - 1},
                                    {.label = "Tanks", .choice = setup.tank_count - fewest}};
        std::vector<std::string>& arenas = items[1].choices;
        for (const FilePath& arena : shared.data.arenas) {
            const std::string file = arena.text().substr(arena.text().find_last_of("/\\") + 1);
            arenas.push_back(file.substr(0, file.rfind('.')));
        }
        if (!setup.level.empty()) items[1].choice = static_cast<int>(arenas.size());
        if (!shared.own_level.empty()) arenas.emplace_back("your own");
        for (int count = fewest; count <= std::ssize(shared.data.tanks); ++count)
            items[2].choices.push_back(std::to_string(count));
        for (int tank = 0; tank < setup.tank_count; ++tank) {
            items.push_back({.label = "Tank " + std::to_string(tank + 1),
                             .choices = {"bot", "person"},
                             .choice = setup.people[tank] ? 1 : 0});
        }
        items.push_back({"Done"});
        menu.set_items(items);
    }

    void react(Shared& shared, Screens& screens, const MenuEvents& events) override {
        if (events.chosen) screens.pop();
        const int tank_row = menu.selected().value_or(0) - 3;
        Setup& setup = shared.setup;
        note = tank_row >= 0 && tank_row < setup.tank_count ? controls_of(shared.data, tank_row) : "";
        if (!events.changed) return;
        const std::vector<MenuItem>& items = menu.items();
        for (int tank = 0; tank < setup.tank_count; ++tank) setup.people[tank] = items[3 + tank].choice == 1;
        setup.mode = items[0].choices[items[0].choice];
        const bool own = items[1].choice == std::ssize(shared.data.arenas);
        setup.level = own ? shared.own_level : "";
        setup.arena = own ? 1 : items[1].choice + 1;
        setup.tank_count = std::stoi(items[2].choices[items[2].choice]);
        enter(shared);
    }

    static std::string controls_of(const Data& data, int tank) {
        const std::vector<std::string>& keys = data.tanks[tank].keys;
        std::string text = "Gamepad " + std::to_string(tank + 1) +
                           ": the left stick drives, the right turns the turret, a trigger fires.";
        if (keys.empty()) return text;
        text = "Drive: " + keys[0] + ", " + keys[1] + ", " + keys[2] + ", " + keys[3] +
               ".   Turret: " + keys[4] + ", " + keys[5] + ".   Fire: " + keys[6] + ".\n" + text;
        std::replace(text.begin(), text.end(), '_', ' ');
        return text;
    }
};

class MainMenu : public MenuScreen {
public:
    MainMenu()
        : MenuScreen("", {{"Play"},
                          {"Set up the match"},
                          {"Select profile"},
                          {"Create profile"},
                          {"High scores"},
                          {"Exit"}}) {}

    void enter(Shared& shared) override {
        note = std::exchange(shared.saved->trouble, "");
        if (!note.empty()) std::fprintf(stderr, "%s\n", note.c_str());
        if (!note.empty()) return;
        note = "Player one is " + shared.saved->records.name_of(0) + ".\n" +
               MatchSetup::controls_of(shared.data, 0) +
               "\nEscape pauses, R rewinds, and F1 shows what the enemies think.";
    }
    void react(Shared& shared, Screens& screens, const MenuEvents& events) override {
        if (events.chosen == "Play")
            start_match(shared, screens).or_else([&](const Error& error) { note = to_string(error); });
        if (events.chosen == "Set up the match") screens.push<MatchSetup>();
        if (events.chosen == "Select profile") screens.push<ChooseTank<SelectProfile>>();
        if (events.chosen == "Create profile") screens.push<ChooseTank<CreateProfile>>();
        if (events.chosen == "High scores") screens.push<HighScores>();
        if (events.chosen == "Exit") screens.push<Exit>();
    }
    void go_back(Screens& screens) override { screens.push<Exit>(); }
};

class Splash : public Screen {
public:
    void input(Shared& shared, Screens& screens) override {
        const MenuInput asked = menu_input(shared.app);
        if (asked.back || asked.accept) screens.replace<MainMenu>();
    }
    void update(Shared& /*shared*/, Screens& /*screens*/) override { ++ticks_; }
    void draw(Shared& shared) override {
        const Canvas canvas = shared.app.canvas();
        canvas.sprite("splash", {0, 0});
        canvas.rect(Rect::around({0, -322}, {130, 26}), {.colour = rgb(0x05070F, 0.85F)}, 10);
        canvas.text("Press Escape", {0, -322},
                    {.size = 28, .colour = cyan.faded(ticks_ % 60 < 45 ? 1 : 0.4F), .align = Align::centre});
    }

private:
    int ticks_ = 0;
};

/// Reads the save file, and stays only to report trouble with it.
class Startup : public Screen {
public:
    void enter(Shared& shared) override {
        trouble_ = std::exchange(shared.saved.emplace(SaveFolder::open("libshmup-tanks")).trouble, "");
        if (!trouble_.empty()) std::fprintf(stderr, "%s\n", trouble_.c_str());
    }
    void input(Shared& shared, Screens& screens) override {
        if (trouble_.empty() || shared.app.any_pressed()) screens.replace<Splash>();
    }
    void draw(Shared& shared) override {
        if (trouble_.empty()) return Splash().draw(shared);
        draw_page(shared, "Profiles and scores", "Press any key.")
            .text(trouble_, {0, 0}, {.size = 22, .align = Align::centre, .wrap = 900});
    }

private:
    std::string trouble_;
};

}  // namespace

void MenuScreen::input(Shared& shared, Screens& screens) {
    const MenuEvents events = menu.step(menu_input(shared.app));
    if (events.moved || events.changed) shared.audio.play("menu");
    if (events.chosen) shared.audio.play("select");
    if (events.back) return go_back(screens);
    react(shared, screens, events);
}

void MenuScreen::draw(Shared& shared) {
    menu.draw(draw_page(shared, title_, note, see_through()), {0, 130}, {.width = 560, .row_height = 50});
}

void start_up(Screens& screens) {
    screens.push<Startup>();
}

}  // namespace tanks
