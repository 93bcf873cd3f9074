#include <gtest/gtest.h>

#include "platformer/body_fixture.hpp"

namespace shmup::test {
namespace {

constexpr PlatformIntent climb_up{.climb = 1}, climb_down{.climb = -1};

// The ladder's middle is at x = 80. It leads from the floor at y = 32 through a shaft to the floor at 160.
BodyFixture at_ladder(Vektor2D position, Vektor2D size = {24, 32}) {
    TerrainGrid grid = grid_from_rows({"##H##", "..H..", "..H..", "..H..", "#####"}, 32);
    grid.fill('H', {Solidity::ladder});
    return {grid, {.position = position, .size = size}};
}

TEST(Ladders, UpClimbsToTheTopAndStandsThere) {
    BodyFixture walker = at_ladder({66, 32});
    walker.play(climb_up, 10);
    EXPECT_TRUE(walker.body.climbing() && !walker.body.standing());
    EXPECT_EQ(walker.body.position, Vektor2D(76, 57));
    EXPECT_EQ(walker.body.velocity, Vektor2D(0, 2.5F));
    EXPECT_EQ(walker.play(idle, 20).body.position, Vektor2D(76, 57));
    walker.play(climb_up, 60);
    EXPECT_TRUE(walker.body.standing() && !walker.body.climbing());
    EXPECT_EQ(walker.body.position, Vektor2D(76, 160));
    ASSERT_EQ(walker.log.size(), 1U);
    EXPECT_TRUE(walker.log[0].is_landing());
    EXPECT_EQ(walker.log[0].drop, 0);
}

TEST(Ladders, DownAtTheTopMountsOneAndEndsOnTheFloor) {
    for (const float width : {24.0F, 32.0F}) {
        BodyFixture walker = at_ladder({94, 160}, {width, 32});
        EXPECT_TRUE(walker.play(climb_down).body.climbing());
        EXPECT_EQ(walker.body.position, Vektor2D(96 - width / 2, 157.5F));
        walker.play(climb_down, 70);
        EXPECT_TRUE(walker.body.standing() && !walker.body.climbing());
        EXPECT_EQ(walker.body.position.y, 32);
        EXPECT_EQ(walker.log.size(), 1U);
    }
}

TEST(Ladders, DownAtTheTopDoesNothingToABodyThatWouldNotFit) {
    BodyFixture walker = at_ladder({90, 160}, {33, 32});
    for (int tick = 0; tick < 3; ++tick) EXPECT_FALSE(walker.play(climb_down).body.climbing());
    EXPECT_EQ(walker.body.position, Vektor2D(90, 160));
    EXPECT_TRUE(walker.body.standing() && walker.log.empty());
}

TEST(Ladders, UpWithJumpIsAPlainJumpUntilItsPeak) {
    for (const int climbed : {0, 2}) {
        BodyFixture with_up = at_ladder({80, 32}).play(climb_up, climbed), plain = with_up;
        for (int tick = 0; tick < 20; ++tick) {
            with_up.play({.jump = tick % 2 == 0, .hold_jump = true, .climb = 1});
            ASSERT_EQ(with_up.body.position, plain.play(tick == 0 ? jump : hold).body.position) << tick;
        }
        EXPECT_EQ(with_up.count(Condition::jumped), 1);
        EXPECT_TRUE(with_up.play(climb_up, 3).body.climbing());
        EXPECT_EQ(with_up.count(Condition::jumped), 1);
    }
}

TEST(Ladders, OnlyTheTopIsAFloor) {
    BodyFixture across = at_ladder({20, 160});
    EXPECT_EQ(across.play(right, 30).body.position.y, 160);
    EXPECT_TRUE(across.log.empty());
    BodyFixture past = at_ladder({20, 32});
    EXPECT_EQ(past.play(right, 30).body.position.x, across.body.position.x);

    BodyFixture dropped = at_ladder({80, 160});
    EXPECT_EQ(dropped.play({.drop = true}).play(idle, 40).body.position.y, 32);
}

TEST(Ladders, ItLeavesByTheSideByLettingGoAndByABlow) {
    const BodyFixture halfway = at_ladder({80, 32}).play(climb_up, 16);
    BodyFixture walker = halfway;
    EXPECT_TRUE(walker.play(right, 6).body.climbing());
    EXPECT_FALSE(walker.play(right).body.climbing());
    EXPECT_EQ(walker.play(jump).count(Condition::jumped), 1);

    walker = halfway;
    EXPECT_EQ(walker.play({.drop = true, .climb = -1}, 2).body.velocity.y, -1);

    walker = halfway;
    walker.body.velocity = {-6, 0};
    EXPECT_FALSE(walker.play(climb_up).body.climbing());
    EXPECT_LT(walker.body.position.x, 75);

    walker = halfway;
    walker.terrain.remove(walker.terrain.cell_id(2, 2));
    walker.terrain.remove(walker.terrain.cell_id(2, 3));
    EXPECT_FALSE(walker.play(idle).body.climbing());
}

TEST(Ladders, CatchingOneBreaksAFallAndRestoresAirJumps) {
    BodyFixture walker{Terrain({.boxes = {ladder({-16, 0}, {16, 999}), solid({-99, -9}, {99, 0})}}),
                       {.position = {0, 900}}};
    walker.tuning.air_jumps = 1;
    walker.play(jump);
    while (walker.body.position.y > 60) walker.play(idle);
    EXPECT_TRUE(walker.play(climb_down).body.climbing());
    EXPECT_EQ(walker.body.memory.air_jumps_made, 0);
    EXPECT_EQ(walker.play(climb_down, 40).first(Condition::landed).drop, 0);
    EXPECT_EQ(walker.count(Condition::landed), 1);
}

TEST(Ladders, AOneWayPlatformLetsItPassUnlessTheLadderEndsThere) {
    BodyFixture walker{Terrain({.boxes = {ladder({-16, 0}, {16, 99}), one_way({-99, 40}, {99, 50}),
                                          one_way({-99, -9}, {99, 0})}}),
                       {.position = {0, 99}}};
    EXPECT_EQ(walker.play(climb_down, 60).body.position.y, 0);
    EXPECT_TRUE(walker.body.standing());
    EXPECT_EQ(walker.play(climb_up, 60).body.position.y, 99);
}

TEST(Ladders, ItHangsFromTheFootOfOneAndThenFalls) {
    BodyFixture walker{Terrain({.boxes = {ladder({-4, 0}, {4, 50})}}), {.position = {3, 10}}};
    EXPECT_TRUE(walker.play(climb_down, 16).body.climbing());
    EXPECT_EQ(walker.body.position, Vektor2D(0, -30));
    EXPECT_FALSE(walker.play(climb_down, 2).body.climbing());
}

TEST(Ladders, AFieldOfCellsIsANetThatNeedsNoLiningUp) {
    TerrainGrid grid = grid_from_rows({"HHH", "HHH", "HHH"}, 32);
    grid.fill('H', {Solidity::ladder});
    BodyFixture walker{grid, {.position = {32, 0}}};
    EXPECT_EQ(walker.play(climb_up, 4).play(right, 12).play(climb_up, 4).body.position, Vektor2D(62, 20));
}

TEST(Ladders, AtAnySpeedItStopsAtTheTopAndTheCeiling) {
    BodyFixture walker = at_ladder({80, 32});
    walker.tuning.climb_speed = 1e6;
    EXPECT_EQ(walker.play(climb_up).body.position.y, 160);
    EXPECT_EQ(walker.play(climb_down).body.position.y, 32);
    walker.terrain.spawn(solid({0, 100}, {200, 100.5F}));
    EXPECT_EQ(walker.play(climb_up).body.position.y, 68);
    EXPECT_EQ(walker.count(Condition::ceiling), 1);
}

TEST(Ladders, AMovingOneCarriesItEvenWhenItIsFrozen) {
    BodyFixture walker{Terrain(TerrainSpec{}), {.position = {0, 10}}};
    const PieceId rope = walker.terrain.spawn(ladder({-4, 0}, {4, 200}));
    walker.play(climb_up);
    walker.terrain.set_velocity(rope, {20, -3});
    EXPECT_TRUE(near(walker.play(climb_up, 10).body.position, {200, 7.5F}));
    walker.terrain.step();
    hold_body(walker.body, walker.tuning, walker.terrain);
    EXPECT_TRUE(near(walker.body.position, {220, 4.5F}));
    EXPECT_EQ(walker.play(idle).body.ladder, rope);
}

TEST(Ladders, ABodyWithNoClimbSpeedTakesNoHold) {
    BodyFixture walker = at_ladder({80, 32});
    walker.tuning.climb_speed = 0;
    EXPECT_FALSE(walker.play(climb_up).body.climbing());
}

TEST(Ladders, OnlyTheClimbingIntentReadsUpAndDown) {
    Input input;
    input.set_stick({0.7F, -0.7F});
    EXPECT_EQ(climbing_intent(input).climb, -1);
    EXPECT_EQ(platform_intent(input).climb, 0);
    input.set_stick({0.9F, 0.3F});
    EXPECT_EQ(climbing_intent(input), platform_intent(input));
}

}  // namespace
}  // namespace shmup::test
