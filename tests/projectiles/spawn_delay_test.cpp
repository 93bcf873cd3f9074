#include "projectiles/fixture.hpp"
#include "support/allocations.hpp"

namespace shmup::test {
namespace {

using SpawnDelays = ProjectileFixture;

TEST_F(SpawnDelays, ABulletFadesInAndIsHarmlessUntilItMoves) {
    add_target({.shape = Circle{9}, .graze_shape = Circle{30}, .move = {0.5F, 0}, .power = 9});
    const BulletId id = launch({.speed = 1, .spawn_delay = 3});
    for (int tick = 0; tick < 3; ++tick) {
        EXPECT_EQ(bullet(id).spawn_delay, 3 - tick);
        EXPECT_EQ(views()[0].opacity, 0.25F * static_cast<float>(tick + 1));
        step();
        EXPECT_EQ(bullet(id).position, Vektor2D(0, 0));
    }
    EXPECT_EQ(views()[0].opacity, 1);
    EXPECT_TRUE(hits.empty() && grazes.empty());
    step();
    EXPECT_EQ(hits.size(), 1U);
}

TEST_F(SpawnDelays, AWaitingBulletCannotBeShotDownFrozenOrNot) {
    const BulletId id = launch({.kind = {.power = 1}, .spawn_delay = 2}, {invaders});
    shots.set_frozen(invaders, true);
    launch({0, 0}, {0, 0});
    add_target({.shape = Circle{9}}, heroes);
    run(5);
    EXPECT_EQ(bullet(id).spawn_delay, 2);
    shots.set_frozen(invaders, false);
    run(2);
    EXPECT_TRUE(hits.empty());
    step();
    EXPECT_FALSE(hits.empty());
}

TEST_F(SpawnDelays, ADelayedShotIsTheSameAsOneFiredThatMuchLater) {
    const Motion curl{.acceleration = 0.3F, .turn = 5, .gravity = {0, -0.1F}, .delay = 2, .duration = 9};
    for (const Shot& plain :
         {Shot{.speed = 3, .kind = {.lifetime = 12}, .motion = curl},
          Shot{.angle = 40, .motion = {.turn = 3}},
          Shot{.motion = {.turn = 3}, .laser = {.type = LaserType::straight, .warning_ticks = 4}},
          Shot{.speed = 3, .motion = curl, .laser = {.type = LaserType::curved}}}) {
        Shot delayed = plain;
        delayed.spawn_delay = 20;
        Projectiles early, late;
        early.spawn(delayed, {});
        for (int tick = 0; tick < 20; ++tick) early.step();
        late.spawn(plain, {});
        for (int tick = 0; tick < 15; ++tick) {
            early.step();
            late.step();
            ASSERT_EQ(hash_of(early), hash_of(late)) << first_difference(early, late).value().path;
        }
    }
}

TEST_F(SpawnDelays, AWaitingBeamFollowsItsOwnerAndHitsNothing) {
    add_target({.key = 1, .move = {0, 2}}, heroes);
    add_target({.shape = Circle{50}, .position = {100, 0}});
    const BulletId id = shots.spawn(
        {.laser = {.type = LaserType::straight, .attached = true}, .spawn_delay = 9}, {.owner = 1});
    run(5);
    EXPECT_EQ(bullet(id).position, Vektor2D(0, 10));
    EXPECT_TRUE(hits.empty());
    shots.for_each_laser([](const LaserView& laser) { EXPECT_EQ(laser.opacity, 0.5F); });
}

TEST_F(SpawnDelays, ACopyWithDelaysOrbitsAndEdgesHasTheSameFutureAndAllocatesNothing) {
    add_target({.key = 1, .position = {30, 5}, .power = 1e9F});
    bounds = Rect{{-90, -90}, {90, 90}};
    Weapon ring{.cooldown = 0,
                .shot = {.speed = 9,
                         .kind = {.lifetime = 60, .edges = BulletEdges::all(AtEdge::bounces)},
                         .motion = {.homing = 2, .homing_slows = true},
                         .tint = 0x123456,
                         .spawn_delay = 9,
                         .orbit = BulletOrbit{.turn = 4, .radial_speed = 3, .duration = 20}},
                .count = 24,
                .spread = 15};
    const auto play = [&](Projectiles& projectiles, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            projectiles.fire(ring, {});
            projectiles.step({targets, bounds});
        }
    };
    play(shots, 150);
    Projectiles copy = shots;
    EXPECT_EQ(allocations_during([&] { play(copy, 40); }), 0U);
    play(shots, 40);
    EXPECT_EQ(hash_of(copy), hash_of(shots));
}

}  // namespace
}  // namespace shmup::test
