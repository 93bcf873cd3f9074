#include <algorithm>

#include <shmup/app/text_entry.hpp>

#include "screens.hpp"
#include "view.hpp"

namespace tanks {
using namespace shmup;
namespace {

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
        constexpr Colour grey = rgb(0xA8B4D0);
        float y = 185;
        canvas.text(title, {left, y}, {.size = 28, .colour = rgb(0xFFD25A)});
        canvas.line({left, y - 22}, {left + 440, y - 22}, {.colour = rgb(0x5FE0FF, 0.5F), .width = 2});
        if (table.empty()) canvas.text("No scores yet", {left, y - 48}, {.size = 22, .colour = grey});
        for (const HighScore& high : table) {
            y -= y == 185 ? 48 : 39;
            canvas.text(high.name, {left, y},
                        {.size = std::min(22.0F, 20 * 290 / canvas.measure(high.name).x)});
            canvas.text(std::to_string(high.score), {left + 360, y}, {.size = 22, .align = Align::right});
            canvas.text(clock_text(high.ticks), {left + 440, y}, {.colour = grey, .align = Align::right});
        }
    }
};

class CreateProfile : public Screen {
public:
    explicit CreateProfile(int tank) : tank_(tank) {}

    void input(Shared& shared, Screens& screens) override {
        const TextEvents events = name_.step(text_input(shared.app));
        if (events.back) screens.pop();
        if (events.changed) taken_ = false;
        if (!events.accepted || name_.text().find_first_not_of(' ') == std::string::npos) return;
        taken_ = !shared.saved->records.create(tank_, name_.text());
        if (taken_) return;
        shared.saved->save();
        shared.audio.play("select");
        screens.pop();
    }
    void draw(Shared& shared) override {
        const char* help =
            "Type a name, then press Enter.\nOn a gamepad, right adds a letter, up and down change it, and "
            "left erases it.";
        const Canvas canvas =
            draw_page(shared, "New profile for tank " + std::to_string(tank_ + 1), help, -60);
        name_.draw(canvas, {0, 60}, {.size = {600, 62}});
        if (!taken_) return;
        canvas.text("That name is taken. Type another, or go back and select its profile.", {0, -5},
                    {.size = 22, .colour = rgb(0xFF6060), .align = Align::centre, .weight = 1.2F});
    }

private:
    int tank_;
    bool taken_ = false;
    TextEntry name_{{.max_characters = 24}};
};

class SelectProfile : public MenuScreen {
public:
    explicit SelectProfile(int tank)
        : MenuScreen("Profile for tank " + std::to_string(tank + 1)), tank_(tank) {}

    void enter(Shared& shared) override {
        std::vector<MenuItem> items;
        for (const Profile& profile : shared.saved->records.profiles) {
            const std::string seat = profile.seat > 0 ? ", in tank " + std::to_string(profile.seat) : "";
            items.push_back({profile.name + "   (won " + std::to_string(profile.wins) + " of " +
                             std::to_string(profile.matches) + seat + ")"});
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
    ChooseTank() : MenuScreen("For which tank?") {}

    void enter(Shared& shared) override {
        std::vector<MenuItem> items;
        items.reserve(shared.data.tanks.size());
        for (int tank = 0; tank < std::ssize(shared.data.tanks); ++tank) {
            const Profile* driver = shared.saved->records.driver_of(tank);
            items.push_back(
                {"Tank " + std::to_string(tank + 1) + ": " + (driver ? driver->name : "no profile")});
        }
        menu.set_items(items);
    }
    void react(Shared& /*shared*/, Screens& screens, const MenuEvents& events) override {
        if (events.chosen) screens.replace<Next>(menu.selected().value_or(0));
    }
};

}  // namespace

void select_profile(Screens& screens) {
    screens.push<ChooseTank<SelectProfile>>();
}

void create_profile(Screens& screens) {
    screens.push<ChooseTank<CreateProfile>>();
}

void show_high_scores(Screens& screens) {
    screens.push<HighScores>();
}

}  // namespace tanks
