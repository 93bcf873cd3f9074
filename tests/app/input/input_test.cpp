#include "app/fake_gamepads.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {
namespace {

class Controls : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return app.next_frame() && app.focused(); }));
    }

    void TearDown() override {
        fake_pads.clear();
        for (int player = 0; player < max_players; ++player) app.bindings(player) = default_bindings(player);
        app.set_ticks_per_frame(1);
        for (int i = 0; i < 20; ++i) tick();
    }

    void tick() {
        app.next_frame();
        ASSERT_TRUE(app.next_tick());
    }

    /// Runs ticks until the condition is true, and returns while still inside that tick.
    bool tick_until(const std::function<bool()>& condition) {
        return eventually([&] {
            tick();
            return condition();
        });
    }

    App& app = shared_app();
};

TEST_F(Controls, HeldKeysSteerAndOppositesCancel) {
    display().hold("Left Up d");
    EXPECT_TRUE(tick_until([&] { return app.input(1).stick() == Vektor2D(1, 0); }));
    EXPECT_EQ(app.input().stick(), Vektor2D(-1, 1));
    display().hold("Right");
    EXPECT_TRUE(tick_until([&] { return app.pressed(Key::right); }));
    EXPECT_EQ(app.input().stick(), Vektor2D(0, 1));
    display().release("Left Up d Right");
    EXPECT_TRUE(tick_until([&] { return app.released(Key::right); }));
    EXPECT_EQ(app.input(), Input{});
    EXPECT_EQ(app.input(max_players), Input{});
}

TEST_F(Controls, TenTapsWithinOneFrameFireOnTenTicks) {
    display().tap("space space space space space space space space space space Escape");
    int shots = 0;
    EXPECT_TRUE(tick_until([&] {
        shots += app.input().pressed(Action::fire) ? 1 : 0;
        return app.pressed(Key::escape);
    }));
    EXPECT_EQ(shots, 10);
    EXPECT_FALSE(app.input().held(Action::fire));
}

TEST_F(Controls, ATapWaitsThroughFramesThatHaveNoTick) {
    app.set_ticks_per_frame({});
    app.set_speed(1e-6F);
    app.next_frame();
    while (app.next_tick()) {
    }
    display().tap("x");
    EXPECT_TRUE(eventually([&] { return app.next_frame() && !app.next_tick() && app.released(Key::x); }));
    app.next_frame();
    EXPECT_FALSE(app.pressed(Key::x)) << "frames saw it once";

    app.set_speed(1);
    app.set_ticks_per_frame(2);
    tick();
    EXPECT_TRUE(app.input().pressed(Action::jump));
    ASSERT_TRUE(app.next_tick());
    EXPECT_FALSE(app.input().held(Action::jump));
}

TEST_F(Controls, EveryKeyArrivesUnderItsNameAndInOrder) {
    // These are X11 key codes, which no layout changes.
    const std::vector<std::pair<int, std::string>> keys{
        {38, "a"},        {52, "z"},          {19, "digit_0"},
        {18, "digit_9"},  {67, "f1"},         {96, "f12"},
        {90, "keypad_0"}, {86, "keypad_add"}, {104, "keypad_enter"},
        {9, "escape"},    {119, "del"},       {111, "up"},
        {115, "end"},     {50, "left_shift"}, {105, "right_control"},
        {65, "space"},    {48, "apostrophe"}, {59, "comma"},
        {61, "slash"},    {47, "semicolon"},  {35, "right_bracket"},
        {127, "pause"}};
    for (const auto& key : keys) display().tap("0" + std::to_string(key.first));
    for (const auto& key : keys) {
        ASSERT_TRUE(tick_until([&] { return app.any_pressed().has_value(); }));
        EXPECT_EQ(to_string(*app.any_pressed()), key.second);
        EXPECT_EQ(find_button(key.second), app.any_pressed());
    }
    EXPECT_EQ(find_button("pad_stick_left"), Button(PadButton::stick_left));
    EXPECT_FALSE(find_button("Shift"));
}

TEST_F(Controls, TextFollowsTheLayoutAndKeepsItsPlaceAmongKeys) {
    display().tap("G r udiaeresis x BackSpace ssharp Return");
    std::string text;
    EXPECT_TRUE(tick_until([&] {
        text += app.typed();
        if (app.repeated(Key::backspace)) text.pop_back();
        return app.pressed(Key::enter);
    }));
    EXPECT_EQ(text, "Grüß");
}

TEST_F(Controls, AHeldKeyRepeatsButIsPressedOnce) {
    display().hold("k");
    int presses = 0, repeats = 0;
    std::string text;
    EXPECT_TRUE(tick_until([&] {
        presses += app.pressed(Key::k) ? 1 : 0;
        repeats += app.repeated(Key::k) ? 1 : 0;
        text += app.typed();
        return repeats == 3;
    }));
    display().release("k");
    EXPECT_TRUE(tick_until([&] { return !app.held(Key::k); }));
    EXPECT_EQ(presses, 1);
    EXPECT_EQ(text, "kkk");
}

TEST_F(Controls, TheMouseIsReadThroughACameraAndCanBeBound) {
    constexpr Action dash = custom_action(0);
    app.bindings().actions.push_back({dash, {MouseButton::right}});
    display().move_mouse({40, -20});
    display().run("xdotool click 3");
    EXPECT_TRUE(tick_until([&] { return app.input().pressed(dash); }));
    EXPECT_TRUE(near(app.mouse(), {40, -20}));
    EXPECT_TRUE(near(app.mouse({.centre = {100, 0}, .zoom = 2}), {120, -10}));
    display().run("xdotool click 4");
    EXPECT_TRUE(tick_until([&] { return app.wheel() == 1; }));
}

TEST_F(Controls, EachGamepadDrivesItsPlayer) {
    fake_pads = {{3, resting_pad}, {7, resting_pad}};
    fake_pads[3].axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 0.1F;
    fake_pads[3].axes[GLFW_GAMEPAD_AXIS_RIGHT_X] = -1;
    fake_pads[3].axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 0.5F;
    fake_pads[7].axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = -0.6F;
    fake_pads[7].buttons[GLFW_GAMEPAD_BUTTON_A] = GLFW_PRESS;
    tick();
    EXPECT_EQ(app.input(0), Input{}.set_aim({-1, 0}).press(Action::fire));
    EXPECT_TRUE(near(app.input(1).stick(), {0, 0.5F}));
    EXPECT_TRUE(app.input(1).pressed(Action::jump));
    EXPECT_TRUE(app.pressed(PadButton::stick_up));
    EXPECT_TRUE(app.pressed(PadButton::south, 1));
    EXPECT_FALSE(app.pressed(PadButton::south, 0));
    EXPECT_TRUE(tick_until([&] { return app.repeated(PadButton::south); }));
    EXPECT_FALSE(app.pressed(PadButton::south));

    fake_pads.erase(3);
    tick();
    EXPECT_FALSE(app.pad_connected(0));
    EXPECT_EQ(app.input(0), Input{});
    EXPECT_TRUE(app.input(1).held(Action::jump)) << "the other keeps its number";
    app.bindings(1).pad.reset();
    EXPECT_EQ(app.input(1), Input{});
}

}  // namespace
}  // namespace shmup::test
