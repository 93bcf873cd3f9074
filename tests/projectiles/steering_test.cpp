#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using Steering = ProjectileFixture;

TEST_F(Steering, AcceleratesFromRestAlongItsAngleUpToItsLimit) {
    const BulletId id = launch({.angle = 90, .motion = {.acceleration = 1, .max_speed = 3}});
    run(5);
    EXPECT_TRUE(near(bullet(id).position, {0, 1 + 2 + 3 + 3 + 3}));
}

TEST_F(Steering, BrakesToRestAndKeepsItsHeading) {
    const BulletId id = launch({.speed = 3, .angle = 180, .motion = {.acceleration = -1}});
    run(9);
    EXPECT_TRUE(near(bullet(id).position, {-3, 0}));
    EXPECT_TRUE(near(views()[0].direction, {-1, 0}));
}

TEST_F(Steering, CurvesRoundACircle) {
    const BulletId id = launch({.speed = 5, .motion = {.turn = 6}});
    run(15);
    EXPECT_TRUE(near(bullet(id).velocity, {0, 5}));
    run(45);
    EXPECT_TRUE(near(bullet(id).position, {0, 0}));
}

TEST_F(Steering, FallsOnlyAfterItsDelayAndForItsDuration) {
    const BulletId id = launch({.speed = 2, .motion = {.gravity = {0, -1}, .delay = 3, .duration = 2}});
    run(3);
    EXPECT_TRUE(near(bullet(id).position, {6, 0}));
    run(4);
    EXPECT_TRUE(near(bullet(id).position, {14, -7}));
}

TEST_F(Steering, HomesOnTheNearestLivingEnemyAtItsRate) {
    add_target({.position = {0, -20}}, heroes);
    add_target({.position = {0, -30}, .power = 0});
    add_target({.position = {0, -40}, .hittable = false});
    add_target({.position = {0, -900}});
    add_target({.shape = Circle{8}, .position = {0, 200}});
    const BulletId id = launch({.speed = 4, .motion = {.homing = 10}});
    step();
    EXPECT_NEAR(angle_of(bullet(id).velocity), 10, 0.01);
    run(80);
    EXPECT_EQ(hits.at(0).target.index, 4);
}

TEST_F(Steering, AnItemIsPulledInOnlyWithinRange) {
    shots.factions().set(items, heroes, Response::report);
    add_target({.shape = Circle{4}, .position = {100, 0}}, heroes);
    const BulletId item =
        launch({.speed = 5, .angle = 180, .motion = {.homing = 180, .homing_range = 50}}, {items});
    run(2);
    EXPECT_TRUE(near(bullet(item).position, {-10, 0}));
    shots.set_motion(item, {.min_speed = 20, .homing = 180});
    run(6);
    EXPECT_EQ(hits.at(0).response, Response::report);
    EXPECT_FALSE(shots.contains(item));
}

}  // namespace
}  // namespace shmup::test
