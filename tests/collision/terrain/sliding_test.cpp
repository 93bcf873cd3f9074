#include <gtest/gtest.h>

#include <shmup/collision/terrain.hpp>

#include "collision/internal.hpp"
#include "collision/terrain/fixtures.hpp"
#include "support/near.hpp"

namespace shmup {
namespace {

using detail::PathCorners;
using detail::turns_through_solid;
using test::near;
using test::shape_for_terrain;
using test::terrain_from_rows;

Terrain one_box(Vektor2D min, Vektor2D max) {
    return Terrain({.boxes = {{.bounds = {min, max}}}});
}

TEST(Slide, KeepsTheMoveAlongAWallAndStopsInACorner) {
    const Terrain room = terrain_from_rows({"#..", "#..", "###"});
    const Slide along = room.slide({Circle{10}, {150, 80}}, {-20, -20});
    EXPECT_TRUE(near(along.position, {130, 74}));
    EXPECT_TRUE(near(along.normal, {0, 1}));
    EXPECT_EQ(along.piece, room.cell_id(2, 0));
    EXPECT_TRUE(near(room.slide({Circle{10}, {150, 80}}, {-500, -300}).position, {74, 74}));
    EXPECT_FALSE(room.slide({Circle{10}, {150, 80}}, {5, 5}).blocked());
}

TEST(Slide, APointDoesNotSlipPastTheTipOfASlopeThatTouchesACorner) {
    for (const float side : {1.0F, -1.0F}) {
        for (const float height : {8.0F, 16.0F, 32.0F, 64.0F}) {
            const Rect ramp = Rect::around({16 * side, height / 2}, {16, height / 2});
            const Terrain terrain(
                {.boxes = {{.bounds = Rect::around({-16 * side, -16}, {16, 16})},
                           {.bounds = ramp, .slope = side > 0 ? Slope{0, 1} : Slope{1, 0}}}});
            const Vektor2D start(8 * side, height / 4);
            EXPECT_TRUE(near(terrain.slide({Point{}, start}, -2.0F * start).position, {-8 * side, 0}))
                << start.x << ", " << start.y;
        }
    }
}

TEST(Slide, PassesACorridorOfExactlyItsWidth) {
    const Terrain corridor = terrain_from_rows({"###", "...", "###"});
    EXPECT_TRUE(near(corridor.slide({Circle{32}, {-50, 96}}, {300, 0}).position, {250, 96}));
    EXPECT_TRUE(near(corridor.slide({Box{{32, 32}}, {-50, 96}}, {300, 0}).position, {250, 96}));
}

TEST(Slide, PutsWhatStartsInAWallOutThroughItsFace) {
    const Terrain floor = terrain_from_rows({"###"});
    EXPECT_TRUE(near(floor.slide({Box{{10, 10}}, {55, 70}}, {5, 0}).position, {60, 74}));
    EXPECT_TRUE(near(floor.slide({Point{}, {63.5, 62}}, {0, 0}).position, {63.5, 64}));
}

TEST(Slide, OtherBodiesBlockButNeverTrap) {
    const std::array<Collider, 2> bodies{Collider{Circle{1}, {50, 50}}, Collider{Circle{1}, {5, 0}}};
    const Slide blocked = Terrain().slide({Circle{1}, {0, 0}}, {10, 0}, bodies);
    EXPECT_TRUE(near(blocked.position, {3, 0}));
    EXPECT_EQ(blocked.body, 1U);
    EXPECT_GT(Terrain().slide({Circle{1}, {0, 1}}, {10, 0}, bodies).position.y, 2);
    EXPECT_TRUE(near(Terrain().slide({Circle{1}, {4, 0}}, {-1, 0}, bodies).position, {3, 0}));
    EXPECT_TRUE(near(Terrain().slide({Circle{1}, {4, 0}}, {1, 0}, bodies).position, {4, 0}));
}

TEST(Slide, ATurningBodyNeverEndsInAWallOrOutsideTheRoom) {
    TerrainGrid grid = grid_from_rows({"......", ".#..#.", "..#...", "\\..#./"}, 64);
    grid.outside_is_wall = true;
    const Terrain room({.grid = grid});
    Random random(6);
    for (int round = 0; round < 60; ++round) {
        Collider body{shape_for_terrain(random, 14), {224, 224}};
        for (int tick = 0; tick < 150; ++tick) {
            body.angle += random.real(-3, 3);
            const float speed = random.chance(0.2) ? 300 : 20;
            body.position = room.slide(body, random.point_in(Rect{}.grown(speed))).position;
            const auto stuck = room.sweep(body, {0, 0});
            ASSERT_LT(stuck ? stuck->depth : 0, 0.01) << round << ' ' << tick;
        }
    }
}

TEST(SlidePath, HasACornerWhereTheBodyMeetsAWall) {
    const Terrain wall = one_box({15, -100}, {50, 100});
    PathCorners corners;
    for (const float sideways : {0.0F, 8.0F}) {
        const Slide slide = slide_body(wall, {Circle{10}}, {20, sideways}, {}, &corners);
        EXPECT_TRUE(near(slide.position, {5, sideways}));
        ASSERT_EQ(corners.all().size(), 1U);
        EXPECT_FLOAT_EQ(corners.all()[0].time, 0.25F);
        EXPECT_TRUE(near(corners.all()[0].position, {5, sideways / 4}));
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
    EXPECT_TRUE(near(corners.all()[0].position, {0, 0}));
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
