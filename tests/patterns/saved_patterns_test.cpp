#include <gmock/gmock.h>

#include <shmup/timeline/saved_game.hpp>

#include "patterns/emitter_scene.hpp"
#include "support/near.hpp"

namespace shmup::test {
namespace {

TEST(SavedPatterns, RunOnWithTheirProjectiles) {
    const char* const text = R"(loop {
        ring 3 rice speed 900 set edges = "bounces" with { wait until edge_hits; turn by 90 over 20; become orb }
        fire beam with { turn by 45 over 30 ease in; vanish }
        fire rice speed 700 with { loop { if edge_hits > 0 { fire orb }; wait 2 } }
        wait 17.5
        each rice with { speed 300 over 25 }
    })";
    EmitterScene original(text, {.max_scripts = 128}, {.max_bullets = 256});
    EmitterScene loaded = original;
    const Script asset = compile_pattern(text).value();
    for (int tick = 0; tick < 120; ++tick) {
        EmitterScene other("loop { ring 5 orb with { speed 9 over 99 }; wait 1 }", {.max_scripts = 128},
                           {.max_bullets = 256});
        other.play(3);
        ASSERT_TRUE(succeeded(SavedGame(loaded.patterns).restore(other.patterns, {}, asset)));
        ASSERT_TRUE(succeeded(SavedGame(loaded.projectiles).restore(other.projectiles)));
        EXPECT_TRUE(other.patterns.volleys().empty());
        loaded = other;
        ASSERT_EQ(hash_of(loaded.play(1)), hash_of(original.play(1))) << tick;
    }
    EXPECT_EQ(original.faults, "");
    EXPECT_GT(original.patterns.scripts().script_count(), 2U);
}

TEST(SavedPatterns, NameTheirTableOfShots) {
    const EmitterScene original("fire rice");
    const SavedGame saved(original.patterns);
    EmitterScene loaded("fire rice");
    loaded.patterns.set_shots({{"rice", {.speed = 9}}});
    const Result<void> refused = saved.restore(loaded.patterns);
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().cause, testing::HasSubstr("the table of shots has changed"));
    ASSERT_TRUE(succeeded(saved.restore(loaded.patterns, {}, original.patterns)));
    EXPECT_EQ(loaded.play(1).bullet(1).kind.damage, 3);
}

}  // namespace
}  // namespace shmup::test
