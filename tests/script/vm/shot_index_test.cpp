#include "script/script_runner.hpp"

// `index`, and the settings of shots.

namespace shmup::test {
namespace {

std::vector<ScriptFire> fires_of(std::string_view text) {
    return ScriptRunner(text).play(1).fires;
}

TEST(Index, IsEachShotsPlaceInItsBlock) {
    ScriptRunner runner(
        "let a = x + 10; fan 3 spread 9 with { task say(a + index) }; fire with { say(index) }\n"
        "ring 2 with p(index + 20, 5)\npattern p(a, b) { say(a + b) }");
    for (const ScriptFire& fire : runner.play(1).fires)
        runner.scripts.start(fire.script, {.arguments = fire.arguments});
    EXPECT_EQ(runner.play(1).said, (Numbers{10, 11, 12, 0, 25, 26}));
    EXPECT_THAT(error_in("wait index"), testing::HasSubstr("'index' is known only in"));
    EXPECT_THAT(error_in("spawn a with { wait index }"), testing::HasSubstr("'index' is known only in"));
}

TEST(Index, InANestedRingIsTheOuterShotsUntilTheInnerBlock) {
    const ScriptFire outer = fires_of("ring 3 with { ring 2 speed index with { say(index) } }").at(2);
    ScriptRunner runner(outer.script, {}, {.arguments = outer.arguments});
    for (const ScriptFire& fire : runner.play(1).fires) {
        EXPECT_EQ(fire.speed, 2);
        runner.scripts.start(fire.script, {.arguments = fire.arguments});
    }
    EXPECT_EQ(runner.play(1).said, (Numbers{0, 1}));
}

TEST(Index, LeavesAllElseOfTheStatementAsItWas) {
    for (const std::string shape : {"fire", "ring 5.5", "fan 4 spread random(10, 90)"}) {
        const std::string rest =
            " toward random(0, 360) at random(0, 9), 2 radius random(1, 5) with p(random())\n"
            "fire speed random()\npattern p(a) { }";
        const std::vector<ScriptFire> plain = fires_of(shape + rest);
        const std::vector<ScriptFire> indexed =
            fires_of((shape + " speed lerp(0, 1, lerp(0, 1, index))").append(rest));
        ASSERT_EQ(indexed.size(), plain.size()) << shape;
        for (std::size_t index = 0; index < plain.size(); ++index) {
            EXPECT_EQ(indexed[index].direction, plain[index].direction);
            EXPECT_EQ(indexed[index].position, plain[index].position);
            EXPECT_EQ(indexed[index].arguments, plain[index].arguments);
            EXPECT_EQ(indexed[index].speed, plain[index].speed.value_or(index));
        }
    }
    EXPECT_TRUE(fires_of("ring 0 speed [][index]; fan -2 spread index").empty());
    EXPECT_EQ(fires_of("ring 3 [\"a\", \"b\"][index % 2]").at(1).shot, Name("b"));
    EXPECT_EQ(fires_of(repeated("ring 2 speed index toward x\n", 1100)).size(), 2200U);
}

TEST(Index, ARingIsStillDroppedWhole) {
    ScriptRunner runner("ring 6", {.max_commands = 10});
    runner.scripts.start(compiled("ring 6 speed index set damage = 2; fire"));
    EXPECT_EQ(runner.play(1).fires.size(), 7U);
    EXPECT_EQ(runner.faults.at(0).cause, FaultCause::commands_full);
    EXPECT_TRUE(runner.scripts.events().settings.empty());
}

TEST(Settings, ComeWithTheirShots) {
    ScriptRunner runner(
        "fire; ring 2 rice set damage = 2 + index, look = \"red\" speed 1; ring 0 set tag = 1; fire");
    const ScriptEvents& events = runner.play(1).scripts.events();
    ASSERT_EQ(events.fires.size(), 4U);
    EXPECT_EQ(events.fires[0].settings.count + events.fires[3].settings.count, 0U);
    const std::span<const ScriptSetting> second = events.settings_in(events.fires[2].settings);
    ASSERT_EQ(second.size(), 2U);
    EXPECT_EQ(second[0].property, Name("damage"));
    EXPECT_EQ(second[0].value, 3);
    EXPECT_EQ(second[1].text, Name("red"));

    EXPECT_EQ(error_in("fire set damge = 1"), "1:10: a shot has no property 'damge'; did you mean 'damage'?");
    EXPECT_TRUE(compiled("fire rice set\n tag = 1,\n scale = 2") ==
                compiled("fire rice set tag = 1, scale = 2"));
    EXPECT_EQ(error_in("set tag = 1, tag = 2"), "1:14: 'tag' is given twice");
    EXPECT_THAT(fault_in("fire set look = 3"), testing::HasSubstr("a name in quotes"));
    EXPECT_THAT(fault_in("become rice"), testing::HasSubstr("no projectile"));
}

}  // namespace
}  // namespace shmup::test
