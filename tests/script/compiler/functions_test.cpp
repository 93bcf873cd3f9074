#include <cmath>

#include <shmup/math/random.hpp>

#include "script/script_runner.hpp"

// Functions, choices, and the constants that depend on the rank.

namespace shmup::test {
namespace {

using testing::HasSubstr;

TEST(Functions, GiveValuesInNoTime) {
    EXPECT_EQ(said_by("say(way(3))\nfunction way(i) { return 10 * pow(2, i) }"), Numbers{80});
    EXPECT_EQ(said_by("function f(a, b = 5) { if a { return b } }\nsay(f(1)); say(f(1, 2)); say(f(0))"),
              (Numbers{5, 2, 0}));
    EXPECT_EQ(said_by("function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2) }\nsay(1 + 2 * fib(15))"),
              Numbers{1221});
    EXPECT_EQ(said_by("function sum(l) { var s = 0; for a in l { s += a }; return s }\n"
                      "function pair(a) { return [a, 2 * a] }\nsay(sum(pair(3)) + pair(4)[1])"),
              Numbers{17});
    EXPECT_EQ(said_by("function depth(n) { return n ? 1 + depth(n - 1) : 0 }\nsay(depth(1000))"),
              Numbers{1000});
    EXPECT_EQ(said_by("function sin(a) { return 4 }\nsay(sin(0))"), Numbers{4});
}

TEST(Functions, LeaveAHalfBuiltCommandAlone) {
    ScriptRunner runner(
        "function f(a, b) { return a + b }\npattern p(a, b) { }\n"
        "function kind() { return \"orb\" }\n"
        "ring f(1, 1) kind() speed 3 at f(1, 2), f(3, 4) with p(f(5, 6), f(7, f(8, 9)))");
    ASSERT_EQ(runner.play(1).fires.size(), 2U);
    EXPECT_EQ(runner.fires[1].shot, Name("orb"));
    EXPECT_EQ(runner.fires[1].speed, 3);
    EXPECT_EQ(runner.fires[1].position, Vektor2D(3, 7));
    EXPECT_EQ(runner.fires[1].arguments, (ScriptArguments{11, 24}));
}

TEST(Functions, StayWithinTheBudgets) {
    EXPECT_THAT(fault_in("function f(n) { return 1 + f(n) }\nsay(f(1))"),
                HasSubstr("1:17: the script's calls nest too deeply"));
    EXPECT_THAT(fault_in("function f() { loop { } }\nsay(f())"), HasSubstr("never waits"));
    const std::string doubling = "function f(n) { return n ? f(n - 1) + f(n - 1) : 1 }\nsay(f(60))";
    EXPECT_THAT(fault_in(doubling), HasSubstr("never waits"));
    EXPECT_THAT(fault_in(doubling, {.max_total_work = 1000}), HasSubstr("more than its share"));
}

TEST(Functions, Errors) {
    for (const char* statement :
         {"wait 1", "fire", "task { }", "speed 1", "p()", "during 1 { }", "teleport 1, 1"}) {
        EXPECT_THAT(error_in(std::string("pattern p { }\nfunction f() { ").append(statement).append(" }")),
                    testing::StartsWith("2:16: a function only works out a value, and takes no time"));
    }
    EXPECT_EQ(error_in("function f(a) { }\nwait f()"), "2:6: 'f' takes 1 argument, not 0");
    EXPECT_EQ(error_in("function f() { }\nf()"), "2:1: 'f' is a function, not a pattern");
    EXPECT_EQ(error_in("pattern p { }\nwait p()"), "2:6: 'p' gives no value: only a function does");
    EXPECT_EQ(error_in("function f() { }\npattern f { }"), "2:9: 'f' is already a function");
    EXPECT_THAT(error_in("function ways() { }\nwait wais()"), HasSubstr("did you mean 'ways'?"));
    EXPECT_THAT(error_in("var a = 1\nfunction f() { return a }"), HasSubstr("see only the file's constants"));
    EXPECT_FALSE(compiled("function f() { }\nwait 1").find("f"));
}

TEST(Functions, CountInIdentityOnlyIfCalled) {
    const auto with = [](const std::string& used, const std::string& unused) {
        return compiled("let a = f() * rank; let b = g()\npattern main { wait a }\nfunction f() { return " +
                        used + " }\nfunction g() { return " + unused + " }");
    };
    EXPECT_TRUE(with("1", "2") == with("(1)", "3"));
    EXPECT_FALSE(with("1", "2") == with("2", "2"));
}

TEST(Pow, IsExactForWholePowersAndCloseForOthers) {
    EXPECT_EQ(said_by("say(pow(2, 10)); say(pow(-3, 3)); say(pow(2, -2)); say(pow(9, 0.5)); say(pow(0, 0))\n"
                      "say(pow(0, 1.5)); say(pow(-1, 2001)); say(pow(4, 1.5)); say(pow(0.5, 1e300))"),
              (Numbers{1024, -27, 0.25, 3, 1, 0, -1, 8, 0}));
    for (const char* text :
         {"say(pow(-2, 1.5))", "say(pow(0, -1))", "say(pow(10, 400.5))", "say(pow(-4, 0.5))"})
        EXPECT_THAT(fault_in(text), HasSubstr("not a number")) << text;
    const Script script = compiled("pattern main(a, b) { say(pow(a, b)) }");
    Random random(3);
    for (int round = 0; round < 500; ++round) {
        const double base = std::exp(20 * random.fraction() - 10);
        const double exponent = 20 * random.fraction() - 10;
        const double result =
            ScriptRunner(script, {.max_scripts = 1}, {.arguments = {base, exponent}}).play(1).said.at(0);
        EXPECT_NEAR(result / std::pow(base, exponent), 1, 1e-13) << base << ' ' << exponent;
    }
}

TEST(Choice, WorksOutOnlyTheSideThatItTakes) {
    EXPECT_EQ(said_by("say(rank > 0.4 ? 10 : 99); say(x ? 1 / x : 2); say(1 + (x or 1 ? 2 : 3) * 2)"),
              (Numbers{10, 2, 5}));
    EXPECT_EQ(said_by("for i in 0..3 { say(i == 0 ? 5 :\n i == 1 ? x ? 0 : 6 : 7) }"), (Numbers{5, 6, 7}));
    EXPECT_EQ(
        said_by("pattern main(a = 0 ? 1 : 2 ? 3 : 4) { say(a); say(2 * (0 ? 1 : 5)); say(-(x ? 1 : 5)) }"),
        (Numbers{3, 10, -5}));
    EXPECT_EQ(said_by("say(" + repeated("x ? 1 : ", 3000) + "2)"), Numbers{2});
    EXPECT_EQ(error_in("wait x ? 1"), "1:11: expected ':', not the end of the file");
    EXPECT_FALSE(compiled("wait (x ? 1 : 2) ? 3 : 4") == compiled("wait x ? 1 : 2 ? 3 : 4"));
}

TEST(RankConstants, AreSeenByPatternsAndFollowTheRank) {
    ScriptRunner runner(R"(let ways = 10 + 20 * rank
        let twice = [2 * ways, half(ways)]
        let speed = rank > 0.6 ? 3 : 2
        let kind = rank > 0.6 ? "orb" : "rice"
        function half(a) { return a / 2 }
        pattern main { loop { say(ways); task say(twice[0] + twice[1]); say(speed); fire kind with { say(ways) }; wait 1 } })");
    runner.play(1).scripts.set_rank(1);
    EXPECT_EQ(runner.play(1).said, (Numbers{20, 50, 2, 30, 75, 3}));
    EXPECT_EQ(runner.fires.at(1).shot, Name("orb"));
    EXPECT_EQ(ScriptRunner(runner.fires[1].script, {.rank = 0}).play(1).said, Numbers{10});

    for (const char* value : {"x", "random()", "level", "v"}) {
        EXPECT_THAT(error_in(std::string("value level; var v = 1; let a = rank + ")
                                 .append(value)
                                 .append("\npattern p { wait a }")),
                    HasSubstr("patterns see only the file's constants"));
    }
    EXPECT_THAT(error_in("let a = f(); let b = a\npattern p { wait b }\nfunction f() { return g() "
                         "}\nfunction g() { return x }"),
                testing::StartsWith("2:18: 'b' is not a constant"));
}

TEST(Colours, AreNumbers) {
    EXPECT_EQ(
        said_by("say(rgb(1, 0.5, -1)); say(rgb(x, 0.25, 2)); say(hue(0)); say(hue(180)); say(hue(-90))"),
        (Numbers{0xFF8000, 0x0040FF, 0xFF0000, 0x00FFFF, 0x8000FF}));
}

}  // namespace
}  // namespace shmup::test
