#include <shmup/base/version.hpp>
#include <shmup/math/angles.hpp>

#include "script/script_runner.hpp"

// Firing, spawning, signalling and moving.

namespace shmup::test {
namespace {

Numbers directions_of(const ScriptRunner& runner) {
    Numbers directions;
    for (const ScriptFire& fire : runner.fires) directions.push_back(fire.direction);
    return directions;
}

Numbers directions_fired_by(std::string_view text) {
    return directions_of(ScriptRunner(text).play(1));
}

Vektor2D place_after(std::string_view text, int ticks) {
    return ScriptRunner(text).play(ticks).owner.position;
}

TEST(Firing, RingsAndFansAreEvenlySpaced) {
    EXPECT_EQ(directions_fired_by("fire; fire toward 400"), (Numbers{-90, 40}));
    EXPECT_EQ(directions_fired_by("ring 4.9 toward 10"), (Numbers{10, 100, -170, -80}));
    EXPECT_EQ(directions_fired_by("fan 3 spread 40"), (Numbers{-110, -90, -70}));
    EXPECT_EQ(directions_fired_by("fan 1 toward 5 spread 40; ring 0; fan -2 spread 9"), Numbers{5});
}

TEST(Firing, AimsFromWhereTheShotStarts) {
    ScriptRunner runner("fire; fire at 10, -10; fire at (0, 0) radius 5 toward 90");
    runner.origin = runner.owner.position = {100, 100};
    runner.target = Vektor2D(110, 100);
    EXPECT_EQ(directions_of(runner.play(1)), (Numbers{0, 90, 90}));
    EXPECT_EQ(runner.fires.at(0).position, Vektor2D(100, 100));
    EXPECT_EQ(runner.fires.at(1).position, Vektor2D(110, 90));
    EXPECT_EQ(runner.fires.at(2).position, Vektor2D(100, 105));
}

TEST(Firing, NamesShotsAndLeavesNothingToTheNext) {
    const auto fires =
        ScriptRunner("fire rice speed 2\nfire\nvar s = \"big orb\"; let n = 1; ring n s\nring (n) \"é\"")
            .play(1)
            .fires;
    ASSERT_EQ(fires.size(), 4U);
    EXPECT_TRUE(fires[0].shot == "rice" && fires[0].speed == 2);
    EXPECT_TRUE(!fires[1].shot && !fires[1].speed && !fires[1].script);
    EXPECT_TRUE(fires[2].shot == "big orb");
    EXPECT_TRUE(fires[3].shot == "é");
    EXPECT_EQ(fires[2].source.line, 3);
}

TEST(Firing, HandsOnPatternsBlocksAndMoveStrings) {
    const auto fires =
        ScriptRunner(
            "var n = 3; fire with tell(n + 1) speed 1\n"
            "for i in 5..6 { fire with { wait 1; say(n); say(i); fire with { say(n * i) } } }\n"
            "n = 0; fire with \"C1A1\"\n"
            "pattern tell(a, b = 2) { say(a * b) }")
            .play(1)
            .fires;
    ASSERT_EQ(fires.size(), 3U);
    const auto run = [](const ScriptFire& fire) {
        return ScriptRunner(fire.script, {}, {.arguments = fire.arguments}).play(4);
    };
    EXPECT_EQ(run(fires[0]).said, Numbers{8});
    EXPECT_EQ(run(fires[1]).said, (Numbers{3, 5}));
    EXPECT_EQ(run(run(fires[1]).fires.at(0)).said, Numbers{15});
    EXPECT_EQ(run(fires[2]).owner.position, Vektor2D(8, 8));
}

TEST(Firing, TriggersAndVanishes) {
    ScriptRunner runner("task loop { trigger; wait 2 }; speed 1; wait 3; vanish; say(0)");
    EXPECT_EQ(runner.play(9).triggered_at, (Numbers{0, 2}));
    EXPECT_EQ(runner.vanished_at, Numbers{3});
    EXPECT_EQ(runner.said, Numbers{});
    EXPECT_EQ(runner.scripts.script_count(), 0U);
}

TEST(Spawning, PassesPlaceAngleScriptAndArguments) {
    ScriptRunner runner(
        "spawn grunt; spawn turret(3, 4) at 1, 2 toward 45; let t = \"dart\"; spawn t with { say(7) }");
    runner.owner.position = {5, 6};
    const auto spawns = runner.play(1).spawns;
    ASSERT_EQ(spawns.size(), 3U);
    EXPECT_TRUE(spawns[0].type == "grunt" && !spawns[0].angle && !spawns[0].script);
    EXPECT_EQ(spawns[0].position, Vektor2D(5, 6));
    EXPECT_TRUE(spawns[1].angle == 45 && spawns[1].arguments == (ScriptArguments{3, 4}));
    EXPECT_EQ(spawns[1].position, Vektor2D(1, 2));
    EXPECT_TRUE(spawns[2].type == "dart" && spawns[2].arguments.empty());
    EXPECT_EQ(ScriptRunner(spawns[2].script).play(1).said, Numbers{7});
}

TEST(Signals, ReachTheGameWithNumbersAndText) {
    Scripts scripts;
    const Vocabulary game{.commands = {{"flash", 0}}, .values = {"lives"}};
    const Script script =
        compile_pattern("command banner(text, n)\nbanner(\"Étape #1\", lives)\nflash", game).value();
    const ScriptId id = scripts.start(script, {.owner = {42}});
    scripts.set_value("lives", 3);
    const auto signals = scripts.step().signals;
    ASSERT_EQ(signals.size(), 2U);
    EXPECT_TRUE(signals[0].command == "banner" && signals[1].command == "flash");
    EXPECT_EQ(signals[0].text(0), "Étape #1");
    EXPECT_EQ(signals[0].text(1), "");
    EXPECT_EQ(signals[0].arguments[1], 3);
    EXPECT_TRUE(signals[0].source.id == id && signals[0].source.owner.key == 42 &&
                signals[0].source.line == 2);
}

TEST(Moving, AnActorKeepsItsSpeedUntilItsScriptIsStopped) {
    ScriptRunner runner("speed 2");
    EXPECT_EQ(runner.play(10).owner.position, Vektor2D(0, -20));
    EXPECT_TRUE(runner.scripts.finished(runner.id));
    EXPECT_TRUE(runner.scripts.stop(runner.id));
    EXPECT_EQ(runner.play(10).owner.position, Vektor2D(0, -20));
    EXPECT_EQ(place_after("turn to 0; speed 2; drift 1, 3", 10), Vektor2D(30, 30));
}

TEST(Moving, ChangesFollowTheirEasing) {
    const auto speeds = [](const std::string& easing) {
        return said_by("task { wait 1; repeat 4 { say(speed); wait 1 } }; speed 16 over 4" + easing);
    };
    EXPECT_EQ(speeds(""), (Numbers{4, 8, 12, 16}));
    EXPECT_EQ(speeds(" ease in"), (Numbers{1, 4, 9, 16}));
    EXPECT_EQ(speeds(" ease out"), (Numbers{7, 12, 15, 16}));
    EXPECT_EQ(speeds(" ease in_out"), (Numbers{2, 8, 14, 16}));
    EXPECT_EQ(place_after("drift 2, -4 over 2", 3), Vektor2D(3, -6));
}

TEST(Moving, EachStatementTakesItsWholeTicks) {
    for (const std::string statement :
         {"speed 1", "turn to 1", "turn by 1", "drift 1, 1", "rotate to 1", "rotate by 1", "move to 1, 1",
          "move by 1, 1", "move through (1, 1), (2, 0)"}) {
        std::string text;
        for (const char* time : {"", " over 0.9", " over -3", " over 5.9"})
            text += statement + time + "; say(0)\n";
        EXPECT_EQ(ticks_said_by(text), (Numbers{0, 0, 0, 5})) << statement;
    }
}

TEST(Moving, TheNewestChangeReplacesAnother) {
    EXPECT_EQ(said_by("task speed 100 over 50; wait 2; speed 1; wait 60; say(speed)"), Numbers{1});
}

TEST(Moving, TurnsToGoTheShorterWay) {
    EXPECT_EQ(said_by("turn to 170 over 4; say(direction); turn by 400; say(direction)"),
              (Numbers{-190, 210}));
    EXPECT_NEAR(ScriptRunner("rotate to 350 over 5").play(9).owner.angle, -10, 1e-4);
    EXPECT_EQ(ScriptRunner("rotate by 720 over 4; rotate by 30; rotate to 0").play(9).owner.angle, 720);
}

TEST(Moving, ALongTurnStaysOnItsCircle) {
    ScriptRunner runner("speed 1; turn by 7000 over 10000");
    for (int tick = 0; tick <= 10000; ++tick) {
        runner.owner.position = {0, 0};
        const SineCosine exact = sine_cosine(-90 + 0.7 * tick);
        ASSERT_TRUE(near(runner.play(1).owner.position, Vektor2D(exact.cosine, exact.sine), 1e-6F)) << tick;
    }
}

TEST(Moving, ASteerSaysHowFarTheScriptTurnedItsBullet) {
    Scripts scripts;
    scripts.start(compiled("turn by 270; wait 1; speed 2; turn by -900 over 3"), {{1, true}});
    for (const float turn : {270.0F, 0.0F, -300.0F, -300.0F, -300.0F})
        EXPECT_EQ(scripts.step().steers[0].turn, turn);
}

TEST(Moving, ABulletTurnsAsExactlyAfterTenHoursAsAtFirst) {
    constexpr int ten_hours = 10 * 60 * 60 * ticks_per_second;
    constexpr int ticks = 200'000;  // It starts as far round as the rest of the time would take it.
    Scripts scripts({.max_scripts = 1});
    scripts.start(compiled("loop { turn by 3100 over 1000 }"),
                  {.owner = {1, true}, .direction = 3.1 * (ten_hours - ticks), .speed = 1});
    for (int tick = 0; tick <= ticks; ++tick) scripts.step();
    for (int tick = 1; tick < 200; ++tick) {
        const ScriptSteer steer = scripts.step().steers[0];
        const double expected = 3.1 * (ten_hours + tick);
        ASSERT_NEAR(wrapped_angle(steer.direction - expected), 0, 1e-4);
        ASSERT_NEAR(steer.velocity.x, cosine(expected), 1e-6);
    }
}

TEST(Moving, AnOwnersAngleStaysExactHoweverFarItHasTurned) {
    ScriptRunner runner("say(angle); rotate by 0.01; fire toward angle; spawn a toward angle; rotate to 10");
    runner.owner = {.angle = 7'200'000, .angle_remainder = 0.125F};
    runner.play(1);
    EXPECT_EQ(runner.said, Numbers{7'200'000.125});
    EXPECT_NEAR(runner.fires.at(0).direction, 0.135, 1e-6);
    EXPECT_NEAR(runner.fires.at(0).owner_angle, 0.135, 1e-6);
    EXPECT_NEAR(runner.spawns.at(0).angle.value_or(0), 0.135, 1e-6);
    EXPECT_NEAR(runner.scripts.events().moves[0].turn, 9.875, 1e-6);
}

TEST(Moving, MovesToAPointAndRestsThere) {
    ScriptRunner runner("speed 5; drift 1, 1; move to 40, 80 over 4");
    runner.origin = runner.owner.position = {1000, 0};
    EXPECT_EQ(runner.play(1).owner.position, Vektor2D(1010, 20));
    EXPECT_EQ(runner.play(20).owner.position, Vektor2D(1040, 80));
    EXPECT_EQ(place_after("move to 5, 5; move to (x + 1, y)", 1), Vektor2D(6, 5));
    EXPECT_EQ(place_after("move to (1 + 1) * 8, 0 over 4 ease in", 2), Vektor2D(4, 0));
}

TEST(Moving, MovesAddUp) {
    EXPECT_EQ(place_after("speed 1; task move by 8, 0 over 4; move \"A2 C1\"", 6), Vektor2D(12, 2));
}

TEST(Moving, ACurvePassesThroughItsPointsWithoutAKink) {
    ScriptRunner runner("move through (100, 0), (100, 100),\n (0, 100) over 300");
    Vektor2D last_step(1, 0);
    for (const Vektor2D point : {Vektor2D(100, 0), Vektor2D(100, 100), Vektor2D(0, 100)}) {
        for (int tick = 0; tick < 100; ++tick) {
            const Vektor2D from = runner.owner.position;
            const Vektor2D step = runner.play(1).owner.position - from;
            EXPECT_LT(glm::length(step - std::exchange(last_step, step)), 0.05F);
        }
        EXPECT_TRUE(near(runner.owner.position, point));
    }
    EXPECT_TRUE(near(place_after("move through (0, 0), (5, 5), (5, 5), (9, 0), (9, 0) over 7", 7), {9, 0}));
    EXPECT_EQ(place_after("move through (0, 0), (0, 0) over 7", 7), Vektor2D(0, 0));
}

}  // namespace
}  // namespace shmup::test
