#include <algorithm>
#include <numeric>

#include "script/script_runner.hpp"

// Values, control, patterns and tasks.

namespace shmup::test {
namespace {

TEST(Language, Computes) {
    // Each # is a number that the compiler can fold, and then one that only the machine knows.
    const std::vector<std::pair<std::string, double>> cases = {{"1 + #2 * 3 - 4 / 8", 6.5},
                                                               {"(1 + #2) * 3", 9},
                                                               {"10 - #3 - 2", 5},
                                                               {"- - #2 * -3", -6},
                                                               {"-#7 % 3", 2},
                                                               {"#7 % -3", -2},
                                                               {"#7.5 % 2", 1.5},
                                                               {".5 + #1e2 + 25E-2", 100.75},
                                                               {"#1 < 2", 1},
                                                               {"#2 < 2", 0},
                                                               {"#2 <= 2", 1},
                                                               {"#2 > 2", 0},
                                                               {"#2 >= 2", 1},
                                                               {"#2 != 2", 0},
                                                               {"1 + #1 == 2", 1},
                                                               {"not #1 == 2", 1},
                                                               {"not not #7", 1},
                                                               {"#1 or 0 and 0", 1},
                                                               {"#5 and 7", 1},
                                                               {"#0 or 7", 1},
                                                               {"#0 or 0", 0},
                                                               {"true + true + false + #0", 2},
                                                               {"#0 and 1 / 0", 0},
                                                               {"#3 or 1 / 0", 1},
                                                               {"2 + (#1 or 0)", 3},
                                                               {"sin(#30)", 0.5},
                                                               {"cos(#180)", -1},
                                                               {"tan(#45)", 1},
                                                               {"atan2(#1, -1)", 135},
                                                               {"sqrt(#9)", 3},
                                                               {"abs(-#2)", 2},
                                                               {"sign(-#9)", -1},
                                                               {"sign(#0)", 0},
                                                               {"floor(-#1.5)", -2},
                                                               {"ceil(#1.2)", 2},
                                                               {"round(#2.5)", 3},
                                                               {"min(#1, 2)", 1},
                                                               {"max(#1, 2)", 2},
                                                               {"clamp(#9, 1, 5)", 5},
                                                               {"clamp(#0, 1, 5)", 1},
                                                               {"lerp(#10, lerp(10, 30, 0.5), 0.25)", 12.5},
                                                               {"wrap(#270)", -90},
                                                               {"wrap(-#180)", 180},
                                                               {"#1 * (\"a\" == \"a\")", 1},
                                                               {"#1 * (\"a\" == \"b\")", 0}};
    for (const auto& [expression, value] : cases) {
        const std::size_t mark = expression.find('#');
        const std::size_t end = expression.find_first_of(" ,)", mark);
        const std::string number = expression.substr(mark + 1, end - mark - 1);
        for (const char* declaration : {"let n = ", "var n = "}) {
            std::string text = declaration + number;
            text += "\nsay(";
            text += std::string(expression).replace(mark, number.size() + 1, "n") + ")";
            EXPECT_THAT(said_by(text), testing::ElementsAre(testing::DoubleNear(value, 1e-12))) << text;
        }
    }
}

TEST(Language, VariablesChangeAndLastToTheEndOfTheirBlock) {
    EXPECT_EQ(said_by("var a = 1; a += 5; a -= 2; a *= 3; a /= 8; say(a); a = 7; say(a)"), (Numbers{1.5, 7}));
    EXPECT_EQ(said_by("var a = 1; if true { var a = a + 1; a += 1; say(a) }; say(a)"), (Numbers{3, 1}));
    EXPECT_EQ(said_by("var a = 1; let b = a; a = 2; say(b)"), Numbers{1});
    EXPECT_EQ(said_by("var speed = 9; speed += 1; let rank = 3; say(speed + rank)"), Numbers{13});
}

TEST(Language, StatementsGoOnAfterOperatorsAndInBrackets) {
    EXPECT_EQ(
        said_by(
            "let a = 1 + # one\n\n 2\nsay(\na\n* 2\n)\nif a > 1 and\n a < 2\n{ say(1) }\nelse\n{ say(2) }"),
        (Numbers{6, 2}));
}

TEST(Language, ReadsItsOwnerAndTarget) {
    ScriptRunner runner(
        "say(x); say(y); say(angle); say(power); say(direction); say(speed); say(rank)\n"
        "loop { say(aim); say(distance); say(target_x); say(target_y); say(age); wait 1 }",
        {.rank = 0.75});
    runner.origin = {100, 1000};
    runner.owner = {.position = {110, 1020}, .angle = 30, .power = 7};
    runner.target = Vektor2D(60, 1020);
    EXPECT_EQ(runner.play(1).said, (Numbers{10, 20, 30, 7, -90, 0, 0.75, 180, 50, -40, 20, 0}));
    runner.said.clear();
    runner.target.reset();
    EXPECT_EQ(runner.play(1).said, (Numbers{-90, 1e9, 10, 19, 1}));
}

TEST(Language, DrawsFromTheSeed) {
    const auto draws = [](const char* text, std::uint64_t seed) {
        return ScriptRunner(text, {.seed = seed}).play(1).said;
    };
    const char* const ranged = "repeat 1000 { say(random(2, 6)) }";
    const Numbers drawn = draws(ranged, 1);
    EXPECT_EQ(drawn, draws(ranged, 1));
    EXPECT_NE(drawn, draws(ranged, 2));
    EXPECT_THAT(drawn, testing::Each(testing::AllOf(testing::Ge(2), testing::Lt(6))));
    EXPECT_NEAR(std::accumulate(drawn.begin(), drawn.end(), 0.0) / 1000, 4, 0.15);
    EXPECT_EQ(ScriptRunner("say(random()); say(random(4, 8)); say(chance(0.25)); say(chance(0.26))",
                           {.pinned_random = 0.25})
                  .play(1)
                  .said,
              (Numbers{0.25, 5, 0, 1}));
}

TEST(Language, Branches) {
    EXPECT_EQ(said_by("for i in 0..4 { if i == 0 { say(5) } else if i == 1 { say(6) } else if i == 2 { "
                      "say(7) } else { say(8) } }"),
              (Numbers{5, 6, 7, 8}));
}

TEST(Language, Loops) {
    EXPECT_EQ(said_by("repeat 2.9 { say(1) }; repeat 0 { say(2) }; repeat -1 { say(3) }"), (Numbers{1, 1}));
    EXPECT_EQ(said_by("var n = 2; repeat n { n += 1; say(n) }"), (Numbers{3, 4}));
    EXPECT_EQ(said_by("for i in 2..4 { say(i) }; for i in 4..2 { say(i) }"), (Numbers{2, 3}));
    EXPECT_EQ(said_by("for i in 1..0 by -0.5 { say(i) }; for i in 0..1 by 0 { say(i) }"), (Numbers{1, 0.5}));
    EXPECT_EQ(said_by("var n = 1; while n < 5 { say(n); n *= 2 }"), (Numbers{1, 2, 4}));
    EXPECT_EQ(said_by("for i in 0..2 { for j in 0..9 { if j == 1 { break }; say(10 * i + j) } }"),
              (Numbers{0, 10}));
    for (const std::string head : {"loop", "repeat 9", "while true", "for i in 0..9"}) {
        EXPECT_EQ(said_by("var n = 0\n" + head +
                          " { n += 1; if n == 2 { continue }; if n == 4 { break }; say(n) }; say(0)"),
                  (Numbers{1, 3, 0}))
            << head;
    }
}

TEST(Language, WaitsCarryTheirFractions) {
    EXPECT_EQ(ticks_said_by("repeat 4 { say(0); wait 7.5 }"), (Numbers{0, 7, 15, 22}));
    EXPECT_EQ(ticks_said_by("repeat 4 { say(0); wait 0.5 }"), (Numbers{0, 0, 1, 1}));
    EXPECT_EQ(ticks_said_by("wait 0; say(0); wait -5; say(0); wait 1; say(0); wait 1e300; say(0)"),
              (Numbers{0, 0, 1}));
}

TEST(Language, WaitsUntilAConditionHolds) {
    EXPECT_EQ(ticks_said_by("wait until true; say(0); wait 3; wait until elapsed >= 4; say(0)"),
              (Numbers{0, 7}));
    ScriptRunner runner("value go\nwait until power < 5; say(0); wait until go; say(go); go += 1");
    runner.owner.power = 9;
    runner.play(10).owner.power = 4;
    runner.play(10).scripts.set_value("go", 2);
    EXPECT_EQ(runner.play(10).said_at, (Numbers{10, 20}));
    EXPECT_EQ(runner.scripts.value("go"), 3);
}

TEST(Language, CallsPatterns) {
    EXPECT_EQ(said_by("let k = 2 * 3\nadd(1); add(1, 2)\npattern add(a, b = k + 1) { say(a + b) }"),
              (Numbers{8, 3}));
    EXPECT_EQ(ticks_said_by("pause; say(0); pause(); say(0)\npattern pause { wait 4 }"), (Numbers{4, 8}));
    EXPECT_EQ(
        said_by("down(2)\npattern down(n) { if n < 0 { return }; say(n); wait 1; down(n - 1); say(n) }"),
        (Numbers{2, 1, 0, 0, 1, 2}));
    EXPECT_EQ(said_by("task { wait 1; say(2) }; say(1); quit(); say(3)\npattern quit { stop }"), Numbers{1});
}

TEST(Language, RunsTheTopLevelOrMainOrTheFirstPattern) {
    EXPECT_EQ(said_by("pattern a { say(1) }\npattern main { say(2) }\nsay(3)"), Numbers{3});
    EXPECT_EQ(said_by("let n = 2\npattern a { say(1) }\npattern main { say(n) }"), Numbers{2});
    EXPECT_EQ(said_by("pattern a { say(1) }\npattern b { say(2) }"), Numbers{1});

    const Script file = compiled("pattern a { say(0) }\npattern b(p, q, r = 5) { say(p); say(q); say(r) }");
    EXPECT_EQ(ScriptRunner(file.find("b"), {}, {.arguments = {7}}).play(1).said, (Numbers{7, 0, 5}));
    EXPECT_FALSE(file.find("c"));
    EXPECT_FALSE(file.find(""));
}

TEST(Tasks, StartAtOnceAndTakeTurnsInOrder) {
    EXPECT_EQ(
        said_by("task { say(1); wait 1; say(5) }; task { say(2); wait 1; say(6) }; say(3); wait 1; say(4)"),
        (Numbers{1, 2, 3, 4, 5, 6}));
}

TEST(Tasks, KeepTheirPatternGoing) {
    EXPECT_EQ(ticks_said_by("p(); say(0)\npattern p { task { task wait 9; wait 2 }; task wait 5; return }"),
              Numbers{9});
    EXPECT_EQ(ticks_said_by("task wait 50; p(); say(0)\npattern p { wait 1 }"), Numbers{1});
    ScriptRunner runner("task wait 3");
    EXPECT_FALSE(runner.play(3).scripts.finished(runner.id));
    EXPECT_TRUE(runner.play(1).scripts.finished(runner.id));
}

TEST(Tasks, ShareVarsAndCopyLets) {
    EXPECT_EQ(
        said_by("var n = 0; for i in 1..4 { task { wait i; task { n += i; say(n) } } }; wait 9; say(n)"),
        (Numbers{1, 3, 6, 6}));
    EXPECT_EQ(said_by("if true { var a = 1; task { wait 2; say(a) } }; var b = 2; wait 5; say(b)"),
              (Numbers{1, 2}));
    EXPECT_EQ(said_by("var n = 1; task { wait 1; n = 2; wait 5; say(n) }; deep(200)\n"
                      "pattern deep(k) { if k > 0 { deep(k - 1) } else { wait 3 } }"),
              Numbers{2});
}

TEST(Phases, RepeatUntilTheyAreCutOff) {
    EXPECT_EQ(ticks_said_by("during 7 { say(0); wait 3 }; say(1)"), (Numbers{0, 3, 6, 7}));
    EXPECT_EQ(ticks_said_by("until elapsed >= 6 { say(0); wait 3 }; say(1)"), (Numbers{0, 3, 6}));
    EXPECT_EQ(said_by("until true { say(0); wait 1 }; during 0 { say(0); wait 1 }; say(1)"), Numbers{1});
    EXPECT_EQ(said_by("repeat 2 { var n = 0; until n == 2 { n += 1; say(n); wait 1 } }"),
              (Numbers{1, 2, 1, 2}));
}

TEST(Phases, CutTheirOwnTasksAndNoOthers) {
    EXPECT_EQ(said_by("task { wait 20; say(9) }\n"
                      "during 5 { task { task loop { say(age); wait 2 } }; during 50 { wait 8; say(-1) } }\n"
                      "until true { wait 1 }"),
              (Numbers{0, 2, 4, 9}));
    ScriptRunner runner(
        "during 4 { move by 100, 0 over 10 }; during 5 { speed 10 over 10 }; wait 20; say(speed)");
    EXPECT_EQ(runner.play(50).said, Numbers{4});
    EXPECT_NEAR(runner.owner.position.x, 40, 1e-3);
}

}  // namespace
}  // namespace shmup::test
