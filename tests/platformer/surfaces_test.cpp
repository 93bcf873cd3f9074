// Ice, conveyors, and the speed that a jump keeps of them and of moving platforms.

#include <gtest/gtest.h>

#include "platformer/body_fixture.hpp"

namespace shmup::test {
namespace {

BodyFixture on_surface(float grip, float surface_speed) {
    const PieceSpec floor{.bounds = {{-900, -9}, {900, 0}}, .grip = grip, .surface_speed = surface_speed};
    return {Terrain(TerrainSpec{.boxes = {floor}}), {}};
}

BodyFixture on_lift(Vektor2D velocity, float momentum) {
    BodyFixture walker{Terrain(TerrainSpec{}), {}};
    const PieceId lift = walker.terrain.spawn(solid({-40, -9}, {40, 0}));
    walker.play(idle).terrain.set_velocity(lift, velocity);
    walker.tuning.platform_momentum = momentum;
    return walker;
}

TEST(Grip, ScalesGainingAndLosingSpeedOnTheGroundAlone) {
    BodyFixture walker = on_surface(0.125F, 0);
    EXPECT_EQ(walker.play(right, 8).body.velocity.x, 0.5F);
    EXPECT_EQ(walker.play(right, 60).body.velocity.x, 4);
    EXPECT_NEAR(walker.play(idle, 8).body.velocity.x, 3.3F, 1e-5);
    EXPECT_NEAR(walker.play(jump).body.velocity.x, 2.95F, 1e-5);
}

TEST(Grip, IceIsSlipperyWithInstantAccelerationToo) {
    BodyFixture walker = on_surface(0.1F, 0);
    walker.tuning = classic_tuning;
    EXPECT_FLOAT_EQ(walker.play(right, 2).body.velocity.x, 1.9F);
    BodyFixture gliding = on_surface(0, 0);
    gliding.tuning = classic_tuning;
    gliding.body.velocity.x = 3;
    EXPECT_EQ(gliding.play(left, 10).body.position.x, 30);
}

TEST(Grip, OnAJointTheFirmerFloorCountsOnEitherSide) {
    for (const std::string_view row : {"i#", "#i"}) {
        TerrainGrid grid = grid_from_rows({row}, 32);
        grid.fill('i', {.grip = 0});
        BodyFixture walker{grid, {.position = {32, 32}}};
        EXPECT_EQ(walker.play(right).body.velocity.x, 0.5F);
    }
}

TEST(Conveyor, CarriesABodyThatStandsWalksOrIsFrozen) {
    BodyFixture walker = on_surface(1, -1.5F);
    EXPECT_EQ(walker.play(idle, 10).body.position.x, -15);
    EXPECT_EQ(walker.body.velocity.x, 0);
    hold_body(walker.body, walker.tuning, walker.terrain);
    EXPECT_EQ(walker.body.position.x, -16.5F);
    const float start = walker.play(right, 10).body.position.x;
    EXPECT_EQ(walker.play(right, 10).body.position.x - start, 25);
}

TEST(Conveyor, PressesABodyAgainstAWallThatItCanWalkAwayFrom) {
    BodyFixture walker = on_surface(1, 3);
    walker.terrain.spawn(solid({50, 0}, {50.1F, 99}));
    EXPECT_EQ(walker.play(idle, 30).body.position.x, 38);
    EXPECT_EQ(walker.count(Condition::crushed), 0);
    EXPECT_LT(walker.play(left, 20).body.position.x, 30);
}

TEST(Conveyor, CarriesItOverTheEnd) {
    BodyFixture walker = on_surface(1, 50);
    EXPECT_EQ(walker.play(idle, 30).count(Condition::passed_right_ledge), 1);
}

TEST(PlatformMomentum, AJumpOnAMovingPlatformIsTheSameAsOnAStillOne) {
    for (const Vektor2D velocity : {Vektor2D(3, 0), Vektor2D(-7, 0), Vektor2D(2, 0.5F)}) {
        for (const PlatformIntent& later : {hold, idle}) {
            BodyFixture rider = on_lift(velocity, 1), still = on_lift({0, 0}, 1);
            for (int tick = 1; tick < 60; ++tick) {
                const PlatformIntent intent = tick == 3 ? jump : later;
                const Vektor2D seen = rider.play(intent).body.position - static_cast<float>(tick) * velocity;
                ASSERT_TRUE(near(seen, still.play(intent).body.position, 0.01F)) << tick << velocity;
            }
            EXPECT_EQ(rider.body.velocity, Vektor2D(0, 0));
        }
    }
}

TEST(PlatformMomentum, IsAShareAndASinkingPlatformTakesNothingFromAJump) {
    EXPECT_EQ(on_lift({4, 2}, 0).play(jump).body.velocity, Vektor2D(0, 10));
    EXPECT_EQ(on_lift({4, 2}, 0.5F).play(jump).body.velocity, Vektor2D(2, 11));
    EXPECT_EQ(on_lift({4, -2}, 1).play(jump).body.velocity, Vektor2D(4, 10));
}

TEST(PlatformMomentum, LastsOverALedgeIntoACoyoteJump) {
    BodyFixture walker = on_lift({3, 2}, 1);
    while (walker.count(Condition::passed_right_ledge) == 0) walker.play(right);
    EXPECT_EQ(walker.play(right, 2).body.velocity, Vektor2D(7, -1));
    EXPECT_EQ(walker.play({.walk = 1, .jump = true, .hold_jump = true}).body.velocity, Vektor2D(7, 12));
}

TEST(PlatformMomentum, AConveyorGivesItAndAWallEndsIt) {
    BodyFixture walker = on_surface(1, 3);
    walker.tuning.platform_momentum = 1;
    walker.terrain.spawn(solid({42, 0}, {50, 50}));
    walker.terrain.spawn(solid({42, 50}, {50, 90}));
    EXPECT_EQ(walker.play(jump).play(hold, 4).body.position.x, 15);
    EXPECT_EQ(walker.play(hold, 20).body.position.x, 30);
}

}  // namespace
}  // namespace shmup::test
