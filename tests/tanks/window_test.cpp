#include <gmock/gmock.h>

#include "support/near.hpp"
#include "support/virtual_display.hpp"
#include "tanks/records.hpp"

namespace tanks {
namespace {

using namespace shmup;
using test::eventually;

constexpr std::uint32_t highlight = 0xFFD25A;
constexpr std::uint32_t refusal = 0xFF6060;
constexpr std::uint32_t first_tank = 0x3CB8FF;
constexpr Rect first_name{{-500, 335}, {-60, 378}};
constexpr Rect lower_left{{-400, -320}, {0, 0}};

struct Window : testing::Test {
    test::ScratchFolder home;
    test::VirtualDisplay display;
    std::filesystem::path save_folder = home.path() / "libshmup-tanks";
    std::filesystem::path program = TANKS_PROGRAM;
    std::optional<test::WindowedProgram> game;

    bool start(const std::string& flags = "") {
        game.emplace(display, "XDG_DATA_HOME=" + test::shell_word(home.path()) + " " +
                                  test::shell_word(program) + " --mute --people 2 " + flags);
        return game->wait_for_window();
    }
    Records saved() const { return SaveFile(SaveFolder(save_folder)).records; }

    /// Waits until a menu's row, counted from 0, is the selected one. A footer lifts the screen by `lift`.
    bool selects(int row, int lift = 0, int row_height = 39) const {
        const Rect place = Rect::around({0, 130 + lift - row_height * row}, {270, 15});
        return eventually([&] { return game->screenshot().count(highlight, place) > 30; });
    }

    bool asks_for_a_name() const {
        return eventually([&] {
            return game->screenshot().count(highlight, Rect{{-295, 50}, {-275, 70}}) > 10;
        });
    }

    /// Waits for a match, and measures the first tank's name.
    float score_line_width() const {
        std::vector<Vektor2D> ink;
        // Two screenshots must agree, since one may show a frame that is only partly copied.
        eventually([&] {
            const auto earlier = std::exchange(ink, game->screenshot().find(first_tank, first_name));
            return !ink.empty() && ink == earlier;
        });
        Rect text = ink.empty() ? Rect() : Rect{ink[0], ink[0]};
        for (const Vektor2D place : ink) text = text.joined({place, place});
        return text.size().x;
    }

    /// Quits from a match, through the pause screen, the main menu and the exit screen.
    test::Finished leave() {
        display.tap("Escape Down Return Escape Return");
        return game->finish();
    }
};

TEST_F(Window, ALossOfFocusPausesTheMatch) {
    ASSERT_TRUE(start()) << game->err();
    display.tap("Escape Return");
    ASSERT_GT(score_line_width(), 0);
    display.lose_focus();
    ASSERT_TRUE(selects(0, 0, 50));
    ASSERT_TRUE(game->wait_for_window());
    display.tap("Down");
    EXPECT_TRUE(selects(1, 0, 50));
}

TEST_F(Window, GoesFromTheSplashThroughANewProfileToAMatchAndFindsItAfterARestart) {
    const std::string name = "Jürgen Großköpfig";
    display.run("setxkbmap de");
    ASSERT_TRUE(start()) << game->err();
    display.tap("Escape");
    ASSERT_TRUE(selects(0));
    display.tap("Down Down Down");
    ASSERT_TRUE(selects(4));
    display.tap("Return Return");
    ASSERT_TRUE(asks_for_a_name());
    display.type(name + "x");
    display.tap("BackSpace Return");
    ASSERT_TRUE(selects(4));
    EXPECT_EQ(saved().name_of(0), name);

    display.tap("Return Down Return");  // The second tank asks for the same name.
    ASSERT_TRUE(asks_for_a_name());
    display.type(name);
    display.tap("Return");
    EXPECT_TRUE(eventually([&] { return game->screenshot().count(refusal) > 100; }));
    EXPECT_EQ(saved().name_of(0), name);
    display.tap("Escape");
    ASSERT_TRUE(selects(4));

    display.tap("Up Up Up Return");
    const float named_width = score_line_width();
    EXPECT_GT(named_width, 160);  // "Tank 1" takes half as much.
    display.hold("Up");
    EXPECT_TRUE(eventually([&] {
        const auto tank = game->screenshot().centre_of(first_tank, lower_left, 40);
        return tank && tank->x > -250;
    }));
    display.release("Up");
    const test::Finished first_run = leave();
    EXPECT_EQ(first_run.status, 0) << first_run.err;
    EXPECT_THAT(first_run.out, testing::HasSubstr("running"));

    ASSERT_TRUE(start()) << game->err();
    display.tap("Escape Return");
    EXPECT_EQ(score_line_width(), named_width);
    display.tap("Escape Down Return Down Down Return Down Return Return");  // The second tank selects it.
    EXPECT_TRUE(eventually([&] { return saved().name_of(1) == name; }));
    display.tap("Up Up Return");
    EXPECT_LT(score_line_width(), 130);
    EXPECT_EQ(leave().status, 0);
}

TEST_F(Window, TheRulesWaitForACountdownUnlessNobodyPlays) {
    const std::string tanks = test::shell_word(program);
    const std::string unplayed = test::run_command(tanks + " --headless --ticks 0").out;
    ASSERT_TRUE(start()) << game->err();
    display.tap("Escape Return Escape Down Return Escape Return");
    EXPECT_EQ(game->finish().out, unplayed);
    EXPECT_EQ(display.run(tanks + " --mute --autopilot --ticks 5"),
              test::run_command(tanks + " --headless --ticks 5").out);
}

TEST_F(Window, EscapePausesAReplayAndTheAutopilotEvenAtTheEnd) {
    const std::string replay = test::shell_word(home.path() / "run.replay");
    test::run_command(test::shell_word(TANKS_PROGRAM) + " --headless --record " + replay);
    for (const std::string& flags : {"--replay " + replay, std::string("--autopilot")}) {
        ASSERT_TRUE(start(flags)) << game->err();
        display.tap("End Escape Down");
        ASSERT_TRUE(selects(1, flags == "--autopilot" ? 0 : 25, 50)) << flags;  // A replay has a footer.
        display.tap("Return");
        EXPECT_EQ(game->finish().status, 0);
    }
}

TEST_F(Window, TellsOfANewHighScoreAndHowToLeaveItsTable) {
    // A copy of the game in which one kill wins, and an arena in which the two tanks face each other.
    const std::filesystem::path assets = home.path() / "share/libshmup/tanks";
    std::filesystem::create_directories(assets);
    std::filesystem::copy(SOURCE_FOLDER "/demos/tanks/assets", assets,
                          std::filesystem::copy_options::recursive);
    std::string rules = test::contents_of(assets / "tanks.toml");
    home.write("share/libshmup/tanks/tanks.toml",
               rules.replace(rules.find("kills_to_win = 5"), 16, "kills_to_win = 1"));
    std::filesystem::create_directory(home.path() / "bin");
    std::filesystem::copy(TANKS_PROGRAM, program = home.path() / "bin/tanks");
    ASSERT_TRUE(start("--level " + test::shell_word(home.write("duel.txt", "1..2\n")))) << game->err();

    display.tap("Escape Return");
    display.hold("Return");
    ASSERT_TRUE(eventually([&] { return saved().duels.size() == 1; }));
    display.release("Return");
    const auto shows = [&](std::uint32_t colour, Rect place) {
        return eventually([&] { return game->screenshot().count(colour, place) > 100; });
    };
    // The news of the score is a line of its own, which moves "Press Enter" down.
    EXPECT_TRUE(shows(0xFFFFFF, {{-200, -70}, {200, -50}}));
    display.tap("Escape Up Up Return");
    EXPECT_TRUE(shows(0x5FE0FF, {{-100, -366}, {100, -346}}));
    display.tap("Escape Escape Return");
    EXPECT_EQ(game->finish().status, 0);
}

TEST_F(Window, TheMainMenuAndThePauseLeadToTheSettings) {
    ASSERT_TRUE(start()) << game->err();
    display.tap("Escape Up Up Up Return Down Left Escape Down Down Down Return");
    display.tap("Escape Up Return Down Down Left Left Escape Escape");
    EXPECT_EQ(leave().status, 0);
    EXPECT_THAT(
        test::contents_of(save_folder / "settings.toml"),
        testing::AllOf(testing::HasSubstr("sound_volume = 90"), testing::HasSubstr("music_volume = 80")));
}

TEST_F(Window, ReportsADamagedSaveFileAndKeepsIt) {
    std::filesystem::create_directories(save_folder);
    home.write("libshmup-tanks/records.toml", "version = 1\n[[prof");
    ASSERT_TRUE(start()) << game->err();
    display.tap("space Escape Escape Return");
    const test::Finished run = game->finish();
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, testing::HasSubstr("records.toml:2:"));
    EXPECT_EQ(test::contents_of(save_folder / "records.toml.damaged"), "version = 1\n[[prof");
}

}  // namespace
}  // namespace tanks
