#include <filesystem>
#include <sstream>

#include <gmock/gmock.h>

#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

void expect_notes_to_name_its_libraries(const std::string& program, const std::string& notes) {
    const std::string needs = run_command("readelf -d " + program).out;
    EXPECT_THAT(needs, testing::Not(HasSubstr(BUILD_FOLDER)));
    std::istringstream libraries(
        run_command("readelf -d " + program + R"( | sed -n 's/.*NEEDED.*\[\(.*\)\.so.*/\1/p')").out);
    int named = 0;
    for (std::string library; libraries >> library;) {
        if (testing::Value(library, testing::MatchesRegex("lib(c|m|gcc_s|stdc..|asan|ubsan)|ld-.*")))
            continue;
        EXPECT_THAT(notes, HasSubstr("\n    " + library + " "));
        ++named;
    }
    EXPECT_GT(named, 0) << needs;
}

TEST(Archive, TheThreeGamesPlayAwayFromTheCheckout) {
    const ScratchFolder folder;
    const fs::path games = folder.path() / "mes jeux é";
    const Finished packed =
        run_command("cd " + shell_word(folder.path()) + " && " + shell_word(CPACK) +
                    " -B packed -D 'CPACK_COMPONENTS_ALL=games;notes' --config " +
                    shell_word(BUILD_FOLDER "/CPackConfig.cmake") +
                    " && tar xf packed/*-games.tar.gz && mv libshmup-* " + shell_word(games));
    ASSERT_EQ(packed.status, 0) << packed.out << packed.err;
    EXPECT_THAT(contents_of(games / "LICENSE"), HasSubstr("MIT"));

    const VirtualDisplay display;
    for (const std::string name : {"shooter", "sidescroller", "tanks"}) {
        SCOPED_TRACE(name);
        const std::string program = shell_word(games / "bin" / ("shmup-" + name));
        expect_notes_to_name_its_libraries(program, contents_of(games / "README.txt"));

        const fs::path picture = folder.path() / (name + ".png");
        const std::string line = "cd / && XDG_DATA_HOME=" + shell_word(folder.path()) +
                                 " DISPLAY=" + display.name() + " " + program +
                                 " --autopilot --ticks 5 --screenshot " + shell_word(picture);
        const Finished played = run_command(line);
        EXPECT_EQ(played.status, 0) << played.err;
        EXPECT_THAT(played.out, HasSubstr("\"ticks\":5,"));
        EXPECT_TRUE(fs::exists(picture));

        // Without the archive's assets the game fails, which shows that it used them.
        const fs::path assets = games / "share/libshmup" / name;
        fs::remove_all(assets);
        EXPECT_THAT(run_command(line).err, HasSubstr(assets.string()));
    }
}

}  // namespace
}  // namespace shmup::test
