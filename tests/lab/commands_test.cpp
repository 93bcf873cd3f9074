// Runs `shmup-lab dodge` and `shmup-lab view` as programs.

#include <gmock/gmock.h>

#include <shmup/formats/image.hpp>

#include "patterns.hpp"
#include "support/virtual_display.hpp"

namespace lab {
namespace {

using namespace shmup;
using test::eventually;
using test::shell_word;
using testing::HasSubstr;

struct LabCommands : PatternFiles {
    std::string dodge_path = shell_word(folder.path() / "way.replay");

    std::string line(const std::string& command, const std::string& flags = {}) const {
        return shell_word(LAB_PROGRAM) + " " + command + " " + shell_word(folder.path() / "boss.pattern") +
               " " + flags;
    }
};

TEST_F(LabCommands, NeitherCommandOverwritesItsPattern) {
    save(wall(-150, 20));
    const std::string pattern = shell_word(folder.path() / "boss.pattern");
    EXPECT_THAT(test::run_command(line("dodge", "--record " + pattern)).err, HasSubstr("would overwrite"));
    EXPECT_THAT(test::run_command(line("view", "--screenshot " + pattern)).err, HasSubstr("would overwrite"));
}

TEST_F(LabCommands, ViewPlaysThePathThatDodgeFound) {
    save(wall(-150, 20));
    const test::Finished search =
        test::run_command(line("dodge", "--speed 3 --radius 5 --record " + dodge_path));
    ASSERT_EQ(search.status, 0) << search.err;
    EXPECT_THAT(search.out,
                testing::ContainsRegex(R"("found":true.*"width":(4\.[5-9]|5\.00).*"way":..0,0.00,-240.00)"));
    EXPECT_THAT(search.err, HasSubstr("searching"));

    const test::VirtualDisplay display;
    const std::filesystem::path picture = folder.path() / "view.png";
    const std::string flags = "--ticks 90 --screenshot " + shell_word(picture);
    EXPECT_THAT(display.run(line("view", flags)), testing::Not(HasSubstr(R"("ticks_hit":0,)")));
    EXPECT_THAT(display.run(line("view", flags + " --replay " + dodge_path)), HasSubstr(R"("ticks_hit":0,)"));
    EXPECT_TRUE(load_image(picture));

    save(wall(150, 20));
    EXPECT_THAT(display.run(line("view", flags + " --replay " + dodge_path + " 2>&1")),
                HasSubstr("pattern file has changed"));
}

TEST_F(LabCommands, DodgeNamesTheTickAtWhichItFoundNoPath) {
    save(wall(0, 0));
    const test::Finished search = test::run_command(line("dodge", "--speed 2"));
    EXPECT_EQ(search.status, 0);
    EXPECT_THAT(search.out, HasSubstr(R"("found":false,"ticks":78,"blocked_at":79,)"));
}

TEST_F(LabCommands, BadInputExitsWith1AndItsCause) {
    const auto refusal = [&](const std::string& command, const std::string& flags = {}) {
        const test::Finished run =
            test::run_command("env -u DISPLAY -u WAYLAND_DISPLAY " + line(command, flags));
        EXPECT_EQ(run.status, 1);
        return run.err;
    };
    save("wait 1\nfire speed )");
    EXPECT_THAT(refusal("dodge"), HasSubstr("boss.pattern:2:12: "));
    EXPECT_THAT(refusal("view"), HasSubstr("boss.pattern:2:12: "));
    save("wait 1\nloop { }");
    EXPECT_THAT(refusal("dodge"), HasSubstr("boss.pattern:2"));
    EXPECT_THAT(refusal("dodge", "--speed 0"), HasSubstr("--speed"));
    EXPECT_THAT(refusal("dodge", "--pattern finale"), HasSubstr("finale"));
    EXPECT_THAT(
        refusal("view", "--replay " + shell_word(SOURCE_FOLDER "/tests/released/cf4b7c4/tanks.replay")),
        HasSubstr("not a way"));
    EXPECT_THAT(refusal("view"), HasSubstr("display"));
}

TEST_F(LabCommands, ViewFollowsTheMouseTheTimelineAndTheFile) {
    constexpr Rect field{{-396, -296}, {84, 344}};
    constexpr std::uint32_t ship_colour = 0x6FD3FF;
    constexpr std::uint32_t bullet_colour = 0xFF8FC7;
    constexpr std::uint32_t error_colour = 0xFF4D5E;
    const auto resting_bullet = [](int x) { return "fire at " + std::to_string(x) + ", 0 speed 0"; };

    save(resting_bullet(100));
    const test::VirtualDisplay display;
    test::WindowedProgram lab(display, line("view", "--length 1000"));
    ASSERT_TRUE(lab.wait_for_window()) << lab.err();
    const auto shows = [&](std::uint32_t colour, Vektor2D place) {
        return eventually([&] {
            return lab.screenshot().count(colour, Rect::around(field.centre() + place, {4, 4})) > 4;
        });
    };

    display.move_mouse(field.centre() + Vektor2D(-120, -100));
    EXPECT_TRUE(shows(ship_colour, {-120, -100}));

    display.tap("space");
    display.move_mouse({-300, -330});
    display.run("xdotool mousedown 1");
    display.move_mouse({0, -330});
    EXPECT_TRUE(eventually([&] { return lab.screenshot().at({0, -330}) == 0xFFFFFF; }));
    display.run("xdotool mouseup 1");

    save(resting_bullet(-50));
    EXPECT_TRUE(shows(bullet_colour, {-50, 0}));
    EXPECT_THAT(lab.err(), HasSubstr("reloaded at tick 500"));

    save("fire at");
    EXPECT_TRUE(eventually([&] { return lab.screenshot().count(error_colour, field) > 1000; }));
    EXPECT_TRUE(shows(bullet_colour, {-50, 0}));

    display.tap("period bracketright Escape");
    const test::Finished run = lab.finish();
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, HasSubstr(R"("ticks":501,"bullets":1,"ticks_hit":0,"rank":0.6,)"));
    EXPECT_THAT(run.err, HasSubstr("boss.pattern:1:8: "));
}

}  // namespace
}  // namespace lab
