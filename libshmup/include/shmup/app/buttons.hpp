#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace shmup {

// clang-format off
/// A place on the keyboard, named for what a US layout prints there. For letters, see `App::typed`.
enum class Key : std::uint8_t {
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_0, digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    keypad_0, keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9,
    keypad_decimal, keypad_divide, keypad_multiply, keypad_subtract, keypad_add, keypad_enter,
    escape, enter, tab, backspace, insert, del, right, left, down, up, page_up, page_down, home, end,
    left_shift, left_control, left_alt, left_super, right_shift, right_control, right_alt, right_super,
    space, apostrophe, comma, minus, period, slash, semicolon, equal,
    left_bracket, backslash, right_bracket, grave, caps_lock, pause
};

/// On an Xbox pad, south is A, east B, west X and north Y. Triggers and the left stick count as
/// buttons too, once they are pushed half way. Only a joystick that has no mapping has the numbered ones.
enum class PadButton : std::uint8_t {
    south, east, west, north, left_bumper, right_bumper, back, start, guide, left_thumb, right_thumb,
    up, right, down, left,
    left_trigger, right_trigger, stick_up, stick_right, stick_down, stick_left,
    button_14, button_15, button_16, button_17, button_18, button_19, button_20, button_21, button_22,
    button_23, button_24, button_25, button_26, button_27, button_28, button_29, button_30, button_31,
    button_32
};
// clang-format on

enum class MouseButton : std::uint8_t { left, right, middle };

using Button = std::variant<Key, PadButton, MouseButton>;

/// The enumerator's name, prefixed for a gamepad or the mouse: "right_shift", "pad_south", "mouse_left".
std::string to_string(Button button);

/// A name to show to players: "Right Shift", "Pad South". While a window is open, a key that types a
/// character is named by the player's own keyboard layout.
std::string button_label(Button button);

/// The inverse of `to_string`, for bindings kept in files.
std::optional<Button> find_button(std::string_view name);

}  // namespace shmup
