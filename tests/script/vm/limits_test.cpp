#include <cstdio>
#include <cstdlib>

#include <sys/resource.h>

#include "script/internal.hpp"
#include "script/script_runner.hpp"
#include "support/memory_limit.hpp"

// What happens when scripts together fill a pool or do too much, and that it spares the well-behaved.

namespace shmup::test {
namespace {

using testing::ElementsAre;
using testing::Field;

auto is_fault(FaultCause cause) {
    return Field(&ScriptFault::cause, cause);
}

/// The least `max_total_work` under which the script's first tick has no fault.
int work_of(std::string_view text) {
    const Script script = compiled(text);
    int work = 0;
    while (!ScriptRunner(script, {.max_scripts = 1, .max_total_work = work}).play(1).faults.empty()) ++work;
    return work;
}

TEST(TotalWork, IsCountedFromTheSource) {
    EXPECT_EQ(work_of("let a = 1 + 2; wait a"), 2);
    EXPECT_EQ(work_of("wait 1 + 2 * (3 - -4)"), 5);
    EXPECT_EQ(work_of("var a = min(x, 2); a += 1"), 4 + 2);
    EXPECT_EQ(work_of("ring 10 speed 2 with { wait 1 }"), 3 + 10 * 10);
    EXPECT_EQ(work_of("if false { fire } else if true { trigger }"), 2 + 1 + 11);
    EXPECT_EQ(work_of("repeat 3 { trigger }"), 4 * 2 + 3 * 11);
    EXPECT_EQ(work_of("for i in 0..2 { }"), 3 * 3);
    EXPECT_EQ(work_of("task p(1)\npattern p(n) { wait n }"), 1 + 2 + 2);
}

TEST(TotalWork, StopsBusyScriptsButNotAModestOneBeforeOrAfterThem) {
    const Script boss = compiled("loop { ring 5; wait 1 }");
    const Script busy = compiled("loop {\nrepeat 500 { }\nwait 1 }");
    Scripts scripts({.max_total_work = 10000});
    const ScriptId first = scripts.start(boss);
    for (int count = 0; count < 100; ++count) scripts.start(busy);
    const ScriptId last = scripts.start(boss);

    const ScriptEvents& events = scripts.step();
    EXPECT_EQ(events.fires.size(), 10U);
    // Each busy script does 1,004 of work, so nine of them fit.
    ASSERT_EQ(events.faults.size(), 91U);
    EXPECT_THAT(events.faults, testing::Each(is_fault(FaultCause::too_much_work)));
    EXPECT_THAT(to_string(error_of(events.faults[0])),
                testing::StartsWith("test.pattern:2:1: all scripts together do too much"));
    EXPECT_TRUE(scripts.step().faults.empty());
    EXPECT_FALSE(scripts.finished(first) || scripts.finished(last));
}

TEST(TotalWork, CoversLongExpressionsAndShotsThatAreWithdrawn) {
    for (const std::string& text :
         {"wait x" + repeated(" + x", 600), std::string("ring 60; wait 1 / (x - x)")}) {
        Scripts scripts({.max_total_work = 1000});
        for (int count = 0; count < 2; ++count) scripts.start(compiled(text));
        EXPECT_EQ(scripts.step().faults.back().cause, FaultCause::too_much_work);
    }
}

TEST(FullPools, DropACommandThatOthersLeftNoRoomFor) {
    Scripts scripts({.max_commands = 10});
    scripts.start(compiled("ring 9"));
    const ScriptId boss = scripts.start(compiled("ring 2 speed 7\nring 3\nfire\ntrigger\nwait 1\nring 5"));
    const ScriptEvents& events = scripts.step();
    ASSERT_EQ(events.fires.size(), 10U);
    EXPECT_EQ(events.fires.back().speed, std::nullopt);
    ASSERT_THAT(events.faults, ElementsAre(is_fault(FaultCause::commands_full)));
    EXPECT_TRUE(events.faults[0].source.id == boss && events.faults[0].source.line == 1);
    EXPECT_EQ(scripts.step().fires.size(), 5U);
}

/// Starts scripts that each hold four tasks, until the pool has room for no more.
void fill_with_tasks(Scripts& scripts, bool projectiles) {
    const Script crowd = compiled("repeat 3 { task wait 99 }");
    while (scripts.start(crowd, {{1, projectiles}})) scripts.step();
}

TEST(FullPools, OfBulletsTasksLeaveRoomForABossPhase) {
    ScriptRunner boss("wait until rank > 0.5; during 2 { task say(1); p }; say(2)\npattern p { wait 1 }",
                      {.max_scripts = 128});
    fill_with_tasks(boss.scripts, true);
    boss.scripts.set_rank(1);
    EXPECT_EQ(boss.play(3).said, (Numbers{1, 1, 2}));
    EXPECT_TRUE(boss.faults.empty());
}

TEST(FullPools, DropATaskAndItsScriptGoesOn) {
    ScriptRunner boss("wait until rank > 0.5; task say(1); say(2); wait 120; task say(3)",
                      {.max_scripts = 128});
    fill_with_tasks(boss.scripts, false);
    boss.scripts.set_rank(1);
    EXPECT_EQ(boss.play(130).said, (Numbers{2, 3}));
    EXPECT_THAT(boss.faults, ElementsAre(is_fault(FaultCause::scripts_full)));
}

TEST(FullPools, AreReportedOnceWithoutStoppingTheScript) {
    Scripts scripts;
    const ScriptId id = scripts.start(compiled("ring 3; wait 9"));
    const ScriptEvents& events = scripts.step();
    for (const ScriptFire& fire : events.fires)
        detail::report_fault(scripts, fire.source, FaultCause::scripts_full);
    EXPECT_THAT(events.faults, ElementsAre(is_fault(FaultCause::scripts_full)));
    EXPECT_FALSE(scripts.finished(id));
    scripts.refuse(events.fires[0].source, FaultCause::unknown_shot);
    EXPECT_EQ(events.faults.size(), 2U);
    EXPECT_TRUE(scripts.finished(id));
}

TEST(Capacities, ThatThereIsNoMemoryForAreAnError) {
    EXPECT_TRUE(Scripts::create({}).value().start(compiled("fire")));
    if (!can_limit_memory) GTEST_SKIP() << "a sanitizer needs more address space than the limit allows";
    const auto create_within_a_gibibyte = [] {
        constexpr rlimit limit{1 << 30, 1 << 30};
        if (setrlimit(RLIMIT_AS, &limit) != 0) return;
        const Result<Scripts> scripts = Scripts::create({.max_scripts = 16'000'000});
        std::fputs(scripts ? "it fits" : scripts.error().cause.c_str(), stderr);
        std::_Exit(0);
    };
    EXPECT_EXIT(create_within_a_gibibyte(), testing::ExitedWithCode(0),
                "not enough memory for max_scripts = 16000000");
}

}  // namespace
}  // namespace shmup::test
