// Every optional move at once, in random levels with ladders, ceiling slopes, surfaces and moving pieces.

#include <gtest/gtest.h>

#include "platformer/internal.hpp"
#include "platformer/random_level.hpp"

namespace shmup::test {
namespace {

constexpr std::uint64_t all_moves_seeds = 120;

Vektor2D mirror_image(Vektor2D vector) {
    return {-vector.x, vector.y};
}

PieceSpec mirror_image(const Piece& piece) {
    const Rect& box = piece.bounds;
    const Slope& slope = piece.slope;
    return {.bounds = {{-box.max.x, box.min.y}, {-box.min.x, box.max.y}},
            .solidity = piece.solidity,
            .slope = {slope.right, slope.left, slope.bottom_right, slope.bottom_left},
            .grip = piece.grip,
            .surface_speed = -piece.surface_speed};
}

Terrain mirror_image(const Terrain& terrain) {
    TerrainSpec spec;
    while (const auto box = terrain.find(terrain.box_id(spec.boxes.size())))
        spec.boxes.push_back(mirror_image(*box));
    Terrain image(spec);
    for (const Piece& piece : terrain.spawned()) image.spawn(mirror_image(piece));
    return image;
}

PlatformBody mirror_image(PlatformBody body) {
    for (Vektor2D* vector : {&body.position, &body.velocity, &body.memory.momentum})
        *vector = mirror_image(*vector);
    body.memory.wall_side *= -1;
    body.wall_slide_side *= -1;
    return body;
}

bool is_at_a_ladder(const BodyFixture& walker) {
    const std::optional<Piece> held = walker.terrain.find(walker.body.ladder);
    const Vektor2D soles = walker.body.position;
    return held && held->solidity == Solidity::ladder &&
           held->bounds.grown(0.02F).touches({soles, soles + Vektor2D(0, walker.body.size.y)});
}

TEST(AllMoves, ABodyIsNeverInsideASolidOrBeyondOne) {
    int climbs = 0, slides = 0, wall_jumps = 0, air_jumps = 0;
    for (std::uint64_t seed = 0; seed < all_moves_seeds; ++seed) {
        RandomLevel scene(seed, seed % 5 != 0, true);
        BodyFixture& walker = scene.walker;
        const bool movers = seed % 8 >= 4;
        for (int count = 0; movers && count < 8; ++count) walker.terrain.spawn(scene.any_piece(true));
        for (int tick = 0; tick < 250; ++tick) {
            scene.steer_pieces(seed % 7 < 4 ? 60 : 12);
            scene.play();
            const bool crushed = walker.count(Condition::crushed) > 0;
            ASSERT_TRUE(movers || !crushed) << seed << ' ' << tick;
            ASSERT_FALSE(scene.hits_a_solid(walker.body.bounds(), !crushed)) << seed << ' ' << tick;
            ASSERT_TRUE(scene.room.grown(0.02F).contains(walker.body.position)) << seed << ' ' << tick;
            ASSERT_EQ(walker.body.climbing(), is_at_a_ladder(walker)) << seed << ' ' << tick;
            const std::array states{walker.body.climbing(), walker.body.standing(),
                                    walker.body.wall_slide_side != 0};
            ASSERT_LE(std::count(states.begin(), states.end(), true), 1) << seed << ' ' << tick;
            climbs += static_cast<int>(states[0]);
            slides += static_cast<int>(states[2]);
            wall_jumps += walker.count(Condition::wall_jumped);
            air_jumps += walker.count(Condition::air_jumped);
        }
    }
    EXPECT_GT(std::min({climbs, slides, wall_jumps, air_jumps}), 100);
}

TEST(AllMoves, NoPressMakesTwoJumps) {
    for (std::uint64_t seed = 0; seed < all_moves_seeds / 4; ++seed) {
        RandomLevel scene(seed, true, true);
        int unused = 0;
        for (int tick = 0; tick < 250; ++tick) {
            scene.play();
            if (scene.intent.jump) unused = 1;
            for (const Condition kind : {Condition::jumped, Condition::wall_jumped, Condition::air_jumped})
                unused -= scene.walker.count(kind);
            ASSERT_GE(unused, 0) << seed << ' ' << tick;
        }
    }
}

// The image starts each tick from the mirrored state, so that differences in rounding do not add up.
TEST(AllMoves, MirroredInputsGiveMirroredPaths) {
    for (std::uint64_t seed = 0; seed < all_moves_seeds; ++seed) {
        RandomLevel scene(seed, seed % 5 != 0, true);
        BodyFixture& walker = scene.walker;
        for (int count = 0; count < 4; ++count) walker.terrain.spawn(scene.any_piece(true));
        BodyFixture image{mirror_image(walker.terrain), {}, walker.tuning};
        for (int tick = 0; tick < 150; ++tick) {
            scene.steer_pieces(60);
            for (const Piece& piece : walker.terrain.spawned())
                image.terrain.set_velocity(piece.id, mirror_image(piece.velocity));
            scene.choose_intent();
            PlatformIntent other = scene.intent;
            other.walk = -other.walk;
            image.body = mirror_image(walker.body);
            image.play(other);
            walker.play(scene.intent);
            if (walker.count(Condition::crushed) > 0 && image.count(Condition::crushed) > 0) break;
            const PlatformBody back = mirror_image(image.body);
            ASSERT_TRUE(near(back.position, walker.body.position, 0.02F)) << seed << ' ' << tick;
            ASSERT_TRUE(near(back.velocity, walker.body.velocity, 0.02F)) << seed << ' ' << tick;
            ASSERT_EQ(back.wall_slide_side, walker.body.wall_slide_side) << seed << ' ' << tick;
            ASSERT_EQ(back.climbing(), walker.body.climbing()) << seed << ' ' << tick;
        }
    }
}

TEST(AllMoves, RecordingThePathChangesNoResult) {
    for (std::uint64_t seed = 0; seed < all_moves_seeds / 4; ++seed) {
        RandomLevel scene(seed, true, true);
        BodyFixture& walker = scene.walker;
        for (int count = 0; count < 4; ++count) walker.terrain.spawn(scene.any_piece(true));
        for (int tick = 0; tick < 200; ++tick) {
            scene.steer_pieces(60);
            scene.choose_intent();
            PlatformBody recorded = walker.body;
            walker.play(scene.intent);
            detail::PathCorners corners;
            detail::step_body(recorded, scene.intent, walker.tuning, walker.terrain, corners);
            ASSERT_EQ(hash_of(recorded), hash_of(walker.body)) << seed << ' ' << tick;
            for (const detail::PathCorner& corner : corners.all())
                ASSERT_TRUE(is_finite(corner.position) && corner.time >= 0 && corner.time <= 1);
        }
    }
}

}  // namespace
}  // namespace shmup::test
