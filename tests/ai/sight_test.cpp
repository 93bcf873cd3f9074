#include <cmath>
#include <limits>

#include <shmup/math/angles.hpp>

#include "ai/enemy_fixture.hpp"
#include "support/near.hpp"

namespace shmup::test {
namespace {

Terrain with_walls_at(const std::vector<glm::ivec2>& cells) {
    TerrainGrid grid = empty_grid(110, 12);
    for (const glm::ivec2 cell : cells) grid.set(cell.x, cell.y);
    return Terrain({.grid = grid});
}

bool seen_both_ways(const Terrain& terrain, Vektor2D a, Vektor2D b) {
    EXPECT_EQ(sees(terrain, {}, a, 0, b), sees(terrain, {}, b, 0, a));
    return sees(terrain, {}, a, 0, b);
}

TEST(Sight, WallsBlockIt) {
    const Vektor2D eye{1.5F, 1.5F};
    EXPECT_FALSE(seen_both_ways(with_walls_at({{3, 1}}), eye, {5.5F, 1.5F}));
    EXPECT_TRUE(seen_both_ways(with_walls_at({{3, 2}}), eye, {5.5F, 1.5F}));
    EXPECT_FALSE(seen_both_ways(with_walls_at({{4, 4}}), eye, {12.5F, 9.5F}));
    EXPECT_FALSE(seen_both_ways(with_walls_at({{52, 1}}), eye, {102.5F, 1.5F}));
    EXPECT_FALSE(seen_both_ways(with_walls_at({{2, 1}, {1, 2}}), eye, {2.5F, 2.5F}));
    EXPECT_FALSE(seen_both_ways(with_walls_at({}), eye, {-3, 1.5F}));
}

TEST(Sight, APointSeesItselfAndAimsWithoutNan) {
    EnemyFixture turret = enemy_in(with_walls_at({}), Behaviour::turret, {1.5F, 1.5F});
    turret.mind.lead_speed = 1;
    turret.mind.sight.cone = 10;
    turret.self.angle = 30;
    const Intent intent = turret.tick({1.5F, 1.5F});
    EXPECT_TRUE(intent.shoot);
    EXPECT_EQ(intent.angle, 30);
    EXPECT_EQ(leading_angle({1, 1}, 5, {1, 1}, {2, 0}), 0);
}

TEST(Sight, RangeAndConeIncludeTheirEdges) {
    const Terrain open;
    EXPECT_TRUE(sees(open, {.range = 5}, {0, 0}, 0, {3, 4}));
    EXPECT_FALSE(sees(open, {.range = 5}, {0, 0}, 0, {3, 4.01F}));
    EXPECT_TRUE(sees(open, {.cone = 90}, {0, 0}, 0, {4, 4}));
    EXPECT_FALSE(sees(open, {.cone = 90}, {0, 0}, 0, {4, 4.01F}));
    EXPECT_TRUE(sees(open, {.cone = 90}, {0, 0}, 540, {-4, -1}));
    EXPECT_FALSE(sees(open, {.cone = 350}, {0, 0}, 180, {4, 0}));
}

TEST(Leading, ShotAndTargetArriveTogether) {
    EXPECT_TRUE(near(*interception({0, 0}, 5, {40, 0}, {0, 3}), {40, 30}));
    EXPECT_TRUE(near(*interception({0, 0}, 5, {40, 0}, {-5, 0}), {20, 0}));
    EXPECT_TRUE(near(*interception({0, 0}, 1, {40, 0}, {-3, 0}), {10, 0}));
    Random random(1);
    for (int trial = 0; trial < 500; ++trial) {
        const Vektor2D target = random.point_in({{-100, -100}, {100, 100}});
        const Vektor2D velocity = random.point_in({{-3, -3}, {3, 3}});
        const float ticks = glm::length(*interception({0, 0}, 5, target, velocity)) / 5;
        const Vektor2D shot = from_angle(leading_angle({0, 0}, 5, target, velocity), 5);
        ASSERT_TRUE(near(ticks * shot, target + ticks * velocity));
    }
}

TEST(Leading, AimsStraightAtWhatItCannotCatch) {
    EXPECT_FALSE(interception({0, 0}, 5, {0, 40}, {0, 5}));
    EXPECT_FALSE(interception({0, 0}, 5, {0, 40}, {6, 0}));
    EXPECT_EQ(leading_angle({0, 0}, 5, {0, 40}, {6, 0}), 90);
    EXPECT_EQ(leading_angle({0, 0}, std::numeric_limits<float>::quiet_NaN(), {0, 40}, {1, 0}), 90);
}

TEST(Trail, KeepsThirtyPositionsAndGivesTheOldestRealOne) {
    Trail trail;
    for (int tick = 1; tick <= 4; ++tick) trail.record(Vektor2D(tick, 7));
    EXPECT_TRUE(near(trail.ago(10), {1, 7}));
    for (int tick = 5; tick <= 100; ++tick) trail.record(Vektor2D(tick, 7));
    EXPECT_EQ(trail.size(), 30);
    EXPECT_TRUE(near(trail.ago(10), {90, 7}));
    EXPECT_TRUE(near(trail.ago(500), {71, 7}));
    EXPECT_TRUE(near(trail.velocity(), {1, 0}));
}

TEST(Trail, HashesWhatItHoldsAndNotHowItCameToHoldIt) {
    Trail longer;
    Trail shorter;
    for (int tick = 0; tick < 47; ++tick) longer.record(Vektor2D(tick, 0));
    for (int tick = 17; tick < 47; ++tick) shorter.record(Vektor2D(tick, 0));
    EXPECT_EQ(hash_of(longer), hash_of(shorter));
    shorter.record({0, 0});
    EXPECT_NE(hash_of(longer), hash_of(shorter));
}

}  // namespace
}  // namespace shmup::test
