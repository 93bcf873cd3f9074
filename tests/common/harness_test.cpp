#include <gtest/gtest.h>

#include <shmup/formats/image.hpp>
#include <shmup/formats/replay_file.hpp>

#include "support/command.hpp"
#include "support/near.hpp"
#include "support/scratch_folder.hpp"
#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

/// Runs the game of tests/toy in a folder of its own.
class Harness : public testing::Test {
protected:
    ScratchFolder folder;
    const std::string toy = shell_word(TOY_PROGRAM);

    Finished shell(const std::string& line) const {
        return run_command("cd " + shell_word(folder.path()) + " && unset DISPLAY WAYLAND_DISPLAY && " +
                           line);
    }
    Finished headless(const std::string& flags) const { return shell(toy + " --headless " + flags); }
    std::string file(const char* name) const { return shell_word(folder.path() / name); }

    /// Whether the walker, a white disc, comes to show in that region.
    static bool reaches(const WindowedProgram& game, const Rect& region) {
        return eventually([&] { return game.screenshot().count(0xFFFFFF, region) > 0; });
    }

    static bool has(const std::string& text, const std::string& part) {
        return text.find(part) != std::string::npos;
    }
};

TEST_F(Harness, AHeadlessRunEndsWithOneLineThatOnlyTheSeedChanges) {
    const Finished run = headless("--seed 10");
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "");
    EXPECT_TRUE(run.out.starts_with(R"({"ticks":200,"score":)")) << run.out;
    EXPECT_TRUE(has(run.out, R"(,"outcome":"won","hash":")"));
    EXPECT_EQ(run.out.find('\n'), run.out.size() - 1);
    EXPECT_EQ(headless("--seed 010").out, run.out);
    EXPECT_NE(headless("--seed 18446744073709551615").out, run.out);
}

TEST_F(Harness, TicksStopsItEarly) {
    EXPECT_TRUE(headless("--ticks 0").out.starts_with(R"({"ticks":0,"score":0,"outcome":"running")"));
    EXPECT_TRUE(headless("--ticks 33").out.starts_with(R"({"ticks":33,)"));
}

TEST_F(Harness, ABotThatCannotWinGivesUp) {
    folder.write("far.toml", "goal = 1e9");
    const Finished run = headless("--level far.toml");
    EXPECT_TRUE(run.out.starts_with(R"({"ticks":216000,)"));
    EXPECT_TRUE(has(run.err, "still undecided"));
}

TEST_F(Harness, WithNoDisplayItSaysSoInOneLineAndGoesOn) {
    const Finished run = shell(toy);
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.out, headless("").out);
    EXPECT_TRUE(has(run.err, "going on headless")) << run.err;
    EXPECT_EQ(run.err.find('\n'), run.err.size() - 1);
}

TEST_F(Harness, BadInputExitsWith1AndItsPlace) {
    folder.write("bad.toml", "goal = 5\ngaol = 6\n");
    EXPECT_TRUE(headless("--level bad.toml").err.starts_with("bad.toml:2:1: "));
    for (const char* flags :
         {"--level bad.toml", "--level none.toml", "--players 5", "--ticks -1", "--seed x", "--tick 4",
          "--replay bad.toml", "--record no/such/folder", "--replay ''", "--level ''"}) {
        const Finished run = headless(flags);
        EXPECT_EQ(run.status, 1) << flags;
        EXPECT_NE(run.err, "") << flags;
    }
    EXPECT_EQ(headless("--help").status, 0);
}

TEST_F(Harness, NoOutputOverwritesAFileThatTheRunUses) {
    const auto level = folder.write("own.toml", "goal = 700");
    headless("--level own.toml --record run.replay");
    for (const char* flags :
         {"--level own.toml --record ./own.toml", "--level own.toml --screenshot own.toml",
          "--replay run.replay --screenshot own.toml", "--record new --screenshot new"}) {
        const Finished run = headless(flags);
        EXPECT_EQ(run.status, 1) << flags;
        EXPECT_TRUE(has(run.err, "would overwrite")) << flags;
    }
    EXPECT_EQ(contents_of(level), "goal = 700");
}

TEST_F(Harness, AReplayNamesTheFlagsThatItOverrules) {
    const Finished recorded = headless("--seed 5 --players 3 --record run.replay");
    EXPECT_EQ(headless("--replay run.replay --seed 5 --players 3").err, "");
    const Finished run = headless("--replay run.replay --seed 4 --players 2");
    EXPECT_EQ(run.out, recorded.out);
    EXPECT_TRUE(has(run.err, "--seed is left out") && has(run.err, "--players is left out")) << run.err;
}

TEST_F(Harness, AReplayBringsItsOwnSetUpAndPlaysFromAnyFolder) {
    folder.write("niveau é.toml", "goal = 700");
    const Finished recorded = headless("--seed 5 --players 3 --level 'niveau é.toml' --record run.replay");
    const Finished replayed =
        shell("mkdir other && cd other && " + toy + " --headless --replay ../run.replay");
    EXPECT_EQ(replayed.status, 0);
    EXPECT_EQ(replayed.err, "");
    EXPECT_EQ(replayed.out, recorded.out);
    EXPECT_TRUE(recorded.out.starts_with(R"({"ticks":234,)"));

    shell("mv 'niveau é.toml' moved.toml");
    EXPECT_EQ(headless("--replay run.replay").status, 1);
    EXPECT_EQ(headless("--replay run.replay --level moved.toml").out, recorded.out);
}

TEST_F(Harness, AMovedInstallFindsItsAssetsAndAChangedOneIsNamedByAReplay) {
    const Finished recorded = headless("--record run.replay");
    const auto share = std::filesystem::path(TOY_PROGRAM).parent_path().parent_path() / "share/libshmup/toy";
    shell("mkdir -p moved/bin moved/share/libshmup && cp " + toy + " moved/bin/toy && cp -r " +
          shell_word(share) + " moved/share/libshmup && ln -s moved/bin/toy link");
    EXPECT_EQ(shell("./link --headless --replay run.replay").out, recorded.out);

    folder.write("moved/share/libshmup/toy/level.toml", "goal = 200\nstart = [1, 0]");
    const Finished run = shell("./link --headless --replay run.replay");
    EXPECT_EQ(run.status, 1);
    EXPECT_EQ(run.err, "run.replay: the replay diverges at tick 0: the asset level.toml has changed\n");
}

TEST_F(Harness, AReplayCutShortPlaysUpToTheCutAndSaysSo) {
    headless("--record run.replay");
    const Finished run =
        shell("head -c -14 run.replay >cut.replay && " + toy + " --headless --replay cut.replay");
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "cut.replay: the replay is cut short: it plays up to tick 120\n");
    EXPECT_EQ(run.out, headless("--ticks 120").out);
}

TEST_F(Harness, AReplayFromAnEarlierSimulationPlaysUncheckedAndSaysSo) {
    const Finished recorded = headless("--record run.replay");
    const Replay today = load_replay(folder.path() / "run.replay").value();
    ReplayHeader header = today.header();
    header.simulation_version = 1;
    Replay earlier(header, Input());
    for (int tick = 0; tick < today.ticks(); ++tick) earlier.record_hashed(today.inputs(tick), 0);
    earlier.finish_hashed(0);
    ASSERT_TRUE(succeeded(save_replay(folder.path() / "old.replay", earlier)));
    const Finished run = headless("--replay old.replay");
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "old.replay: the replay is from an earlier simulation, so it plays unchecked\n");
    EXPECT_EQ(run.out, recorded.out);
}

TEST_F(Harness, AnotherGamesReplayIsRefused) {
    ASSERT_TRUE(succeeded(save_replay(folder.path() / "chess.replay", Replay({.game = "chess"}, Input()))));
    EXPECT_EQ(headless("--replay chess.replay").err,
              "chess.replay: the replay is of the game \"chess\", not \"toy\"\n");
}

TEST_F(Harness, TheRollbackTestPassesACorrectGameAndNamesTheFieldOfALeakyOne) {
    const Finished correct = headless("--rollback-test");
    EXPECT_EQ(correct.status, 0);
    EXPECT_EQ(correct.out, headless("").out);
    const Finished leaky = headless("--rollback-test --leaky");
    EXPECT_EQ(leaky.status, 1);
    EXPECT_TRUE(leaky.err.starts_with("the rollback test failed: at tick 51, score was ")) << leaky.err;
}

TEST_F(Harness, AScreenshotShowsTheLastTickOfTheSameGameAsHeadless) {
    const VirtualDisplay display;
    const Finished run =
        WindowedProgram(display, toy + " --autopilot --ticks 150 --screenshot " + file("last.png")).finish();
    EXPECT_EQ(run.out, headless("--ticks 150").out);
    const auto image = load_image(folder.path() / "last.png");
    ASSERT_TRUE(succeeded(image));
    EXPECT_EQ(image->at(320 + 150, 180).red, 255);
    EXPECT_LT(image->at(320, 180).red, 50);
}

TEST_F(Harness, TheWindowHasTheSizeAskedForAndAScreenshotIsTurnedAsItIs) {
    const VirtualDisplay display;
    // The walker stops at the goal, right of the centre. Each window has half a pixel a unit.
    const std::string program = toy + " --level " + shell_word(folder.write("near.toml", "goal = 20"));
    for (const auto& [flags, size, walker] :
         {std::tuple{" --window 320x180 --rotate 0", Vektor2D(320, 180), Vektor2D(10, 0)},
          {" --window 180x320 --rotate 90", {180, 320}, {0, 10}},
          {" --window 320X180 --rotate 180", {320, 180}, {-10, 0}},
          {" --window 180x320 --rotate 270", {180, 320}, {0, -10}}}) {
        SCOPED_TRACE(flags);
        WindowedProgram game(display, program + flags + " --screenshot " + file("last.png"));
        ASSERT_TRUE(game.wait_for_window());
        display.hold("Right");
        Screenshot window;
        ASSERT_TRUE(eventually([&, goal = walker] {
            window = game.screenshot();
            return near(window.centre_of(0xFFFFFF).value_or(Vektor2D()), goal, 0.2F);
        }));
        display.release("Right");
        EXPECT_EQ(Vektor2D(window.width, window.height), size);
        window = game.screenshot();
        display.tap("Escape");
        EXPECT_EQ(game.finish().status, 0);
        std::vector<std::uint32_t> saved;
        const Image image = load_image(folder.path() / "last.png").value();
        for (const Pixel pixel : image.pixels)
            saved.push_back(pixel.red << 16 | pixel.green << 8 | pixel.blue);
        EXPECT_TRUE(saved == window.pixels);
    }
}

TEST_F(Harness, ABadWindowSizeOrRotationIsRefused) {
    for (const std::string size : {"800", "800x", "x600", "0x600", "800x-1", "8x6x4", "1.5x2", "16385x600"}) {
        const Finished run = headless("--window " + size);
        EXPECT_EQ(run.status, 1) << size;
        EXPECT_TRUE(has(run.err, size + " is not a size such as 1280x720")) << run.err;
    }
    for (const std::string degrees : {"45", "-90", "360", "left"}) {
        const Finished run = headless("--rotate=" + degrees);
        EXPECT_EQ(run.status, 1) << degrees;
        EXPECT_TRUE(has(run.err, degrees + " not in {0,90,180,270}")) << run.err;
    }
    EXPECT_EQ(headless("--window 1x16384 --rotate 270").out, headless("").out);
}

TEST_F(Harness, ARecordingStaysRightAcrossARewind) {
    const VirtualDisplay display;
    WindowedProgram game(display, toy + " --record " + file("run.replay"));
    ASSERT_TRUE(game.wait_for_window());
    display.hold("Right");
    ASSERT_TRUE(reaches(game, {{218, -2}, {222, 2}})) << "the goal, where the game is won";
    display.release("Right");
    display.hold("r");
    ASSERT_TRUE(eventually([&] { return (game.screenshot().at({-20, 0}) & 0xFF) > 200; }));
    display.release("r");
    display.hold("Left");
    ASSERT_TRUE(reaches(game, {{-320, -2}, {-60, 2}}));
    display.tap("Escape");
    const Finished run = game.finish();
    ASSERT_EQ(run.status, 0) << run.err;
    const auto replay = load_replay(folder.path() / "run.replay");
    ASSERT_TRUE(succeeded(replay));
    for (std::int64_t tick = 0; tick < replay->ticks(); ++tick) {
        ASSERT_LE(replay->inputs(tick)[0].stick().x, 0) << "the walk to the right was rewound";
    }
    EXPECT_EQ(headless("--replay run.replay").out, run.out);
}

TEST_F(Harness, ANewMatchTakesOverTheRecordingOnlyOnceItIsPlayedAndKeepsTheEarlierOne) {
    const VirtualDisplay display;
    const auto distance_walked = [&](const char* name) {
        const Replay replay = load_replay(folder.path() / name).value();
        float sum = 0;
        for (std::int64_t tick = 0; tick < replay.ticks(); ++tick) sum += replay.inputs(tick)[0].stick().x;
        return replay.cut_short() ? 0 : sum;
    };
    folder.write("run.replay.1", "from another run");
    WindowedProgram game(display, toy + " --record " + file("run.replay"));
    ASSERT_TRUE(game.wait_for_window());
    display.tap("Right n n Left n Escape");
    EXPECT_EQ(game.finish().status, 0);
    EXPECT_LT(distance_walked("run.replay"), 0);
    EXPECT_GT(distance_walked("run.replay.2"), 0);
    EXPECT_EQ(contents_of(folder.path() / "run.replay.1"), "from another run");
    EXPECT_FALSE(file_exists(folder.path() / "run.replay.3"));
}

TEST_F(Harness, AReplayWithASetUpThatTheGameDoesNotTakeIsRefused) {
    const ReplayHeader header{.game = "toy", .setup = {{"players", "9"}}};
    ASSERT_TRUE(succeeded(save_replay(folder.path() / "odd.replay", Replay(header, Input()))));
    EXPECT_EQ(headless("--replay odd.replay").err,
              "odd.replay: it was made with --players 9, which this game does not take\n");
}

TEST_F(Harness, KeysPauseSeekAndStepAReplay) {
    folder.write("far.toml", "goal = 5000");
    headless("--level far.toml --record run.replay");
    const VirtualDisplay display;
    WindowedProgram game(display, toy + " --replay " + file("run.replay"));
    ASSERT_TRUE(game.wait_for_window());
    display.tap("space End Left period Home Right Left Right period period comma Escape");
    EXPECT_EQ(game.finish().out, headless("--level far.toml --ticks 301").out);
}

TEST_F(Harness, DraggingTheBarSeeks) {
    headless("--record run.replay");
    const VirtualDisplay display;
    WindowedProgram game(display, toy + " --replay " + file("run.replay"));
    ASSERT_TRUE(game.wait_for_window());
    display.tap("space Home");
    // The window is 392 high, and its lowest 32 pixels are the bar's footer.
    ASSERT_TRUE(reaches(game, {{-311, -176}, {-307, -170}}));
    display.move_mouse({-200, -173});
    display.run("xdotool mousedown 1");
    ASSERT_TRUE(reaches(game, {{-203, -176}, {-197, -170}}));
    display.move_mouse({155, 100});
    ASSERT_TRUE(reaches(game, {{166, 14}, {168, 18}}));
    EXPECT_EQ(game.screenshot().count(0x080A14, Rect{{-320, -164}, {320, -100}}, 0), 640 * 64)
        << "the bar covers the play";
    display.tap("Escape");
    EXPECT_EQ(game.finish().out, headless("--ticks 150").out);
}

TEST_F(Harness, AnInterruptedRunLeavesAWholeRecording) {
    folder.write("far.toml", "goal = 1e9");
    const Finished run = shell("{ " + toy +
                               " --headless --level far.toml --ticks 99999999 --record run.replay & "
                               "until [ -f run.replay ]; do sleep 0.01; done; kill $!; wait $!; }");
    EXPECT_EQ(run.status, 143);
    const Finished replayed = headless("--replay run.replay");
    EXPECT_EQ(replayed.err, "");
    EXPECT_EQ(replayed.out, run.out);
}

}  // namespace
}  // namespace shmup::test
