#include <gtest/gtest.h>

#include "platformer/random_level.hpp"

namespace shmup::test {
namespace {

TEST(PlatformProperty, ABodyNeverEndsATickInsideASolidOrBeyondOne) {
    for (std::uint64_t seed = 0; seed < 240; ++seed) {
        const bool sloped = seed % 5 != 0;
        RandomLevel scene(seed, sloped);
        if (!sloped) scene.walker.tuning.corner_correction = 0;
        const PlatformBody& body = scene.walker.body;
        for (int tick = 0; tick < 250; ++tick) {
            const PlatformBody before = body;
            scene.play();
            ASSERT_EQ(scene.walker.count(Condition::crushed), 0) << seed << ' ' << tick;
            ASSERT_FALSE(scene.hits_a_solid(body.bounds())) << seed << ' ' << tick;
            ASSERT_TRUE(scene.room.grown(0.02F).contains(body.position)) << seed << ' ' << tick;
            if (sloped) continue;
            const Vektor2D move = body.position - before.position;
            ASSERT_FALSE(scene.hits_a_solid(before.bounds().swept({move.x, 0}))) << seed << ' ' << tick;
            ASSERT_FALSE(scene.hits_a_solid(body.bounds().swept({0, -move.y}))) << seed << ' ' << tick;
        }
    }
}

TEST(PlatformProperty, AmongMovingPiecesABodyIsClearOfThemOrToldThatItIsCrushed) {
    int crushes = 0;
    for (std::uint64_t seed = 0; seed < 160; ++seed) {
        RandomLevel scene(seed, true);
        Terrain& terrain = scene.walker.terrain;
        for (int count = 0; count < 8; ++count) terrain.spawn(scene.any_piece(true));
        for (int tick = 0; tick < 250; ++tick) {
            scene.steer_pieces(seed % 2 == 0 ? 60 : 12);
            scene.play();
            const bool crushed = scene.walker.count(Condition::crushed) > 0;
            crushes += crushed ? 1 : 0;
            ASSERT_FALSE(scene.hits_a_solid(scene.walker.body.bounds(), !crushed)) << seed << ' ' << tick;
            ASSERT_TRUE(scene.room.grown(0.02F).contains(scene.walker.body.position)) << seed << ' ' << tick;
        }
    }
    EXPECT_GT(crushes, 0);
}

// The digest was taken before there were ladders, wall jumps or any other optional move.
TEST(PlatformProperty, WithNoOptionalMoveEveryHashIsAsItWas) {
    std::uint64_t digest = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        RandomLevel scene(seed, true);
        Terrain& terrain = scene.walker.terrain;
        for (int count = 0; count < 4; ++count) {
            const PieceId piece = terrain.spawn(scene.any_piece(true));
            terrain.set_velocity(piece, scene.random.point_in(Rect{}.grown(2)));
        }
        for (int tick = 0; tick < 150; ++tick) {
            scene.play();
            digest =
                31 * digest + hash_of(scene.walker.body) + hash_of(scene.intent) + scene.walker.log.size();
        }
        digest += hash_of(terrain.spawned()) + hash_of(scene.walker.tuning);
    }
    EXPECT_EQ(digest, 3540636239283783118U);
}

}  // namespace
}  // namespace shmup::test
