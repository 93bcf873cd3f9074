#include <algorithm>
#include <array>
#include <cstddef>

#include <shmup/app/buttons.hpp>

#include "app/input/system_input.hpp"

namespace shmup {
namespace {

// clang-format off
constexpr auto key_names = std::to_array<std::string_view>({
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "digit_0", "digit_1", "digit_2", "digit_3", "digit_4",
    "digit_5", "digit_6", "digit_7", "digit_8", "digit_9",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4",
    "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9",
    "keypad_decimal", "keypad_divide", "keypad_multiply", "keypad_subtract", "keypad_add", "keypad_enter",
    "escape", "enter", "tab", "backspace", "insert", "del", "right", "left", "down", "up",
    "page_up", "page_down", "home", "end",
    "left_shift", "left_control", "left_alt", "left_super",
    "right_shift", "right_control", "right_alt", "right_super",
    "space", "apostrophe", "comma", "minus", "period", "slash", "semicolon", "equal",
    "left_bracket", "backslash", "right_bracket", "grave", "caps_lock", "pause"});
constexpr auto pad_button_names = std::to_array<std::string_view>({
    "pad_south", "pad_east", "pad_west", "pad_north", "pad_left_bumper", "pad_right_bumper",
    "pad_back", "pad_start", "pad_guide", "pad_left_thumb", "pad_right_thumb",
    "pad_up", "pad_right", "pad_down", "pad_left", "pad_left_trigger", "pad_right_trigger",
    "pad_stick_up", "pad_stick_right", "pad_stick_down", "pad_stick_left",
    "pad_button_14", "pad_button_15", "pad_button_16", "pad_button_17", "pad_button_18", "pad_button_19",
    "pad_button_20", "pad_button_21", "pad_button_22", "pad_button_23", "pad_button_24", "pad_button_25",
    "pad_button_26", "pad_button_27", "pad_button_28", "pad_button_29", "pad_button_30", "pad_button_31",
    "pad_button_32"});
// clang-format on
constexpr auto mouse_button_names =
    std::to_array<std::string_view>({"mouse_left", "mouse_right", "mouse_middle"});

static_assert(key_names.size() == static_cast<std::size_t>(Key::pause) + 1);
static_assert(pad_button_names.size() == static_cast<std::size_t>(PadButton::button_32) + 1);

template <class Kind, std::size_t count>
std::string name_among(const std::array<std::string_view, count>& names, Kind button) {
    const auto index = static_cast<std::size_t>(button);
    return std::string(index < count ? names[index] : "");
}

template <class Kind, std::size_t count>
std::optional<Button> button_among(const std::array<std::string_view, count>& names, std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Kind>(found - names.begin());
}

}  // namespace

std::string to_string(Button button) {
    if (const auto* key = std::get_if<Key>(&button)) return name_among(key_names, *key);
    if (const auto* pad = std::get_if<PadButton>(&button)) return name_among(pad_button_names, *pad);
    return name_among(mouse_button_names, std::get<MouseButton>(button));
}

std::string button_label(Button button) {
    const auto* key = std::get_if<Key>(&button);
    std::string label = key != nullptr ? detail::character_of(*key) : "";
    if (label.empty()) {
        label = to_string(button);
        std::replace(label.begin(), label.end(), '_', ' ');
        if (label.starts_with("digit ")) label.erase(0, 6);
    }
    for (std::size_t at = 0; at < label.size(); ++at) {
        const bool starts_word = at == 0 || label[at - 1] == ' ';
        if (starts_word && label[at] >= 'a' && label[at] <= 'z')
            label[at] = static_cast<char>(label[at] - 'a' + 'A');
    }
    return label;
}

std::optional<Button> find_button(std::string_view name) {
    if (const auto key = button_among<Key>(key_names, name)) return key;
    if (const auto pad = button_among<PadButton>(pad_button_names, name)) return pad;
    return button_among<MouseButton>(mouse_button_names, name);
}

}  // namespace shmup
