// The screens for profiles and high scores.

#include "screens.hpp"

namespace tanks {
namespace {

class HighScores : public Screen {
    void input(Shared& shared, Screens& screens) override {
        const MenuInput asked = menu_input(shared.app());
        if (asked.accept || asked.back) screens.pop();
    }

    void draw(Shared& shared) override {
        const Canvas canvas =
            draw_page(shared, "High scores", "Of equal scores, the quicker is higher.", -270);
        draw_table(canvas, -470, "Duel", shared.saved->records.duels);
        draw_table(canvas, 30, "Siege", shared.saved->records.sieges);
    }

    static void draw_table(const Canvas& canvas, float left, const char* title,
                           const std::vector<HighScore>& table) {
        canvas.text(title, {left, 185}, {.size = 28, .colour = gold});
        canvas.line({left, 163}, {left + 440, 163}, {.colour = cyan.faded(0.5F), .width = 2});
        float y = 137;
        if (table.empty()) canvas.text("No scores yet", {left, y}, {.size = 22, .colour = grey});
        for (const HighScore& high : table) {
            canvas.text(high.name, {left, y},
                        {.size = std::min(22.0F, 20 * 290 / canvas.measure(high.name).x)});
            canvas.text(std::to_string(high.score), {left + 360, y}, {.size = 22, .align = Align::right});
            canvas.text(clock_text(high.ticks), {left + 440, y}, {.colour = grey, .align = Align::right});
            y -= 39;
        }
    }
};

class CreateProfile : public Screen {
public:
    explicit CreateProfile(int tank) : tank_(tank) {}

private:
    void input(Shared& shared, Screens& screens) override {
        const TextEvents events = name_.step(text_input(shared.app()));
        if (events.back) screens.pop();
        if (events.changed) taken_ = false;
        if (!events.accepted || name_.text().find_first_not_of(' ') == std::string::npos) return;
        taken_ = !shared.saved->records.create(tank_, name_.text());
        if (taken_) return;
        shared.saved->save();
        shared.demo.audio->play("select");
        screens.pop();
    }

    void draw(Shared& shared) override {
        const char* help =
            "Type a name, then press Enter.\n"
            "On a gamepad, right adds a letter, up and down change it, and left erases it.";
        const Canvas canvas =
            draw_page(shared, "New profile for tank " + std::to_string(tank_ + 1), help, -60);
        name_.draw(canvas, {0, 60}, {.size = {600, 62}});
        if (!taken_) return;
        canvas.text("That name is taken. Type another, or go back and select its profile.", {0, -5},
                    {.size = 22, .colour = rgb(0xFF6060), .align = Align::centre, .weight = 1.2F});
    }

    int tank_;
    bool taken_ = false;
    TextEntry name_{{.max_characters = 24}};
};

void choose_profile(SaveFile& saved, Screens& screens, int tank) {
    const std::vector<Profile>& profiles = saved.records.profiles;
    std::vector<MenuItem> items;
    for (const Profile& profile : profiles) {
        const std::string seat = profile.seat > 0 ? ", in tank " + std::to_string(profile.seat) : "";
        items.push_back({profile.name + "   (won " + std::to_string(profile.wins) + " of " +
                         std::to_string(profile.matches) + seat + ")"});
    }
    items.push_back({"No profile"});
    screens.push<MenuScreen>(
        "Profile for tank " + std::to_string(tank + 1), items, [&, tank](Screens&, int row) {
            saved.records.seat(tank, row < std::ssize(profiles) ? profiles[row].name : "");
            saved.save();
        });
}

void choose_tank(Shared& shared, Screens& screens, const MenuScreen::OnChoice& on_choice) {
    std::vector<MenuItem> items(shared.data.tanks.size());
    for (int tank = 0; tank < std::ssize(items); ++tank) {
        const Profile* driver = shared.saved->records.driver_of(tank);
        items[tank].label =
            "Tank " + std::to_string(tank + 1) + ": " + (driver ? driver->name : "no profile");
    }
    screens.push<MenuScreen>("For which tank?", items, on_choice);
}

}  // namespace

void select_profile(Shared& shared, Screens& screens) {
    choose_tank(shared, screens,
                [&](Screens& stack, int tank) { choose_profile(*shared.saved, stack, tank); });
}

void create_profile(Shared& shared, Screens& screens) {
    choose_tank(shared, screens, [](Screens& stack, int tank) { stack.push<CreateProfile>(tank); });
}

void show_high_scores(Screens& screens) {
    screens.push<HighScores>();
}

}  // namespace tanks
