#include <shmup/app/app.hpp>
#include <shmup/app/menu.hpp>
#include <shmup/app/text_entry.hpp>

#include "app/fake_gamepads.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

TEST(Gamepad, AnyOneWorksAMenuAndSpellsAName) {
    App& app = shared_app();
    fake_pads[0] = resting_pad;
    GLFWgamepadstate& second_pad = fake_pads[1] = resting_pad;
    ASSERT_TRUE(eventually([&] { return app.next_frame() && app.focused(); }));

    Menu menu({{"One"}, {"Two"}, {"Three"}});
    TextEntry entry;
    Name chosen;
    bool accepted = false;
    const auto tap = [&] {
        for (int frame = 0; frame < 3 && app.next_frame(); ++frame, second_pad = resting_pad) {
            while (app.next_tick()) {
                if (chosen) accepted = entry.step(text_input(app)).accepted || accepted;
                if (!chosen) chosen = menu.step(menu_input(app)).chosen;
            }
        }
    };
    second_pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = 1;
    tap();
    for (const int button :
         {GLFW_GAMEPAD_BUTTON_DPAD_DOWN, GLFW_GAMEPAD_BUTTON_A, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT,
          GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, GLFW_GAMEPAD_BUTTON_DPAD_UP, GLFW_GAMEPAD_BUTTON_START}) {
        second_pad.buttons[button] = GLFW_PRESS;
        tap();
    }
    fake_pads.clear();
    EXPECT_EQ(chosen, Name("Three"));
    EXPECT_EQ(entry.text(), "AB");
    EXPECT_TRUE(accepted);
}

}  // namespace
}  // namespace shmup::test
