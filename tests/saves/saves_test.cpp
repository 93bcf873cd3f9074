#include <gmock/gmock.h>

#include "support/command.hpp"
#include "support/scratch_folder.hpp"
#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

struct Case {
    std::string game, flags;
    std::string rules_file, picture;  ///< An asset that the rules read, and the stem of one that they do not.
    std::string to_continue, to_suspend, to_quit;  ///< Keys: from the start, from the match, from the title.
};

struct Saves : testing::TestWithParam<Case> {
    ScratchFolder folder;
    const std::string game = GetParam().game;
    fs::path program = fs::path(PROGRAM_FOLDER) / ("shmup-" + game);
    const std::string kept = std::string(TEST_FOLDER "/kept/").append(game);

    Finished run(const std::string& flags) const {
        return run_command("cd " + shell_word(folder.path()) + " && " + shell_word(program) + " --headless " +
                           flags);
    }
    void expect_refusal(const std::string& flags, const std::string& file, const std::string& cause) const {
        const Finished refused = run(flags);
        EXPECT_EQ(refused.status, 1) << flags;
        EXPECT_THAT(refused.err, AllOf(HasSubstr(file), HasSubstr(cause)));
    }
};

TEST_P(Saves, TheKeptSaveReachesItsClosingLine) {
    const std::string replay = "--replay " + shell_word(kept + ".replay");
    for (const std::string& flags : {replay, replay + " --load " + shell_word(kept + ".save")}) {
        const Finished played = run(flags);
        EXPECT_EQ(played.status, 0) << played.err;
        EXPECT_EQ(played.out, contents_of(kept + ".json"));
    }
}

TEST_P(Saves, ALoadedGameBringsItsSetUpAndGoesOnWithTheReplay) {
    const Finished whole = run(GetParam().flags + " --seed 9 --ticks 500 --record run.replay");
    const Finished first = run("--replay run.replay --ticks 277 --save run.save");
    EXPECT_THAT(first.out, HasSubstr(R"("ticks":277,)"));
    EXPECT_EQ(run("--load run.save --ticks 277").out, first.out);
    EXPECT_EQ(run("--load run.save --replay run.replay --ticks 400 --save run.save").out,
              run("--replay run.replay --ticks 400").out);
    const Finished rest = run("--load run.save --replay run.replay");
    EXPECT_EQ(rest.status, 0) << rest.err;
    EXPECT_EQ(rest.out, whole.out);
}

TEST_P(Saves, ABadFileIsNamedWithItsCauseAndIsNotOverwritten) {
    const std::string good = contents_of(kept + ".save"), cut = good.substr(0, good.size() / 2);
    std::string damaged = good;
    damaged[good.size() / 2] ^= 1;
    folder.write("good.save", good);
    folder.write("cut.save", cut);
    folder.write("damaged.save", damaged);
    folder.write("other.save", contents_of(game == "tanks" ? TEST_FOLDER "/kept/shooter.save"
                                                           : TEST_FOLDER "/kept/tanks.save"));
    run("--ticks 5 --record short.replay");
    expect_refusal("--load cut.save --save cut.save", "cut.save", "cut short");
    expect_refusal("--load damaged.save", "damaged.save", "damaged");
    expect_refusal("--load other.save", "other.save", "is of the game");
    expect_refusal("--load short.replay", "short.replay", "not a saved game");
    expect_refusal("--load good.save --replay short.replay", "good.save", "only ticks 0 to 5");
    expect_refusal("--load good.save --record good.save", "good.save", "would overwrite");
    expect_refusal("--replay short.replay --save short.replay", "short.replay", "would overwrite");
    expect_refusal("--ticks 1 --save no/folder.save", "no/folder.save", "");
    EXPECT_EQ(contents_of(folder.path() / "cut.save"), cut);
}

TEST_P(Saves, ArtMayChangeAndAChangedRuleIsNamed) {
    const fs::path assets = fs::path("share/libshmup") / game;
    fs::create_directories(folder.path() / assets);
    fs::create_directory(folder.path() / "bin");
    fs::copy(PROGRAM_FOLDER / (".." / assets), folder.path() / assets, fs::copy_options::recursive);
    fs::copy(program, folder.path() / "bin/game");
    program = folder.path() / "bin/game";
    const auto change = [&](const std::string& name) {
        folder.write(assets / name, contents_of(folder.path() / assets / name) + "\n");
    };
    const std::string load = "--ticks 0 --load " + shell_word(kept + ".save");
    for (const std::string& art :
         {GetParam().picture + ".png", GetParam().picture + ".toml", std::string("menu.wav")})
        change(art);
    EXPECT_EQ(run(load).status, 0);
    change(GetParam().rules_file);
    expect_refusal(load, game + ".save", GetParam().rules_file + "' has changed");
}

TEST_P(Saves, AGameIsSuspendedFromItsPauseAndContinuedInAnotherRun) {
    const VirtualDisplay display;
    const std::string line =
        "XDG_DATA_HOME=" + shell_word(folder.path()) + " " + shell_word(program) + " --mute ";
    const fs::path suspended = folder.path() / ("libshmup-" + game) / "suspended.save";
    WindowedProgram first(display, line + "--load " + shell_word(kept + ".save"));
    ASSERT_TRUE(first.wait_for_window()) << first.err();
    display.tap(GetParam().to_suspend + " " + GetParam().to_quit);
    const Finished left = first.finish();
    ASSERT_EQ(left.status, 0) << left.err;
    EXPECT_EQ(run("--ticks 0 --load " + shell_word(suspended)).out, left.out);

    // The recording of the continued match starts from the suspended game, and has its set-up.
    WindowedProgram second(display, line + "--record " + shell_word(folder.path() / "on.replay"));
    ASSERT_TRUE(second.wait_for_window()) << second.err();
    display.tap(GetParam().to_continue + " " + GetParam().to_suspend + " " + GetParam().to_quit);
    const Finished went_on = second.finish();
    EXPECT_EQ(went_on.status, 0) << went_on.err;
    EXPECT_EQ(run("--replay on.replay --ticks 0").out, left.out);
    EXPECT_EQ(run("--replay on.replay").out, went_on.out);
    EXPECT_EQ(run("--ticks 0 --load " + shell_word(suspended)).out, went_on.out);
}

INSTANTIATE_TEST_SUITE_P(
    Games, Saves,
    testing::Values(Case{"shooter", "--boss", "boss.pattern", "sprites", "Down Return Return",
                         "Escape Down Down Down Return", "Up Return"},
                    Case{"sidescroller", "--stage 2", "forge.tmx", "sprites", "Down Return Return",
                         "Escape Down Down Down Return", "Escape"},
                    Case{"tanks", "--mode siege --players 3 --arena 2", "arenas/brickyard.bmp", "sprites",
                         "Escape Down Return", "Escape Down Down Down Return", "Escape Return"}),
    [](const auto& test) { return test.param.game; });

}  // namespace
}  // namespace shmup::test
