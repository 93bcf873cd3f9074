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
    return false;
}

void add_joystick_mappings(const std::string& lines) {
    glfwUpdateGamepadMappings(lines.c_str());
}

}  // namespace shmup::detail
