#include "script/saving/script_stage.hpp"
#include "script/script_runner.hpp"
#include "script_lanes/random_motion.hpp"

// Saves random scripts that mix all of the language's features.

namespace shmup::test {
namespace {

/// In these, `@` stands for a block of statements, `#` for a number and `~` for changes of motion.
constexpr std::array nesting_statements = {
    "repeat 1 + # { @ }",
    "for i in 0..3 by 0.5 + rank { @; say(i) }",
    "for item in [#, age, [#]] { @; say(item) }",
    "if random(0, 1) < 0.7 { @ } else { @ }",
    "task { @ }",
    "if true { let kept = #; task { @; say(kept) } }",
    "if true { let kept = #; if true { let kept = age; @; say(kept) }; say(kept) }",
    "during 3 + # { @; wait 1 }",
    "if true { var own = 0; until elapsed > 9 or own > 30 { own += #; @; wait 1 }; say(own) }",
    "while random(0, 1) < 0.6 { @; wait 1 }",
    "if true { let kept = [age, #]; fire with { var total = 0; @; say(kept[0]) } }",
    "spawn grunt with { var total = 0; @; speed 1 }",
    "task { move through (#, 9), (20, #) over 4; wait 1; move by 3, # over 2 }; repeat 9 { say(direction); "
    "wait 1 }",
};
constexpr std::array simple_statements = {
    "wait #",
    "wait 7.5",
    "wait until elapsed > #",
    "total += #; say(total)",
    "gauge += 1; say(gauge)",
    "first(#)",
    "shares",
    "apply(first, \"rice\")",
    "spawn grunt with apply(first, \"star\")",
    "spawn grunt with reads([age, [1, 2], [first]])",
    "ring 2 with {\n~}",
    "ring 2 with { wait index; turn by 90 over 9 + index }",
    "fire with \"E2 L3 I4 S1\"",
    "\n~",
    "move \"A2 I3 R2\"",
    "rotate by 40 over # ease in",
    "move to #, 9 over 5 ease out",
    "say(twice(#))",
};
constexpr std::string_view shared_declarations = R"(
value gauge
function twice(a) { return 2 * a }
pattern first(n = 2) { if n > 1 { task { wait n; say(n) }; first(n - 1.5) }; wait 0.75; say(n) }
pattern apply(p, shot) { wait 1; p(3); fire shot }
pattern reads(l) { var m = l; wait 2; m[1][0] += age; wait 2; say(m[1][0] + l[1][0]); l[2][0](1) }
pattern shares {
    if true { var n = 0; task repeat 3 { n += 1; task { wait 2; n += 10 }; wait 1 }; task { wait 9; say(n) } }
    let later = age; wait 1; say(later)
}
)";

std::string random_block(Random& random, int depth) {
    const auto any_of = [&](const auto& texts) {
        return std::string(
            texts[static_cast<std::size_t>(random.integer(0, static_cast<int>(texts.size()) - 1))]);
    };
    std::string text;
    for (int count = random.integer(1, 3) + (depth == 0 ? 3 : 0); count > 0; --count) {
        const bool nests = random.integer(0, 3) > depth;
        for (const char letter : nests ? any_of(nesting_statements) : any_of(simple_statements)) {
            text += letter == '@'   ? random_block(random, depth + 1)
                    : letter == '#' ? any_of(std::array{"0", "1", "2.25", "5", "random(0, 6)", "4 * rank"})
                    : letter == '~' ? random_motion(random)
                                    : std::string(1, letter);
        }
        text += '\n';
    }
    return text;
}

std::string random_script(Random& random) {
    return std::string(shared_declarations)
        .append("var total = 0\ntask loop { fire with {\n")
        .append(random_motion(random))
        .append("}; wait 30 }\n")
        .append(random_block(random, 0));
}

TEST(SavedScripts, RandomScriptsHaveTheSameFutureAfterALoad) {
    Random random(1);
    for (int round = 0; round < 20 && !HasFailure(); ++round) {
        const std::string text = random_script(random);
        SCOPED_TRACE(text);
        expect_same_future_after_loads(compiled(text), compiled(text), 80 + round);
    }
}

TEST(SavedScripts, ThatAreDamagedAreRefusedOrPlayOn) {
    Random random(2);
    int accepted = 0;
    for (int round = 0; round < 20 && !HasFailure(); ++round)
        accepted += play_damaged_saves(compiled(random_script(random)), 150, random);
    EXPECT_GT(accepted, 300);
}

}  // namespace
}  // namespace shmup::test
