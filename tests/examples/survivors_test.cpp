#include <gtest/gtest.h>

#include <shmup/shmup.hpp>

namespace survivors {
#include "../../demos/examples/survivors.cpp"
}

namespace shmup::test {
namespace {

// Backs away from the nearest few, and goes for a gem when none is near.
Input survivor_bot(const survivors::Game& game) {
    const World& world = game.world;
    const Vektor2D place = world.find(game.player)->position;
    Vektor2D way{0, 0};
    std::array<ActorId, 16> near;
    for (const ActorId id : world.find_nearest(place, 70, {survivors::horde}, near)) {
        const Vektor2D away = between(world.find(id)->position, place);
        way += 50.0F * away / (1 + length_squared(away));
    }
    const Actor* gem = world.find_nearest(place, 600, {survivors::gems});
    if (gem) way += 0.5F * unit(between(place, gem->position));
    return Input().set_stick(limited(way));
}

TEST(Survivors, ABotOutlastsTheHorde) {
    survivors::Game game;
    ASSERT_EQ(game.world.actor_count(survivors::horde), 5000U);
    while (game.left > 0 && game.world.find(game.player) && game.world.tick() < 6000)
        game.step(survivor_bot(game));
    EXPECT_EQ(game.world.actor_count(survivors::horde), 0U) << "on tick " << game.world.tick();
    EXPECT_TRUE(game.world.find(game.player));
    EXPECT_EQ(game.level(), survivors::most_level);
}

TEST(Survivors, StandingStillLosesAndASavedGamePlaysAlike) {
    survivors::Game game, loaded;
    while (game.world.tick() < 700) game.step({});
    ASSERT_TRUE(SavedGame(game).restore(loaded));
    for (int tick = 0; tick < 30; ++tick) {
        game.step({});
        loaded.step({});
    }
    EXPECT_EQ(hash_of(game), hash_of(loaded));
    while (game.world.find(game.player) && game.world.tick() < 1500) game.step({});
    EXPECT_FALSE(game.world.find(game.player));
}

}  // namespace
}  // namespace shmup::test
