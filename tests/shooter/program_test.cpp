#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <shmup/formats/image.hpp>

#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

Finished run_shooter(const std::string& flags) {
    return run_command(shell_word(SHOOTER_PROGRAM) + " --headless " + flags);
}

TEST(ShooterProgram, WinsHeadlessWithOneHashForOneSeed) {
    const Finished first = run_shooter("--seed 7");
    EXPECT_EQ(first.status, 0) << first.err;
    EXPECT_THAT(first.out, HasSubstr("\"won\""));
    EXPECT_EQ(run_shooter("--seed 7").out, first.out);
    EXPECT_NE(run_shooter("--seed 7 --ticks 900").out, run_shooter("--seed 8 --ticks 900").out);
}

TEST(ShooterProgram, ReplaysWhatItRecordedWithItsFlags) {
    const ScratchFolder folder;
    const std::string file = shell_word(folder.path() / "boss.replay");
    const Finished recorded = run_shooter("--boss --seed 3 --ticks 800 --record " + file);
    EXPECT_THAT(recorded.out, HasSubstr("\"ticks\":800"));
    EXPECT_EQ(run_shooter("--replay " + file).out, recorded.out);
}

TEST(ShooterProgram, PassesTheRollbackTestAgainstTheBoss) {
    const Finished tested = run_shooter("--boss --rollback-test --ticks 2200");
    EXPECT_EQ(tested.status, 0) << tested.err;
    EXPECT_THAT(tested.err, HasSubstr("no difference"));
}

TEST(ShooterProgram, GivesTheBossAPatternInEitherLanguage) {
    const ScratchFolder folder;
    const auto with = [&](const char* name, std::string_view text) {
        return run_shooter("--pattern " + shell_word(folder.write(name, text)));
    };
    // No ship can dodge a stream this fast and wide, so only a boss that fires it wins.
    EXPECT_THAT(with("quiet.pattern", "wait 60").out, HasSubstr("\"won\""));
    EXPECT_THAT(with("stream.pattern", "loop { fire globe speed 300; wait 1 }").out, HasSubstr("\"lost\""));
    const char* stream = R"(<bulletml><action label="top"><repeat><times>9999</times><action>
        <fire><speed>300</speed><bullet label="globe"/></fire><wait>1</wait>
        </action></repeat></action></bulletml>)";
    EXPECT_THAT(with("stream.xml", stream).out, HasSubstr("\"lost\""));
}

TEST(ShooterProgram, ABossWhosePatternVanishesOrFliesOffCanStillBeBeaten) {
    const ScratchFolder folder;
    for (const char* text : {"ring 6; wait 5; vanish", "turn to 90; speed 9; wait 20"}) {
        const Finished run =
            run_shooter("--ticks 12000 --pattern " + shell_word(folder.write("guest.pattern", text)));
        EXPECT_THAT(run.out, HasSubstr("\"won\"")) << text;
    }
}

TEST(ShooterProgram, NamesTheLineOfABadPattern) {
    const ScratchFolder folder;
    const Finished refused =
        run_shooter("--pattern " + shell_word(folder.write("bad.pattern", "wait 1\nwait )")));
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("bad.pattern:2:"));

    const auto xml =
        folder.write("bad.xml", "<bulletml>\n<action label='top'><wiat>1</wiat></action></bulletml>");
    const Finished misspelt = run_shooter("--pattern " + shell_word(xml));
    EXPECT_EQ(misspelt.status, 1);
    EXPECT_THAT(misspelt.err, testing::ContainsRegex("bad.xml:2:[0-9]+: .*wiat"));

    const auto endless = folder.write("endless.pattern", "wait 1\nloop { }");
    const Finished survived = run_shooter("--ticks 700 --pattern " + shell_word(endless));
    EXPECT_EQ(survived.status, 0);
    EXPECT_THAT(survived.err, HasSubstr("endless.pattern:2"));
}

struct ShooterWindow : testing::Test {
    ScratchFolder home;
    VirtualDisplay display;
    std::string program =
        "XDG_DATA_HOME=" + shell_word(home.path()) + " " + shell_word(SHOOTER_PROGRAM) + " --mute";
    std::filesystem::path scores = home.path() / "libshmup-shooter/scores.toml";

    /// Waits until a menu's row, counted from 0, is the selected one. `top` is the height of its first row.
    static bool selects(const WindowedProgram& game, int row, float top = -50) {
        const Rect place = Rect::around({-150, top - 46 * static_cast<float>(row)}, {60, 10});
        return eventually([&] { return game.screenshot().count(0x2EE0FF, place) > 60; });
    }

    /// Starts a match against the boss, and bombs its wings for a score.
    Finished score_and_quit() const {
        WindowedProgram game(display, program + " --boss");
        EXPECT_TRUE(game.wait_for_window());
        const auto digits = [&] { return game.screenshot().count(0xFFFFFF, Rect{{250, 200}, {365, 236}}); };
        display.tap("Return");
        display.hold("z");
        EXPECT_TRUE(eventually([&] { return display.tap("x"), digits() > 50; }));
        display.release("z");
        display.tap("Escape Up Return");
        return game.finish();
    }
};

TEST_F(ShooterWindow, ThePauseKeysPauseAReplayAndTheAutopilot) {
    const std::string replay = shell_word(home.path() / "run.replay");
    run_shooter("--ticks 3000 --record " + replay);
    for (const std::string& flags : {" --replay " + replay, std::string(" --autopilot")}) {
        WindowedProgram game(display, program + flags);
        ASSERT_TRUE(game.wait_for_window());
        display.tap("p p Escape Down");
        ASSERT_TRUE(selects(game, 1, flags == " --autopilot" ? -50 : -29))
            << flags;  // A replay has a footer.
        display.tap("Return");
        EXPECT_EQ(game.finish().status, 0);
    }
    EXPECT_FALSE(std::filesystem::exists(scores));
}

TEST_F(ShooterWindow, ALossOfFocusPausesAPersonsMatch) {
    WindowedProgram game(display, program);
    ASSERT_TRUE(game.wait_for_window());
    display.tap("Return");
    ASSERT_TRUE(eventually([&] {
        return game.screenshot().count(0xC8D4F0, Rect{{-180, -320}, {-120, -262}}, 40) > 60;
    }));
    display.lose_focus();
    EXPECT_TRUE(selects(game, 0));
}

TEST_F(ShooterWindow, TheAutopilotPlaysOnWithoutTheFocus) {
    WindowedProgram game(display, program + " --autopilot --ticks 360 --window 280x240");
    ASSERT_TRUE(game.wait_for_window());
    display.lose_focus();
    EXPECT_THAT(game.finish().out, HasSubstr("\"ticks\":360,"));
}

TEST_F(ShooterWindow, ASuspendedMatchContinuesFromTheTitleInAPause) {
    WindowedProgram game(display, program + " --window 280x240");
    ASSERT_TRUE(game.wait_for_window());
    // Start, Suspend, Continue, Title and Quit.
    display.tap("Return Escape Down Down Down Return Down Return Down Down Return Up Return");
    EXPECT_EQ(game.finish().status, 0);
    EXPECT_TRUE(std::filesystem::exists(scores.parent_path() / "suspended.save"));
}

TEST_F(ShooterWindow, TheBestScoreIsSavedAndOnlyABetterOneReplacesIt) {
    const std::string line = score_and_quit().out;
    const std::string score = std::to_string(std::stoll(line.substr(line.find("score") + 7)));
    EXPECT_EQ(contents_of(scores), "version = 1\nbest = " + score + "\n\n[end]\n");

    const std::string record = "version = 1\nbest = 5000000000\n\n[end]\n";
    home.write("libshmup-shooter/scores.toml", record);
    EXPECT_EQ(score_and_quit().err, "");
    EXPECT_EQ(contents_of(scores), record);
}

TEST_F(ShooterWindow, AScoreFileWithoutItsScoreIsReportedAndKept) {
    std::filesystem::create_directories(scores.parent_path());
    home.write("libshmup-shooter/scores.toml", "version = 1\n[end]\n");
    const Finished run = WindowedProgram(display, program + " --ticks 1").finish();
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, testing::ContainsRegex("scores.toml.*best"));
    EXPECT_EQ(contents_of(scores.string() + ".damaged"), "version = 1\n[end]\n");
}

TEST_F(ShooterWindow, TheTitleAndThePauseLeadToTheSettings) {
    WindowedProgram game(display, program);
    ASSERT_TRUE(game.wait_for_window());
    display.tap("Down Return Down Left Escape Up Return");
    display.tap("Escape Up Up Return Down Down Left Left Escape Down Return");
    EXPECT_EQ(game.finish().status, 0);
    EXPECT_THAT(contents_of(scores.parent_path() / "settings.toml"),
                testing::AllOf(HasSubstr("sound_volume = 90"), HasSubstr("music_volume = 80")));
}

TEST_F(ShooterWindow, SavedSettingsApplyAndFlagsOverruleThemForOneRun) {
    const std::string saved = "version = 1\nrotation = 90\nwindow_scale = 50\n[end]\n";
    std::filesystem::create_directories(scores.parent_path());
    const auto file = home.write("libshmup-shooter/settings.toml", saved);
    const auto picture = home.path() / "title.png";
    for (const auto& [flags, size] :
         {std::pair{" --rotate 0 --window 280x240", std::pair{280, 240}}, {"", {360, 420}}}) {
        WindowedProgram game(display, program + flags + " --screenshot " + shell_word(picture));
        ASSERT_TRUE(game.wait_for_window());
        EXPECT_TRUE(eventually([&, width = size.first] { return game.screenshot().width == width; }))
            << flags;
        display.tap("Up Return");
        EXPECT_EQ(game.finish().err, "");
        const Image image = load_image(picture).value();
        EXPECT_EQ(std::pair(image.width, image.height), size);
        EXPECT_EQ(contents_of(file), saved);
    }
}

TEST_F(ShooterWindow, AWindowFlagLeavesASavedFullScreenAsItIs) {
    const std::string saved = "version = 1\nfull_screen = true\n[end]\n";
    std::filesystem::create_directories(scores.parent_path());
    const auto file = home.write("libshmup-shooter/settings.toml", saved);
    WindowedProgram game(display, program + " --window 280x240");
    ASSERT_TRUE(game.wait_for_window());
    ASSERT_TRUE(eventually([&] { return game.screenshot().width == 280; }));
    display.tap("Up Return");
    EXPECT_EQ(game.finish().err, "");
    EXPECT_EQ(contents_of(file), saved);
}

TEST_F(ShooterWindow, RealKeysStartMoveFireRewindAndQuit) {
    WindowedProgram game(display, program);
    ASSERT_TRUE(game.wait_for_window());
    // The ship's hull is the only large white thing low on the playfield.
    const auto ship_within = [&](float left, float right) {
        return game.screenshot().count(0xC8D4F0, Rect{{left, -320}, {right, -262}}, 40) > 60;
    };
    const auto bolts_at_left_edge = [&] {
        return game.screenshot().count(0x8CE6F5, Rect{{-420, -220}, {-380, 0}}, 45) > 40;
    };

    display.tap("Return");
    ASSERT_TRUE(eventually([&] { return ship_within(-180, -120); }));
    EXPECT_FALSE(ship_within(-420, -370));
    display.hold("Left");
    ASSERT_TRUE(eventually([&] { return ship_within(-420, -385); }));
    EXPECT_FALSE(bolts_at_left_edge());
    display.hold("z");
    EXPECT_TRUE(eventually(bolts_at_left_edge));
    display.release("Left z");
    display.hold("r");
    EXPECT_TRUE(eventually([&] { return ship_within(-180, -120); }));
    display.release("r");

    display.tap("Escape Up Return");  // The pause menu's last item is Quit.
    const Finished ended = game.finish();
    EXPECT_EQ(ended.status, 0) << ended.err;
    EXPECT_THAT(ended.out, HasSubstr("\"running\""));
}

}  // namespace
}  // namespace shmup::test
