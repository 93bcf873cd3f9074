#include <gtest/gtest.h>

#include "platformer/body_fixture.hpp"

namespace shmup::test {
namespace {

constexpr Slope ceiling_rising{.bottom_right = 1}, ceiling_falling{.bottom_left = 1};

TEST(CeilingSlopes, AWalkEndsWhereTheCeilingComesDownToTheHead) {
    BodyFixture walker{
        Terrain({.boxes = {solid({-900, -9}, {900, 0}), solid({0, 0}, {200, 100}, ceiling_falling)}}), {}};
    EXPECT_TRUE(near(walker.play(right, 60).body.position, {124, 0}));
    EXPECT_EQ(walker.first(Condition::wall_on_right).piece.slope, ceiling_falling);
    EXPECT_TRUE(walker.body.standing());
}

// Each step would lead it down by less than the rounding there.
TEST(CeilingSlopes, ASlowWalkFarFromTheOriginEndsAtTheCeilingToo) {
    constexpr float x = 1e6F;
    BodyFixture walker{Terrain({.boxes = {solid({x - 900, -9}, {x + 900, 0}),
                                          solid({x, 0}, {x + 400, 100}, ceiling_falling)}}),
                       {.position = {x + 250, 0}}};
    walker.tuning.walk_speed = 1;
    EXPECT_EQ(walker.play(right, 30).body.position, Vektor2D(x + 260, 0));
    EXPECT_EQ(walker.first(Condition::wall_on_right).piece.slope, ceiling_falling);
    EXPECT_EQ(walker.body.velocity.x, 0);
}

TEST(CeilingSlopes, ABodyInTheAirKeepsItsSpeedAndIsLedDown) {
    BodyFixture walker{Terrain({.boxes = {solid({0, 0}, {100, 100}, ceiling_falling)}}),
                       {.position = {0, 56}, .velocity = {4, 0}}};
    EXPECT_TRUE(near(walker.play(right).body.position, {4, 51.5F}));
    EXPECT_EQ(walker.body.velocity.x, 4);
    EXPECT_TRUE(walker.log.empty());
}

TEST(CeilingSlopes, AGentleOneEndsAJumpAndASteepOneLeadsItAside) {
    BodyFixture gentle{Terrain({.boxes = {solid({-50, 0}, {50, 100}, ceiling_rising)}}),
                       {.velocity = {0, 10.5F}}};
    EXPECT_TRUE(near(gentle.play(idle).body.position, {0, 6}));
    EXPECT_EQ(gentle.count(Condition::ceiling), 1);

    BodyFixture steep{Terrain({.boxes = {solid({-21.5F, 0}, {28.5F, 200}, ceiling_rising)}}),
                      {.velocity = {0, 10.5F}}};
    EXPECT_TRUE(near(steep.play(idle).body.position, {1, 10}));
    EXPECT_TRUE(steep.log.empty());
    steep.terrain.spawn(solid({15, 0}, {30, 200}));
    EXPECT_TRUE(near(steep.play(idle).body.position, {3, 18}));
    EXPECT_EQ(steep.count(Condition::ceiling), 1);
}

TEST(CeilingSlopes, ATunnelThatOnlyJustFitsIsWalkedUpAndDown) {
    TerrainGrid grid = grid_from_rows({R"(####P...Q####)",  //
                                       R"(###P./#\.Q###)",  //
                                       R"(..../###\....)",  //
                                       R"(#############)"},
                                      32);
    grid.fill('P', {.slope = ceiling_rising});
    grid.fill('Q', {.slope = ceiling_falling});
    for (const float speed : {1.0F, 4.0F, 13.7F}) {
        BodyFixture walker{grid, {.position = {20, 32}, .size = {32, 32}}};
        walker.tuning.walk_speed = speed;
        while (walker.body.position.x < 390 && walker.log.empty())
            ASSERT_TRUE(walker.play(right).body.standing());
        EXPECT_TRUE(walker.log.empty()) << speed << walker.body.position;
    }
}

TEST(CeilingSlopes, OneThatComesDownPushesAStandingBodyAside) {
    BodyFixture walker{Terrain({.boxes = {solid({-900, -9}, {900, 0})}}), {}};
    walker.terrain.set_velocity(walker.terrain.spawn(solid({-50, 0}, {150, 200}, ceiling_rising)), {0, -2});
    EXPECT_TRUE(near(walker.play(idle, 20).body.position, {34, 0}));
    EXPECT_EQ(walker.count(Condition::crushed), 0);
}

}  // namespace
}  // namespace shmup::test
