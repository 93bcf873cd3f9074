#include <fstream>
#include <iterator>

#include "script/saving/script_stage.hpp"
#include "script/script_runner.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

template <class... Assets>
std::string outcome_of_load(const Scripts& saved, Scripts into, const Assets&... assets) {
    const Result<void> result = SavedGame(saved).restore(into, {}, assets...);
    return result ? "loads" : result.error().cause;
}

std::string kept_file(const char* name) {
    std::ifstream file(std::string(TEST_FOLDER "/saving/").append(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

TEST(SavedScripts, OfTheFirstFormatLoadAtEveryKindOfPlace) {
    const Script script = compiled(kept_file("every_place.pattern"));
    ScriptRunner original(script);
    original.play(5).scripts.start(script.find("moves"));
    ScriptRunner loaded = original;
    loaded.scripts = Scripts();
    const Result<SavedGame> saved = parse_saved_game(kept_file("every_place.save"));
    ASSERT_TRUE(succeeded(saved));
    ASSERT_TRUE(succeeded(saved->restore(loaded.scripts, {}, script)));
    EXPECT_EQ(hash_of(loaded.scripts), hash_of(original.scripts));
    EXPECT_EQ(loaded.play(40).said, original.play(40).said);
    EXPECT_EQ(loaded.owner.position, original.owner.position);
    EXPECT_EQ(loaded.owner.angle, original.owner.angle);
    EXPECT_EQ(loaded.fires.at(0).shot, Name("rice"));
    EXPECT_TRUE(loaded.scripts.finished(original.id));
    EXPECT_TRUE(loaded.faults.empty());
}

TEST(SavedScripts, KeepTheirIdsValuesAndFractionsOverAnotherGame) {
    const char* const text = "value gauge\nloop { wait 7.5; say(gauge + rank + random(0, 1)) }";
    ScriptRunner original(text, {.seed = 9, .rank = 0.25});
    const ScriptId stopped = original.scripts.start(compiled(text));
    const ScriptId coasting = original.scripts.start(compiled("speed 2"), {{4}});
    original.scripts.set_value("gauge", 10);
    original.play(10).scripts.stop(stopped);

    ScriptRunner loaded("value other\nloop { other = 1; task turn by 9 over 50; say(0); wait 1 }");
    loaded.play(5).said.clear();
    ASSERT_TRUE(succeeded(
        SavedGame(original.scripts).restore(loaded.scripts, {}, compiled(text), compiled("speed 2"))));
    EXPECT_TRUE(loaded.scripts.events().signals.empty());
    EXPECT_EQ(loaded.scripts.value("other"), 0);
    EXPECT_FALSE(loaded.scripts.finished(original.id));
    EXPECT_FALSE(loaded.scripts.stop(stopped));
    EXPECT_TRUE(loaded.scripts.finished(coasting));
    EXPECT_EQ(loaded.scripts.script_count(), 2U);

    original.said.clear();
    EXPECT_EQ(loaded.play(600).said, original.play(600).said);
    EXPECT_EQ(loaded.said.size(), 80U);
    loaded.scripts.stop(ScriptOwner{4});
    EXPECT_EQ(loaded.scripts.script_count(), 1U);
    EXPECT_EQ(loaded.scripts.start(compiled(text)), original.scripts.start(compiled(text)));
}

TEST(SavedScripts, AreFoundAmongThoseThatRunInTheGameThatLoads) {
    const char* const text = "fire with { wait 9 }; wait 9";
    ScriptStage saved(compiled(text));
    saved.step();
    EXPECT_EQ(outcome_of_load(saved.scripts, ScriptRunner(text).scripts), "loads");
    EXPECT_THAT(outcome_of_load(saved.scripts, Scripts()), HasSubstr("a script of test.pattern has changed"));
}

TEST(SavedScripts, ShareNoListWithTheOriginalOrWithEachOther) {
    const Script script =
        compiled("var l = [age, [age + 1]]; loop { wait 2; l[1][0] += rank; say(l[1][0]) }");
    ScriptRunner original(script, {.rank = 1});
    const SavedGame saved(original.play(3).scripts);
    original.play(50);
    for (const double rank : {10, 100}) {
        ScriptRunner loaded(script);
        ASSERT_TRUE(succeeded(saved.restore(loaded.scripts)));
        loaded.scripts.set_rank(rank);
        EXPECT_EQ(loaded.play(4).said, (Numbers{2 + rank, 2 + 2 * rank}));
    }
}

TEST(SavedScripts, KeepThePathOfAMoveThatHasJustEnded) {
    const char* const text = "task { move by 30, 40 over 3; wait 9 }; repeat 9 { say(speed); wait 1 }";
    ASSERT_NEAR(said_by(text).at(3), 50.0 / 3, 1e-6);
    expect_same_future_after_loads(compiled(text), compiled(text), 9);
}

TEST(SavedScripts, AreRefusedIfAValueThatTheyHoldHasChanged) {
    const std::string block = "pattern main(p) { wait 5; p() }\n";
    const Script before = compiled(block + "pattern card { say(card) }");
    const double card = ScriptRunner(before.find("card")).play(1).said.at(0);
    const Scripts saved = ScriptRunner(before, {}, {.arguments = {card}}).play(2).scripts;
    EXPECT_EQ(outcome_of_load(saved, {}, compiled(block + "pattern card { say(card) }\npattern more { }")),
              "loads");
    EXPECT_THAT(
        outcome_of_load(saved, {}, compiled(block + "pattern card { say(2) }")),
        HasSubstr("the pattern 'main' of test.pattern holds a text, a list or a pattern that has changed"));
}

TEST(SavedScripts, NameTheCapacityThatIsTooSmall) {
    const auto outcome = [](const char* text, int count) {
        const Script script = compiled(text);
        Scripts scripts;
        for (int started = 0; started < count; ++started) scripts.start(script);
        EXPECT_TRUE(scripts.step().faults.empty());
        return outcome_of_load(scripts, Scripts({.max_scripts = 20}), script);
    };
    EXPECT_EQ(outcome("wait 9", 20), "loads");
    EXPECT_THAT(outcome("wait 9", 21), HasSubstr("the save has 21, and there is room for 20"));
    EXPECT_THAT(outcome("repeat 400 { task wait 9 }", 1), HasSubstr("raise max_scripts"));
    EXPECT_THAT(outcome("pattern p(n) { if n < 1000 { p(n + 1) }; wait 9 }", 9),
                HasSubstr("raise max_scripts"));
    const std::string lists = "let l = [random(0, 1)" + repeated(", 1", 900) + "]\n";
    EXPECT_THAT(outcome((lists + lists + "wait 9").c_str(), 20),
                HasSubstr("more lists than there is room for"));
}

// An older projectile's tasks may come before those of an actor, or after.
TEST(SavedScripts, LoadWithThePoolOfTasksAndItsReserveFull) {
    const Script actor = compiled("wait 2; repeat 120 { task wait 9 }");
    const Script bullet = compiled("repeat 120 { task wait 9 }");
    Scripts scripts({.max_scripts = 8});
    scripts.start(actor);
    for (const std::uint64_t key : {1, 2}) scripts.start(bullet, {{key, true}});
    for (int tick = 0; tick < 4; ++tick) ASSERT_TRUE(scripts.step().faults.empty());
    EXPECT_EQ(outcome_of_load(scripts, scripts), "loads");
}

TEST(SavedScripts, LoadTheLargestNumbersThatAGameCanGive) {
    const Script script = compiled(
        "task speed 1e300 over 1e300; task drift -1e300, 0 over 9; wait 1; task turn by 1e300 over 7; wait "
        "1e300");
    Scripts scripts;
    scripts.start(script, {{1, true}, {}, -1e300, 1e300});
    const auto find = [](ScriptOwner) { return std::optional(OwnerState{.velocity = {3e38F, -3e38F}}); };
    for (int tick = 0; tick < 12; ++tick) {
        Scripts loaded;
        ASSERT_TRUE(succeeded(SavedGame(scripts).restore(loaded, {}, script))) << tick;
        ASSERT_TRUE(scripts.step({.find = find}).faults.empty());
        loaded.step({.find = find});
        ASSERT_EQ(hash_of(loaded), hash_of(scripts));
    }
}

}  // namespace
}  // namespace shmup::test
