#include <filesystem>

#include <gtest/gtest.h>

#include "support/virtual_display.hpp"

namespace shmup::test {
namespace {

constexpr std::uint32_t hero_colour = 0x3FD8FF;
constexpr std::uint32_t enemy_colour = 0xFF4F8B;
const Rect bottom{{-270, -315}, {270, -200}};

// An example on a display of its own, once it has drawn something.
class Example {
public:
    explicit Example(const std::filesystem::path& program) : window_(keys, shell_word(program)) {
        EXPECT_TRUE(window_.wait_for_window()) << program << window_.err();
    }

    bool shows(std::uint32_t colour, const Rect& region) const {
        return eventually([&] { return window_.screenshot().count(colour, region) > 10; });
    }
    /// Where it showed a moment ago. A window that has closed does not count.
    bool loses(std::uint32_t colour, const Rect& region) const {
        return eventually([&] {
            const Screenshot picture = window_.screenshot();
            return picture.width > 0 && picture.count(colour, region) == 0;
        });
    }

    const VirtualDisplay keys;

private:
    WindowedProgram window_;
};

// Each game needs some hundreds of ticks to reach the last picture that its test waits for.

void play_first_game(const Example& game) {
    game.keys.hold("Left");
    EXPECT_TRUE(game.shows(hero_colour, Rect::around({-260, -292}, {12, 12})));
    EXPECT_TRUE(game.shows(enemy_colour, bottom));
}

void play_first_platformer(const Example& game) {
    game.keys.hold("Right");
    EXPECT_TRUE(game.shows(hero_colour, Rect::around({274, -77}, {20, 25}))) << "at the last pillar";
}

void play_first_tanks(const Example& game) {
    game.keys.hold("Right");
    EXPECT_TRUE(game.shows(hero_colour, Rect::around({-148, -131}, {20, 20})));
    EXPECT_TRUE(game.shows(enemy_colour, {{-400, -170}, {100, 0}})) << "a hunter closing in";
}

void play_tutorial(const Example& game) {
    game.keys.hold("Left");
    EXPECT_TRUE(game.shows(hero_colour, Rect::around({-258, -292}, {14, 14})));
    EXPECT_TRUE(game.shows(0xFF84AE, bottom)) << "the darts' shots";
    game.keys.hold("r");
    EXPECT_TRUE(game.shows(hero_colour, Rect::around({0, -292}, {14, 14})));
}

void play_arena(const Example& game) {
    const Rect end_of_power_bar{{-270, 326}, {-250, 338}};
    game.keys.hold("Shift_L Left");
    EXPECT_TRUE(game.shows(0xFFE060, {{-32, -30}, {-10, 30}})) << "the shield";
    game.keys.tap("Return");
    EXPECT_TRUE(game.shows(0x60FF90, end_of_power_bar));
    EXPECT_TRUE(game.loses(0x60FF90, end_of_power_bar));
}

void play_run_and_gun(const Example& game) {
    game.keys.hold("Right z d f");
    EXPECT_TRUE(game.shows(0x182140, {{20, 150}, {40, 200}})) << "both at the tunnel's wall";
}

void play_own_engine(const Example& game) {
    constexpr std::uint32_t ship_colour = 0x00FF99;
    game.keys.hold("Left");
    EXPECT_TRUE(game.shows(ship_colour, Rect::around({-315, -260}, {5, 8})));
    EXPECT_TRUE(game.shows(0xFF6699, bottom)) << "petals";
    game.keys.hold("r");
    EXPECT_TRUE(game.shows(ship_colour, Rect::around({0, -260}, {8, 8})));
}

void play_spell_cards(const Example& game) {
    game.keys.tap("Down Return");
    EXPECT_TRUE(game.shows(0xFFD25A, {{20, 326}, {48, 334}})) << "the end of the boss's health bar";
    game.keys.hold("z");
    EXPECT_TRUE(game.loses(0xFFD25A, {{20, 326}, {48, 334}}));
    game.keys.hold("Left");
    EXPECT_TRUE(game.shows(hero_colour, Rect::around({-407, -280}, {14, 16})));
}

void play_survivors(const Example& game) {
    EXPECT_TRUE(game.shows(0x60FF90, {{-270, 326}, {-250, 338}})) << "the end of the health bar";
    game.keys.hold("Right");
    EXPECT_TRUE(game.shows(enemy_colour, {{0, -100}, {200, 100}})) << "the horde";
}

void play_zip_assets(const Example& game) {
    const Rect wing_tip{{28, 223}, {36, 247}};
    EXPECT_TRUE(game.shows(0xFFD25A, wing_tip));
    EXPECT_TRUE(game.loses(0xFFD25A, wing_tip)) << "as its clip plays";
}

TEST(Installed, EachExampleBuildsAndPlaysByRealKeys) {
    const ScratchFolder folder;
    const std::filesystem::path build = folder.path() / "build";
    const std::string prefix = shell_word(folder.path() / "prefix");
    const std::string cmake = shell_word(CMAKE);
    const Finished built =
        run_command(cmake + " --install " + shell_word(BUILD_FOLDER) + " --component library --prefix " +
                    prefix + " && " + cmake + " -G Ninja -S " + shell_word(SOURCE_FOLDER "/demos/examples") +
                    " -B " + shell_word(build) + " -DCMAKE_PREFIX_PATH=" + prefix +
                    " -DCMAKE_CXX_COMPILER=" + shell_word(COMPILER) +
                    " -DCMAKE_CXX_FLAGS=" + shell_word(COMPILER_FLAGS " -Wall -Wextra -Werror") + " && " +
                    cmake + " --build " + shell_word(build) + " -j 2 --target all tutorial-ship");
    ASSERT_EQ(built.status, 0) << built.out << built.err;

    play_first_game(Example(build / "first_game"));
    play_first_platformer(Example(build / "first_platformer"));
    play_first_tanks(Example(build / "first_tanks"));
    play_tutorial(Example(build / "shipped/tutorial-linux/tutorial"));
    play_arena(Example(build / "arena"));
    play_run_and_gun(Example(build / "run_and_gun"));
    play_own_engine(Example(build / "own_engine"));
    play_spell_cards(Example(build / "spell_cards"));
    play_survivors(Example(build / "survivors"));
    play_zip_assets(Example(build / "zip_assets"));
    EXPECT_TRUE(Example(build / "imgui_tuner").shows(0x294A7A, {{-330, 338}, {-230, 348}}))
        << "its panel's title";
}

}  // namespace
}  // namespace shmup::test
