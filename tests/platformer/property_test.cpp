#include <cmath>

#include <shmup/math/random.hpp>

#include "platformer/body_fixture.hpp"

namespace shmup::test {
namespace {

// A reference that shares no code with the library's geometry.
bool inside_piece(const Rect& body, const Piece& piece) {
    const Rect core = body.grown(-0.02F);
    if (piece.solidity != Solidity::solid || !core.touches(piece.bounds)) return false;
    const auto top_at = [&](float x) {
        const float share = std::clamp((x - piece.bounds.min.x) / piece.bounds.size().x, 0.0F, 1.0F);
        return piece.bounds.min.y +
               piece.bounds.size().y * std::lerp(piece.slope.left, piece.slope.right, share);
    };
    return core.min.y < std::max(top_at(core.min.x), top_at(core.max.x));
}

struct RandomLevel {
    Random random;
    Rect room{};
    BodyFixture walker{};
    PlatformIntent intent{};

    /// A room with very thin walls, full of boxes, slopes and one-way platforms.
    RandomLevel(std::uint64_t seed, bool sloped) : random(seed) {
        room = Rect::around(random.point_in(Rect{}.grown(seed % 3 == 0 ? 5000 : 50)), {200, 150});
        const Rect outer = room.grown(0.1F);
        TerrainSpec level{.boxes = {solid(outer.min, {room.min.x, outer.max.y}),
                                    solid(outer.min, {outer.max.x, room.min.y}),
                                    solid({room.max.x, outer.min.y}, outer.max),
                                    solid({outer.min.x, room.max.y}, outer.max)}};
        for (int count = 0; count < 25; ++count) level.boxes.push_back(any_piece(sloped));
        walker.terrain = Terrain(level);

        const std::array<float, 4> speeds{1, 1, 8, 200};
        const float speed = speeds[seed % 4];
        PlatformTuning& tuning = walker.tuning = random.chance(0.5) ? classic_tuning : modern_tuning;
        for (float* value : {&tuning.walk_speed, &tuning.jump_speed, &tuning.fall_speed, &tuning.gravity,
                             &tuning.acceleration, &tuning.air_acceleration}) {
            *value *= speed;
        }
        walker.body.size = random.point_in({{1, 1}, {30, 40}});
        do {
            walker.body.position = random.point_in(room.grown(-40));
        } while (!fits(walker.body, walker.terrain));
    }

    PieceSpec any_piece(bool sloped) {
        Vektor2D corner = random.point_in(room);
        Vektor2D size = random.point_in({{0.1, 0.1}, {70, 40}});
        if (random.chance(0.5)) {
            corner = 20.0F * glm::floor(corner / 20.0F);
            size = 20.0F * glm::ceil(size / 20.0F);
        }
        const std::array<Slope, 6> slopes{Slope{}, {}, {}, {0, 1}, {1, 0}, {0.3F, 0.8F}};
        const Slope slope = slopes[random.integer(0, sloped ? 5 : 0)];
        return random.chance(0.25) ? one_way(corner, corner + size, slope)
                                   : solid(corner, corner + size, slope);
    }

    void play() {
        if (random.chance(0.1)) intent.walk = static_cast<float>(random.integer(-1, 1));
        intent.jump = random.chance(0.08);
        intent.hold_jump = random.chance(0.9);
        intent.drop = random.chance(0.02);
        if (random.chance(0.01)) walker.body.velocity = random.point_in(Rect{}.grown(300));
        walker.log.clear();
        walker.play(intent);
    }

    bool hits_a_solid(const Rect& bounds, bool movers_too = true) const {
        bool found = false;
        walker.terrain.for_each_piece(room.grown(1), [&](const Piece& piece) {
            found =
                found || ((movers_too || piece.velocity == Vektor2D(0, 0)) && inside_piece(bounds, piece));
        });
        return found;
    }
};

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
            for (const Piece& piece : terrain.spawned()) {
                if (tick % 20 != 0) break;
                const Vektor2D way = scene.random.point_in(scene.room) - piece.bounds.centre();
                terrain.set_velocity(piece.id, way / (seed % 2 == 0 ? 60.0F : 12.0F));
            }
            scene.play();
            const bool crushed = scene.walker.count(Condition::crushed) > 0;
            crushes += crushed ? 1 : 0;
            ASSERT_FALSE(scene.hits_a_solid(scene.walker.body.bounds(), !crushed)) << seed << ' ' << tick;
            ASSERT_TRUE(scene.room.grown(0.02F).contains(scene.walker.body.position)) << seed << ' ' << tick;
        }
    }
    EXPECT_GT(crushes, 0);
}

}  // namespace
}  // namespace shmup::test
