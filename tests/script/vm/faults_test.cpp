#include <limits>

#include "script/script_runner.hpp"

// Scripts that go wrong while they run.

namespace shmup::test {
namespace {

constexpr ScriptOptions small{.max_scripts = 8, .max_commands = 100, .max_instructions = 50000};

TEST(Faults, NameTheirLineAndStopOnlyTheirScript) {
    struct Case {
        const char* text;
        FaultCause cause;
        int line;
    };
    const std::vector<Case> cases = {
        {"wait 1\nloop {\n let a = rank\n}", FaultCause::never_waits, 2},
        {"\n\nwhile true { wait 0 }", FaultCause::never_waits, 3},
        {"\nloop { wait 1e-30 }", FaultCause::never_waits, 2},
        {"\nrepeat 1e18 { task { } }", FaultCause::never_waits, 2},
        {"\nduring 60 {\n}", FaultCause::never_waits, 2},
        {"\nloop { until true { wait 1 } }", FaultCause::never_waits, 2},
        {"p(60)\npattern p(n) { if n > 0 {\n p(n - 1); p(n - 1) } }", FaultCause::never_waits, 3},
        {"pattern p {\n p()\n}", FaultCause::too_deep, 2},
        {"pattern p {\n task p()\n}", FaultCause::too_deep, 2},
        {"pattern p {\n wait 0.001\n p()\n}", FaultCause::too_deep, 3},
        {"loop {\n task wait 1000\n}", FaultCause::scripts_full, 2},
        {"pattern p { wait 1\n task p(); task p() }", FaultCause::scripts_full, 2},
        {"loop {\n fire\n}", FaultCause::commands_full, 2},
        {"fire\nring 1e300", FaultCause::commands_full, 2},
        {"loop {\n spawn a\n}", FaultCause::commands_full, 2},
        {"loop {\n trigger\n}", FaultCause::commands_full, 2},
        {"fire\nwait 1 / 0", FaultCause::not_a_number, 2},
        {"\nif false { }\nelse if sqrt(-rank) { }", FaultCause::not_a_number, 3},
        {"var a = 2\nloop { a *= a }", FaultCause::not_a_number, 2},
        {"\nwait 1 % 0 + tan(90)", FaultCause::not_a_number, 2},
        {"let shot = 3\nfire shot", FaultCause::not_a_name, 2},
    };
    for (const Case& each : cases) {
        SCOPED_TRACE(each.text);
        ScriptRunner runner(each.text, small);
        runner.scripts.start(compiled("loop { say(0); wait 1 }"));
        ASSERT_EQ(runner.play(12).faults.size(), 1U);
        EXPECT_EQ(runner.faults[0].cause, each.cause);
        EXPECT_EQ(runner.faults[0].source.line, each.line);
        EXPECT_TRUE(runner.faults[0].source.id == runner.id);
        EXPECT_TRUE(runner.scripts.finished(runner.id));
        EXPECT_EQ(runner.fires.size() + runner.spawns.size() + runner.triggered_at.size(), 0U);
        EXPECT_EQ(runner.said.size(), 12U);
        EXPECT_EQ(runner.scripts.script_count(), 1U);
    }
}

TEST(Faults, ReadAsErrors) {
    EXPECT_EQ(to_string(error_of(ScriptRunner("\nloop { }").play(1).faults.at(0))),
              "test.pattern:2:1: the script never waits");
}

TEST(Faults, SpareAScriptThatIsOnlyBusy) {
    EXPECT_EQ(said_by("var n = 0; repeat 20000 { n += 1 }; say(n)"), Numbers{20000});
    EXPECT_EQ(ScriptRunner("repeat 3 { ring 100; wait 1 }", small).play(3).fires.size(), 300U);
    EXPECT_EQ(said_by("p(1000)\npattern p(n) { if n > 0 { p(n - 1) } else { say(1) } }"), Numbers{1});
}

TEST(Faults, TheGameCanRefuseACommand) {
    Scripts scripts;
    const ScriptId id = scripts.start(compiled("\nring 3\nwait 9"));
    const ScriptEvents& events = scripts.step();
    for (const ScriptFire& fire : events.fires) scripts.refuse(fire.source, FaultCause::projectiles_full);
    ASSERT_EQ(events.faults.size(), 1U);
    EXPECT_EQ(to_string(error_of(events.faults[0])), "test.pattern:2:1: the pool of projectiles is full");
    EXPECT_TRUE(scripts.finished(id));
}

TEST(Faults, GameValuesAreLimited) {
    ScriptRunner runner("value more\nmore = 1\nsay(more)");
    for (int index = 0; index < 256; ++index) ASSERT_TRUE(runner.scripts.set_value(std::to_string(index), 1));
    EXPECT_FALSE(runner.scripts.set_value("more", 1));
    EXPECT_EQ(runner.play(1).faults.at(0).cause, FaultCause::scripts_full);
    EXPECT_EQ(runner.said, Numbers{0});
    EXPECT_TRUE(runner.scripts.set_value("0", 0));
    EXPECT_TRUE(runner.scripts.set_value("more", 1));
}

TEST(ExtremeNumbers, NeverComeOutOfAScript) {
    const Script script = compiled(R"(
        value v
        pattern main(a) {
            task loop { ring 2 radius a; fire at a, v speed a toward a; fan 3 spread a; spawn b at a, y toward a; wait 1 }
            task loop { move "B1 L1"; move to a, v over 2; move through (a, 0), (0, a) over 2; rotate by a over 2 }
            task loop { speed a over 2; turn by a over 2; drift a, v; wait a; wait 1 }
            loop { say(x); say(angle); say(power); say(aim); say(distance); say(target_y); say(rank); say(random()); wait 1 }
        })");
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const double extreme :
         {std::numeric_limits<double>::quiet_NaN(), infinity, -infinity, 1e308, -1e308, 1e-320}) {
        for (const bool projectile : {false, true}) {
            SCOPED_TRACE(extreme);
            const float narrow = std::abs(extreme) == 1e308 ? 3e38F : static_cast<float>(extreme);
            const Vektor2D vector(narrow, -narrow);
            Scripts scripts({.rank = extreme, .pinned_random = extreme});
            scripts.set_value("v", extreme);
            scripts.start(script, {{1, projectile}, {extreme}, extreme, extreme});
            const auto find = [&](ScriptOwner) {
                return OwnerState{vector, vector, narrow, narrow, {vector, narrow, narrow}};
            };
            const auto target = [&](ScriptOwner, Vektor2D) { return -vector; };
            for (int tick = 0; tick < 12; ++tick) {
                const ScriptEvents& events = scripts.step({.find = find, .target = target, .origin = vector});
                ASSERT_EQ(events.signals.size(), 8U);
                for (const auto& signal : events.signals) EXPECT_TRUE(std::isfinite(signal.arguments[0]));
                for (const auto& move : events.moves)
                    EXPECT_TRUE(is_finite(move.offset) && std::isfinite(move.turn));
                for (const auto& steer : events.steers)
                    EXPECT_TRUE(is_finite(steer.velocity) && std::isfinite(steer.direction));
                for (const auto& spawn : events.spawns)
                    EXPECT_TRUE(is_finite(spawn.position) && std::isfinite(spawn.angle.value_or(0)));
                for (const auto& fire : events.fires)
                    EXPECT_TRUE(is_finite(fire.position) &&
                                std::isfinite(fire.direction + fire.speed.value_or(0)));
            }
        }
    }
}

TEST(ExtremeNumbers, InOptionsOnlyRefuse) {
    EXPECT_FALSE(ScriptRunner("wait 1", {.max_scripts = -1}).play(2).id);
    EXPECT_EQ(ScriptRunner("fire", {.max_commands = -1}).play(1).faults.at(0).cause,
              FaultCause::commands_full);
    EXPECT_EQ(ScriptRunner("loop { }", {.max_instructions = -1}).play(1).faults.at(0).cause,
              FaultCause::never_waits);
}

}  // namespace
}  // namespace shmup::test
