#include <gtest/gtest.h>

#include <shmup/collision/terrain.hpp>

#include "collision/internal.hpp"
#include "support/near.hpp"

namespace shmup {
namespace {

using detail::PathCorners;
using detail::turns_through_solid;

Terrain one_box(Vektor2D min, Vektor2D max) {
    return Terrain({.boxes = {{.bounds = {min, max}}}});
}

TEST(SlidePath, HasACornerWhereTheBodyMeetsAWall) {
    const Terrain wall = one_box({15, -100}, {50, 100});
    PathCorners corners;
    for (const float sideways : {0.0F, 8.0F}) {
        const Slide slide = slide_body(wall, {Circle{10}}, {20, sideways}, {}, &corners);
        EXPECT_TRUE(test::near(slide.position, {5, sideways}));
        ASSERT_EQ(corners.all().size(), 1U);
        EXPECT_FLOAT_EQ(corners.all()[0].time, 0.25F);
        EXPECT_TRUE(test::near(corners.all()[0].position, {5, sideways / 4}));
    }
    slide_body(wall, {Circle{10}}, {4, 8}, {}, &corners);
    EXPECT_TRUE(corners.empty());
    slide_body(wall, {Circle{10}, {5, 0}}, {4, 8}, {}, &corners);
    EXPECT_TRUE(corners.empty());
}

TEST(SlidePath, APushedBodyWaitsForThePiece) {
    Terrain terrain{TerrainSpec()};
    terrain.set_velocity(terrain.spawn({.bounds = {{-50, -50}, {-16, 50}}}), {8, 0});
    terrain.step();
    PathCorners corners;
    push_body(terrain, {Circle{10}}, &corners);
    ASSERT_EQ(corners.all().size(), 1U);
    EXPECT_FLOAT_EQ(corners.all()[0].time, 0.75F);
    EXPECT_TRUE(test::near(corners.all()[0].position, {0, 0}));
}

TEST(TurnInPlace, CannotCrossAPillarOrAFence) {
    const Terrain pillar = one_box({20, 20}, {21, 21});
    for (const Shape& shape : {Shape(RotatedBox{{50, 8}}), Shape(Capsule{42, 8}), Shape(Capsule{50, 0})}) {
        EXPECT_TRUE(turns_through_solid(pillar, {shape, {0, 0}, 0}, 90));
        EXPECT_TRUE(turns_through_solid(pillar, {shape, {0, 0}, 630}, 540));
        EXPECT_FALSE(turns_through_solid(pillar, {shape, {0, 0}, 0}, -90));
        EXPECT_FALSE(turns_through_solid(pillar, {shape, {0, 0}, 0}, 30));
        EXPECT_TRUE(turns_through_solid(one_box({-500, 20}, {500, 20}), {shape, {0, 0}, 0}, 180));
    }
    EXPECT_TRUE(turns_through_solid(pillar, {RotatedBox{{8, 50}}, {0, 0}, 0}, -90));
    EXPECT_FALSE(turns_through_solid(pillar, {Box{{50, 8}}, {0, 0}, 0}, 90));
}

TEST(TurnInPlace, MayDigIntoAThickWall) {
    const Terrain wall(grid_from_rows({"########"}, 64));
    EXPECT_FALSE(turns_through_solid(wall, {RotatedBox{{50, 8}}, {250, 72}, 0}, 180));
}

TEST(TurnInPlace, ASlowTurnBesideAFenceOrAPillarIsNeverRefused) {
    for (const Terrain& terrain : {one_box({-500, 0}, {500, 0}), one_box({20, -1}, {21, 0})}) {
        for (const Shape& shape : {Shape(RotatedBox{{30, 10}}), Shape(Capsule{20, 10})}) {
            Collider tank{shape, {0, 10}};
            for (int tick = 0; tick < 120; ++tick) {
                ASSERT_FALSE(turns_through_solid(terrain, tank, tank.angle - 3)) << tick;
                tank.angle -= 3;
                tank.position = terrain.slide(tank, {0, 0}).position;
            }
        }
    }
}

}  // namespace
}  // namespace shmup
