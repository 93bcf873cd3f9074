#pragma once

#include <optional>
#include <string>
#include <vector>

#include <shmup/app/canvas.hpp>
#include <shmup/base/name.hpp>

namespace shmup {

class App;

/// The menu buttons that were pressed on one tick.
struct MenuInput {
    bool up = false, down = false, left = false, right = false;
    bool accept = false;
    bool back = false;
};

/// Reads the keyboard and every gamepad. The arrows, W A S D, the direction pad and the left stick move, and
/// repeat while held. Enter, space, south and start accept; Escape, east and back go back.
MenuInput menu_input(const App& app);

struct MenuItem {
    std::string label{};  ///< UTF-8.
    Name id{};            ///< Default: the label.
    /// An item with choices is a setting. Left, right and accept cycle through them.
    std::vector<std::string> choices{};
    int choice = 0;
    bool enabled = true;   ///< Otherwise it is dimmed, and skipped.
    bool wraps = true;     ///< Otherwise its choices stop at either end, as a volume should.
    std::string detail{};  ///< Shown where a choice would be, in an item that has none.
};

/// What one tick did to a menu. The ids are false where nothing happened.
struct MenuEvents {
    Name chosen{};       ///< The item that was accepted.
    Name changed{};      ///< The setting that has a new choice.
    bool moved = false;  ///< Another item is selected.
    bool back = false;
};

struct MenuStyle {
    TextStyle text{.size = 26, .colour = rgb(0xC8D0E0)};  ///< Its alignment and anchor are not used.
    Colour highlight = rgb(0xFFD25A);
    float width = 420;  ///< Text that would not fit is drawn smaller.
    float row_height = 46;
    int max_rows = 8;  ///< A longer menu scrolls.
};

/// A column of items, of which one is selected. The selection wraps round.
class Menu {
public:
    Menu() = default;
    explicit Menu(std::vector<MenuItem> items);

    MenuEvents step(const MenuInput& input);
    /// `top` is the middle of the first row that shows.
    void draw(const Canvas& canvas, Vektor2D top, const MenuStyle& style = {}) const;

    const std::vector<MenuItem>& items() const { return items_; }
    /// Keeps the selection on the same row, where it can.
    void set_items(std::vector<MenuItem> items);
    /// The first item with that id, or null.
    const MenuItem* find(Name id) const;

    /// An index into `items`; nothing when none is enabled.
    std::optional<int> selected() const { return selected_; }
    /// Selects that item. Returns false, with no change, if it does not exist or is disabled.
    bool select(int index);

private:
    void select_next(int from, int direction);

    std::vector<MenuItem> items_;
    std::optional<int> selected_;
};

}  // namespace shmup
