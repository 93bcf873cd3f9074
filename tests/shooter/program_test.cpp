#include <gmock/gmock.h>
#include <gtest/gtest.h>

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

TEST(ShooterProgram, RealKeysStartMoveFireRewindAndQuit) {
    const VirtualDisplay display;
    WindowedProgram game(display, shell_word(SHOOTER_PROGRAM) + " --mute");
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
