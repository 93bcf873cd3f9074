#include <algorithm>

#include <GLFW/glfw3.h>

#include "app/input/system_input.hpp"

namespace shmup::detail {

static_assert(static_cast<int>(PadButton::left) == GLFW_GAMEPAD_BUTTON_LAST);
static_assert(JoystickState::right_trigger == GLFW_GAMEPAD_AXIS_LAST);
static_assert(JoystickState::hat_left == GLFW_HAT_LEFT && max_joysticks == GLFW_JOYSTICK_LAST + 1);

bool read_joystick(int joystick, JoystickState& state) {
    if (GLFWgamepadstate pad{}; glfwGetGamepadState(joystick, &pad) == GLFW_TRUE) {
        state.mapped = true;
        for (int button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; ++button)
            state.buttons[button] = pad.buttons[button] == GLFW_PRESS;
        std::copy(std::begin(pad.axes), std::end(pad.axes), state.axes.begin());
        return true;
    }
    // Any of these calls may find that the joystick has just been unplugged, which frees what the others
    // gave.
    const float* axes = glfwGetJoystickAxes(joystick, &state.axis_count);
    std::copy_n(axes, std::min(state.axis_count, JoystickState::max_axes), state.axes.begin());
    const unsigned char* hats = glfwGetJoystickHats(joystick, &state.hat_count);
    for (int hat = 0; hat < state.hat_count; ++hat) state.hat |= hats[hat];
    const unsigned char* buttons = glfwGetJoystickButtons(joystick, &state.button_count);
    // GLFW lists each hat again, as four more buttons.
    state.button_count = std::max(state.button_count - 4 * state.hat_count, 0);
    for (int button = 0; button < std::min(state.button_count, JoystickState::max_buttons); ++button)
        state.buttons[button] = buttons[button] == GLFW_PRESS;
    state.name = glfwGetJoystickName(joystick);
    return state.name != nullptr;
}

void add_joystick_mappings(const std::string& lines) {
    glfwUpdateGamepadMappings(lines.c_str());
}

}  // namespace shmup::detail
