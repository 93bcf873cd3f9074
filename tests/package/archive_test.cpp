#include <filesystem>

#include <gmock/gmock.h>

#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

void expect_its_libraries_beside_it(const std::string& program, const fs::path& games) {
    EXPECT_THAT(run_command("readelf -d " + program).out, testing::Not(HasSubstr(BUILD_FOLDER)));
    const std::string found = run_command("ldd " + program).out;
    for (const std::string library : {"glfw", "openal", "sndfile", "vorbis"}) {
        EXPECT_THAT(found, HasSubstr((games / "bin/../lib/lib").string() + library));
        EXPECT_THAT(contents_of(games / "licenses" / (library + ".txt")), HasSubstr("Copyright")) << library;
    }
}

TEST(Archive, TheThreeGamesPlayAwayFromTheCheckout) {
    const ScratchFolder folder;
    const fs::path games = folder.path() / "mes jeux é";
    const Finished packed =
        run_command("cd " + shell_word(folder.path()) + " && " + shell_word(CPACK) + " -B packed --config " +
                    shell_word(BUILD_FOLDER "/CPackConfig.cmake") +
                    " && tar xf packed/*-games.tar.gz && mv libshmup-* " + shell_word(games));
    ASSERT_EQ(packed.status, 0) << packed.out << packed.err;
    EXPECT_THAT(contents_of(games / "LICENSE"), HasSubstr("MIT"));

    const VirtualDisplay display;
    for (const std::string name : {"shooter", "sidescroller", "tanks"}) {
        SCOPED_TRACE(name);
        const std::string program = shell_word(games / "bin" / ("shmup-" + name));
        expect_its_libraries_beside_it(program, games);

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

TEST(Archive, AnOrdinaryInstallHasOnlyTheProgramsAndTheirAssets) {
    const ScratchFolder prefix;
    const Finished installed = run_command(shell_word(CMAKE) + " --install " + shell_word(BUILD_FOLDER) +
                                           " --component games --prefix " + shell_word(prefix.path()));
    ASSERT_EQ(installed.status, 0) << installed.err;
    EXPECT_EQ(run_command("cd " + shell_word(prefix.path()) + " && echo * share/*").out,
              "bin share share/libshmup\n");
    EXPECT_THAT(run_command(shell_word(prefix.path() / "bin/shmup-tanks") + " --headless --ticks 5").out,
                HasSubstr("\"ticks\":5,"));
}

}  // namespace
}  // namespace shmup::test
