#include <algorithm>
#include <array>
#include <cmath>

#include <shmup/collision/contact.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "collision/terrain/fixtures.hpp"
#include "support/near.hpp"

// Terrain sweeps where rounding matters most: far from the origin, and with shapes that lie along a slope.

namespace shmup {
namespace {

constexpr std::array<float, 5> distances_from_origin{0, 8576, 32'768, 250'000, 1'000'000};

// The depth that terrain.md says counts as touching.
float tolerance_at(float coordinate) {
    return (coordinate + 500) * 0x1p-21F;
}

TEST(TerrainPrecision, EveryShapeMeetsASlopeWhereItWouldMeetItsLine) {
    Random random(1);
    for (int round = 0; round < 6000; ++round) {
        const float x = distances_from_origin[round % 4];
        const bool rising = random.chance(0.5);
        const float height = random.chance(0.7) ? 128 : 64;
        const Piece slope{.bounds = {{x, 0}, {x + 128, height}}, .slope = rising ? Slope{0, 1} : Slope{1, 0}};
        const Terrain terrain({.boxes = {{.bounds = slope.bounds, .slope = slope.slope}}});
        const Collider line = capsule_between(slope.top_left(), slope.top_right(), 0);
        const Vektor2D normal = from_angle(line.angle + 90);

        Collider mover{test::shape_for_terrain(random, 18)};
        mover.angle = random.chance(0.8) ? line.angle + 90.0F * static_cast<float>(random.integer(-8, 8))
                                         : random.real(-360, 360);
        mover.position = line.position + 40.0F * normal + from_angle(line.angle, random.real(-40, 40));
        const Vektor2D move = -random.real(45, 90) * normal;
        const std::optional<TerrainContact> contact = terrain.sweep(mover, move);
        ASSERT_TRUE(contact) << round;
        mover.position = contact->position;
        ASSERT_NEAR(separation(mover, line).distance, 0, 2 * tolerance_at(x)) << round;
        ASSERT_TRUE(test::near(contact->normal, normal)) << round;
        ASSERT_TRUE(terrain.overlaps({mover.shape, mover.position - 0.5F * normal, mover.angle})) << round;
    }
}

TEST(TerrainPrecision, SmallShapesKeepTheirRadiusAndFindNoSeam) {
    Random random(2);
    for (int round = 0; round < 3000; ++round) {
        const float x = distances_from_origin[round % 5], tolerance = tolerance_at(x);
        TerrainGrid grid = grid_from_rows({"########"}, 32);
        grid.origin = {x, -32};
        const Terrain floor(grid);
        const float radius = random.real(0, 6) * tolerance;
        const Shape shape = round % 2 == 0 ? Shape(Circle{radius}) : Shape(Capsule{8, radius});
        const Vektor2D landing{x + 128 + tolerance * static_cast<float>(random.integer(-8, 8)), radius};
        const Vektor2D move{random.integer(-5, 5) * 8, -16};
        const std::optional<TerrainContact> contact = floor.sweep({shape, landing - 0.5F * move}, move);
        ASSERT_TRUE(contact) << round;
        ASSERT_NEAR(contact->position.y, radius, (radius > tolerance ? 1.1F : 2.1F) * tolerance) << round;
        ASSERT_TRUE(test::near(contact->normal, {0, 1})) << round;
        ASSERT_FALSE(floor.sweep({shape, contact->position}, {90, 0})) << round;
    }
}

TEST(TerrainPrecision, APointThatFallsAlmostAlongASeamStopsAtTheSurface) {
    Random random(4);
    for (int round = 0; round < 3000; ++round) {
        const float x = distances_from_origin[round % 5], tolerance = tolerance_at(x);
        TerrainGrid grid = grid_from_rows({"##", "##"}, 64);
        grid.origin = {x - 64, -128};
        const Vektor2D from{x + random.real(-3, 3) * tolerance, 10};
        const auto contact = Terrain(grid).sweep({Point{}, from}, {random.real(-9, 9) * tolerance, -100});
        ASSERT_TRUE(contact) << round;
        ASSERT_NEAR(contact->position.y, 0, 2.1F * tolerance) << round;
        ASSERT_TRUE(test::near(contact->normal, {0, 1})) << round;
    }
}

TEST(TerrainPrecision, APointThatRunsAlongAFaceIntoAnInsideCornerMeetsTheFarWall) {
    const Terrain step = test::terrain_from_rows({".#", "##"});
    const TerrainContact contact = step.ray({-50, 64}, {100, 64}).value();
    EXPECT_TRUE(test::near(contact.position, {64, 64}));
    EXPECT_TRUE(test::near(contact.normal, {-1, 0}));
}

TEST(TerrainPrecision, AWallJustBehindAMoverHidesNoLowStepAhead) {
    for (const float x : {32'768.0F, 1'000'000.0F}) {
        const float tolerance = tolerance_at(x), step = 4 * tolerance;
        for (const float gap : {0.0F, 3 * tolerance}) {
            const Terrain terrain({.boxes = {{.bounds = {{x - 50, -50}, {x - 10 - gap, 50}}},
                                             {.bounds = {{x + 10, -50}, {x + 50, step}}}}});
            const std::optional<TerrainContact> contact = terrain.sweep({Box{{10, 10}}, {x, 10}}, {20, 0});
            ASSERT_TRUE(contact) << x << ' ' << gap;
            EXPECT_EQ(contact->time, 0);
            EXPECT_TRUE(test::near(contact->normal, {-1, 0}));
        }
    }
}

TEST(TerrainPrecision, NothingIsMetFarBeyondTheTipOfANeedle) {
    const Vektor2D tip(1e6F, 0);
    const PieceSpec needle{.bounds = {tip - Vektor2D(4, 80), tip + Vektor2D(0, 80)}, .slope = {0, 0.5F}};
    const Terrain terrain(
        {.boxes = {needle, {.bounds = {tip + Vektor2D(-1, 21.5F), tip + Vektor2D(9, 30)}}}});
    EXPECT_FALSE(terrain.sweep({Circle{1}, tip + Vektor2D(0.75F, 10)}, {0, 0}));
    EXPECT_FALSE(terrain.sweep({Circle{1}, tip + Vektor2D(-20, 20)}, {40, 0}));
    EXPECT_TRUE(terrain.sweep({Circle{1}, tip + Vektor2D(-20, -20)}, {40, 0}));
}

TEST(TerrainPrecision, APointPassesBetweenANeedleAndACeilingThatItGrazes) {
    const Vektor2D tip(1e6F, 0);
    const PieceSpec needle{.bounds = {tip - Vektor2D(4, 80), tip + Vektor2D(0, 80)}, .slope = {0, 0.5F}};
    const float height = 9 * tolerance_at(tip.x);
    const Terrain terrain(
        {.boxes = {needle, {.bounds = {tip + Vektor2D(-50, height + 0.5F), tip + Vektor2D(50, 30)}}}});
    EXPECT_FALSE(terrain.sweep({Point{}, tip + Vektor2D(20, height)}, {-40, 0}));
}

TEST(TerrainPrecision, NoSmallCirclePassesBetweenCornersOrThroughAThinWall) {
    Random random(3);
    for (int round = 0; round < 3000; ++round) {
        const float x = distances_from_origin[round % 5], tolerance = tolerance_at(x);
        const Circle circle{random.real(0, 5) * tolerance};
        TerrainGrid grid = grid_from_rows({"#.", ".#"}, 32);
        grid.origin = {x, 0};
        const float aside = tolerance * static_cast<float>(random.integer(-4, 4)) / 2;
        ASSERT_TRUE(Terrain(grid).sweep({circle, {x + 12 + aside, 12}}, {40, 40})) << round;

        const float thickness = random.real(0, 5) * tolerance;
        const Terrain thin({.boxes = {{.bounds = {{x - 99, 0}, {x + 99, thickness}}}}});
        const std::optional<TerrainContact> contact =
            thin.sweep({circle, {x, -20}}, {random.real(-40, 40), 40});
        ASSERT_TRUE(contact) << round;
        const float gap = -circle.radius - contact->position.y;
        ASSERT_LE(gap, std::max(4 * tolerance - thickness, 0.0F) + 0.01F * tolerance) << round;
    }
}

}  // namespace
}  // namespace shmup
