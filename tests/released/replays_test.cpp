#include <gtest/gtest.h>

#include "support/command.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

namespace fs = std::filesystem;

// The ticks, score and outcome of a closing line. The hash may differ between simulation versions.
std::string result_in(const std::string& closing_line) {
    return closing_line.substr(0, closing_line.find(",\"hash\""));
}

class FirstRelease : public testing::TestWithParam<std::string> {};

TEST_P(FirstRelease, ItsReplayPlaysToTheSameEnd) {
    const std::string& name = GetParam();
    const fs::path stem = fs::path(TEST_FOLDER) / "cf4b7c4" / name;
    const fs::path program = fs::path(PROGRAM_FOLDER) / ("shmup-" + name.substr(0, name.find('_')));
    const Finished run =
        run_command(shell_word(program) + " --headless --replay " + shell_word(stem.string() + ".replay"));
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(result_in(run.out), result_in(contents_of(stem.string() + ".json")));
}

INSTANTIATE_TEST_SUITE_P(Games, FirstRelease,
                         testing::Values("shooter", "shooter_opening", "sidescroller", "sidescroller_opening",
                                         "tanks", "tanks_siege"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace shmup::test
