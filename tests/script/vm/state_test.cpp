#include "script/script_runner.hpp"
#include "script/vm/machine.hpp"
#include "support/listed_members.hpp"

// The machine's hash covers all that decides its future, and nothing else.

namespace shmup::test {
namespace {

/// Two machines that ran one script for some ticks, and differed only in a rank that they no longer have.
std::optional<Difference> difference_from_rank(std::string_view text, int ticks = 3) {
    ScriptRunner left(text, {.rank = 0.25});
    ScriptRunner right(text, {.rank = 0.75});
    left.play(ticks).scripts.set_rank(0);
    right.play(ticks).scripts.set_rank(0);
    std::optional<Difference> difference = first_difference(left.scripts, right.scripts);
    EXPECT_EQ(hash_of(left.scripts) != hash_of(right.scripts), difference.has_value()) << text;
    return difference;
}

TEST(State, LeavesOutTemporariesAndDeadVariables) {
    for (const char* text : {
             "if true { var a = rank }; wait 9",
             "say(lerp(rank, 1, 0.5)); wait 9",
             "move by rank, 0 over 2; wait 9",
             "rotate by rank over 3; wait 9",
             "for i in 0..rank { }; wait 9",
             "p(rank); wait 9\npattern p(n) { wait 1 }",
             "var a = rank; task wait 9; a = 0",
             "if true { var a = rank; task wait 9 }; say(random(rank, 1)); wait 9",
             "repeat 8 * rank { break }; wait 9",
         }) {
        EXPECT_EQ(difference_from_rank(text).value_or(Difference{}).path, "") << text;
    }
}

TEST(State, NamesEachLiveVariable) {
    for (const auto& [text, name] : std::vector<std::pair<const char*, const char*>>{
             {"var heat = rank; wait 9", "variables.heat"},
             {"let heat = rank; if true { let heat = age; wait 9 }", "variables.heat"},
             {"if true { let heat = rank; task { wait 9; say(heat) } }", "tasks[1].frames[0].variables.heat"},
             {"if true { var heat = 0; task { wait 9; task say(heat) }; heat = rank }",
              "tasks[1].frames[0].variables.heat"},
             {"var heat = 0; during 9 { heat = rank; wait 1 }", "tasks[0].frames[0].variables.heat"},
             {"p(rank)\npattern p(heat) { q }\npattern q { wait 9 }", "frames[1].variables.heat"},
             {"repeat 8 * rank { wait 9 }", "rounds left"},
             {"for i in 0..rank { wait 9 }", "loop end"},
             {"for i in 0..1 by rank { wait 9 }", "loop step"},
             {"wait 9 + rank", "clock"},
             {"if rank > 0.5 { wait 1 }; wait until false", "elapsed"},
             {"move through (1, 1), (2, rank) over 9", "path"},
             {"rotate by rank over 9", "rotation"},
             {"if rank > 0.5 { wait 9 } else { wait 9 }", "place"},
             {"if rank > 0.5 { p } else { p }\npattern p { wait 9 }", "frames[1].place"},
             {"if rank > 0.5 { wait 2 }; move \"E2 E2\"", "place"},
             {"if rank > 0.5 { task { } }; wait 9", "tasks_made"},
         }) {
        EXPECT_THAT(difference_from_rank(text).value_or(Difference{}).path, testing::EndsWith(name)) << text;
    }
}

TEST(State, CoversWhetherAScriptCanFireATextThatItHolds) {
    const std::string gun = "pattern main(shot) { wait 1; fire shot }\n";
    const ScriptStart start{.arguments = {said_by("say(\"rice\")").at(0)}};
    ScriptRunner with_text(compiled(gun + "pattern other { fire rice }"), {}, start);
    ScriptRunner without(compiled(gun), {}, start);
    EXPECT_NE(hash_of(with_text.scripts), hash_of(without.scripts));
    EXPECT_EQ(with_text.play(2).fires.at(0).shot, Name("rice"));
    EXPECT_EQ(without.play(2).faults.at(0).cause, FaultCause::not_a_name);
}

TEST(State, CoversTheRoundingOfAFacingThatWasRotated) {
    EXPECT_THAT(
        difference_from_rank("if rank > 0.5 { turn by 37 over 7 } else { turn by 37; wait 7 }; wait 9", 9)
            .value_or(Difference{})
            .path,
        testing::HasSubstr("facing"));
}

TEST(State, DoesNotDependOnCapacitiesOrLimits) {
    const Script script =
        compiled("pattern p(n) { task turn by 90 over n; wait 3 * n; if n > 1 { p(n - 9) } }");
    std::array machines{Scripts({.max_scripts = 420, .max_commands = 1, .max_total_work = 100000}),
                        Scripts({.max_scripts = 20000})};
    std::uint64_t newest = 0;
    const auto find = [&](ScriptOwner owner) {
        return owner.key + 300 > newest ? std::optional(OwnerState{}) : std::nullopt;
    };
    for (int tick = 0; tick < 200; ++tick) {
        for (int count = 0; count < 10; ++count) {
            ++newest;
            for (Scripts& scripts : machines)
                ASSERT_TRUE(scripts.start(script, {{newest, true}, {static_cast<double>(newest % 50)}}));
        }
        for (Scripts& scripts : machines) scripts.step({.find = find});
        ASSERT_EQ(hash_of(machines[0]), hash_of(machines[1])) << tick;
    }
}

// A script that once called deeply must not hold on to room that its hash does not show.
TEST(State, ReturningFromCallsGivesTheirVariablesBack) {
    Scripts scripts({.max_scripts = 20});
    const Script script =
        compiled("loop { p(1500); wait 1 }\npattern p(n) { if n > 0 { p(n - 1); say(n) } }");
    for (int count = 0; count < 20; ++count) scripts.start(script);
    for (int tick = 0; tick < 3; ++tick) {
        const ScriptEvents& events = scripts.step();
        ASSERT_TRUE(events.faults.empty());
        ASSERT_EQ(events.signals.size(), 20U * 1500);
        for (std::size_t index = 0; index < events.signals.size(); ++index)
            ASSERT_EQ(events.signals[index].arguments[0], 1 + index % 1500);
    }
}

TEST(State, ListsEveryMember) {
    EXPECT_TRUE(lists_every_member(Stride()));
    EXPECT_TRUE(lists_every_member(ScriptOwner()));
    EXPECT_TRUE(lists_every_member(Script()));
    EXPECT_TRUE(lists_every_member(Scripts()));
    EXPECT_TRUE(lists_every_member(detail::Machine({})));
    EXPECT_TRUE(lists_every_member(detail::ScriptGlobals()));
    EXPECT_TRUE(lists_every_member(detail::ScriptGlobals::Value()));
    EXPECT_TRUE(lists_every_member(detail::Instance()));
    EXPECT_TRUE(lists_every_member(detail::Task()));
    EXPECT_TRUE(lists_every_member(detail::Tween()));
}

}  // namespace
}  // namespace shmup::test
