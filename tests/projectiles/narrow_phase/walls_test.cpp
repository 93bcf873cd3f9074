#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using Walls = ProjectileFixture;
const BulletKind missile{.shape = Point{}, .damage = 4, .bounces = 1};
const std::vector<Rect> two_walls{{{0, 0}, {64, 64}}, {{64, 0}, {128, 64}}};

TEST_F(Walls, AWallShieldsTheTargetBehindIt) {
    build_walls({{{2, -1}, {3, 1}}});
    add_target({.shape = Circle{0.05F}, .position = {3.1F, 0}});
    launch({1.5F, 0}, {1.6F, 0});
    step();
    ASSERT_EQ(walls.size(), 1);
    EXPECT_TRUE(near(walls[0].point, {2, 0}));
    EXPECT_TRUE(walls[0].piece == terrain.box_id(0) && walls[0].piece_tag == 1 && !walls[0].bounced);
    EXPECT_TRUE(hits.empty() && ends.at(0).cause == EndCause::wall);
}

TEST_F(Walls, TheMoveGoesOnAfterARicochet) {
    struct Case {
        Vektor2D from, velocity;
        int moves;
        Vektor2D position, final_velocity;
    };
    build_walls(two_walls);
    for (const Case& test :
         {Case{{64, 100}, {0, -5}, 10, {64, 78}, {0, 5}}, Case{{20, 90}, {3, -4}, 10, {50, 78}, {3, 4}},
          Case{{-10, 10}, {4, 3}, 5, {-10, 25}, {-4, 3}}}) {
        walls.clear();
        const BulletId id = launch(test.from, test.velocity, missile);
        run(test.moves);
        EXPECT_TRUE(near(bullet(id).position, test.position));
        EXPECT_TRUE(near(bullet(id).velocity, test.final_velocity));
        EXPECT_TRUE(walls.size() == 1 && walls[0].bounced);
        shots.clear();
    }
}

TEST_F(Walls, AMissileDiesOnTheSecondWall) {
    build_walls({two_walls[0], two_walls[1], {{0, 128}, {128, 192}}});
    const BulletId id = launch({32, 98}, {0, -5}, missile);
    run(19);
    EXPECT_TRUE(shots.contains(id));
    ASSERT_EQ(step().bullet_ends.size(), 1);
    EXPECT_TRUE(near(ends[0].bullet.position, {32, 128}));
}

TEST_F(Walls, AnInsideCornerIsOneBounce) {
    build_walls({{{-10, -10}, {100, 0}}, {{-10, 0}, {0, 100}}});
    const BulletId id = launch({6, 6}, {-4, -4}, missile);
    run(2);
    EXPECT_EQ(walls.size(), 1);
    EXPECT_TRUE(near(bullet(id).position, {2, 2}));
    EXPECT_TRUE(near(views()[0].previous, {2, 2}));
    step();
    EXPECT_TRUE(near(views()[0].previous, {2, 2}));
    EXPECT_TRUE(near(views()[0].position, {6, 6}));
}

TEST_F(Walls, AShotSparesItsOwnerUntilItBounces) {
    shots.factions().set(heroes, heroes, Response::damage);
    build_walls({{{50, -50}, {60, 50}}});
    add_target({.key = 1, .shape = Circle{10}}, heroes);
    launch({.speed = 100, .kind = missile}, {.owner = 1});
    step();
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].time, 0.9, 1e-5);
    EXPECT_TRUE(near(hits[0].bullet.velocity, {-100, 0}));
}

TEST_F(Walls, AWallEventBreaksItsPiece) {
    terrain = Terrain({.boxes = {{.bounds = {{10, -5}, {20, 5}}, .power = 4}}});
    launch({0, 0}, {20, 0}, missile);
    for (const WallHit& hit : step().walls) EXPECT_TRUE(terrain.damage(hit.piece, hit.damage));
    const BulletId second = launch({0, 0}, {30, 0}, missile);
    step();
    EXPECT_TRUE(near(bullet(second).position, {30, 0}));
}

TEST_F(Walls, AKindMayIgnoreTerrain) {
    build_walls(two_walls);
    const BulletId id = launch({-10, 10}, {200, 0}, {.ignores_terrain = true});
    EXPECT_TRUE(step().walls.empty() && shots.contains(id));
}

TEST_F(Walls, AMuzzleDoesNotReachThroughAWall) {
    build_walls({{{20, -50}, {21, 50}}});
    Weapon gun{.muzzle = {35, 0}, .shot = {.speed = 5}};
    const BulletId id = shots.fire(gun, {}, &terrain).front();
    EXPECT_TRUE(near(bullet(id).position, {17, 0}));
    run(2);
    EXPECT_EQ(ends.at(0).cause, EndCause::wall);
}

TEST_F(Walls, AShotBornInAWallEndsThere) {
    build_walls(two_walls);
    launch({30, 30}, {1, 0}, {.bounces = unlimited});
    step();
    EXPECT_EQ(ends.at(0).cause, EndCause::wall);
}

TEST_F(Walls, APointOnAJointInsideAWallEndsButOneOnAJointOfItsFaceDoesNot) {
    build_walls({{{-32, -32}, {0, 0}}, {{0, -32}, {32, 0}}});
    for (const BulletKind& kind : {BulletKind{.shape = Point{}, .bounces = unlimited},
                                   BulletKind{.shape = Point{}, .physics = BulletPhysics{}}}) {
        for (const Vektor2D velocity : {Vektor2D(0, 0), Vektor2D(0, -1), Vektor2D(1, -1)}) {
            const BulletId inside = launch({0, -16}, velocity, kind);
            step();
            EXPECT_FALSE(shots.contains(inside));
            const BulletId on_top = launch({0, 0}, velocity, kind);
            step();
            EXPECT_TRUE(shots.contains(on_top));
        }
    }
}

TEST_F(Walls, ALongBulletBouncesOnceThoughItTurns) {
    build_walls({{{-500, -64}, {500, 0}}});
    const BulletId id = launch({0, 20}, {3, -4}, {.shape = RotatedBox{{8, 2}}, .bounces = 1});
    run(20);
    EXPECT_EQ(walls.size(), 1);
    EXPECT_TRUE(near(bullet(id).velocity, {3, 4}));
}

TEST_F(Walls, ABulletThatHasNoRoomStillHitsWhatPassesThroughIt) {
    build_walls({{{-99, -20}, {99, -4}}, {{-99, 4}, {99, 20}}});
    launch({0, 0}, {1, 0}, {.shape = Circle{5}});
    add_target({.shape = Circle{1}, .position = {-50, 0}, .move = {100, 0}});
    step();
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_NEAR(hits[0].time, 0.44F, 0.01F);
}

TEST_F(Walls, NothingLeavesAClosedArenaAtAnySpeed) {
    terrain = Terrain({.grid = grid_from_rows({"########",   //
                                               "#......#",   //
                                               "#..#...#",   //
                                               "#...#.\\#",  //
                                               "#./....#",   //
                                               "########"},
                                              64)});
    const std::array<Shape, 5> shapes{Point{}, Circle{4}, Box{{3, 5}}, RotatedBox{{9, 2}}, Capsule{12, 2}};
    Random random(4);
    for (int count = 0; count < 100; ++count) {
        const float speed = std::ldexp(random.real(1, 2), count % 14);
        const float angle = count % 3 == 0 ? 45.0F * static_cast<float>(count) : random.real(0, 360);
        shots.spawn({speed, angle, {.shape = shapes[count % 5], .bounces = unlimited}},
                    {.position = {96, 288}});
    }
    for (int tick = 0; tick < 30; ++tick) {
        step();
        for (const BulletView& view : views()) {
            ASSERT_TRUE((Rect{{63.99F, 63.99F}, {448.01F, 320.01F}}.contains(view.position)))
                << view.position;
        }
    }
    // Only a long bullet ends, by turning in the wedge beside a slope until its middle is on the wall.
    for (const BulletEnd& end : ends) EXPECT_GE((end.bullet.id.bits() - 1) % 5, 3);
    EXPECT_GT(shots.bullet_count(), 90);
}

}  // namespace
}  // namespace shmup::test
