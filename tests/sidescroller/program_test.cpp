#include <gmock/gmock.h>

#include <shmup/formats/image.hpp>

#include "support/virtual_display.hpp"

namespace sidescroller {
namespace {

using shmup::Rect;
using namespace shmup::test;
using testing::HasSubstr;

Finished run_headless(const std::string& flags) {
    return run_command(shell_word(SIDESCROLLER_PROGRAM) + " --headless " + flags);
}

std::string program_saving_in(const ScratchFolder& home) {
    return "XDG_DATA_HOME=" + shell_word(home.path()) + " " + shell_word(SIDESCROLLER_PROGRAM) + " --mute";
}

TEST(Program, WinsAndItsRecordingPlaysToTheSameEnd) {
    const ScratchFolder folder;
    const std::string replay = shell_word(folder.path() / "run.replay");
    const Finished run = run_headless("--seed 7 --record " + replay);
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, HasSubstr("\"won\""));
    EXPECT_EQ(run_headless("--replay " + replay).out, run.out);
}

TEST(Program, PassesTheRollbackTest) {
    const Finished run = run_headless("--rollback-test");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, HasSubstr("\"won\""));
}

TEST(Program, PlaysTheUsersOwnLevelAndNamesABadOne) {
    const Finished run = run_headless("--level " + shell_word(TEST_FOLDER "/plain.tmx"));
    EXPECT_THAT(run.out, HasSubstr("\"won\""));
    EXPECT_THAT(run.err, HasSubstr("plain.tmx: there is no `start`"));

    const Finished bad = run_headless("--level nowhere.tmx");
    EXPECT_EQ(bad.status, 1);
    EXPECT_THAT(bad.err, HasSubstr("nowhere.tmx"));
}

TEST(Window, ClassicKeysRollAndJumpAndRewindUndoesThem) {
    constexpr std::uint32_t skin = 0x7FCB3F, caption = 0xFFD45E;
    const VirtualDisplay display;
    const ScratchFolder home;
    WindowedProgram game(display, program_saving_in(home));
    ASSERT_TRUE(game.wait_for_window()) << game.err();
    const auto head_comes_to = [&](Rect place) {
        return eventually([&] {
            const auto head = game.screenshot().centre_of(skin, Rect{{-460, -300}, {460, 250}}, 30);
            return head && place.contains(*head);
        });
    };
    const Rect start{{-30, -220}, {30, -130}};
    display.tap("Return");
    ASSERT_TRUE(head_comes_to(start));

    display.hold("j");
    EXPECT_TRUE(head_comes_to({{-420, -220}, {-350, -130}}));
    EXPECT_EQ(game.screenshot().count(caption, Rect{{470, 100}, {626, 290}}), 0) << "the overlay starts off";
    display.tap("F1");
    EXPECT_TRUE(eventually([&] {
        return game.screenshot().count(caption, Rect{{470, 250}, {626, 290}}) > 50;
    }));
    display.release("j");
    display.hold("l");
    EXPECT_TRUE(head_comes_to({{350, -220}, {420, -130}}));
    display.release("l");
    EXPECT_TRUE(eventually([&] {
        display.tap("b");
        const auto head = game.screenshot().centre_of(skin, Rect{{300, -300}, {460, 250}}, 30);
        return head && head->y > -120;
    }));

    display.hold("r");
    EXPECT_TRUE(eventually([&] {
        const auto head = game.screenshot().centre_of(0x70B85E, Rect{{-460, -300}, {460, 250}},
                                                      30);  // The skin, under the rewind's tint.
        return head && std::abs(head->x) < 30;
    }));
    display.release("r");
    display.tap("Escape q");
    const Finished run = game.finish();
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, HasSubstr("running"));
}

TEST(Window, ThePauseMenuRestartsAndLeadsToTheTitle) {
    const VirtualDisplay display;
    const ScratchFolder home;
    WindowedProgram game(display, program_saving_in(home));
    ASSERT_TRUE(game.wait_for_window()) << game.err();
    const auto head_is_between = [&](float left, float right) {
        return eventually([&] {
            return game.screenshot().count(0x7FCB3F, Rect{{left, -220}, {right, -130}}, 30) > 50;
        });
    };
    display.tap("Up");  // A jump starts the game, as Enter does.
    display.hold("j");
    ASSERT_TRUE(head_is_between(-420, -350));
    display.release("j");
    display.tap("Escape Down Return");
    EXPECT_TRUE(head_is_between(-30, 30));
    display.lose_focus();  // This pauses, as Escape does.
    const Rect headline{{-150, 30}, {150, 90}};
    ASSERT_TRUE(eventually([&] { return game.screenshot().count(0x6CF5C2, headline) > 500; }));
    ASSERT_TRUE(game.wait_for_window());
    display.tap("Down Down Return x Escape Down Down Return Escape");  // Only on the title does Escape quit.
    EXPECT_EQ(game.finish().status, 0);
}

TEST(Window, TheTitleAndThePauseLeadToTheSettings) {
    const VirtualDisplay display;
    const ScratchFolder home;
    WindowedProgram game(display, program_saving_in(home));
    ASSERT_TRUE(game.wait_for_window()) << game.err();
    display.tap("Down Return Down Left Escape Up Return");
    display.tap("Escape Up Up Return Down Down Left Left Escape q");
    EXPECT_EQ(game.finish().status, 0);
    EXPECT_THAT(contents_of(home.path() / "libshmup-sidescroller/settings.toml"),
                testing::AllOf(HasSubstr("sound_volume = 90"), HasSubstr("music_volume = 80")));
}

TEST(Window, AHardLandingFlashesRed) {
    const ScratchFolder folder;
    const auto drop = folder.write("drop.txt", "P.........G\n.\n.\n.\n.\n.\n.\n.\n.\n###########\n");
    const VirtualDisplay display;
    const auto redness_after = [&](int ticks) {
        const auto picture = folder.path() / "frame.png";
        display.run(shell_word(SIDESCROLLER_PROGRAM) + " --level " + shell_word(drop) + " --ticks " +
                    std::to_string(ticks) + " --screenshot " + shell_word(picture));
        const shmup::Image frame = shmup::load_image(picture).value();
        return frame.pixels[frame.pixels.size() / 4].red;
    };
    EXPECT_LT(redness_after(30), 60);
    EXPECT_GT(redness_after(44), 90);
}

}  // namespace
}  // namespace sidescroller
