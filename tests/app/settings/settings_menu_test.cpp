#include <gmock/gmock.h>

#include "settings_rig.hpp"

namespace shmup::test {
namespace {

TEST_F(Settings, VolumesAreSharesOfTheGamesOwnStopAtTheirEndsAndOutlastTheRun) {
    ASSERT_TRUE(succeeded(start()));
    tap("Down Right Right");
    EXPECT_EQ(audio.sound_volume(), 1);
    EXPECT_EQ(saved(), "") << "nothing has changed";
    tap("Left Left Down Left Left Left Left Left Escape");
    EXPECT_TRUE(scenes.empty());
    EXPECT_EQ(saved(), "version = 1\nsound_volume = 80\nmusic_volume = 50\n\n[end]\n");

    ASSERT_TRUE(succeeded(start()));
    EXPECT_FLOAT_EQ(audio.sound_volume(), 0.8F);
    EXPECT_FLOAT_EQ(audio.music_volume(), 0.25F);
    tap("Up Up Return");
    EXPECT_FLOAT_EQ(audio.music_volume(), 0.5F);
    EXPECT_EQ(saved(), "version = 1\n\n[end]\n");
    tap("Down Return");
    EXPECT_TRUE(scenes.empty());
}

TEST_F(Settings, AKeyIsReboundPlaysAndOutlastsTheRun) {
    const SettingsOptions options{.actions = {{custom_action(2), "Dash"}, {Action::fire, "Shoot"}},
                                  .stick = {}};
    ASSERT_TRUE(succeeded(start(options)));
    tap("Return Down Return k Down Return Return Escape Escape");
    EXPECT_TRUE(scenes.empty()) << "binding Enter does not start another binding";

    ASSERT_TRUE(succeeded(start(options)));
    EXPECT_EQ(bound(Action::fire), "pad_west pad_right_trigger enter");
    scenes.clear();
    display().tap("k");
    EXPECT_TRUE(eventually(
        [&] { return app.next_frame() && app.next_tick() && app.input().pressed(custom_action(2)); }));

    ASSERT_TRUE(succeeded(start(options)));
    tap("Return Up Up Return");
    EXPECT_EQ(bound(Action::fire), "pad_west pad_right_trigger z space");
    EXPECT_EQ(bound(custom_action(2)), "");
}

TEST_F(Settings, AKeyThatIsInUseChangesPlacesEvenBetweenPlayers) {
    reset_game();
    app.bindings().actions.push_back({Action::special, {Key::x}});  // Jump has it too, but is not listed.
    ASSERT_TRUE(succeeded(
        open({.players = 2, .actions = {{Action::fire, "Shoot"}, {Action::special, "Bomb"}}, .stick = {}})));
    tap("Return Down Down Return x");
    EXPECT_EQ(bound(Action::fire), "pad_west pad_right_trigger x");
    EXPECT_EQ(bound(Action::special), "pad_east c");
    EXPECT_EQ(bound(Action::jump), "pad_south x");
    tap("Return f");
    EXPECT_EQ(bound(Action::fire), "pad_west pad_right_trigger f");
    EXPECT_EQ(bound(Action::fire, 1), "pad_west pad_right_trigger x");
    tap("Up Up Right Down Down Down Return 0105");
    EXPECT_EQ(bound(Action::special, 1), "pad_east right_control");
}

TEST_F(Settings, EscapeAReservedKeyOrAWaitBindsNothing) {
    ASSERT_TRUE(succeeded(start({.reserved = {Key::p}})));
    tap("Return Down Return Escape k Return p k Return");
    app.set_ticks_per_frame(300);
    tick();
    app.set_ticks_per_frame(1);
    tap("k");
    EXPECT_EQ(saved(), "");
    tap("Return k");
    EXPECT_THAT(saved(), testing::HasSubstr(R"(up = ["pad_up", "k"])"));
}

TEST_F(Settings, AGamepadAloneRebindsItselfAndIsNeverStuck) {
    constexpr int accept = GLFW_GAMEPAD_BUTTON_A, back = GLFW_GAMEPAD_BUTTON_B,
                  up = GLFW_GAMEPAD_BUTTON_DPAD_UP, down = GLFW_GAMEPAD_BUTTON_DPAD_DOWN,
                  right = GLFW_GAMEPAD_BUTTON_DPAD_RIGHT;
    ASSERT_TRUE(succeeded(start({.stick = {}})));
    tap_pad({accept, down, accept, back, up});  // It asked for a key, and gave up.
    tap_pad({right, down, right, down, right, down, accept});
    fake_pads[0].axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 1;
    tick();
    tap_pad({back, back, back});
    EXPECT_TRUE(scenes.empty());

    ASSERT_TRUE(succeeded(start()));
    EXPECT_EQ(bound(Action::fire), "z space pad_east");
    EXPECT_EQ(bound(Action::special), "c pad_west pad_right_trigger");
    EXPECT_EQ(bound(Action::special, 1), "pad_east h");
    EXPECT_EQ(app.bindings().pad, 1);
    EXPECT_FLOAT_EQ(app.bindings().dead_zone, 0.25F);
}

TEST_F(Settings, AJoystickWithNoMappingBindsItsLastButtonWhileItsPedalsRest) {
    FakeJoystick& stick =
        fake_joysticks[0] = {.axes = {0, -1, -1, -1}, .buttons = std::vector<unsigned char>(20)};
    const auto push = [&](unsigned char& part, int value) {
        tick();
        part = static_cast<unsigned char>(value);
        tick();
        part = 0;
        tick();
    };
    ASSERT_TRUE(succeeded(start({.stick = {}})));
    push(stick.buttons[0], GLFW_PRESS);
    for (const int way : {GLFW_HAT_RIGHT, GLFW_HAT_DOWN, GLFW_HAT_DOWN, GLFW_HAT_DOWN})
        push(stick.hats[0], way);
    push(stick.buttons[0], GLFW_PRESS);
    push(stick.buttons[19], GLFW_PRESS);
    EXPECT_THAT(saved(), testing::HasSubstr("pad_button_20"));

    ASSERT_TRUE(succeeded(start()));
    EXPECT_EQ(bound(Action::fire), "z space pad_button_20");
    stick.buttons[19] = GLFW_PRESS;
    tick();
    EXPECT_EQ(app.input(), Input{}.press(Action::fire));
}

TEST_F(Settings, TheScreenChangesAtOnceAndOnlyWhatThePlayerChoseIsKept) {
    const auto has_size = [&](Vektor2D size) {
        return eventually([&] { return app.next_frame() && app.window_size() == size; });
    };
    ASSERT_TRUE(succeeded(start()));
    app.set_low_latency(true);  // As a flag on the command line would.
    tap("Down Down Down Down Right");
    EXPECT_TRUE(has_size({400, 320}));
    tap("Down Right");
    EXPECT_TRUE(has_size({320, 400}));
    EXPECT_EQ(saved(), "version = 1\nwindow_scale = 200\nrotation = 90\n\n[end]\n");

    app.set_screen_rotation(0);
    app.set_window_size({200, 160});
    ASSERT_TRUE(has_size({200, 160}));
    ASSERT_TRUE(succeeded(start()));
    EXPECT_EQ(app.screen_rotation(), 90);
    EXPECT_TRUE(has_size({320, 400}));
    tap("Up Up Return");
    EXPECT_TRUE(has_size({200, 160}));

    app.set_full_screen(true);  // As F11 does.
    ASSERT_TRUE(succeeded(settings->save()));
    app.set_full_screen(false);
    ASSERT_TRUE(succeeded(start()));
    EXPECT_TRUE(app.full_screen());
    tap("Down Down Down Return");
    EXPECT_FALSE(app.full_screen());
    EXPECT_TRUE(has_size({200, 160}));
}

TEST_F(Settings, TheGamesOwnAreSavedUntranslatedAndRowsCanBeLeftOut) {
    const SettingsOptions options{
        .players = 0,
        .extras = {{.label = "Shake", .id = "shake", .choices = {"off", "some", "all"}, .choice = 2}},
        .translations = {{"Shake", "Beben"}, {"some", "etwas"}, {"Sound", ""}}};
    ASSERT_TRUE(succeeded(start(options)));
    EXPECT_EQ(settings->choice("shake"), 2);
    tap("Left Up Up Up Left");
    EXPECT_EQ(saved(), "version = 1\nmusic_volume = 90\n\n[game]\nShake = \"some\"\n\n[end]\n");
    ASSERT_TRUE(succeeded(start(options)));
    EXPECT_EQ(settings->choice("shake"), 1);
}

TEST_F(Settings, ItFitsASmallScreen) {
    ASSERT_TRUE(succeeded(start({.players = 2})));
    for (int page = 0; page < 2; ++page, tap("Return")) {
        app.next_frame();
        scenes.draw(app);
        const Rect lit = lit_region(screenshot_of(app));
        EXPECT_TRUE(app.screen().grown(-1).contains(lit.min) && app.screen().grown(-1).contains(lit.max));
        EXPECT_GT(lit.size().x, 150);
        EXPECT_GT(lit.size().y, 100);
    }
}

TEST_F(Settings, KeysAreLabelledByTheLayout) {
    EXPECT_EQ(button_label(Key::z), "Y") << "the keyboard is German";
    EXPECT_EQ(button_label(Key::digit_1), "1");
    EXPECT_EQ(button_label(Key::keypad_1), "Keypad 1");
    EXPECT_EQ(button_label(Key::left_shift), "Left Shift");
    EXPECT_EQ(button_label(PadButton::south), "Pad South");
}

}  // namespace
}  // namespace shmup::test
