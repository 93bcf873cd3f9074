#include "projects.hpp"

namespace shmup::test {
namespace {

using Starter = Projects;

// Waits until a menu's row, counted from 0, is the selected one.
bool selects(const WindowedProgram& game, int row) {
    const Rect place = Rect::around({0, -46 * row}, {80, 12});
    return eventually([&] { return game.screenshot().count(0xFFD25A, place) > 60; });
}

TEST_F(Starter, ACopyBuildsPassesItsTestShipsAndPlays) {
    install_and_move();
    const std::filesystem::path project = place("projects/my game");
    std::filesystem::copy(SOURCE_FOLDER "/demos/starter", project, std::filesystem::copy_options::recursive);
    // The preset is the README's. To save time, it builds with no optimiser.
    ASSERT_TRUE(builds("my game", "--preset desktop -DCMAKE_CXX_FLAGS_RELEASE="));
    ASSERT_TRUE(runs(shell_word(CTEST) + " --no-tests=error --output-on-failure --test-dir " +
                     shell_word(place("build"))));
    const Finished shipped = run_command(building("--target rockfall-ship"));
    ASSERT_EQ(shipped.status, 0) << shipped.out << shipped.err;
    EXPECT_THAT(shipped.out + shipped.err, testing::Not(testing::HasSubstr("Warning")));

    const ScratchFolder home;
    const VirtualDisplay display;
    WindowedProgram game(display, "XDG_DATA_HOME=" + shell_word(home.path()) + " ALSOFT_DRIVERS=null " +
                                      shell_word(unpack_alone("rockfall-linux") / "rockfall"));
    ASSERT_TRUE(game.wait_for_window()) << game.err();
    ASSERT_TRUE(selects(game, 0));
    display.tap("Down Return Down Left Escape");
    const std::filesystem::path settings = home.path() / "rockfall/settings.toml";
    EXPECT_TRUE(eventually([&] { return contents_of(settings).find("sound_volume") != std::string::npos; }));

    display.tap("Up Return");
    display.hold("Left");
    const Rect corner{{-360, -300}, {-320, -260}};
    EXPECT_TRUE(eventually([&] { return game.screenshot().count(0xCFA23A, corner, 40) > 50; }))
        << "the wings";
    display.release("Left");

    display.lose_focus();
    ASSERT_TRUE(selects(game, 0)) << "the pause menu";
    ASSERT_TRUE(game.wait_for_window());
    display.tap("Up Return Up Return");
    EXPECT_EQ(game.finish().status, 0) << game.err();
}

}  // namespace
}  // namespace shmup::test
