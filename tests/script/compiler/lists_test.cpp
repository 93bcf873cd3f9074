#include <shmup/math/random.hpp>

#include "script/script_runner.hpp"

// Lists, and patterns as values.

namespace shmup::test {
namespace {

using testing::HasSubstr;

TEST(Lists, AreIndexedMeasuredAndWalked) {
    for (const std::string first : {"10", "20 * rank"}) {
        const std::string ways = "let ways = [" + first + ", 20,\n 40,\n]\n";
        EXPECT_EQ(said_by(ways + "say(ways[0]); say(ways[2.9]); say(len(ways))"), (Numbers{10, 40, 3}));
        EXPECT_EQ(said_by(ways + "for i in 0..len(ways) { say(-ways[2 - i]) }"), (Numbers{-40, -20, -10}));
        EXPECT_EQ(said_by(ways + "for a in ways { if a == 20 { continue }; wait 1; say(a) }"),
                  (Numbers{10, 40}));
        EXPECT_EQ(said_by(ways + "pattern main { for a in [1, ways[0], 3] { say(a) } }"),
                  (Numbers{1, 10, 3}));
        EXPECT_EQ(said_by(ways + "say(ways == [10, 20, 40]); say(ways == [10, 40, 20])"), (Numbers{1, 0}));
        EXPECT_EQ(said_by(ways + "let grid = [[1], ways, []]; say(grid[1][2]); say(len(grid[2]))"),
                  (Numbers{40, 0}));
    }
    EXPECT_EQ(said_by("for a in [] { say(1) }; for a in [5, 6] { say(a); break }"), Numbers{5});
    EXPECT_EQ(said_by("pattern p(l = [4, 5]) { say(l[1]) }; p(); p([6, x + 7])"), (Numbers{5, 7}));
    EXPECT_EQ(ticks_said_by("wait [3, 4][1]; say(1)"), Numbers{4});
}

TEST(Lists, HoldTextToFireAndSpawn) {
    ScriptRunner runner(R"(let kinds = ["rice", "orb"]
        for kind in kinds { fire kind }
        ring 1 kinds[1] speed 2; fire (x > 0 ? "a" : "b"); spawn kinds[0](3) at ([7, 8][1], 0))");
    runner.play(1);
    std::vector<Name> shots;
    for (const ScriptFire& fire : runner.fires) shots.push_back(fire.shot);
    EXPECT_EQ(shots, (std::vector<Name>{"rice", "orb", "orb", "b"}));
    ASSERT_EQ(runner.spawns.size(), 1U);
    EXPECT_EQ(runner.spawns[0].type, Name("rice"));
    EXPECT_EQ(runner.spawns[0].position, Vektor2D(8, 0));
}

TEST(Lists, MisuseIsAFaultWithItsPlace) {
    for (const char* index : {"3", "-0.5", "1e300", "x + 3"})
        EXPECT_EQ(fault_in(std::string("let a = [1, 2, 3]\n  say(a[").append(index).append("])")),
                  "test.pattern:2:3: the index is outside the list");
    EXPECT_THAT(fault_in("var a = [1]; a[1] = 2"), HasSubstr("1:14: the index is outside"));
    for (const char* text :
         {"say(x[0])", "say(len(3))", "for a in x { }", "var a = 1; a[0] = 1", "say([x, 2e30])"})
        EXPECT_THAT(fault_in(text), HasSubstr("a list is needed")) << text;
    EXPECT_THAT(fault_in("value v; v = [1]"), HasSubstr("not a number"));
    EXPECT_THAT(fault_in("var a = [x]; repeat 20 { a = [a, a] }"), HasSubstr("over 1024 items"));
    EXPECT_THAT(fault_in("var a = [0" + repeated(", 0", 999) + "]; for i in 0..1000 { a[i] = 1 }"),
                HasSubstr("pool of lists is full"));
    EXPECT_THAT(fault_in("var p = 3; p()"), HasSubstr("a pattern of this file"));
    EXPECT_THAT(fault_in("var p = 3; fire with p"), HasSubstr("a pattern of this file"));

    EXPECT_EQ(error_in("let a = [1 2]"), "1:12: expected ',' or ']', not '2'");
    EXPECT_EQ(error_in("for a in 3 { }"), "1:12: expected '..', not '{'");
    EXPECT_THAT(error_in("let a = [1]; a[0] = 2"), HasSubstr("only a var can"));
    EXPECT_EQ(error_in("wait len([0" + repeated(", 0", 1023) + "])"), "compiles");
    EXPECT_THAT(error_in("wait len([0" + repeated(", 0", 1024) + "])"), HasSubstr("at most 1024 items"));
    EXPECT_THAT(error_in("wait " + repeated("[", 5000)), HasSubstr("more than 64 deep"));
}

TEST(Lists, AreNeverShared) {
    EXPECT_EQ(said_by("pattern p { var a = [1, 2]; a[0] += 5; say(a[0]) }; p(); p()"), (Numbers{6, 6}));
    EXPECT_EQ(said_by("var a = [[1, 2], 3]; let b = a; a[0][1] *= 4; say(a[0][1]); say(b[0][1])"),
              (Numbers{8, 2}));
    EXPECT_EQ(said_by("var a = [1]; task { wait 1; a[0] = 2 }; wait 2; say(a[0])"), Numbers{2});

    ScriptRunner runner("var a = [0, 0]; loop { a[1] += 1; say(a[1]); wait 1 }");
    ScriptRunner copy = runner.play(3);
    runner.play(500);
    EXPECT_EQ(copy.play(1).said.back(), 4);
    EXPECT_EQ(hash_of(copy.play(499).scripts), hash_of(runner.scripts));
}

// Far more is made than the pool holds, so the lists that are in use live through many collections.
TEST(Lists, MatchAPlainArrayThroughCollections) {
    const Script script = compiled(R"(value row, column
        let kept = [x + 7, [x + 8]]
        let zeros = [0, 0, 0, 0, 0, 0, 0, 0]
        var grid = [zeros, zeros, zeros, zeros, zeros, zeros, zeros, zeros]
        loop {
            repeat 5 { grid[row][column] += age }
            say(grid[column][row] + kept[0] * kept[1][0]); wait 1
        })");
    ScriptRunner small(script, {.max_scripts = 1});
    ScriptRunner large(script);
    std::array<std::array<double, 8>, 8> grid{};
    Random random(1);
    for (int tick = 0; tick < 1500; ++tick) {
        const auto row = static_cast<std::size_t>(random.fraction() * 8);
        const auto column = static_cast<std::size_t>(random.fraction() * 8);
        grid[row][column] += 5 * tick;
        for (ScriptRunner* runner : {&small, &large}) {
            runner->scripts.set_value("row", static_cast<double>(row));
            runner->scripts.set_value("column", static_cast<double>(column));
            ASSERT_EQ(runner->play(1).said.back(), grid[column][row] + 56) << tick;
        }
    }
    EXPECT_EQ(hash_of(small.scripts), hash_of(large.scripts));
}

TEST(Lists, ReachShotsAndTheScriptsOfOtherFiles) {
    ScriptRunner runner("let a = [x + 4]; fire with { wait 5; say(a[0]) }; spawn turret([1, [2, 3]])");
    runner.play(1);
    runner.scripts.start(runner.fires.at(0).script, {.arguments = runner.fires[0].arguments});
    runner.scripts.start(compiled("pattern main(a) { wait 9; say(a[1][1]) }"),
                         {.arguments = runner.spawns.at(0).arguments});
    EXPECT_EQ(runner.play(20).said, (Numbers{4, 3}));
}

TEST(Lists, TheirItemsAreState) {
    const auto holding = [](double item) {
        return ScriptRunner(compiled("pattern main(n) { pass([[n]]) }\npattern pass(a) { wait 9 }"), {},
                            {.arguments = {item}})
            .play(1)
            .scripts;
    };
    EXPECT_EQ(hash_of(holding(1)), hash_of(holding(1)));
    EXPECT_FALSE(first_difference(holding(1), holding(1)));
    EXPECT_TRUE(first_difference(holding(1), holding(2)));
}

TEST(PatternValues, AreCalledAndCarried) {
    const std::string patterns = "\npattern go(n = 1) { wait 2; say(n) }\npattern no { say(0) }\n";
    EXPECT_EQ(said_by("pattern run(p) { p(); p(7); task p }\nrun(go)" + patterns), (Numbers{1, 7, 1}));
    EXPECT_EQ(said_by("let cards = [go, no]\nfor card in cards { card() }; cards[x](5)" + patterns),
              (Numbers{1, 0, 5}));
    EXPECT_EQ(said_by("let p = x ? go : no; say(p == no); say([p] == [no])" + patterns), (Numbers{1, 1}));

    const Script script =
        compiled("let p = [go, no]; fire with p[x](3); let q = no; spawn a with q" + patterns);
    ScriptRunner runner(script);
    runner.play(1);
    EXPECT_TRUE(runner.fires.at(0).script == script.find("go"));
    EXPECT_EQ(runner.fires[0].arguments, ScriptArguments{3});
    EXPECT_TRUE(runner.spawns.at(0).script == script.find("no"));
}

TEST(PatternValues, CountInIdentityOnlyWhereTheyCanBeReached) {
    const auto with = [](const std::string& go, const std::string& other) {
        return compiled(
            "let cards = [[go]]; let unused = [other]\nfor c in cards[x] { run(c) }\n"
            "pattern run(p) { wait 5; p() }\npattern go { " +
            go + " }\npattern other { " + other + " }");
    };
    const auto running = [](const Script& script) { return hash_of(ScriptRunner(script).play(2).scripts); };
    EXPECT_EQ(running(with("fire", "wait 1")), running(with("fire", "wait 2")));
    EXPECT_FALSE(with("fire", "") == with("ring 2", ""));

    // A script that cannot reach a pattern by itself may still have been handed it.
    const auto handed = [](const std::string& go) {
        ScriptRunner runner("fire with run(go)\npattern run(p) { wait 5; p() }\npattern go { " + go + " }");
        const ScriptFire fire = runner.play(1).fires.at(0);
        return hash_of(ScriptRunner(fire.script, {}, {.arguments = fire.arguments}).scripts);
    };
    EXPECT_NE(handed("fire"), handed("ring 2"));
}

}  // namespace
}  // namespace shmup::test
