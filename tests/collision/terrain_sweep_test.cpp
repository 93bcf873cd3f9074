#include <vector>

#include <shmup/collision/contact.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "support/near.hpp"

namespace shmup {
namespace {

using test::near;

Terrain map_with_walls(const std::vector<glm::ivec2>& walls) {
    TerrainGrid grid{.columns = 110, .rows = 12, .outside_is_wall = true};
    for (const glm::ivec2 wall : walls) grid.set(wall.x, wall.y);
    return Terrain({.grid = grid});
}

Terrain drawn(const std::vector<std::string_view>& rows) {
    return Terrain({.grid = grid_from_rows(rows, 64)});
}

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

Shape shape_for_terrain(Random& random, float size) {
    const Vektor2D half = random.point_in({{0.1F * size, 0.1F * size}, {size, size}});
    const std::array<Shape, 6> shapes{Point{},          Circle{half.x},          Box{half},
                                      RotatedBox{half}, Capsule{half.x, half.y}, Capsule{half.x, 0}};
    return shapes[random.integer(0, 5)];
}

TEST(Sight, TheWorkedExamples) {
    const Vektor2D eye{1.5, 1.5};
    EXPECT_FLOAT_EQ(map_with_walls({{3, 1}}).ray(eye, {5.5, 1.5})->time, 0.375F);
    EXPECT_FALSE(map_with_walls({{3, 1}}).sees(eye, {5.5, 1.5}));
    EXPECT_TRUE(map_with_walls({{3, 2}}).sees(eye, {5.5, 1.5}));
    EXPECT_FLOAT_EQ(map_with_walls({{4, 4}}).ray(eye, {12.5, 9.5})->time, 0.3125F);
    EXPECT_FALSE(map_with_walls({{52, 1}}).sees(eye, {102.5, 1.5}));
    EXPECT_FALSE(map_with_walls({{2, 1}, {1, 2}}).sees(eye, {2.5, 2.5}));
    EXPECT_TRUE(map_with_walls({{2, 1}, {1, 2}}).sweep({Point{}, eye}, {1, 1}));
    EXPECT_TRUE(map_with_walls({}).sees(eye, eye));
}

TEST(Sight, OutsideIsWallAndOneCornerOrAFaceHidesNothing) {
    const Terrain terrain = map_with_walls({{2, 1}});
    EXPECT_FALSE(terrain.sees({1.5, 1.5}, {-0.5, 1.5}));
    EXPECT_FALSE(terrain.sees({-5, -5}, {-6, -5}));
    EXPECT_TRUE(terrain.sees({1.5, 1.5}, {2.5, 2.5}));
    EXPECT_TRUE(terrain.sees({1.5, 1.5}, {2, 1.5}));
    EXPECT_TRUE(terrain.sees({3, 1.5}, {5, 1.5}));
    EXPECT_TRUE(terrain.sees({1, 2}, {5, 2}));
}

// Exact in integers: between cell centres, a line is blocked by a wall whose inside it crosses, or at a
// corner where the cells on both its sides are walls.
bool clear_between_centres(const TerrainGrid& grid, glm::ivec2 from, glm::ivec2 to) {
    const auto wall = [&](glm::ivec2 cell) { return grid.cells[cell.y * grid.columns + cell.x] != 0; };
    const glm::ivec2 span = glm::abs(to - from), way = glm::sign(to - from);
    for (glm::ivec2 gone{0, 0};;) {
        const glm::ivec2 cell = from + gone * way;
        if (wall(cell)) return false;
        if (cell == to) return true;
        const int lead = (2 * gone.x + 1) * span.y - (2 * gone.y + 1) * span.x;
        if (lead == 0 && wall({cell.x + way.x, cell.y}) && wall({cell.x, cell.y + way.y})) return false;
        gone += glm::ivec2(lead <= 0, lead >= 0);
    }
}

TEST(Sight, MatchesAnExactWalkFromBothEnds) {
    Random random(2);
    TerrainGrid grid{.columns = 12, .rows = 12};
    for (int cell = 0; cell < 144; ++cell) grid.cells.push_back(random.chance(0.22) ? 1 : 0);
    const Terrain terrain({.grid = grid});
    for (int first = 0; first < 144; ++first) {
        for (int second = 0; second < 144; ++second) {
            const glm::ivec2 from{first % 12, first / 12}, to{second % 12, second / 12};
            const Vektor2D eye = Vektor2D(from) + 0.5F, target = Vektor2D(to) + 0.5F;
            const bool clear = clear_between_centres(grid, from, to);
            ASSERT_EQ(terrain.sees(eye, target), clear) << eye << target;
            ASSERT_EQ(!terrain.ray(eye, target), clear) << eye << target;
        }
    }
}

TEST(TerrainSweep, TheRicochetExamples) {
    const Terrain cells = drawn({"##"});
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
    for (const Terrain& terrain : {drawn({"#.", "##"}), drawn({"#.", ".#"})}) {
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
    const Terrain floor = drawn({"########"});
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
    const Terrain room = drawn({"..###..", ".#...#.", "#..#..#", "#.....#", ".#\\./#.", "..###.."});
    Random random(5);
    for (int round = 0; round < 400; ++round) {
        const bool on_the_lattice = round % 2 == 0;
        const Shape shape = round % 4 == 0 ? Point{} : shape_for_terrain(random, 9);
        const float angle =
            on_the_lattice ? 45.0F * static_cast<float>(random.integer(0, 7)) : random.real(0, 360);
        const Vektor2D way = on_the_lattice ? glm::sign(from_angle(angle)) : from_angle(angle);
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
    const TerrainContact slope = drawn({"./", "/#"}).ray({64, 100}, {64, 0}).value();
    EXPECT_TRUE(near(slope.point, {64, 64}));
    EXPECT_TRUE(near(slope.normal, unit({-1, 1})));
    EXPECT_TRUE(near(slope.second_normal, {0, 0}));
    EXPECT_FALSE(drawn({"/"}).overlaps({Circle{10}, {20, 44}}));
    EXPECT_TRUE(drawn({"/"}).overlaps({Circle{17}, {20, 44}}));

    const Terrain line({.boxes = {{.bounds = {{5, -9}, {5, 9}}}}});
    EXPECT_TRUE(near(line.ray({0, 0}, {1e9, 0})->point, {5, 0}));
}

TEST(TerrainSweep, OneWayPiecesStopOnlyWhatAsksAndComesDown) {
    const Terrain shelf = drawn({"--"});
    const SweepOptions feet{.one_way = true};
    EXPECT_FALSE(shelf.sweep({Circle{4}, {64, 100}}, {0, -200}));
    EXPECT_TRUE(near(shelf.sweep({Circle{4}, {64, 100}}, {0, -200}, feet)->position, {64, 68}));
    EXPECT_TRUE(near(shelf.sweep({Point{}, {64, 100}}, {0, -200}, feet)->position, {64, 64}));
    EXPECT_FALSE(shelf.sweep({Circle{4}, {64, -50}}, {0, 200}, feet));
    EXPECT_FALSE(shelf.sweep({Circle{4}, {64, 60}}, {0, -200}, feet));
    EXPECT_FALSE(shelf.sweep({Circle{4}, {-50, 70}}, {100, -60}, feet));
    EXPECT_FALSE(shelf.overlaps({Circle{4}, {64, 60}}));
}

TEST(TerrainSweep, AFastPieceBatsAwayWhatStandsStill) {
    Terrain terrain{TerrainSpec{}};
    terrain.set_velocity(terrain.spawn({.bounds = {{0, -5}, {1, 5}}}), {100, 0});
    terrain.step();
    Missile missile{{Point{}, {51, 0}}, {0, 0}};
    missile.fly(terrain, 1);
    EXPECT_TRUE(near(missile.velocity, {200, 0}));
    EXPECT_TRUE(near(missile.collider.position, {151, 0}));
    EXPECT_FALSE(terrain.sweep({Point{}, {51, 0}}, {0, 0}));
}

TEST(Slide, KeepsTheMoveAlongAWallAndStopsInACorner) {
    const Terrain room = drawn({"#..", "#..", "###"});
    const Slide along = room.slide({Circle{10}, {150, 80}}, {-20, -20});
    EXPECT_TRUE(near(along.position, {130, 74}));
    EXPECT_TRUE(near(along.normal, {0, 1}));
    EXPECT_EQ(along.piece, room.cell_id(2, 0));
    EXPECT_TRUE(near(room.slide({Circle{10}, {150, 80}}, {-500, -300}).position, {74, 74}));
    EXPECT_FALSE(room.slide({Circle{10}, {150, 80}}, {5, 5}).blocked());
}

TEST(Slide, PassesACorridorOfExactlyItsWidth) {
    const Terrain corridor = drawn({"###", "...", "###"});
    EXPECT_TRUE(near(corridor.slide({Circle{32}, {-50, 96}}, {300, 0}).position, {250, 96}));
    EXPECT_TRUE(near(corridor.slide({Box{{32, 32}}, {-50, 96}}, {300, 0}).position, {250, 96}));
}

TEST(Slide, PutsWhatStartsInAWallOutThroughItsFace) {
    const Terrain floor = drawn({"###"});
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

}  // namespace
}  // namespace shmup
