#include <shmup/timeline/saved_game.hpp>

#include "script/script_runner.hpp"

// A saved game names its scripts, and finds them again in what it is loaded with.

namespace shmup::test {
namespace {

using testing::HasSubstr;

Script in_file(std::string_view file, std::string_view text) {
    return compile_pattern(text, {.commands = {{"say", 1}}}, file).value();
}

template <class... Assets>
std::string refusal_of(const Script& saved, const Assets&... assets) {
    Script loaded;
    const Result<void> result = SavedGame(saved).restore(loaded, {}, assets...);
    return result ? "loads" : result.error().cause;
}

template <class... Assets>
Script reloaded(const Script& saved, const Assets&... assets) {
    Script loaded = compiled("say(-1)");
    EXPECT_TRUE(succeeded(SavedGame(saved).restore(loaded, {}, assets...)));
    return loaded;
}

TEST(SavedScript, IsFoundThroughAnyPatternOfItsFileThoughTheOthersHaveChanged) {
    const Script boss = compiled("pattern main { wait 1 }\npattern boss { say(7) }").find("boss");
    const Script loaded = reloaded(boss, compiled("pattern boss { say( 7 ) }\npattern main { wait 2 }"));
    EXPECT_EQ(loaded, boss);
    EXPECT_EQ(ScriptRunner(loaded).play(1).said, Numbers{7});
}

TEST(SavedScript, ThatHasChangedOrIsMissingIsNamed) {
    const Script boss = compiled("pattern boss { fire with { wait 1 } }");
    const char* const cause = "the pattern 'boss' of test.pattern has changed, or was not given to restore";
    EXPECT_THAT(refusal_of(boss), HasSubstr(cause));
    EXPECT_THAT(refusal_of(boss, compiled("pattern boss { fire with { wait 2 } }")), HasSubstr(cause));
    EXPECT_THAT(refusal_of(ScriptRunner(boss).play(1).fires.at(0).script), HasSubstr(cause));
    EXPECT_THAT(refusal_of(compiled("wait 1")), HasSubstr("a script of test.pattern has changed"));
}

TEST(SavedScript, NeedsNoAssetIfItIsEmptyOrAMoveString) {
    EXPECT_FALSE(reloaded(Script()));
    const Script moves = compile_moves("e005 R12 A0 S999999").value();
    EXPECT_EQ(reloaded(moves), moves);
    EXPECT_EQ(move_at(reloaded(moves), 5).turn, -15);
}

TEST(SavedScript, KeepsToItsOwnFileAmongEqualScripts) {
    const std::string main = "pattern main { wait 1 }\n";
    const auto compile_all = [&] {
        return std::vector{in_file("a", main + "pattern other { fire rice }"),
                           in_file("a", main + "pattern other { fire star }"),
                           in_file("b", main + "pattern other { fire star }")};
    };
    std::vector<Script> loaded;
    ASSERT_TRUE(succeeded(SavedGame(compile_all()).restore(loaded, {}, compile_all())));
    EXPECT_EQ(loaded.at(0).text(text_value("rice")), "rice");
    EXPECT_EQ(loaded.at(1).text(text_value("star")), "star");
    EXPECT_EQ(loaded.at(1).file(), "a");
    EXPECT_EQ(loaded.at(2).file(), "b");
}

TEST(SavedScript, KeepsItsLineAmongEqualBlocks) {
    const char* const text = "fire with { say(1 / rank) }\nfire with { say(1 / rank) }";
    const Script second = ScriptRunner(text).play(1).fires.at(1).script;
    EXPECT_EQ(ScriptRunner(reloaded(second, compiled(text)), {.rank = 0}).play(1).faults.at(0).source.line,
              2);
}

}  // namespace
}  // namespace shmup::test
