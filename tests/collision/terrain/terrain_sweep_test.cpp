#include <vector>

#include <shmup/collision/contact.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "collision/terrain/fixtures.hpp"
#include "support/near.hpp"

namespace shmup {
namespace {

using test::near;
using test::shape_for_terrain;
using test::terrain_from_rows;

struct Missile {
    Collider collider;
    Vektor2D velocity;
    int bounces = 0;

    void fly(const Terrain& terrain, int moves) {
        for (int move = 0; move < moves; ++move) {
            float rest = 1;
            for (int limit = 0; limit < 50; ++limit) {
                const auto contact = terrain.sweep(collider, rest * velocity, {.duration = rest});
                collider.position = contact ? contact->position : collider.position + rest * velocity;
                if (!contact) break;
                ASSERT_EQ(contact->depth, 0) << collider.position << velocity;
                velocity = bounced(velocity, *contact);
                rest *= 1 - contact->time;
                ++bounces;
            }
        }
    }
};

TEST(TerrainSweep, TheRicochetExamples) {
    const Terrain cells = terrain_from_rows({"##"});
    const Terrain boxes({.boxes = {{.bounds = {{0, 0}, {64, 64}}}, {.bounds = {{64, 0}, {128, 64}}}}});
    for (const Terrain& terrain : {cells, boxes}) {
        const auto check = [&](Vektor2D from, Vektor2D velocity, int moves, Vektor2D end, Vektor2D after) {
            Missile missile{{Point{}, from}, velocity};
            missile.fly(terrain, moves);
            EXPECT_TRUE(near(missile.collider.position, end));
            EXPECT_TRUE(near(missile.velocity, after));
            EXPECT_EQ(missile.bounces, 1);
        };
        check({64, 100}, {0, -5}, 10, {64, 78}, {0, 5});
        check({20, 90}, {3, -4}, 10, {50, 78}, {3, 4});
        check({-10, 10}, {4, 3}, 5, {-10, 25}, {-4, 3});
        check({24, 84}, {8, -4}, 10, {104, 84}, {8, 4});
    }
}

TEST(TerrainSweep, AnInsideCornerMetExactlyIsOneContact) {
    for (const Terrain& terrain : {terrain_from_rows({"#.", "##"}), terrain_from_rows({"#.", ".#"})}) {
        for (const float size : {0.0F, 5.0F}) {
            for (const Shape& shape : {Shape{Circle{size}}, Shape{Box{{size, size}}}}) {
                for (const float speed : {1.0F, 0.7F, 10.0F}) {
                    Missile missile{{shape, Vektor2D(94, 104) + size}, speed * Vektor2D(-3, -4)};
                    missile.fly(terrain, 20);
                    EXPECT_EQ(missile.bounces, 1) << size << ' ' << speed;
                    EXPECT_TRUE(near(missile.velocity, speed * Vektor2D(3, 4))) << size << ' ' << speed;
                }
            }
        }
    }
}

TEST(TerrainSweep, NoShapeFindsASeam) {
    const Terrain floor = terrain_from_rows({"########"});
    Random random(3);
    for (int round = 0; round < 2000; ++round) {
        const Shape shape = shape_for_terrain(random, 20);
        Collider mover{shape, {0, 0}, 15.0F * static_cast<float>(random.integer(0, 24))};
        const Vektor2D extent = bounds_of(mover).max;
        const Vektor2D rest{256 + extent.x * static_cast<float>(random.integer(-1, 1)), 64 + extent.y};
        const Vektor2D move{random.integer(-20, 20) * 4, -16};
        mover.position = rest - 0.5F * move;
        const auto contact = floor.sweep(mover, move);
        ASSERT_TRUE(contact) << round;
        ASSERT_TRUE(near(contact->normal, {0, 1}, 1e-5F)) << round;
        ASSERT_TRUE(near(contact->second_normal, {0, 0})) << round;
        ASSERT_NEAR(contact->point.y, 64, 0.01) << round;

        mover.position = contact->position;
        ASSERT_FALSE(floor.sweep(mover, {150, 0})) << round;
        ASSERT_TRUE(near(floor.slide(mover, {-150, -9}).position, mover.position - Vektor2D(150, 0)))
            << round;
    }
}

TEST(TerrainSweep, AgreesWithSweepingEachBox) {
    Random random(4);
    TerrainSpec spec;
    for (int count = 0; count < 60; ++count) {
        const Vektor2D centre = random.point_in({{-500, -500}, {500, 500}});
        spec.boxes.push_back({.bounds = Rect::around(centre, random.point_in({{1, 1}, {40, 40}}))});
    }
    Terrain terrain(spec);
    for (int count = 0; count < 20; ++count) {
        const PieceId id =
            terrain.spawn({.bounds = Rect::around(random.point_in(terrain.bounds()), {20, 9})});
        terrain.set_velocity(id, random.point_in({{-90, -90}, {90, 90}}));
    }
    terrain.step();
    for (int round = 0; round < 1500; ++round) {
        Collider mover{shape_for_terrain(random, 25)};
        mover.position = random.point_in(terrain.bounds());
        mover.angle = random.real(0, 360);
        const Vektor2D move = random.point_in({{-400, -400}, {400, 400}});
        std::optional<Contact> expected;
        bool touching = false;
        terrain.for_each_piece(Rect{}.grown(1e4), [&](const Piece& piece) {
            const auto met = sweep(mover, move, collider_of(piece.bounds.moved(-piece.move)), piece.move);
            if (met && (!expected || met->time < expected->time)) expected = met;
            touching = touching || overlaps(mover, collider_of(piece.bounds));
        });
        ASSERT_EQ(terrain.overlaps(mover), touching) << round;
        const auto contact = terrain.sweep(mover, move, {.duration = 1});
        ASSERT_EQ(contact.has_value(), expected.has_value()) << round;
        if (!contact) continue;
        ASSERT_NEAR(contact->time, expected->time, 1e-4) << round;
        if (contact->time == 0) continue;
        ASSERT_TRUE(near(contact->normal, expected->normal)) << round;
        ASSERT_TRUE(near(contact->point, expected->point, 0.05F)) << round;
    }
}

TEST(TerrainSweep, NothingAtAnySpeedLeavesARoomWhoseWallsTouchOnlyAtCorners) {
    const Terrain room =
        terrain_from_rows({"..###..", ".#...#.", "#..#..#", "#.....#", ".#\\./#.", "..###.."});
    Random random(5);
    for (int round = 0; round < 400; ++round) {
        const bool grid_aligned = round % 2 == 0;
        const Shape shape = round % 4 == 0 ? Point{} : shape_for_terrain(random, 9);
        const float angle =
            grid_aligned ? 45.0F * static_cast<float>(random.integer(0, 7)) : random.real(0, 360);
        const Vektor2D way = grid_aligned ? glm::sign(from_angle(angle)) : from_angle(angle);
        const std::array<float, 5> speeds{8, 32, 33.3F, 500, 1e9F};
        Missile missile{{shape, {32 * random.integer(4, 9), 160}, angle}, way * speeds[round / 4 % 5]};
        missile.fly(room, round / 4 % 5 == 4 ? 1 : 30);
        const Vektor2D end = missile.collider.position;
        for (const Vektor2D outwards :
             {Vektor2D(900, 7), Vektor2D(-900, 7), Vektor2D(7, 900), Vektor2D(7, -900)}) {
            ASSERT_FALSE(room.sees(end, end + outwards)) << round << end;
        }
    }
}

TEST(TerrainSweep, SlopesAndWallsWithNoThickness) {
    const TerrainContact slope = terrain_from_rows({"./", "/#"}).ray({64, 100}, {64, 0}).value();
    EXPECT_TRUE(near(slope.point, {64, 64}));
    EXPECT_TRUE(near(slope.normal, unit({-1, 1})));
    EXPECT_TRUE(near(slope.second_normal, {0, 0}));
    EXPECT_FALSE(terrain_from_rows({"/"}).overlaps({Circle{10}, {20, 44}}));
    EXPECT_TRUE(terrain_from_rows({"/"}).overlaps({Circle{17}, {20, 44}}));

    const Terrain line({.boxes = {{.bounds = {{5, -9}, {5, 9}}}}});
    EXPECT_TRUE(near(line.ray({0, 0}, {1e9, 0})->point, {5, 0}));
}

TEST(TerrainSweep, OneWayPiecesStopOnlyWhatAsksAndComesDown) {
    const Terrain shelf = terrain_from_rows({"--"});
    const SweepOptions feet{.one_way = true};
    EXPECT_FALSE(shelf.sweep({Circle{4}, {64, 100}}, {0, -200}));
    EXPECT_TRUE(near(shelf.sweep({Circle{4}, {64, 100}}, {0, -200}, feet)->position, {64, 68}));
    EXPECT_TRUE(near(shelf.sweep({Point{}, {64, 100}}, {0, -200}, feet)->position, {64, 64}));
    EXPECT_FALSE(shelf.sweep({Circle{4}, {64, -50}}, {0, 200}, feet));
    EXPECT_FALSE(shelf.sweep({Circle{4}, {64, 60}}, {0, -200}, feet));
    EXPECT_FALSE(shelf.sweep({Circle{4}, {-50, 70}}, {100, -60}, feet));
    EXPECT_FALSE(shelf.overlaps({Circle{4}, {64, 60}}));
}

TEST(TerrainSweep, AFastPieceKnocksAwayWhatStandsStill) {
    Terrain terrain{TerrainSpec{}};
    terrain.set_velocity(terrain.spawn({.bounds = {{0, -5}, {1, 5}}}), {100, 0});
    terrain.step();
    Missile missile{{Point{}, {51, 0}}, {0, 0}};
    missile.fly(terrain, 1);
    EXPECT_TRUE(near(missile.velocity, {200, 0}));
    EXPECT_TRUE(near(missile.collider.position, {151, 0}));
    EXPECT_FALSE(terrain.sweep({Point{}, {51, 0}}, {0, 0}));
}

}  // namespace
}  // namespace shmup
