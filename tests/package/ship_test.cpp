#include <fstream>

#include "projects.hpp"

namespace shmup::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// CMake wraps its messages.
std::string on_one_line(const Finished& finished) {
    std::string line;
    for (const char letter : finished.out + finished.err) {
        const bool blank = letter == ' ' || letter == '\n';
        if (!blank || !line.ends_with(' ')) line += blank ? ' ' : letter;
    }
    return line;
}

std::string files_in(const fs::path& folder) {
    return run_command("cd " + shell_word(folder) + " && find . -mindepth 1 -printf '%P\\n' | LC_ALL=C sort")
        .out;
}

class Ship : public Projects {
protected:
    void SetUp() override {
        Projects::SetUp();
        install_and_move();
    }

    void write(const fs::path& name, const std::string& text) const {
        const fs::path file = place("projects/shipped") / name;
        fs::create_directories(file.parent_path());
        std::ofstream(file) << text;
    }

    std::string calling(const std::string& arguments, const std::string& options = {}) const {
        return configuring("shipped", shell_word("-DSHIP_ARGUMENTS=" + arguments).append(" ") + options);
    }

    /// Returns what it printed.
    std::string ship(const std::string& options = {}) const {
        const Finished finished = run_command(building("--target game-ship " + options));
        EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
        return on_one_line(finished);
    }
};

TEST_F(Ship, TheArchiveRunsAloneAndHoldsNothingOfItsBuilder) {
    write("notes/read me.txt", "Have fun");
    ASSERT_TRUE(runs(calling("game;ASSETS;assets;FILES;notes/read me.txt", "-G 'Ninja Multi-Config'")));
    EXPECT_THAT(ship("--config Release"), AllOf(HasSubstr("GLIBC_2."), Not(HasSubstr("not optimised"))));
    EXPECT_EQ(run_command("cd / && " + shell_word(place("build/Release/game"))).out, "42, first level\n");
    EXPECT_EQ(contents_of(place("build/Release/read me.txt")), "Have fun");

    const std::string builder = shell_word(place("").parent_path().parent_path());
    const std::string paths = "grep -r -l -a -F " + builder + " ";
    EXPECT_NE(run_command(paths + shell_word(place("build/Release"))).out, "");
    const std::string runtime = run_command("ldd " + shell_word(place("build/Release/game"))).out;
    const bool own_runtime =
        testing::Value(runtime, testing::ContainsRegex("libstdc...so.6 => ")) &&
        !testing::Value(runtime, testing::ContainsRegex("libstdc...so.6 => (/usr)?/lib"));
    const fs::path folder = unpack_alone("game-linux");
    EXPECT_EQ(fs::exists(folder / "lib/libstdc++.so.6"), own_runtime);
    EXPECT_EQ(run_command(paths + shell_word(folder)).out, "");
    EXPECT_EQ(run_command("cd / && " + shell_word(folder / "game")).out, "42, first level\n");
    EXPECT_EQ(contents_of(folder / "read me.txt"), "Have fun");
    EXPECT_THAT(run_command("readelf -S " + shell_word(folder / "game")).out,
                AllOf(HasSubstr(".dynsym"), Not(HasSubstr(".symtab"))));
    EXPECT_THAT(files_in(folder / "lib"), AllOf(HasSubstr("libinner.so.1\n"), Not(HasSubstr("1.2.3")),
                                                Not(HasSubstr("libc.")), Not(HasSubstr("libz."))));
}

TEST_F(Ship, AssetsThatAreEditedOrRemovedLeaveNothingStale) {
    write("assets/old/gone.txt", "old");
    write("assets/changes", "a file, and then a folder");
    write("assets/.hidden/secret.txt", "secret");
    write("assets/level.txt~", "backup");
    write("assets/carte [1] é.txt", "map");
    ASSERT_TRUE(runs(calling("game;ASSETS;assets")));
    EXPECT_THAT(ship(), HasSubstr("not optimised"));
    const std::string kept = "carte [1] é.txt\nchanges\nlevel.txt\n";
    EXPECT_EQ(files_in(place("build/assets")), kept + "old\nold/gone.txt\n");

    fs::remove_all(place("projects/shipped/assets/old"));
    fs::remove(place("projects/shipped/assets/changes"));
    fs::create_directory(place("projects/shipped/assets/changes"));
    write("assets/level.txt", "other level");
    std::ofstream(place("build/assets/mine.txt")) << "not the build's";
    std::ofstream(place("build/shipped/game-linux/stray.txt")) << "stray";
    ASSERT_TRUE(runs(building()));
    EXPECT_EQ(run_command(shell_word(place("build/game"))).out, "42, other level\n");
    EXPECT_EQ(files_in(place("build/assets")), kept + "mine.txt\n");

    ship();
    const fs::path folder = unpack_alone("game-linux");
    EXPECT_EQ(files_in(folder / "assets"), kept);
    EXPECT_FALSE(fs::exists(folder / "stray.txt"));
}

TEST_F(Ship, EachLibraryHasItsNoticeOrIsNamed) {
    write("libvendored.a", "!<arch>\n");
    const std::string vendored = "-DSTATIC_LIBRARY=" + shell_word(place("projects/shipped/libvendored.a"));
    ASSERT_TRUE(runs(calling("game;NOTICES;unheard-of", vendored)));
    EXPECT_THAT(ship(), AllOf(HasSubstr("no licence notice for inner (libinner.so.1.2.3)"),
                              HasSubstr("NOTICES outer=path"), HasSubstr("notice for vendored"),
                              HasSubstr("notice for unheard-of")));

    write("LICENSE", "Ours, under /usr/share/common-licenses/LGPL-3.");
    fs::create_directories(place("moved prefix/share/some-port"));
    std::ofstream(place("moved prefix/share/some-port/copyright")) << "A port's notice";
    ASSERT_TRUE(runs(calling("game;NOTICES;inner=LICENSE;libouter=LICENSE;vendored=LICENSE")));
    EXPECT_THAT(ship(), Not(HasSubstr("no licence notice")));

    const fs::path notices = unpack_alone("game-linux") / "licenses";
    const std::pair<const char*, const char*> expected[] = {
        {"inner", "Ours"},
        {"some-port", "A port's notice"},
        {"libshmup", "MIT"},
        {"stb", "Sean Barrett"},
        {"xxhash", "Yann Collet"},
        {"nlohmann-json", "Niels Lohmann"},
        {"common-licenses/LGPL-3", "GNU LESSER GENERAL PUBLIC LICENSE"},
        {"common-licenses/GPL-3", "GNU GENERAL PUBLIC LICENSE"}};
    for (const auto& [name, text] : expected) {
        EXPECT_THAT(contents_of(notices / std::string(name).append(".txt")), HasSubstr(text)) << name;
    }
}

TEST_F(Ship, BadArgumentsAreNamed) {
    const std::pair<const char*, const char*> cases[] = {
        {"gam", "shmup_ship_game(gam): there is no such target"},
        {"inner", "not a program"},
        {"game;ASSET;assets", "unexpected argument \"ASSET\""},
        {"game;ASSETS;assets;more", "unexpected argument \"more\""},
        {"game;ASSETS", "ASSETS needs a value"},
        {"game;ASSETS;art", "shipped/art, which does not exist"},
        {"game;ASSETS;main.cpp", "not a folder"},
        {"game;ASSETS;../..", "holds the build folder"},
        {"game;ASSETS;assets;ASSETS_DESTINATION;a/../../../b", "ASSETS_DESTINATION is ../../b"},
        {"game;ASSETS;assets;ASSETS_DESTINATION;/usr", "ASSETS_DESTINATION is /usr"},
        {"game;FILES;README", "shipped/README, which does not exist"},
        {"game;NOTICES;a/LICENSE", "NAME=FILE"},
        {"game;NOTICES;a=assets", "not a file"}};
    for (const auto& [arguments, cause] : cases) {
        const Finished finished = run_command(calling(arguments));
        EXPECT_NE(finished.status, 0) << arguments;
        EXPECT_THAT(on_one_line(finished), HasSubstr(cause));
    }
}

}  // namespace
}  // namespace shmup::test
