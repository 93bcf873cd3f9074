#include "app/fake_gamepads.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the linker calls this in the place of GLFW's function.
extern "C" int __wrap_glfwGetGamepadState(int joystick, GLFWgamepadstate* state) {
    const auto found = shmup::test::fake_pads.find(joystick);
    if (found == shmup::test::fake_pads.end()) return GLFW_FALSE;
    *state = found->second;
    return GLFW_TRUE;
}
