// The screens that lead to a match: startup, splash, main menu, set-up and exit.

#include "common/key_names.hpp"
#include "screens.hpp"

namespace tanks {
namespace {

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
        for (const FilePath& arena : shared.data.arenas) arenas.push_back(arena.stem());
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

    void input(Shared& shared, Screens& screens) override {
        const MenuEvents events = shared.demo.step_menu(menu);
        if (events.chosen || events.back) screens.pop();
        const int tank_row = menu.selected().value_or(0) - 3;
        Setup& setup = shared.setup;
        note = tank_row >= 0 && tank_row < setup.tank_count ? keys_of(shared, tank_row) : goal_of(shared);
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
};

class MainMenu : public MenuScreen {
public:
    MainMenu() : MenuScreen("") {}

    void enter(Shared& shared) override {
        std::vector<MenuItem> items{{"Play a " + shared.setup.mode, "Play"},
                                    shared.demo.continue_item(),
                                    {"Set up the match"},
                                    {"Select profile"},
                                    {"Create profile"},
                                    {"Settings"},
                                    {"High scores"}};
        if (demo::Network::available()) items.insert(items.end() - 2, {"Play online"});
        menu.set_items(demo::with_quit(items, "Exit"));
        note = std::exchange(shared.saved->trouble, "");
        if (!note.empty()) demo::report({note});
        if (note.empty()) note = instructions(shared);
    }

    void input(Shared& shared, Screens& screens) override {
        const MenuEvents events = shared.demo.step_menu(menu, screens);
        if (events.chosen == "Play") tell(play(shared, screens));
        if (events.chosen == "Continue") tell(continue_match(shared, screens));
        if (events.chosen == "Play online") show_online_menu(screens);
        if (events.chosen == "Set up the match") screens.push<MatchSetup>();
        if (events.chosen == "Select profile") select_profile(shared, screens);
        if (events.chosen == "Create profile") create_profile(shared, screens);
        if (events.chosen == "High scores") show_high_scores(screens);
        if (!demo::can_quit || (events.chosen != "Exit" && !events.back)) return;
        screens.push<MenuScreen>("Leave the game?", std::vector<MenuItem>{{"Yes"}, {"No"}},
                                 [](Screens& stack, int row) {
                                     if (row == 0) stack.clear();
                                 });
    }
};

class Splash : public Screen {
    void update(Shared& shared, Screens& screens) override {
        ++ticks_;
        const MenuInput asked = menu_input(shared.app());
        if (asked.back || asked.accept) screens.replace<MainMenu>();
    }

    void draw(Shared& shared) override {
        const Canvas canvas = shared.app().canvas();
        canvas.sprite("splash", {0, 0});
        canvas.rect(Rect::around({0, -322}, {130, 26}), {.colour = ink}, 10);
        canvas.text("Press Escape", {0, -322},
                    {.size = 28, .colour = cyan.faded(ticks_ % 60 < 45 ? 1 : 0.4F), .align = Align::centre});
    }

    int ticks_ = 0;
};

/// Shown before the splash, if there was trouble with the save file.
class Startup : public Screen {
    void enter(Shared& shared) override {
        trouble_ = std::exchange(shared.saved->trouble, "");
        demo::report({trouble_});
    }

    void input(Shared& shared, Screens& screens) override {
        if (shared.app().any_pressed()) screens.pop();
    }

    void draw(Shared& shared) override {
        const Canvas canvas = draw_page(shared, "Profiles and scores", "Press any key.", -270);
        canvas.text(trouble_, {0, 0}, {.size = 22, .align = Align::centre, .wrap = 900});
    }

    std::string trouble_;
};

}  // namespace

void start_up(Shared& shared, Screens& screens) {
    shared.saved.emplace(SaveFolder::open("libshmup-tanks"));
    if (shared.demo.starts_in_match() || shared.demo.is_online()) {
        screens.push<MainMenu>();
    } else {
        screens.push<Splash>();
    }
    if (!shared.saved->trouble.empty()) screens.push<Startup>();
}

std::string keys_of(const Shared& shared, int tank, std::string name) {
    using demo::key_names;
    const Bindings& keys = shared.app().bindings(tank);
    if (name.empty()) name = "Tank " + std::to_string(tank + 1);
    const std::string drive = key_names(keys.stick);
    if (drive == key_names(Directions())) return name + " has no keys, only its gamepad.";
    return name + "   Drive: " + drive + ".   Turret: " + key_names(keys.aim.left) + ", " +
           key_names(keys.aim.right) + ".   Fire: " + key_names(keys, Action::fire) + ".";
}

std::string goal_of(const Shared& shared) {
    if (shared.setup.mode == "duel") {
        return "Duel: the first tank to " + std::to_string(shared.data.kills_to_win) +
               " kills wins. Missiles bounce once.";
    }
    return "Siege: together, beat " + std::to_string(shared.data.waves.size()) +
           " waves of enemies before your spare tanks run out.";
}

std::string instructions(const Shared& shared) {
    std::string text = goal_of(shared) + "\n";
    for (int tank = 0; tank < shared.setup.tank_count; ++tank) {
        if (shared.setup.people[tank]) text += keys_of(shared, tank) + "\n";
    }
    return text +
           "Gamepads: the left stick drives, the right turns the turret, a trigger fires.\n"
           "Escape pauses, F1 shows what the enemies think, and R rewinds if you play alone.";
}

Canvas draw_page(Shared& shared, const std::string& title, const std::string& note, float note_y,
                 bool see_through) {
    const Canvas canvas = shared.app().canvas().on_layer(10);
    if (!see_through) canvas.backdrop("floor", {.scale = 2});
    canvas.gradient(shared.app().screen(), rgb(0x05070F, see_through ? 0.85F : 0.55F), rgb(0x05070F, 0.9F));
    if (title.empty()) canvas.sprite("logo", {0, 260}, {.scale = {1.2F, 1.2F}});
    if (!title.empty()) canvas.text("Escape goes back", {0, -356}, {.colour = cyan, .align = Align::centre});
    canvas.text(
        title, {0, 270},
        {.size = 50, .colour = cyan, .align = Align::centre, .slant = 0.2F, .weight = 1.4F, .glow = 0.5F});
    canvas.text(note, {0, note_y},
                {.size = 18, .colour = grey, .align = Align::centre, .anchor = Anchor::top, .wrap = 960});
    return canvas;
}

void MenuScreen::input(Shared& shared, Screens& screens) {
    const MenuEvents events = shared.demo.step_menu(menu);
    if (events.chosen || events.back) screens.pop();
    if (events.chosen && on_choice_) on_choice_(screens, *menu.selected());
}

void MenuScreen::draw(Shared& shared) {
    const MenuStyle style{
        .width = 560, .row_height = title_.empty() ? 39.0F : 50.0F, .max_rows = title_.empty() ? 9 : 8};
    const auto rows = static_cast<float>(std::min(style.max_rows, static_cast<int>(menu.items().size())));
    menu.draw(draw_page(shared, title_, note, 130 - style.row_height * rows, see_through()), {0, 130}, style);
}

}  // namespace tanks
