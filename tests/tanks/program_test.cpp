#include <gmock/gmock.h>

#include "support/command.hpp"
#include "support/scratch_folder.hpp"

namespace tanks {
namespace {

using shmup::test::Finished;
using shmup::test::shell_word;
using testing::HasSubstr;
using testing::Not;

Finished run_headless(const std::string& flags) {
    return shmup::test::run_command(shell_word(TANKS_PROGRAM) + " --headless " + flags);
}

TEST(Program, EndsWithAWinnerForTwoThreeAndFourPlayers) {
    for (const std::string players : {"2", "3", "4"}) {
        const Finished run = run_headless("--players " + players);
        EXPECT_EQ(run.status, 0) << run.err;
        EXPECT_THAT(run.out, testing::ContainsRegex("\"(won|lost)\""));
    }
}

TEST(Program, OneSeedGivesOneMatch) {
    const std::string first = run_headless("--seed 7 --ticks 900").out;
    EXPECT_THAT(first, HasSubstr("hash"));
    EXPECT_EQ(run_headless("--seed 7 --ticks 900").out, first);
    EXPECT_NE(run_headless("--seed 8 --ticks 900").out, first);
}

TEST(Program, PassesTheRollbackTestInASiege) {
    const Finished run = run_headless("--mode siege --arena 2 --ticks 700 --rollback-test");
    EXPECT_EQ(run.status, 0) << run.err;
}

TEST(Program, ASiegeReplaysWithItsFlagsToTheSameEnd) {
    const shmup::test::ScratchFolder folder;
    const std::string replay = shell_word(folder.path() / "siege.replay");
    const Finished recorded =
        run_headless("--mode siege --players 3 --arena 2 --ticks 1500 --record " + replay);
    const Finished run = run_headless("--replay " + replay);
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, HasSubstr("\"ticks\":1500"));
    EXPECT_EQ(run.out, recorded.out);
}

TEST(Program, PlaysTheUsersOwnLevelAndNamesABadOne) {
    const shmup::test::ScratchFolder folder;
    const auto level = folder.write("mein ärena.txt", ".......\n..###..\n.......\n.......\n");
    const Finished run = run_headless("--players 3 --level " + shell_word(level));
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, Not(HasSubstr("running")));

    const Finished bad = run_headless("--level " + shell_word(folder.write("cut.bmp", "BM6")));
    EXPECT_EQ(bad.status, 1);
    EXPECT_THAT(bad.err, HasSubstr("cut.bmp"));
    EXPECT_THAT(run_headless("--players 1").err, HasSubstr("shmup-tanks: this mode is for 2 to 4 players"));
    EXPECT_EQ(run_headless("--players 2 --people 3").status, 1);

    const auto misspelt = folder.write("x.txt", "..X..\n.....\n[legend]\nX = soild\n");
    EXPECT_THAT(run_headless("--ticks 1 --level " + shell_word(misspelt)).err,
                HasSubstr("\"soild\" are left out"));
    const auto map = folder.write(
        "glow.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<layer name="floor" mode="add" width="3" height="1"><data encoding="csv">0,0,0</data></layer></map>)");
    const Finished warned = run_headless("--ticks 1 --level " + shell_word(map));
    EXPECT_EQ(warned.status, 0);
    EXPECT_THAT(warned.err, testing::ContainsRegex("glow.tmx:2:.*blend"));
    EXPECT_EQ(run_headless("--ticks 1").err, "");
}

}  // namespace
}  // namespace tanks
