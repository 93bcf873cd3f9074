#include <set>

#include "app/input/default_layout.hpp"
#include "app/input/joystick_rig.hpp"

namespace shmup::test {
namespace {

TEST_F(Joysticks, TheHatAndTheFirstTwoAxesSteer) {
    FakeJoystick& stick = fake_joysticks[5] = {};
    EXPECT_EQ(held_on(0), "");
    EXPECT_TRUE(app.pad_connected(0));
    stick.hats[0] = GLFW_HAT_LEFT_UP;
    EXPECT_EQ(held_on(0), "up left");
    EXPECT_EQ(app.input().stick(), Vektor2D(-1, 1));
    stick.hats[0] = GLFW_HAT_RIGHT_DOWN;
    EXPECT_EQ(held_on(0), "right down");
    stick.hats[0] = GLFW_HAT_CENTERED;
    stick.axes = {0, -1};
    EXPECT_EQ(held_on(0), "stick_up");
    EXPECT_EQ(app.input().stick(), Vektor2D(0, 1));
    stick.axes = {0.6F, 0};
    tick();
    EXPECT_TRUE(near(app.input().stick(), {0.5F, 0}));
}

TEST_F(Joysticks, EachOf32ButtonsHasANameOfItsOwn) {
    FakeJoystick& stick = fake_joysticks[0] = {.buttons = std::vector<unsigned char>(128)};
    tick();
    std::vector<std::string> names;
    for (unsigned char& button : stick.buttons) {
        button = GLFW_PRESS;
        names.push_back(held_on(0));
        button = GLFW_RELEASE;
        if (names.size() > 32) break;
        ASSERT_EQ(find_button("pad_" + names.back()), app.any_pressed());
    }
    EXPECT_EQ(std::set(names.begin(), names.end()).size(), 33U);
    EXPECT_EQ(names[0], "south");
    EXPECT_EQ(names[7], "right_trigger");
    EXPECT_EQ(names[9], "start");
    EXPECT_EQ(names[13], "button_14");
    EXPECT_EQ(names[31], "button_32");
    EXPECT_EQ(names[32], "");
    EXPECT_EQ(button_label(PadButton::button_14), "Pad Button 14");
}

TEST_F(Joysticks, AnXboxPadKeepsItsTriggersItsRightStickAndItsStart) {
    FakeJoystick& pad =
        fake_joysticks[0] = {.axes = {0, 0, -1, 0, 0, -1}, .buttons = std::vector<unsigned char>(11)};
    EXPECT_EQ(held_on(0), "");
    EXPECT_EQ(app.input(), Input{});
    pad.buttons[7] = GLFW_PRESS;
    EXPECT_EQ(held_on(0), "start");
    pad.buttons[7] = GLFW_RELEASE;
    pad.axes = {0, 0, -1, 1, 0, 1};
    EXPECT_EQ(held_on(0), "right_trigger");
    EXPECT_EQ(app.input().aim(), Vektor2D(1, 0));
}

TEST_F(Joysticks, AnAxisThatRestsAtAnEndHoldsNothing) {
    FakeJoystick& wheel = fake_joysticks[0] = {.axes = {0, -1, 0, 0, 0, 1}, .hats = {}};
    tick();
    wheel.axes = {0, -1, -1, -1, -1, 1};  // The driver's zeros give way to the device's first report.
    EXPECT_EQ(held_on(0), "");
    EXPECT_EQ(app.input(), Input{});
    wheel.buttons[1] = GLFW_PRESS;
    for (const float pedal : {-0.5F, 0.0F, 1.0F, 0.0F, -1.0F}) {
        wheel.axes[1] = pedal;
        EXPECT_EQ(held_on(0), "east");
        EXPECT_EQ(app.input().stick(), Vektor2D(0, 0));
    }
}

TEST(DefaultLayout, AStickThatWasPushedOrUnreportedAtFirstWorksOnceItHasRested) {
    detail::JoystickState state{.axes = {-1, -1, -1, -1}, .button_count = 10, .axis_count = 4};
    detail::DefaultLayout layout(state);
    state.buttons.set(0);
    EXPECT_EQ(layout.apply(state, 0).axes[0], 0);
    state.axes = {0.004F, 0.004F, 0.004F, 0.004F};
    EXPECT_LT(layout.apply(state, 1).axes[detail::JoystickState::left_trigger], 0);
    layout.apply(state, 1.5);
    state.axes = {-1, 1, 0.5F, -1};
    EXPECT_EQ(layout.apply(state, 2).axes, (std::array<float, 6>{-1, 1, 0.5F, -1, -1, -1}));
}

TEST(DefaultLayout, ATriggerThatWasHeldHalfWayIsATriggerAgainOnceItHasRested) {
    detail::JoystickState state{.axes = {0, 0, -1, 0, 0, -1}, .button_count = 11, .axis_count = 6};
    detail::DefaultLayout layout(state);
    layout.apply(state, 0);
    state.buttons.set(7);
    state.axes[5] = 0;
    for (const double now : {1, 2}) layout.apply(state, now);
    state.axes[5] = -1;
    layout.apply(state, 3);
    const detail::PadReading rested = layout.apply(state, 5);
    EXPECT_EQ(rested.axes[detail::JoystickState::right_y], 0);
    EXPECT_EQ(rested.buttons, 1U << static_cast<int>(PadButton::start));
}

TEST_F(Joysticks, ASwitchThatIsDownFromTheStartCountsOnlyOnceItHasBeenUp) {
    FakeJoystick& throttle = fake_joysticks[0] = {};
    throttle.buttons[0] = GLFW_PRESS;
    EXPECT_EQ(held_on(0), "");
    throttle.buttons[0] = GLFW_RELEASE;
    tick();
    throttle.buttons[0] = GLFW_PRESS;
    EXPECT_EQ(held_on(0), "south");
}

TEST_F(Joysticks, AHatThatABrowserGivesAsAnAxisSteers) {
    FakeJoystick& stick = fake_joysticks[0] = {.axes = std::vector<float>(10), .hats = {}};
    EXPECT_EQ(held_on(0), "");
    for (const auto& [sevenths, ways] :
         {std::pair{9, ""}, {-7, "up"}, {-5, "up right"}, {1, "down"}, {7, "up left"}, {23, ""}}) {
        stick.axes[9] = static_cast<float>(sevenths) / 7;
        EXPECT_EQ(held_on(0), ways);
    }
}

TEST_F(Joysticks, OtherDevicesTakeNoPlayersGamepad) {
    fake_joysticks = {{0, {.name = "ACME USB Keyboard Consumer Control"}},
                      {1, {.name = "VirtualBox mouse integration", .hats = {}}},
                      {2, {.name = "ST LIS3LV02DL", .axes = {0, 0, 1}, .buttons = {}, .hats = {}}},
                      {3, {.name = "RGB lights", .axes = {-1, -1, 1}, .hats = {}}}};
    tick();
    fake_joysticks[1].buttons[0] = GLFW_PRESS;
    fake_joysticks[2].axes[0] = 1;
    EXPECT_EQ(held_on(0), "");
    EXPECT_FALSE(app.pad_connected(0));

    fake_joysticks[4] = {.name = "Button box", .axes = {}, .hats = {}};
    tick();
    fake_joysticks[4].buttons[2] = GLFW_PRESS;
    EXPECT_EQ(held_on(0), "west") << "a doubtful one counts from its first press";
    EXPECT_FALSE(app.pad_connected(1));
}

TEST_F(Joysticks, OneThatIsNeverUsedGivesWayToRealControllers) {
    fake_joysticks[0] = {.name = "Wireless receiver"};
    fake_joysticks[0].buttons[11] = GLFW_PRESS;
    fake_joysticks[1] = {};
    tick();
    fake_joysticks[1].buttons[0] = GLFW_PRESS;
    EXPECT_EQ(held_on(0), "south");
    fake_pads[2] = resting_pad;
    tick();
    fake_pads[2].buttons[GLFW_GAMEPAD_BUTTON_Y] = GLFW_PRESS;
    EXPECT_EQ(held_on(1), "north");
    EXPECT_EQ(held_on(0), "south") << "one that has been used keeps its number";
    fake_joysticks[0].buttons[1] = GLFW_PRESS;
    EXPECT_EQ(held_on(2), "east");
}

TEST_F(Joysticks, TheTwoSticksOfACabinetKeepTheirOrder) {
    fake_joysticks = {{0, {}}, {1, {}}};
    tick();
    fake_joysticks[1].buttons[0] = GLFW_PRESS;
    EXPECT_EQ(held_on(1), "south");
    fake_joysticks[0].buttons[1] = GLFW_PRESS;
    EXPECT_EQ(held_on(0), "east");
}

TEST_F(Joysticks, OneThatGainsAMappingKeepsItsNumberAndLetsGoOfItsButtons) {
    fake_joysticks = {{0, {}}, {1, {}}};
    tick();
    fake_joysticks[1].buttons[0] = GLFW_PRESS;
    EXPECT_EQ(held_on(1), "south");
    fake_pads[1] = resting_pad;
    fake_pads[1].buttons[GLFW_GAMEPAD_BUTTON_X] = GLFW_PRESS;
    EXPECT_EQ(held_on(1), "west");
    EXPECT_FALSE(app.interrupted(1));
}

}  // namespace
}  // namespace shmup::test
