#include <algorithm>

#include <shmup/app/app.hpp>
#include <shmup/app/text_entry.hpp>
#include <shmup/base/version.hpp>

#include "app/text/fitted_text.hpp"
#include "base/internal.hpp"

namespace shmup {
namespace {

constexpr std::string_view rolled_letters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 -_.";

bool can_be_typed(char32_t letter) {
    const bool control = letter < 0x20 || (letter >= 0x7F && letter < 0xA0);
    return !control && letter != detail::replacement_character;
}

}  // namespace

TextInput text_input(const App& app) {
    const auto pad = [&](PadButton cross, PadButton stick) {
        return app.repeated(cross) || app.repeated(stick);
    };
    const bool alt = app.held(Key::left_alt) || app.held(Key::right_alt);
    return {.typed = app.typed(),
            .backspace = app.repeated(Key::backspace) || app.repeated(PadButton::west) ||
                         pad(PadButton::left, PadButton::stick_left),
            .del = app.repeated(Key::del),
            .left = app.repeated(Key::left),
            .right = app.repeated(Key::right),
            .home = app.pressed(Key::home),
            .end = app.pressed(Key::end),
            .add_letter = pad(PadButton::right, PadButton::stick_right),
            .next_letter = pad(PadButton::up, PadButton::stick_up),
            .previous_letter = pad(PadButton::down, PadButton::stick_down),
            .accept = (app.pressed(Key::enter) && !alt) || app.pressed(Key::keypad_enter) ||
                      app.pressed(PadButton::south) || app.pressed(PadButton::start),
            .back = app.pressed(Key::escape) || app.pressed(PadButton::east)};
}

TextEvents TextEntry::step(const TextInput& input) {
    const std::string text_before = text_;
    const std::size_t caret_before = caret_;
    if (input.backspace) {
        caret_ = before_caret();
        text_.erase(caret_, caret_before - caret_);
    }
    if (input.del) text_.erase(caret_, after_caret() - caret_);
    if (input.left) caret_ = before_caret();
    if (input.right) caret_ = after_caret();
    if (input.home) caret_ = 0;
    if (input.end) caret_ = text_.size();
    insert(input.typed);
    if (input.add_letter) insert(rolled_letters.substr(0, 1));
    if (input.next_letter != input.previous_letter) roll_letter(input.next_letter ? 1 : -1);

    const bool changed = text_ != text_before;
    idle_ticks_ = changed || caret_ != caret_before ? 0 : (idle_ticks_ + 1) % ticks_per_second;
    return {.changed = changed, .accepted = input.accept && !input.back, .back = input.back};
}

void TextEntry::set_text(std::string_view text) {
    const std::string typed(text);  // Copied, since it may be a view of `text_`.
    text_.clear();
    caret_ = 0;
    insert(typed);
}

void TextEntry::insert(std::string_view typed) {
    auto characters =
        std::ssize(text_) - std::count_if(text_.begin(), text_.end(), detail::continues_character);
    while (!typed.empty() && characters < options_.max_characters) {
        const std::string_view from = typed;
        if (!can_be_typed(detail::take_character(typed))) continue;
        const std::size_t bytes = from.size() - typed.size();
        text_.insert(caret_, from.substr(0, bytes));
        caret_ += bytes;
        ++characters;
    }
}

void TextEntry::roll_letter(int direction) {
    const std::size_t start = before_caret();
    const std::size_t place = start == caret_ ? std::string_view::npos : rolled_letters.find(text_[start]);
    const int count = static_cast<int>(rolled_letters.size());
    const int rolled =
        place == std::string_view::npos ? 0 : (static_cast<int>(place) + direction + count) % count;
    text_.erase(start, caret_ - start);
    caret_ = start;
    insert(rolled_letters.substr(rolled, 1));
}

std::size_t TextEntry::before_caret() const {
    std::size_t place = caret_;
    while (place > 0 && detail::continues_character(text_[--place])) {
    }
    return place;
}

std::size_t TextEntry::after_caret() const {
    return detail::after_characters(text_, caret_, 1);
}

void TextEntry::draw(const Canvas& canvas, Vektor2D centre, const TextEntryStyle& style) const {
    const Rect box = Rect::around(centre, 0.5F * style.size);
    canvas.rect(box, {.colour = rgb(0x000000, 0.45F)}, 6);
    canvas.rect(box, {.colour = style.highlight.faded(0.7F), .outline = 1.5F}, 6);
    const float em = style.text.size;
    const TextStyle text = detail::fitted(canvas, text_, style.text, Align::left, style.size.x - em);
    const Vektor2D start{box.min.x + em / 2, centre.y};
    canvas.text(text_, start, text);
    if (idle_ticks_ >= 2 * ticks_per_second / 3) return;
    const float across = canvas.measure(std::string_view(text_).substr(0, caret_), text).x;
    canvas.rect(Rect::around(start + Vektor2D(across + 1, 0), {1, em / 2}), {.colour = style.highlight});
}

}  // namespace shmup
