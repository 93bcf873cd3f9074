#include <algorithm>
#include <array>

#include <shmup/app/app.hpp>
#include <shmup/app/menu.hpp>

#include "app/text/fitted_text.hpp"

namespace shmup {
namespace {

void draw_arrowhead(const Canvas& canvas, Vektor2D centre, Vektor2D tip, Colour colour) {
    const Vektor2D side = 1.3F * turned_left(tip);
    const std::array corners{centre + tip, centre - 0.6F * tip + side, centre - 0.6F * tip - side};
    canvas.polygon(corners, {.colour = colour});
}

void draw_menu_row(const Canvas& canvas, const MenuItem& item, bool selected, Vektor2D centre,
                   const MenuStyle& style) {
    TextStyle text = style.text;
    if (!item.enabled) text.colour = text.colour.faded(0.35F);
    if (selected) {
        text.colour = style.highlight;
        const Rect row = Rect::around(centre, {style.width / 2, 0.44F * style.row_height});
        canvas.rect(row, {.colour = style.highlight.faded(0.13F)}, 6);
        canvas.rect(row, {.colour = style.highlight.faded(0.7F), .outline = 1.5F}, 6);
    }
    const float em = style.text.size;
    const float room = style.width - 1.4F * em;
    if (item.choices.empty() && item.detail.empty()) {
        canvas.text(item.label, centre, detail::fitted(canvas, item.label, text, Align::centre, room));
        return;
    }
    canvas.text(item.label, centre - Vektor2D(room / 2, 0),
                detail::fitted(canvas, item.label, text, Align::left, 0.42F * room));
    const std::string& choice = item.choices.empty() ? item.detail : item.choices[item.choice];
    const Vektor2D middle = centre + Vektor2D(0.225F * room, 0);
    canvas.text(choice, middle,
                detail::fitted(canvas, choice, text, Align::centre, 0.55F * room - 1.4F * em));
    for (const float side : {-1.0F, 1.0F}) {
        const int last = static_cast<int>(item.choices.size()) - 1;
        if (last < 0 || (!item.wraps && item.choice == (side < 0 ? 0 : last))) continue;
        draw_arrowhead(canvas, middle + Vektor2D(side * (0.275F * room - 0.2F * em), 0),
                       {side * 0.2F * em, 0}, text.colour.faded(selected ? 1 : 0.4F));
    }
}

}  // namespace

MenuInput menu_input(const App& app) {
    const auto moves = [&](Key arrow, Key letter, PadButton pad, PadButton stick) {
        return app.repeated(arrow) || app.repeated(letter) || app.repeated(pad) || app.repeated(stick);
    };
    const bool alt = app.held(Key::left_alt) || app.held(Key::right_alt);  // With Enter, it is full screen.
    return {.up = moves(Key::up, Key::w, PadButton::up, PadButton::stick_up),
            .down = moves(Key::down, Key::s, PadButton::down, PadButton::stick_down),
            .left = moves(Key::left, Key::a, PadButton::left, PadButton::stick_left),
            .right = moves(Key::right, Key::d, PadButton::right, PadButton::stick_right),
            .accept = (app.pressed(Key::enter) && !alt) || app.pressed(Key::keypad_enter) ||
                      app.pressed(Key::space) || app.pressed(PadButton::south) ||
                      app.pressed(PadButton::start),
            .back = app.pressed(Key::escape) || app.pressed(PadButton::east) || app.pressed(PadButton::back)};
}

Menu::Menu(std::vector<MenuItem> items) {
    set_items(std::move(items));
}

void Menu::set_items(std::vector<MenuItem> items) {
    items_ = std::move(items);
    for (MenuItem& item : items_) {
        if (!item.id) item.id = item.label;
        item.choice = std::max(std::min(item.choice, static_cast<int>(item.choices.size()) - 1), 0);
    }
    select_next(std::min(selected_.value_or(0), static_cast<int>(items_.size()) - 1) - 1, 1);
}

const MenuItem* Menu::find(Name id) const {
    const auto found =
        std::find_if(items_.begin(), items_.end(), [&](const MenuItem& item) { return item.id == id; });
    return found == items_.end() ? nullptr : &*found;
}

bool Menu::select(int index) {
    if (index < 0 || index >= static_cast<int>(items_.size()) || !items_[index].enabled) return false;
    selected_ = index;
    return true;
}

void Menu::select_next(int from, int direction) {
    const int count = static_cast<int>(items_.size());
    selected_.reset();
    for (int steps = 1; steps <= count; ++steps) {
        if (select((from + direction * steps + count) % count)) return;
    }
}

MenuEvents Menu::step(const MenuInput& input) {
    if (input.back) return {.back = true};
    if (!selected_) return {};
    const int before = *selected_;
    if (input.up != input.down) select_next(before, input.down ? 1 : -1);
    const int now = selected_.value_or(before);
    MenuEvents events{.moved = now != before};

    MenuItem& item = items_[now];
    const int count = static_cast<int>(item.choices.size());
    const bool forward = input.right || input.accept;
    if (count == 0 && input.accept) events.chosen = item.id;
    const bool at_end = !item.wraps && item.choice == (forward ? count - 1 : 0);
    if (count > 1 && forward != input.left && !at_end) {
        item.choice = (item.choice + (forward ? 1 : count - 1)) % count;
        events.changed = item.id;
    }
    return events;
}

void Menu::draw(const Canvas& canvas, Vektor2D top, const MenuStyle& style) const {
    const int count = static_cast<int>(items_.size());
    const int rows = std::min(count, std::max(style.max_rows, 1));
    const int first = std::clamp(selected_.value_or(0) - rows / 2, 0, count - rows);
    const auto centre_of = [&](int row, float lower) {
        return top - Vektor2D(0, (static_cast<float>(row) + lower) * style.row_height);
    };
    for (int row = 0; row < rows; ++row) {
        draw_menu_row(canvas, items_[first + row], selected_ == first + row, centre_of(row, 0), style);
    }
    const Vektor2D up{0, 0.2F * style.text.size};
    if (first > 0) draw_arrowhead(canvas, centre_of(0, -0.65F), up, style.text.colour);
    if (first + rows < count) draw_arrowhead(canvas, centre_of(rows - 1, 0.65F), -up, style.text.colour);
}

}  // namespace shmup
