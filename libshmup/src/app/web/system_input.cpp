#include "app/input/system_input.hpp"

#include "app/web/browser.hpp"
#include "base/internal.hpp"

namespace shmup::detail {
namespace {

/// The Gamepad API's standard mapping: the index there of each of `PadButton`'s first 15, and of the
/// triggers.
constexpr std::array standard_buttons{0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14};
constexpr int standard_left_trigger = 6, standard_right_trigger = 7;

}  // namespace

// The window passes its events on as it is polled.
void listen_to_window(GLFWwindow* /*window*/, Devices& /*devices*/) {}

std::string character_of(Key key) {
    std::string text;
    if (const char32_t character = shmup_web_key_character(static_cast<int>(key)))
        append_character(text, character);
    return text;
}

bool read_joystick(int joystick, JoystickState& state) {
    static std::array<char, 128> name;
    if (!shmup_web_pad_name(joystick, name.data(), name.size())) return false;
    std::array<float, JoystickState::max_buttons> buttons{};
    state.name = name.data();
    state.mapped = shmup_web_pad_is_standard(joystick);
    state.button_count = shmup_web_pad_buttons(joystick, buttons.data(), buttons.size());
    state.axis_count = shmup_web_pad_axes(joystick, state.axes.data(), state.axes.size());
    const std::size_t count = state.mapped ? standard_buttons.size() : buttons.size();
    for (std::size_t button = 0; button < count; ++button)
        state.buttons[button] = buttons[state.mapped ? standard_buttons[button] : button] > 0.5F;
    if (!state.mapped) return true;
    state.axes[JoystickState::left_trigger] = 2 * buttons[standard_left_trigger] - 1;
    state.axes[JoystickState::right_trigger] = 2 * buttons[standard_right_trigger] - 1;
    return true;
}

void add_joystick_mappings(const std::string& /*lines*/) {}

}  // namespace shmup::detail
