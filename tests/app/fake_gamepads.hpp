#pragma once

#include <map>
#include <string>
#include <vector>

#include <GLFW/glfw3.h>

namespace shmup::test {

/// No button is down, the sticks are centred, and the triggers are released.
inline constexpr GLFWgamepadstate resting_pad{{}, {0, 0, 0, 0, -1, -1}};

/// The gamepads that the library sees, by GLFW's joystick number. A test that adds one must remove it.
inline std::map<int, GLFWgamepadstate> fake_pads;

struct FakeJoystick {
    std::string name = "Arcade stick";
    std::vector<float> axes{0, 0};
    std::vector<unsigned char> buttons = std::vector<unsigned char>(12);
    std::vector<unsigned char> hats{GLFW_HAT_CENTERED};
};

/// Likewise, the joysticks that have no mapping. One of `fake_pads` hides the one of its number.
inline std::map<int, FakeJoystick> fake_joysticks;

/// The text of the last call to `glfwUpdateGamepadMappings`.
inline std::string given_mappings;

}  // namespace shmup::test
