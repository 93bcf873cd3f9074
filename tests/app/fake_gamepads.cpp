#include "app/fake_gamepads.hpp"

namespace {

const shmup::test::FakeJoystick& fake_joystick(int joystick) {
    static const shmup::test::FakeJoystick absent{"", {}, {}, {}};
    const auto found = shmup::test::fake_joysticks.find(joystick);
    return found == shmup::test::fake_joysticks.end() ? absent : found->second;
}

template <class T>
const T* counted_array(const std::vector<T>& values, int* count) {
    *count = static_cast<int>(values.size());
    return values.data();
}

}  // namespace

// The linker calls these in the place of GLFW's functions.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int __wrap_glfwGetGamepadState(int joystick, GLFWgamepadstate* state) {
    const auto found = shmup::test::fake_pads.find(joystick);
    if (found == shmup::test::fake_pads.end()) return GLFW_FALSE;
    *state = found->second;
    return GLFW_TRUE;
}

const char* __wrap_glfwGetJoystickName(int joystick) {
    return shmup::test::fake_joysticks.contains(joystick) ? fake_joystick(joystick).name.c_str() : nullptr;
}

const float* __wrap_glfwGetJoystickAxes(int joystick, int* count) {
    return counted_array(fake_joystick(joystick).axes, count);
}

const unsigned char* __wrap_glfwGetJoystickHats(int joystick, int* count) {
    return counted_array(fake_joystick(joystick).hats, count);
}

/// As GLFW's does, it adds four buttons for each hat.
const unsigned char* __wrap_glfwGetJoystickButtons(int joystick, int* count) {
    static std::vector<unsigned char> buttons;
    buttons = fake_joystick(joystick).buttons;
    for (const unsigned char hat : fake_joystick(joystick).hats) {
        for (int way = 0; way < 4; ++way) buttons.push_back(hat >> way & 1);
    }
    return counted_array(buttons, count);
}

int __real_glfwUpdateGamepadMappings(const char* text);
int __wrap_glfwUpdateGamepadMappings(const char* text) {
    shmup::test::given_mappings = text;
    return __real_glfwUpdateGamepadMappings(text);
}
}
// NOLINTEND(readability-identifier-naming)
