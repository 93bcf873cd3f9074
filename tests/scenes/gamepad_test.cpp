#include <cstdlib>

#include <GLFW/glfw3.h>

#include <shmup/app/app.hpp>
#include <shmup/app/menu.hpp>
#include <shmup/app/text_entry.hpp>

#include "support/near.hpp"
#include "support/virtual_display.hpp"

namespace {
constexpr GLFWgamepadstate untouched_pad{{}, {0, 0, 0, 0, -1, -1}};
GLFWgamepadstate second_pad = untouched_pad;
}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the linker sends GLFW's function here
extern "C" int __wrap_glfwGetGamepadState(int joystick, GLFWgamepadstate* state) {
    *state = joystick == 1 ? second_pad : untouched_pad;
    return joystick <= 1 ? GLFW_TRUE : GLFW_FALSE;
}

namespace shmup::test {
namespace {

TEST(Gamepad, AnyOneWorksAMenuAndSpellsAName) {
    const VirtualDisplay display(320, 240);
    setenv("DISPLAY", display.name().c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    Result<App> app = App::open({.size = {200, 160}, .ticks_per_frame = 1});
    ASSERT_TRUE(succeeded(app));
    ASSERT_TRUE(eventually([&] { return app->next_frame() && app->focused(); }));

    Menu menu({{"One"}, {"Two"}, {"Three"}});
    TextEntry entry;
    Name chosen;
    bool accepted = false;
    const auto let_go = [&] {
        for (int frame = 0; frame < 3 && app->next_frame(); ++frame, second_pad = untouched_pad) {
            while (app->next_tick()) {
                if (chosen) accepted = entry.step(text_input(*app)).accepted || accepted;
                if (!chosen) chosen = menu.step(menu_input(*app)).chosen;
            }
        }
    };
    second_pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = 1;
    let_go();
    for (const int button :
         {GLFW_GAMEPAD_BUTTON_DPAD_DOWN, GLFW_GAMEPAD_BUTTON_A, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT,
          GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, GLFW_GAMEPAD_BUTTON_DPAD_UP, GLFW_GAMEPAD_BUTTON_START}) {
        second_pad.buttons[button] = GLFW_PRESS;
        let_go();
    }
    EXPECT_EQ(chosen, Name("Three"));
    EXPECT_EQ(entry.text(), "AB");
    EXPECT_TRUE(accepted);
}

}  // namespace
}  // namespace shmup::test
