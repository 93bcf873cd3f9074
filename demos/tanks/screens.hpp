#pragma once

#include <functional>

#include "common/online_demo.hpp"
#include "records.hpp"
#include "view.hpp"

namespace tanks {

/// What the flags and the set-up screen choose.
struct Setup {
    std::string mode = "duel";
    int tank_count = 2;
    int arena = 1;
    std::string level{};  ///< The user's own level. If there is one, `arena` is ignored.
    std::array<bool, max_tanks> people{};
    bool overlay = false;
};

/// What all the screens share.
struct Shared {
    demo::OnlineDemo<Game>& demo;
    const Data& data;
    Setup& setup;
    std::string own_level = setup.level;
    std::optional<SaveFile> saved{};  ///< Empty when the menus are skipped.

    App& app() const { return *demo.app; }
};

using Screen = Scene<Shared>;
using Screens = SceneStack<Shared>;

/// A title over a menu, with a note under it. Choosing a row, or going back, closes it.
class MenuScreen : public Screen {
public:
    using OnChoice = std::function<void(Screens& screens, int row)>;

    explicit MenuScreen(std::string title, std::vector<MenuItem> items = {}, OnChoice on_choice = {})
        : menu(std::move(items)), title_(std::move(title)), on_choice_(std::move(on_choice)) {}

    void input(Shared& shared, Screens& screens) override;
    void draw(Shared& shared) override;
    /// Returns whether it succeeded. If not, the error becomes the note.
    bool tell(const Result<void>& result) {
        if (!result) note = to_string(result.error());
        return result.has_value();
    }

    Menu menu;
    std::string note;

private:
    std::string title_;
    OnChoice on_choice_;
};

/// Draws a page's backdrop, its title and a note whose top is at `note_y`. With no title, it shows the logo.
Canvas draw_page(Shared& shared, const std::string& title, const std::string& note, float note_y,
                 bool see_through = false);
/// Lists the keys of a tank, under that name or its own.
std::string keys_of(const Shared& shared, int tank, std::string name = {});
/// Says how a match is won.
std::string goal_of(const Shared& shared);
/// Says how a match is won, and lists the controls.
std::string instructions(const Shared& shared);

// Each of these pushes a screen.
void start_up(Shared& shared, Screens& screens);
void select_profile(Shared& shared, Screens& screens);
void create_profile(Shared& shared, Screens& screens);
void show_high_scores(Screens& screens);
Result<void> play(Shared& shared, Screens& screens);
Result<void> continue_match(Shared& shared, Screens& screens);
void show_online_menu(Screens& screens);
Result<void> play_online(Shared& shared, Screens& screens);

/// The first tick of a match, as it is set up.
Result<Game> new_game(const Shared& shared);
void start_match(Shared& shared, Game game);
/// Hosts, joins or watches, as `shared.demo.network` says.
Result<void> connect(Shared& shared);

}  // namespace tanks
