#include "script/script_runner.hpp"

// A file may use any of the language's later words as a name of its own, and its meaning wins.

namespace shmup::test {
namespace {

class UnreservedWord : public testing::TestWithParam<const char*> {
protected:
    /// Puts the word in place of each `@`.
    static std::string with_word(std::string_view text) {
        std::string all;
        for (const char letter : text)
            all += letter == '@' ? std::string(GetParam()) : std::string(1, letter);
        return all;
    }
};

INSTANTIATE_TEST_SUITE_P(All, UnreservedWord,
                         testing::Values("function", "import", "len", "pow", "index", "teleport", "become",
                                         "set", "each", "my", "where", "owner_x", "owner_y", "edge_hits",
                                         "hue", "rgb"));

TEST_P(UnreservedWord, AsAVariableOrAValue) {
    EXPECT_EQ(said_by(with_word("var @ = 1\n@ += 2\n@ = @ * 2\nsay(@)")), Numbers{6});
    EXPECT_EQ(said_by(with_word("pattern main(@ = 3) { say(@); for @ in 4..5 { say(@) } }")),
              (Numbers{3, 4}));
    for (const char* declaration : {"let @ = 7", "var @ = 7", "value @\n@ = 7"}) {
        ScriptRunner runner(with_word(declaration) + with_word("\nring 2 speed @ with { say(@) }"));
        const ScriptFire fire = runner.play(1).fires.at(1);
        EXPECT_EQ(fire.speed, 7);
        runner.scripts.start(fire.script, {.arguments = fire.arguments});
        EXPECT_EQ(runner.play(1).said, Numbers{7});
    }
    EXPECT_TRUE(
        ScriptRunner(with_word("fire with { var @ = 1; say(@) }")).play(1).fires.at(0).arguments.empty());
}

TEST_P(UnreservedWord, AsAPatternOrACommand) {
    EXPECT_EQ(said_by(with_word("@\n@(1, 2)\ntask @\n@()\npattern @(a = 5, b = 0) { say(a + b) }")),
              (Numbers{5, 3, 5, 5}));
    EXPECT_EQ(said_by(with_word("command @(a, b)\n@(1, 2)")), Numbers{1});
    EXPECT_EQ(error_in(with_word("@(1, 2)"), {.commands = {{GetParam(), 2}}}), "compiles");
    const Script script = compiled(with_word("pattern main { fire with @ }\npattern @ { }"));
    EXPECT_TRUE(ScriptRunner(script).play(1).fires.at(0).script == script.find(GetParam()));
}

TEST_P(UnreservedWord, AsAShotOrAnActorType) {
    ScriptRunner runner(with_word("fire @\nfire @ speed 2\nfan 1 @ spread 3 with { }\nspawn @(1)"));
    ASSERT_EQ(runner.play(1).fires.size(), 3U);
    for (const ScriptFire& fire : runner.fires) EXPECT_EQ(fire.shot, Name(GetParam()));
    EXPECT_EQ(runner.spawns.at(0).type, Name(GetParam()));
}

TEST(Names, APatternOrACommandIsCalledBeforeAVariableOfItsName) {
    EXPECT_EQ(said_by("pattern run(p) { p(); say(p) }\npattern p { say(1) }\nlet say = 4; run(say)"),
              (Numbers{1, 4}));
    const Script script = compiled("var p = 3; fire with p\npattern p { }");
    EXPECT_TRUE(ScriptRunner(script).play(1).fires.at(0).script == script.find("p"));
    EXPECT_EQ(said_by("pattern aim { }\nsay(aim)"), Numbers{-90});
}

TEST(Names, ArithmeticOnTheRankHidesNothingInAPattern) {
    ScriptRunner runner(
        "let speed = 2 + rank; let rice = rank; value level; let level = rank\n"
        "pattern main { say(speed); say(level); fire rice }");
    EXPECT_EQ(runner.play(1).said, (Numbers{0, 0}));
    EXPECT_EQ(runner.fires.at(0).shot, Name("rice"));
}

TEST(Names, AValueNamesAShotUnlessAShotHasItsName) {
    const std::string text = "value gun; fire gun; gun = \"orb\"; fire gun";
    const auto shots = [&](const Vocabulary& vocabulary) {
        ScriptRunner runner(compile_pattern(text, vocabulary).value());
        runner.play(1);
        return std::pair(runner.fires.at(0).shot, runner.fires.at(1).shot);
    };
    EXPECT_EQ(shots({}), std::pair(Name("gun"), Name("orb")));
    EXPECT_EQ(shots({.shots = {{"orb"}}}).second, Name("orb"));
    EXPECT_EQ(shots({.shots = {{"orb", "gun"}}}).second, Name("gun"));
}

}  // namespace
}  // namespace shmup::test
