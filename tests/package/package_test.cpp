#include <algorithm>
#include <filesystem>

#include <gmock/gmock.h>

#include "projects.hpp"

namespace shmup::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

const fs::path first_game = SOURCE_FOLDER "/demos/examples/first_game.cpp";

const std::string without_net =
    " -DCMAKE_DISABLE_FIND_PACKAGE_ENet=ON -DCMAKE_DISABLE_FIND_PACKAGE_Sodium=ON";

class Package : public Projects {
protected:
    void SetUp() override {
        Projects::SetUp();
        fs::copy(first_game, place("projects/first_game/main.cpp"));
    }

    // The ship starts at the bottom middle, in a colour that nothing else has.
    static void expect_first_game_to_play(const fs::path& program) {
        const VirtualDisplay display;
        WindowedProgram game(display, shell_word(program));
        ASSERT_TRUE(game.wait_for_window()) << game.err();
        const Vektor2D start(0, -292);
        std::uint32_t ship = 0;
        ASSERT_TRUE(eventually([&] {
            const Screenshot picture = game.screenshot();
            ship = picture.at(start);
            return ship != picture.at(start - Vektor2D(0, 40));
        }));
        display.hold("Left");
        EXPECT_TRUE(eventually([&] {
            return game.screenshot().count(ship, Rect{{-270, -310}, {-240, -270}}) > 50;
        }));
    }
};

TEST_F(Package, TheFirstGamePlaysOnAnInstalledAndMovedPrefix) {
    install_and_move();
    ASSERT_TRUE(builds("first_game", without_net));
    const std::string commands = contents_of(place("build/compile_commands.json"));
    EXPECT_THAT(commands, HasSubstr("-ffp-contract=off"));
    // The compiler itself may have been installed under the checkout.
    EXPECT_THAT(commands.substr(commands.find(COMPILER) + std::string_view(COMPILER).size()),
                Not(HasSubstr(SOURCE_FOLDER)));
    expect_first_game_to_play(place("build/first_game"));
}

TEST_F(Package, TheFirstGamePlaysThroughFetchContent) {
    fs::create_directory(place("origin"));
    for (const char* part : {"CMakeLists.txt", "LICENSE", "cmake", "libshmup"}) {
        fs::copy(fs::path(SOURCE_FOLDER) / part, place("origin") / part, fs::copy_options::recursive);
    }
    ASSERT_TRUE(runs(
        "cd " + shell_word(place("origin")) + " && git init -q -b main && git add . && git" +
        " -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Test"));
    // To save time, this builds with no optimiser and no sanitizers.
    ASSERT_TRUE(builds("fetched", "-DCMAKE_UNITY_BUILD=ON '-DCMAKE_CXX_FLAGS=" COMPILER_FLAGS
                                  " -fno-exceptions' "
                                  "-DLIBSHMUP_URL=file://" +
                                      shell_word(place("origin")) + without_net));
    const Finished shipped = run_command(building("--target first_game-ship"));
    ASSERT_EQ(shipped.status, 0) << shipped.out << shipped.err;
    EXPECT_THAT(shipped.out + shipped.err, Not(HasSubstr("no licence notice")));
    const fs::path folder = unpack_alone("first_game-linux");
    EXPECT_EQ(contents_of(folder / "licenses/libshmup.txt"), contents_of(SOURCE_FOLDER "/LICENSE"));
    expect_first_game_to_play(folder / "first_game");
}

TEST_F(Package, AProgramMayHaveItsOwnGladAndStb) {
    install_and_move();
    ASSERT_TRUE(builds("own_copies"));
    const VirtualDisplay display;
    EXPECT_EQ(display.run("cd " + shell_word(place("build")) + " && ./own_copies"),
              "own glad: works\nown stb reads: 16 32 48\ntop pixel: 1\nfaults at lines 2 and 3\n");

    // No other library can clash with ours either, since each of our strong symbols has our name in it.
    const std::string symbols = "find " + shell_word(place("moved prefix")) +
                                " -name '*.a' -exec nm -g --defined-only {} + | grep ' [BDRT] '";
    EXPECT_THAT(run_command(symbols).out, HasSubstr("shmup3App4open"));
    EXPECT_EQ(run_command(symbols + " | grep -v -e shmup -e __odr_asan").out, "");
}

TEST_F(Package, CoreAloneNeedsNoWindowGraphicsOrSound) {
    install_and_move();
    std::string without;
    for (const char* package : {"glfw3", "OpenAL", "SndFile", "Unibreak", "pugixml", "tomlplusplus", "ZLIB",
                                "zstd", "ENet", "Sodium"}) {
        without += " -DCMAKE_DISABLE_FIND_PACKAGE_" + std::string(package) + "=ON";
    }
    // Libraries that were linked but not used would otherwise leave no trace.
    ASSERT_TRUE(builds("own_entities", without + " -DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed"));
    const std::string program = shell_word(place("build/own_entities"));
    EXPECT_EQ(run_command(program).out, "power 70\n");
    // The program is built without exceptions, and calls value() on its move string unchecked.
    const Finished mistyped = run_command(program + " C010Z003");
    EXPECT_NE(mistyped.status, 0);
    EXPECT_THAT(mistyped.err, HasSubstr("value() of a failed Result: 1:5:"));
    const std::string libraries = run_command("ldd " + program).out;
    EXPECT_THAT(libraries, HasSubstr("libhwy"));
    for (const char* unwanted : {"glfw", "libGL", "openal"}) EXPECT_THAT(libraries, Not(HasSubstr(unwanted)));
    EXPECT_NE(run_command(configuring("own_entities", "--fresh -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON")).status,
              0);
}

#ifdef WITH_NET
TEST_F(Package, NetIsFoundOnlyWhenItIsNamed) {
    install_and_move();
    ASSERT_TRUE(
        builds("networked", "-DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON -DCMAKE_DISABLE_FIND_PACKAGE_zstd=ON"));
    EXPECT_THAT(run_command(shell_word(place("build/networked"))).out, testing::StartsWith("127.0.0.1:"));

    const Finished lacking = run_command(configuring("networked", "--fresh" + without_net));
    EXPECT_NE(lacking.status, 0);
    EXPECT_THAT(lacking.err, HasSubstr("needs ENet and libsodium"));

    ASSERT_TRUE(runs(configuring("first_game", "--fresh")));
    EXPECT_THAT(contents_of(place("build/CMakeCache.txt")),
                testing::AllOf(HasSubstr("SndFile_"), Not(HasSubstr("ENet_")), Not(HasSubstr("Sodium_"))));
}

// This only configures, since the test of FetchContent has already built the library as a subproject.
TEST_F(Package, ASubprojectHasNetWhenItAsksForIt) {
    const std::string options = "--fresh -DLIBSHMUP_FOLDER=" + shell_word(SOURCE_FOLDER);
    ASSERT_TRUE(runs(configuring("networked", options)));
    EXPECT_THAT(contents_of(place("build/build.ninja")),
                testing::AllOf(HasSubstr("libshmup_net.a"), HasSubstr("libenet"), HasSubstr("libsodium")));
    EXPECT_NE(run_command(configuring("networked", options + without_net)).status, 0);
}
#endif

TEST(Readme, ShowsTheFirstGameInFortyLinesAtMost) {
    const std::string game = contents_of(first_game);
    EXPECT_LE(std::count(game.begin(), game.end(), '\n'), 40);
    const std::string readme = contents_of(SOURCE_FOLDER "/README.md");
    EXPECT_THAT(readme, HasSubstr("```cpp\n" + game + "```"));
    EXPECT_THAT(readme,
                HasSubstr("```cmake\n" + contents_of(TEST_FOLDER "/first_game/CMakeLists.txt") + "```"));
}

}  // namespace
}  // namespace shmup::test
