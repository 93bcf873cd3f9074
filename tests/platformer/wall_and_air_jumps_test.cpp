#include <gtest/gtest.h>

#include "platformer/body_fixture.hpp"

namespace shmup::test {
namespace {

// In the air, touching a wall on its right.
BodyFixture beside_wall(float grip = 1) {
    BodyFixture walker{Terrain({.boxes = {solid({-900, -1010}, {900, -1000})}}), {}};
    walker.terrain.spawn({.bounds = {{12, -1000}, {40, 1000}}, .grip = grip});
    walker.tuning.wall_slide_speed = 2;
    walker.tuning.wall_jump_speed = 9;
    return walker;
}

int jumps_of_any_kind(const BodyFixture& walker) {
    return walker.count(Condition::jumped) + walker.count(Condition::wall_jumped) +
           walker.count(Condition::air_jumped);
}

TEST(WallSlide, SlowsOnlyAFallThatPushesAgainstTheWall) {
    BodyFixture walker = beside_wall();
    EXPECT_EQ(walker.play(idle, 30).body.velocity.y, -11);
    EXPECT_EQ(walker.body.wall_slide_side, 0);
    EXPECT_EQ(walker.play(right).body.velocity.y, -2);
    EXPECT_EQ(walker.body.wall_slide_side, 1);
    walker.play(right, 500);
    EXPECT_EQ(walker.body.wall_slide_side, 0);
    EXPECT_LE(walker.first(Condition::landed).drop, 2);
    EXPECT_EQ(walker.play({.walk = 1, .jump = true, .hold_jump = true}).body.velocity.y, 10);
}

TEST(WallSlide, TheWallsGripScalesItAndAWallWithNoneGivesNoJump) {
    EXPECT_EQ(beside_wall(0.5F).play(right, 30).body.velocity.y, -4);
    BodyFixture walker = beside_wall(0);
    EXPECT_EQ(walker.play(right, 30).body.velocity.y, -11);
    EXPECT_EQ(jumps_of_any_kind(walker.play(jump)), 0);
}

TEST(WallSlide, ItKeepsToAWallThatMoves) {
    for (const Vektor2D velocity : {Vektor2D(3, 1), Vektor2D(-3, -1), Vektor2D(0.3F, 0)}) {
        BodyFixture walker = beside_wall();
        walker.tuning.wall_slide_speed = 0;
        const PieceId wall = walker.terrain.spawned()[0].id;
        walker.terrain.set_velocity(wall, velocity);
        const Vektor2D start = walker.play(right, 70).body.position;
        for (int tick = 0; tick < 20; ++tick) ASSERT_EQ(walker.play(right).body.wall_slide_side, 1);
        EXPECT_TRUE(near(walker.body.position - start, 20.0F * velocity, 0.01F));
        EXPECT_EQ(walker.play(jump).count(Condition::wall_jumped), 1);
    }
}

TEST(WallJump, LeavesTheWallAndCannotBeSteeredAtFirst) {
    BodyFixture walker = beside_wall().play(right, 5);
    walker.play({.walk = 1, .jump = true, .hold_jump = true});
    EXPECT_EQ(walker.body.velocity, Vektor2D(-4, 9));
    EXPECT_EQ(walker.first(Condition::wall_jumped).piece.id, walker.terrain.spawned()[0].id);
    EXPECT_EQ(walker.play({.walk = 1, .hold_jump = true}, 7).body.position.x, -32);
    EXPECT_GT(walker.play(right).body.velocity.x, -4);
}

TEST(WallJump, OnePressIsOneJumpEvenInAShaftOfTheBodysWidth) {
    BodyFixture walker = beside_wall();
    walker.terrain.spawn(solid({-40, -1000}, {-12, 1000}));
    walker.tuning.air_jumps = 2;
    walker.play(right).play({.walk = 1, .jump = true, .hold_jump = true});
    walker.play({.walk = -1, .hold_jump = true}, 30);
    EXPECT_EQ(walker.count(Condition::wall_jumped), 1);
    EXPECT_EQ(jumps_of_any_kind(walker), 1);
}

TEST(WallJump, HasCoyoteTimeAndABuffer) {
    for (const int ticks_away : {6, 7}) {
        BodyFixture walker = beside_wall().play(right).play(left, ticks_away).play(jump);
        EXPECT_EQ(walker.count(Condition::wall_jumped), ticks_away == 6 ? 1 : 0);
    }
    BodyFixture early = beside_wall();
    early.body = {.position = {-15, 0}, .velocity = {4, 0}};
    early.play({.walk = 1, .jump = true}).play(right, 5);
    EXPECT_EQ(early.first(Condition::wall_jumped).tick, 5);
}

TEST(WallJump, OnTheGroundAJumpIsAPlainOne) {
    BodyFixture walker = beside_wall().play(right, 600).play({.walk = 1, .jump = true}).play(right, 8);
    EXPECT_EQ(walker.count(Condition::jumped), 1);
    EXPECT_EQ(jumps_of_any_kind(walker), 1);
}

TEST(AirJumps, AreCountedAndALandingRestoresThem) {
    BodyFixture walker{Terrain({.boxes = {solid({-99, -9}, {99, 0})}}), {}};
    walker.tuning.air_jumps = 2;
    for (int round = 1; round <= 2; ++round) {
        for (int press = 0; press < 4; ++press) walker.play(jump).play(hold, 19);
        EXPECT_EQ(walker.count(Condition::jumped), round);
        EXPECT_EQ(walker.count(Condition::air_jumped), 2 * round);
        walker.play(idle, 80);
        EXPECT_EQ(walker.log.back().drop, 3 * 105);
    }
}

TEST(AirJumps, NeitherCoyoteTimeNorADropSpendsOne) {
    BodyFixture walker{Terrain({.boxes = {one_way({-99, -9}, {0, 0})}}), {}};
    walker.tuning.air_jumps = 1;
    BodyFixture dropper = walker;
    while (walker.count(Condition::passed_right_ledge) == 0) walker.play(right);
    walker.play(idle, 3).play(jump).play(hold, 5).play(jump);
    EXPECT_EQ(walker.count(Condition::jumped), 1);
    EXPECT_EQ(walker.count(Condition::air_jumped), 1);
    EXPECT_EQ(jumps_of_any_kind(dropper.play({.jump = true, .drop = true}).play(idle, 5)), 0);
}

}  // namespace
}  // namespace shmup::test
