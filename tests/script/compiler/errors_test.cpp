#include <shmup/math/random.hpp>

#include "script/script_runner.hpp"

// What the compiler refuses, and what it forgives.

namespace shmup::test {
namespace {

using testing::HasSubstr;

void expect_errors(const std::vector<std::pair<const char*, const char*>>& cases) {
    for (const auto& [text, error] : cases) EXPECT_THAT(error_in(text), testing::StartsWith(error)) << text;
}

TEST(Errors, ShowTheLineOverACaret) {
    const Result<Script> script =
        compile_pattern("loop {\r\n\tlet a = \"é\" + sped # why\r\n}", {}, "boss.pattern");
    ASSERT_FALSE(script);
    EXPECT_EQ(to_string(script.error()),
              "boss.pattern:2:16: unknown name 'sped'; did you mean 'speed'?\n"
              "\tlet a = \"é\" + sped # why\n"
              "\t              ^");
}

TEST(Errors, ShowOnlyTheNearPartOfALongLine) {
    const Error error =
        compile_pattern(repeated("wait 1; ", 1000) + "?" + repeated("; wait 1", 1000)).error();
    EXPECT_EQ(error.column, 8001);
    EXPECT_LT(error.excerpt.size(), 400U);
    EXPECT_EQ(error.excerpt.find('?'), error.excerpt.find('^') - error.excerpt.find('\n') - 1);
}

TEST(Errors, AMisspeltWordNamesItself) {
    expect_errors({
        {"wiat 3", "1:1: unknown statement 'wiat'; did you mean 'wait'?"},
        {"Fire", "1:1: there is no pattern or command 'Fire'; did you mean 'fire'?"},
        {"patern a { fire }", "1:1: unknown statement 'patern'; did you mean 'pattern'?"},
        {"pattern burst { fire }\nbrust()",
         "2:1: there is no pattern or command 'brust'; did you mean 'burst'?"},
        {"fire with curl", "1:11: there is no pattern or command 'curl'"},
        {"var spin = 0\nspn += 1", "2:1: unknown name 'spn'; did you mean 'spin'?"},
        {"wait sqr(4)", "1:6: unknown function 'sqr'; did you mean 'sqrt'?"},
        {"turn too 4", "1:6: expected 'to' or 'by', not 'too'"},
        {"speed 1 ovr 5", "1:9: expected the end of the statement, not 'ovr'"},
        {"speed 1 over 5 ease inout", "1:21: expected in, out or in_out, not 'inout'"},
        {"move too 1, 1", "1:6: expected to, by, through or a move string, not 'too'"},
    });
    for (const char* text : {"fire towards 3", "fire towards aim", "fire towards -3", "ring 3 towards (3)",
                             "fire rice towards 3"}) {
        EXPECT_THAT(error_in(text), testing::EndsWith("not 'towards'; did you mean 'toward'?")) << text;
    }
    const Vocabulary game{.shots = {{"rice"}}, .actors = {{"grunt"}}};
    EXPECT_EQ(error_in("fire rice; spawn grunt", game), "compiles");
    EXPECT_EQ(error_in("fire rise", game), "1:6: the game has no shot 'rise'");
    EXPECT_EQ(error_in("spawn \"grant\"", game), "1:7: the game has no actor type 'grant'");
}

TEST(Errors, OfSyntax) {
    expect_errors({
        {"# nothing\n", "1:1: there is no pattern and no statement to run"},
        {"loop {\n fire\n", "1:6: this '{' is never closed"},
        {"fire\n}", "2:1: this '}' closes nothing"},
        {"pattern a {\npattern b { fire }", "2:1: a pattern is declared outside all blocks"},
        {"wait\nfire", "1:5: expected a value, not the end of the line"},
        {"wait (1", "1:8: expected ')', not the end of the file"},
        {"wait 1,5", "1:7: expected the end of the statement, not ','"},
        {"wait 2s", "1:7: unexpected 's' after a number"},
        {"wait 1e999", "1:6: this number is too large"},
        {"wait 1 < 2 < 3", "1:12: comparisons do not chain"},
        {"fire \"rice\nwait 1", "1:6: this text has no closing quote"},
        {"fire “rice”", "1:6: unexpected '“': text goes in plain \" quotes"},
        {"let größe = 1", "1:7: unexpected 'ö': outside quotes and comments, write only ASCII"},
        {"fire // now", "1:6: unexpected '/': comments start with #"},
        {"wait 1 && 2", "1:8: unexpected '&': write and, or, not"},
        {"move \"E10 X1\"", "1:11: unknown move 'X'"},
        {"\xFF\xFE#", "1:1: the text is in UTF-16"},
    });
}

TEST(Errors, OfMeaning) {
    expect_errors({
        {"let a = 1; a = 2", "1:12: 'a' cannot be changed here"},
        {"var a = 1; fire with { a = 2 }", "1:24: 'a' cannot be changed here"},
        {"x = 2", "1:1: 'x' cannot be assigned"},
        {"var not = 1", "1:5: 'not' cannot be a name"},
        {"if true { let a = 1 }; wait a", "1:29: unknown name 'a'"},
        {"var a = 1\npattern p { wait a }", "2:18: patterns see only the file's constants"},
        {"loop { var a = 1; task wait a }", "1:29: a task cannot share 'a'"},
        {"wait elapsed", "1:6: 'elapsed' is known only in"},
        {"loop { task break }", "1:13: 'break' needs a loop"},
        {"during 5 { return }", "1:12: 'return' cannot leave an until or a during"},
        {"pattern p(a, b = 1) { }\np()", "2:1: 'p' takes 1 to 2 arguments, not 0"},
        {"command c(a)\nc(1, 2)", "2:1: 'c' takes 1 argument, not 2"},
        {"c()\ncommand c", "2:9: 'c' must be declared before its first use"},
        {"command c\nfire with c", "2:11: 'c' is a command, not a pattern"},
        {"pattern p { }\npattern p { }", "2:9: 'p' is already a pattern"},
        {"pattern ring { }", "1:9: 'ring' is a statement"},
        {"pattern p(a, a) { }", "1:14: two parameters are named 'a'"},
        {"pattern p(a = rank) { }", "1:15: a default must be a constant"},
        {"fan 3", "1:1: a fan needs a spread"},
        {"fire speed 1 speed 2", "1:14: 'speed' is given twice"},
        {"spawn at 1, 2", "1:7: expected the name of an actor type"},
        {"spawn a(1) with \"A1\"", "1:12: there is already a pattern"},
    });
}

TEST(Files, AsPeopleSaveThemGiveTheCleanScript) {
    const Script clean = compiled("loop {\nfire speed 1.5\nwait 2\n}\n");
    for (const char* text :
         {"\xEF\xBB\xBFloop {\nfire speed 1.5\nwait 2\n}\n", "loop {\r\nfire speed 1.5\r\nwait 2\r\n}\r\n",
          "loop {\rfire speed 1.5\rwait 2\r}", "\n\nloop {  \n\tfire  speed 1.50 \t\n\nwait 2;\n}  \n \n",
          "# Spirale für 弾幕\nloop { # ½\nfire speed 1.5\nwait 2\n} # caf\xE9",
          "loop\n{\n\u00A0\u00A0fire speed\u00A01.5\n\u3000wait 2\n}"}) {
        EXPECT_TRUE(compiled(text) == clean) << text;
    }
    EXPECT_EQ(error_in("\xEF\xBB\xBF?"), "1:1: unexpected '?'");
    EXPECT_EQ(error_in("fire\r\rfire\r\n?"), "4:1: unexpected '?'");
}

TEST(Limits, OfSize) {
    EXPECT_EQ(error_in("fire" + std::string((1 << 20) - 4, ' ')), "compiles");
    EXPECT_EQ(error_in("fire" + std::string((1 << 20) - 3, ' ')), "0:0: the text is longer than 1 MiB");
    EXPECT_EQ(error_in(repeated("var a = 1\n", 1024) + "fire"), "compiles");
    EXPECT_THAT(error_in(repeated("var a = 1\n", 1025)), HasSubstr("at most 1024 variables"));
    EXPECT_EQ(error_in("spawn a(1" + repeated(", 1", 11) + ")"), "compiles");
    EXPECT_THAT(error_in("spawn a(1" + repeated(", 1", 12) + ")"), HasSubstr("at most 12 arguments"));
    EXPECT_THAT(error_in("pattern p(a, b, c, d, e, f, g, h, i, j, k, l, m) { }"),
                HasSubstr("at most 12 parameters"));
    EXPECT_THAT(error_in("pattern p(a, b, c, d, e, f, g, h, i, j, k, l) { var m = 0\n"
                         "fire with { wait a + b + c + d + e + f + g + h + i + j + k + l + m } }"),
                HasSubstr("at most 12 variables"));
    EXPECT_EQ(error_in("move through (1, 1)" + repeated(", (1, 1)", 31)), "compiles");
    EXPECT_THAT(error_in("move through (1, 1)" + repeated(", (1, 1)", 32)), HasSubstr("at most 32 points"));
}

TEST(Limits, OfNesting) {
    for (const char* opening : {"loop {", "task {", "fire with {"}) {
        EXPECT_EQ(error_in(repeated(opening, 64) + repeated("}", 64)), "compiles");
        EXPECT_THAT(error_in(repeated(opening, 65) + repeated("}", 65)), HasSubstr("more than 64 deep"));
    }
    for (const char* opening : {"if 1 {", "task ", "wait (", "fire with {"}) {
        const std::string text =
            opening == std::string_view("wait (") ? "wait " + repeated("(", 20000) : repeated(opening, 5000);
        EXPECT_THAT(error_in(text), HasSubstr("more than 64 deep")) << opening;
    }
    EXPECT_EQ(said_by("var a = 1; say(" + repeated("a == a + a * lerp(a, a, ", 63) + "a" + repeated(")", 64)),
              Numbers{0});
    EXPECT_EQ(said_by("var a = 1; task " + repeated("task ", 61) + "say(a)"), Numbers{1});
}

TEST(Limits, ChainsAreNotNesting) {
    EXPECT_EQ(said_by("var a = 1; say(a" + repeated(" + a", 4999) + ")"), Numbers{5000});
    EXPECT_EQ(said_by("say(" + repeated("not ", 5000) + repeated("- ", 5000) + "3)"), Numbers{1});
    EXPECT_EQ(said_by(repeated("if rank > 1 { } else ", 2000) + "{ say(1) }"), Numbers{1});
}

}  // namespace
}  // namespace shmup::test
