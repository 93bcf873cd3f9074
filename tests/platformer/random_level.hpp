#pragma once

#include <array>
#include <cmath>

#include <shmup/math/random.hpp>

#include "platformer/body_fixture.hpp"

namespace shmup::test {

/// A reference that shares no code with the library's geometry. A box is inside a piece unless one of the
/// piece's sides, or one of its own, lies between them.
inline bool inside_piece(const Rect& body, const Piece& piece) {
    const Rect core = body.grown(-0.02F), &box = piece.bounds;
    if (piece.solidity != Solidity::solid || !core.touches(box)) return false;
    const auto height_at = [&](float x, float on_left, float on_right) {
        const float share = std::clamp((x - box.min.x) / box.size().x, 0.0F, 1.0F);
        return box.min.y + box.size().y * std::lerp(on_left, on_right, share);
    };
    const auto top_at = [&](float x) { return height_at(x, piece.slope.left, piece.slope.right); };
    const auto bottom_at = [&](float x) {
        return height_at(x, piece.slope.bottom_left, piece.slope.bottom_right);
    };
    return core.min.y < std::max(top_at(core.min.x), top_at(core.max.x)) &&
           core.max.y > std::min(bottom_at(core.min.x), bottom_at(core.max.x));
}

struct RandomLevel {
    Random random;
    bool every_move;
    Rect room{};
    BodyFixture walker{};
    PlatformIntent intent{};

    /// A room with very thin walls, full of boxes, slopes and one-way platforms. With `all_moves` it has
    /// ladders, ceiling slopes, ice and conveyors too, and the body has every optional move.
    RandomLevel(std::uint64_t seed, bool sloped, bool all_moves = false)
        : random(seed), every_move(all_moves) {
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
        if (every_move) add_moves(tuning, speed);
        walker.body.size = random.point_in({{1, 1}, {30, 40}});
        do {
            walker.body.position = random.point_in(room.grown(-40));
        } while (!fits(walker.body, walker.terrain));
    }

    void add_moves(PlatformTuning& tuning, float speed) {
        tuning.climb_speed = 2.5F * speed;
        tuning.wall_slide_speed = static_cast<float>(random.integer(0, 2)) * speed;
        tuning.wall_jump_speed = 9 * speed;
        tuning.wall_jump_push = 4 * speed;
        tuning.air_jumps = random.integer(0, 2);
        tuning.step_height = random.chance(0.5) ? 20 : random.real(0, 12);
        tuning.platform_momentum = 1;
        tuning.slips_into_gaps = true;
        if (random.chance(0.3)) tuning.steepest_slope = 0.8F;
    }

    PieceSpec any_piece(bool sloped) {
        PieceSpec piece = plain_piece(sloped);
        if (!every_move) return piece;
        const std::array<Slope, 6> ceilings{{{1, 1, 0, 1},
                                             {1, 1, 1, 0},
                                             {1, 1, 0.2F, 0.6F},
                                             {0, 1, 0, 1},
                                             {1, 0.5F, 0, 0.5F},
                                             {1, 0.3F, 0.7F, 0}}};
        if (sloped && random.chance(0.3)) piece.slope = ceilings[random.integer(0, 5)];
        if (random.chance(0.3)) piece.grip = 0.1F * static_cast<float>(random.integer(0, 20));
        if (random.chance(0.2)) piece.surface_speed = random.real(-5, 5);
        if (random.chance(0.25)) piece = ladder(piece.bounds.min, piece.bounds.max + Vektor2D(0, 60));
        return piece;
    }

    PieceSpec plain_piece(bool sloped) {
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

    void choose_intent() {
        if (random.chance(0.1)) intent.walk = static_cast<float>(random.integer(-1, 1));
        intent.jump = random.chance(0.08);
        intent.hold_jump = random.chance(0.9);
        intent.drop = random.chance(0.02);
        if (random.chance(0.01)) walker.body.velocity = random.point_in(Rect{}.grown(300));
        if (every_move && random.chance(0.1)) intent.climb = static_cast<float>(random.integer(-1, 1));
    }

    /// Every 20 ticks, sends each spawned piece towards another place, which it would reach in `ticks`.
    void steer_pieces(float ticks) {
        if (walker.tick % 20 != 0) return;
        for (const Piece& piece : walker.terrain.spawned())
            walker.terrain.set_velocity(piece.id, (random.point_in(room) - piece.bounds.centre()) / ticks);
    }

    void play() {
        choose_intent();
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

}  // namespace shmup::test
