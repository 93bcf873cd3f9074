#include <gtest/gtest.h>

#include "ai/enemy_fixture.hpp"

namespace shmup::test {
namespace {

constexpr Vektor2D far_start{2.5F, 2.5F}, far_goal{157.5F, 140.5F};

// The level has over 128 lines a side, and the two corners are clear.
EnemyFixture far_hunter(int search_ticks) {
    Random random(3);
    TerrainGrid grid = random_grid(random, 160, 160, 0.15);
    for (int cell = 0; cell < 25; ++cell) {
        grid.set(cell % 5, cell / 5, {Solidity::empty});
        grid.set(155 + cell % 5, 138 + cell / 5, {Solidity::empty});
    }
    EnemyFixture enemy = enemy_in(Terrain({.grid = grid}), Behaviour::hunter, far_start, 0.3F);
    enemy.mind.speed = 0.5F;
    enemy.mind.search_ticks = search_ticks;
    enemy.memory.alert(far_goal);
    return enemy;
}

TEST(FarSearch, AHunterStandsForItsSearchTicksAndThenTakesTheSameWay) {
    EnemyFixture prompt = far_hunter(0), patient = far_hunter(8);
    for (int tick = 0; tick < 8; ++tick) ASSERT_EQ(patient.tick().move, Vektor2D(0, 0));
    const std::uint64_t searches = patient.paths.searches();
    EXPECT_EQ(searches, 2U) << "one near the goal, and one from the landmark";
    for (int tick = 0; tick < 2000 && prompt.memory.last_seen(); ++tick)
        ASSERT_EQ(patient.tick().move, prompt.tick().move) << tick;
    EXPECT_EQ(patient.self.position, far_goal);
    EXPECT_EQ(patient.paths.searches(), searches);
}

TEST(FarSearch, TheWaitDoesNotDependOnTheCache) {
    EnemyFixture warm = far_hunter(5), cold = far_hunter(5);
    warm.paths.next_waypoint(warm.terrain, {far_start, far_goal, 0.3F});
    for (int tick = 0; tick < 12; ++tick) {
        cold.paths = Pathfinder();
        ASSERT_EQ(cold.tick().move, warm.tick().move) << tick;
        ASSERT_EQ(hash_of(cold.memory), hash_of(warm.memory)) << tick;
    }
    EXPECT_NE(cold.self.position, far_start);
}

TEST(FarSearch, ATargetThatKeepsChangingDistrictCannotHoldAHunterStill) {
    EnemyFixture enemy = far_hunter(4);
    enemy.mind.relentless = true;
    int moves = 0;
    for (int tick = 0; tick < 60; ++tick) {
        const Vektor2D target = far_goal - Vektor2D(0, 20 * (tick % 3));
        moves += enemy.tick(target).move != Vektor2D(0, 0) ? 1 : 0;
    }
    EXPECT_GE(moves, 12);
}

}  // namespace
}  // namespace shmup::test
