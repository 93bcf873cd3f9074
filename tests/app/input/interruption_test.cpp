#include "app/input/joystick_rig.hpp"

namespace shmup::test {
namespace {

class Interruptions : public Joysticks {
protected:
    void plug_in_and_use(int joystick) {
        fake_pads[joystick] = resting_pad;
        fake_pads[joystick].buttons[GLFW_GAMEPAD_BUTTON_A] = GLFW_PRESS;
        tick();
    }

    /// On how many of the next few ticks the player is interrupted.
    int interruptions_of(int player) {
        int count = 0;
        for (int ticks = 0; ticks < 4; ++ticks) {
            tick();
            count += app.interrupted(player) ? 1 : 0;
        }
        return count;
    }
};

TEST_F(Interruptions, OnlyThePlayerWhoUsedTheGamepadIsInterruptedAndOnlyOnce) {
    plug_in_and_use(0);
    plug_in_and_use(1);
    fake_pads.erase(1);
    tick();
    EXPECT_TRUE(app.interrupted(1));
    for (const int other : {-1, 0, 2, max_players}) EXPECT_FALSE(app.interrupted(other));
    EXPECT_EQ(interruptions_of(1), 0);

    app.bindings(3).pad = 0;
    fake_pads.clear();
    EXPECT_EQ(interruptions_of(3), 1);
}

TEST_F(Interruptions, AnIdleGamepadMayGoToSleep) {
    fake_pads[0] = resting_pad;
    tick();
    fake_pads.clear();
    EXPECT_EQ(interruptions_of(0), 0);
}

TEST_F(Interruptions, ALossBetweenTwoTicksIsSeenThoughTheGamepadIsBack) {
    plug_in_and_use(0);
    fake_pads.clear();
    app.next_frame();
    EXPECT_TRUE(app.interrupted()) << "outside a tick, it reports on the frame";
    fake_pads[0] = resting_pad;
    app.next_frame();
    EXPECT_FALSE(app.interrupted());
    EXPECT_EQ(interruptions_of(0), 1);
}

TEST_F(Interruptions, ALossWhileTicksAreStoppedCountsIfItLasts) {
    for (const bool returns : {false, true}) {
        plug_in_and_use(0);
        app.set_ticks_per_frame(0);
        fake_pads.clear();
        tick();
        if (returns) fake_pads[0] = resting_pad;
        tick();
        app.set_ticks_per_frame(1);
        EXPECT_EQ(interruptions_of(0), returns ? 0 : 1);
    }
}

TEST_F(Interruptions, ALossOfFocusInterruptsEveryPlayerThoughItIsBackByTheNextTick) {
    ASSERT_TRUE(eventually([&] { return tick(), app.focused(); }));
    display().lose_focus();
    ASSERT_TRUE(eventually([&] { return app.next_frame(), app.interrupted(); }));
    display().run("xdotool windowfocus --sync " + display().window().value());
    ASSERT_TRUE(eventually([&] { return tick(), app.interrupted(); }));
    EXPECT_TRUE(app.interrupted(5));
    EXPECT_TRUE(app.focused());
    EXPECT_EQ(interruptions_of(0), 0);
}

TEST_F(Interruptions, AWindowCannotLoseAFocusThatItDoesNotHave) {
    display().lose_focus();
    ASSERT_TRUE(eventually([&] { return tick(), app.interrupted(); }));
    EXPECT_EQ(interruptions_of(0), 0);
    EXPECT_FALSE(app.focused());
    display().run("xdotool windowfocus --sync " + display().window().value());
    EXPECT_EQ(interruptions_of(0), 0);
}

TEST_F(Interruptions, AFocusThatIsBackWithinTheFrameWasNotLost) {
    ASSERT_TRUE(eventually([&] { return tick(), app.focused(); }));
    display().lose_focus();
    display().run("xdotool windowfocus --sync " + display().window().value());
    EXPECT_EQ(interruptions_of(0), 0);
}

}  // namespace
}  // namespace shmup::test
