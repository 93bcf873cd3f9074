#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include <shmup/app/audio.hpp>
#include <shmup/app/menu.hpp>
#include <shmup/app/scenes.hpp>

#include "common/session.hpp"
#include "game.hpp"
#include "records.hpp"

namespace tanks {

/// What the flags and the set-up screen choose.
struct Setup {
    std::string mode = "duel";
    int tank_count = 2;
    int arena = 1;
    std::string level{};  ///< The user's own, which counts before `arena`.
    std::array<bool, max_tanks> people{};
    bool overlay = false;
};

using Session = demo::Session<Game>;

shmup::Result<std::shared_ptr<const Match>> load_match(const Data& data, const Setup& setup,
                                                       std::uint64_t seed);
shmup::Result<std::unique_ptr<Session>> start_session(demo::Demo& demo, const Data& data, const Setup& setup);

/// What all the screens share.
struct Shared {
    demo::Demo& demo;
    shmup::App& app;
    const Data& data;
    Setup& setup;
    std::string own_level = setup.level;
    shmup::Audio audio{demo.audio_options()};
    std::optional<SaveFile> saved{};  ///< Nothing when the menus are skipped.
};

using Screen = shmup::Scene<Shared>;
using Screens = shmup::SceneStack<Shared>;

/// How a match is won.
std::string goal_of(const Data& data, const Setup& setup);
/// Each person's keys, then those that all share.
std::string controls_of(const Data& data, const Setup& setup);

/// A page's backdrop, its title and a note whose top is at `note_y`. With no title, it shows the logo.
shmup::Canvas draw_page(Shared& shared, const std::string& title, const std::string& note,
                        float note_y = -270, bool see_through = false);

/// A title over a menu. Going back closes it.
class MenuScreen : public Screen {
public:
    explicit MenuScreen(std::string heading, std::vector<shmup::MenuItem> items = {})
        : menu(std::move(items)), title_(std::move(heading)) {}

    void input(Shared& shared, Screens& screens) override;
    void draw(Shared& shared) override;

protected:
    virtual void react(Shared& shared, Screens& screens, const shmup::MenuEvents& events) = 0;
    virtual void go_back(Screens& screens) { screens.pop(); }

    shmup::Menu menu;
    std::string note;  ///< Under the menu.

private:
    std::string title_;
};

/// Pushes the first screen, which leads to the splash and the main menu.
void start_up(Screens& screens);
void select_profile(Screens& screens);
void create_profile(Screens& screens);
void show_high_scores(Screens& screens);
/// Pushes the game's screen.
shmup::Result<void> start_match(Shared& shared, Screens& screens);

}  // namespace tanks
