#include <set>

#include <shmup/math/random.hpp>

#include "script/script_runner.hpp"

// A script's hash, and the hash of a machine that runs it, depend on exactly the source that it can reach.

namespace shmup::test {
namespace {

/// The script's own hash, and then that of a machine on each tick of running it.
std::vector<std::uint64_t> hashes_of(const Script& script) {
    std::vector<std::uint64_t> hashes{hash_of(script)};
    ScriptRunner runner(script);
    for (int tick = 0; tick < 30; ++tick, runner.play(1)) hashes.push_back(hash_of(runner.scripts));
    EXPECT_TRUE(runner.faults.empty());
    return hashes;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    const std::size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    return at == std::string::npos ? text : text.replace(at, from.size(), to);
}

const std::string two_bosses = R"(
let arms = 3
let unused = "orb"
value level
command flash
pattern main {
    var spin = level
    task loop { spin += 2 * (arms + 1); wait 2 }
    until elapsed > 20 { volley(); move "E2 R1" }
}
pattern volley(pace = 2) { ring arms rice at 0, 5 speed pace with { wait 3; curl }; flash; wait 4 }
pattern curl { turn by 9 over 3; if chance(0.5) { volley(1) } }
pattern rival { fire unused with { wait 7 }; volley }
)";

using Edit = std::pair<std::string_view, std::string_view>;

TEST(Identity, IgnoresLayoutAndAllThatAScriptCannotReach) {
    const Script original = compiled(two_bosses);
    for (const auto& [from, to] : std::vector<Edit>{
             {"pattern main {", "\n\n# The boss.\npattern main()\n{ ;"},
             {"; wait 2 }", "\n\twait (2.0)  # Ticks.\n}"},
             {"volley();", "volley;"},
             {"at 0, 5", "at (0,\n5)"},
             {"E2 R1", "e002r1 A0"},
             {"let arms = 3\nlet unused = \"orb\"", "let unused = \"orb\"\nlet arms = 3"},
             {"\"orb\"", "\"needle\""},
             {"let arms", "let another = 5; var outside = rank; value more; command shake\nlet arms"},
             {"wait 7", "var a = 1; task wait a; say(\"new\")"},
             {"pattern main", "pattern first(a) { curl; rival; first(a + 1) }\npattern main"},
             {"pattern rival { fire unused with { wait 7 }; volley }", ""},
         }) {
        const Script edited = compiled(replaced(two_bosses, from, to));
        EXPECT_TRUE(edited == original) << to;
        EXPECT_EQ(hashes_of(edited), hashes_of(original)) << to;
    }
}

TEST(Identity, ChangesWithEveryEditThatAScriptCanReach) {
    const Script original = compiled(two_bosses);
    std::set<std::uint64_t> hashes{hash_of(original)};
    for (const auto& [from, to] : std::vector<Edit>{
             {"arms = 3", "arms = 4"},
             {"2 * (arms + 1)", "2 * arms + 1"},
             {"2 * (arms + 1)", "2 * -(arms + 1)"},
             {"2 * (arms + 1)", "2 * (-arms + 1)"},
             {"; wait 2 }", "}; wait 2"},
             {"E2 R1", "E2 L1"},
             {"pace = 2", "pace = 3"},
             {"rice", "orb"},
             {"wait 3", "wait 4"},
             {"turn by 9", "turn by 8"},
             {"volley(1)", "volley(1.5)"},
             {"value level", "let level = 0"},
             {"value level", "value level; let rice = \"orb\""},
             {"command flash", "pattern flash {}"},
         }) {
        const Script edited = compiled(replaced(two_bosses, from, to));
        EXPECT_FALSE(edited == original) << to;
        EXPECT_TRUE(hashes.insert(hash_of(edited)).second) << to;
        EXPECT_NE(hash_of(ScriptRunner(edited).scripts), hash_of(ScriptRunner(original).scripts)) << to;
    }
    EXPECT_FALSE(compiled("value x\nsay(x)") == compiled("say(x)"));
    EXPECT_FALSE(compiled("say(rank)") == compiled("say(\"rank\")"));
    EXPECT_FALSE(compiled("pattern a { fire }") == compiled("pattern b { fire }"));
}

TEST(Identity, OfTopLevelStatementsCoversTheirVariablesButNoOtherDeclaration) {
    const Script original = compiled("var a = 1\nwait 5\np(a)\npattern p(n) { wait n }");
    EXPECT_EQ(hashes_of(compiled(
                  "pattern q { fire }\nvar a = 1; let b = 2\npattern p(n) { wait n }\nwait 5; p(a)")),
              hashes_of(original));
    const Script edited = compiled("var a = 2\nwait 5\np(a)\npattern p(n) { wait n }");
    EXPECT_FALSE(edited == original);
    EXPECT_TRUE(edited.find("p") == original.find("p"));
}

TEST(Identity, OfAWithBlockIsItsOwn) {
    const auto block_of = [](std::string_view text) { return ScriptRunner(text).play(1).fires.at(0).script; };
    const Script block = block_of("let a = 2; fire with { wait a; p }\npattern p { wait 1 }");
    EXPECT_EQ(hashes_of(block_of("pattern p { wait 1 }\nlet a = 2; ring 3 with { wait a; p }; wait 9")),
              hashes_of(block));
    EXPECT_FALSE(block_of("let a = 3; fire with { wait a; p }\npattern p { wait 1 }") == block);
    EXPECT_FALSE(block_of("let a = 2; fire with { wait a; p }\npattern p { wait 2 }") == block);
    EXPECT_FALSE(block_of("var x = 1; fire with { wait x }") == block_of("fire with { wait x }"));
}

TEST(Identity, LeavesEachScriptItsOwnFile) {
    const Script left = compiled("pattern main { wait 1 }\npattern other { say(\"left\") }");
    const Script right = compiled("pattern main { wait 1 }\npattern other { say(\"right\") }");
    ASSERT_TRUE(left == right);
    const double text = ScriptRunner(left.find("other")).play(1).said.at(0);
    EXPECT_FALSE(left.find("other") == right.find("other"));
    EXPECT_EQ(left.text(text), "left");
    EXPECT_EQ(right.text(text), "");
    EXPECT_FALSE(left == Script());
}

// Random call graphs, with cycles, are checked against a plain search.
TEST(Identity, FollowsCallsThroughCyclesInAnyOrder) {
    constexpr int count = 7;
    Random random(3);
    const auto any = [&] { return static_cast<int>(random.fraction() * count); };
    for (int round = 0; round < 60; ++round) {
        std::array<std::vector<int>, count> calls;
        for (int edge = 0; edge < 9; ++edge) {
            const int caller = any();
            calls[caller].push_back(any());
        }
        const auto file = [&](int first, int edited) {
            std::string text;
            for (int index = first; index < first + count; ++index) {
                text += "pattern p" + std::to_string(index % count) +
                        (index % count == edited ? " { wait 2" : " { wait 1");
                for (const int called : calls[index % count])
                    text += "; fire with { p" + std::to_string(called) + " }";
                text += " }\n";
            }
            return compiled(text);
        };
        const int edited = any();
        const Script before = file(0, -1);
        const Script after = file(any(), edited);
        for (int entry = 0; entry < count; ++entry) {
            std::set<int> reached{entry};
            for (int pass = 0; pass < count; ++pass) {
                for (const int caller : std::set(reached))
                    reached.insert(calls[caller].begin(), calls[caller].end());
            }
            const Name name("p" + std::to_string(entry));
            ASSERT_EQ(before.find(name) == after.find(name), !reached.contains(edited)) << round;
        }
    }
}

TEST(Identity, ReachesTheEndOfALongChainOfCalls) {
    std::string chain;
    for (int index = 0; index < 20000; ++index)
        chain += "pattern p" + std::to_string(index) + " { p" + std::to_string(index + 1) + " }\n";
    EXPECT_FALSE(compiled(chain + "pattern p20000 { wait 1 }") == compiled(chain + "pattern p20000 { p0 }"));
}

TEST(Identity, OfAMoveStringIsItsCommands) {
    EXPECT_EQ(hashes_of(compile_moves(" e003\nr2 A0 i4").value()),
              hashes_of(compile_moves("E3R2I4").value()));
    EXPECT_FALSE(compile_moves("R2E3").value() == compile_moves("E3R2").value());
}

// Replays hold these hashes, so a new compiler must give them too.
// A constant counts by its value, so the last bit of each function is part of the saved game's format.
TEST(Identity, OfComputedConstantsNeverChanges) {
    const Script script = compiled(
        "let a = sin(40)\nlet b = cos(131.5)\nlet c = tan(-17)\nlet d = atan2(3, -7)\nlet e = sqrt(7)\n"
        "let f = pow(1.7, 2.3)\nlet g = hue(77)\nlet h = lerp(1, 8, 0.3)\nlet i = wrap(1000.1)\n"
        "loop { wait a + b + c + d + e + f + g + h + i }");
    EXPECT_EQ(hash_of(hashes_of(script)), 7903597617295846702U);
}

TEST(Identity, NeverChanges) {
    EXPECT_EQ(hash_of(hashes_of(compiled(two_bosses))), 9088713286153027836U);
    EXPECT_EQ(hash_of(hashes_of(compile_moves("E3R2I4S1").value())), 9865464290880580483U);
}

}  // namespace
}  // namespace shmup::test
