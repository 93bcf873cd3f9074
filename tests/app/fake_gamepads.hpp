#pragma once

#include <map>

#include <GLFW/glfw3.h>

namespace shmup::test {

/// No button is down, the sticks are centred, and the triggers are released.
inline constexpr GLFWgamepadstate resting_pad{{}, {0, 0, 0, 0, -1, -1}};

/// The gamepads that the library sees, by GLFW's joystick number. A test that adds one must remove it.
inline std::map<int, GLFWgamepadstate> fake_pads;

}  // namespace shmup::test
