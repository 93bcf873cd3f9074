#include <gtest/gtest.h>

#include <shmup/math/random.hpp>

#include "platformer/body_fixture.hpp"

namespace shmup::test {
namespace {

BodyFixture before_step(std::vector<PieceSpec> boxes) {
    boxes.push_back(solid({-900, -9}, {900, 0}));
    BodyFixture walker{Terrain(TerrainSpec{.boxes = boxes}), {}};
    walker.tuning.step_height = 8;
    return walker;
}

TEST(Steps, StairsAreWalkedUpAndDownAtFullSpeedWithNoEvent) {
    std::vector<PieceSpec> stairs;
    for (const float step : {1.0F, 2.0F, 3.0F, 4.0F})
        stairs.push_back(solid({30 + 10 * step, 0}, {200 - 10 * step, 8 * step}));
    BodyFixture walker = before_step(stairs), level = before_step({});
    float highest = 0;
    for (int tick = 0; tick < 70; ++tick) {
        ASSERT_EQ(walker.play(right).body.position.x, level.play(right).body.position.x) << tick;
        ASSERT_TRUE(walker.body.standing()) << tick;
        highest = std::max(highest, walker.body.position.y);
    }
    EXPECT_EQ(highest, 32);
    EXPECT_EQ(walker.body.position.y, 0);
    EXPECT_TRUE(walker.log.empty());

    BodyFixture fast = before_step(stairs);
    fast.body.velocity.x = 100.7F;
    EXPECT_TRUE(near(fast.play(idle).body.position, {100, 32}));
}

TEST(Steps, WhatIsTooHighTooSteepOrHasNoRoomAboveIsAWall) {
    const std::vector<std::vector<PieceSpec>> walls{{solid({40, 0}, {90, 8.1F})},
                                                    {solid({40, 0}, {50, 90}, {0, 1})},
                                                    {solid({40, 0}, {50, 90}, {0.05F, 1})},
                                                    {solid({40, 0}, {90, 8}), solid({40, 39}, {90, 50})},
                                                    {solid({40, 0}, {90, 8}), solid({0, 39}, {39, 39.1F})}};
    for (const auto& wall : walls)
        EXPECT_EQ(before_step(wall).play(right, 40).body.position, Vektor2D(28, 0));
}

TEST(Steps, ADeeperDropIsALedgeAndABodyInTheAirTakesNoStep) {
    BodyFixture walker = before_step({solid({-20, 0}, {20, 8.1F})});
    walker.body.position.y = 8.1F;
    EXPECT_EQ(walker.play(right, 30).count(Condition::passed_right_ledge), 1);
    walker.body = {.position = {-34, 6}, .velocity = {4, 0}};
    EXPECT_EQ(walker.play(right).body.position.x, -32);
}

TEST(Steps, AShoveTakesThemToo) {
    BodyFixture walker = before_step({solid({40, 0}, {90, 8})}).play(idle);
    EXPECT_FALSE(shove_to(walker.body, 60, walker.tuning, walker.terrain));
    EXPECT_EQ(walker.body.position, Vektor2D(60, 8));
}

TEST(Shoves, TakeNoPointThroughAWallThatItHasFallenAlongToTheFootOfASlope) {
    for (const float depth : {10.0F, 80.0F, 900.0F}) {
        const std::vector<PieceSpec> boxes{solid({8, -1000}, {40, 50}),
                                           solid({-12, -depth - 20}, {28, -depth + 20}, {1, 0})};
        BodyFixture faller{Terrain(TerrainSpec{.boxes = boxes}),
                           {.position = {7, 0}, .size = {0, 0}, .velocity = {4, -1000}}};
        faller.tuning.fall_speed = 1000;
        ASSERT_TRUE(faller.play(right).body.standing());
        EXPECT_TRUE(shove_to(faller.body, 12, faller.tuning, faller.terrain));
        EXPECT_NEAR(faller.body.position.x, 8, 0.01);
        EXPECT_EQ(faller.play(right, 2).count(Condition::crushed), 0);
    }
}

// How many of 40 bodies of 32 by 32 end in the gap. Each starts a little differently.
template <class Start, class Entered>
int bodies_entering(const std::vector<PieceSpec>& boxes, bool slips, Start start, Entered entered) {
    Random random(1);
    int count = 0;
    for (int round = 0; round < 40; ++round) {
        BodyFixture walker{Terrain(TerrainSpec{.boxes = boxes}), start(random.real(0, 9))};
        walker.body.size = {32, 32};
        walker.tuning.slips_into_gaps = slips;
        count += entered(walker.play(right, 60).body.position) ? 1 : 0;
    }
    return count;
}

TEST(Gaps, ABodyDropsIntoAHoleOfItsWidth) {
    const auto start = [](float offset) { return PlatformBody{.position = {-70 - offset, 0}}; };
    const auto entered = [](Vektor2D end) { return end.y < -50; };
    for (const float width : {31.9F, 32.0F, 33.0F, 37.0F}) {
        const std::vector floors{solid({-900, -900}, {0, 0}), solid({width, -900}, {900, 0})};
        EXPECT_EQ(bodies_entering(floors, true, start, entered), width < 32 ? 0 : 40) << width;
        EXPECT_LT(bodies_entering(floors, false, start, entered), 20) << width;
    }
}

TEST(Gaps, ABodyThatFallsOrRisesAlongAWallEntersAGapOfItsHeight) {
    const auto falling = [](float offset) { return PlatformBody{.position = {-16, 90 + offset}}; };
    const auto rising = [](float offset) {
        return PlatformBody{.position = {-16, -40 - offset}, .velocity = {0, 10}};
    };
    const auto entered = [](Vektor2D end) { return end.x > 50 && end.y == 0; };
    for (const float height : {31.9F, 32.0F, 34.0F}) {
        const std::vector wall{solid({0, -900}, {900, 0}), solid({0, height}, {900, 900})};
        EXPECT_EQ(bodies_entering(wall, true, falling, entered), height < 32 ? 0 : 40) << height;
        EXPECT_EQ(bodies_entering(wall, true, rising, entered), height < 32 ? 0 : 40) << height;
        EXPECT_LT(bodies_entering(wall, false, falling, entered), 20) << height;
    }
}

TEST(Gaps, TheAssistChangesNoWalkOverHillsOrACoveredHole) {
    const Terrain hills(grid_from_rows({R"(    /\/#\       )", R"(############-###)"}, 32));
    BodyFixture plain{hills, {.position = {21, 32}, .size = {32, 32}}}, assisted = plain;
    assisted.tuning.slips_into_gaps = true;
    for (int tick = 0; tick < 120; ++tick)
        ASSERT_EQ(assisted.play(right).body.position, plain.play(right).body.position) << tick;
}

}  // namespace
}  // namespace shmup::test
