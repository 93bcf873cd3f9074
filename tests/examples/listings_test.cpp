#include <algorithm>
#include <filesystem>

#include <gtest/gtest.h>

#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

const std::filesystem::path examples = SOURCE_FOLDER "/demos/examples";

TEST(Listings, TheFirstGamesHaveFortyLinesAtMost) {
    for (const char* file : {"first_game.cpp", "first_platformer.cpp", "first_tanks.cpp"}) {
        const auto lines = std::ranges::count(contents_of(examples / file), '\n');
        EXPECT_GT(lines, 0) << file;
        EXPECT_LE(lines, 40) << file;
    }
}

TEST(Listings, TheTutorialsBlocksAreItsWholeProgram) {
    const std::string page = contents_of(SOURCE_FOLDER "/docs/tutorial.md");
    const std::string fence = "```cpp\n";
    std::string program;
    for (auto start = page.find(fence); start != std::string::npos; start = page.find(fence, start)) {
        start += fence.size();
        if (!program.empty()) program += '\n';
        program += page.substr(start, page.find("```", start) - start);
    }
    ASSERT_FALSE(program.empty());
    EXPECT_EQ(program, contents_of(examples / "tutorial.cpp"));
}

}  // namespace
}  // namespace shmup::test
