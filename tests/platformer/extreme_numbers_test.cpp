#include <cmath>
#include <limits>

#include <shmup/ai/mind.hpp>
#include <shmup/math/random.hpp>

#include "platformer/body_fixture.hpp"

// Everything that reads a terrain is given NaN, infinities, huge and tiny numbers, and invalid ids.

namespace shmup::test {
namespace {

struct ExtremeInputs {
    Random random;

    float number() {
        using Limits = std::numeric_limits<float>;
        constexpr std::array extreme{Limits::quiet_NaN(),
                                     Limits::infinity(),
                                     Limits::max(),
                                     Limits::denorm_min(),
                                     0.0F,
                                     0.0F,
                                     1e-20F,
                                     1e9F,
                                     1e20F};
        if (random.chance(0.85)) return random.real(0, 8);
        const float size = extreme[random.integer(0, extreme.size() - 1)];
        return random.chance(0.5) ? size : -size;
    }
    Vektor2D point() {
        const float x = number();
        return {x, number()};
    }
    Collider collider() {
        const std::array<Shape, 5> shapes{Point{}, Circle{number()}, Box{point()}, RotatedBox{point()},
                                          Capsule{number(), number()}};
        return {shapes[random.integer(0, 4)], point(), number()};
    }
    PieceSpec piece() {
        return {{point(), point()},
                random.chance(0.6)   ? Solidity::solid
                : random.chance(0.5) ? Solidity::one_way
                                     : Solidity::ladder,
                {number(), number(), number() - 6, number() - 6},
                number(),
                0,
                number(),
                number()};
    }
    Terrain terrain() {
        TerrainSpec spec{.grid = grid_from_rows({"#..-...#", "#./\\.#.#", "####.###"}, number())};
        spec.grid.origin = random.chance(0.3) ? point() : Vektor2D(0, 0);
        spec.grid.outside_is_wall = random.chance(0.3);
        for (int count = random.integer(0, 3); count > 0; --count) spec.boxes.push_back(piece());
        return Terrain(spec, {.max_spawned = 3, .max_changed = 3});
    }
    /// The id of a piece that exists, was removed, will be spawned later, or never exists.
    PieceId id() {
        const auto source = static_cast<std::uint64_t>(random.integer(0, 5));
        return PieceId(random.chance(0.1) ? random.bits() : source << 60U | random.bits() % 6);
    }
    void change(Terrain& terrain) {
        terrain.spawn(piece());
        for (const auto move : {&Terrain::set_velocity, &Terrain::teleport}) {
            const PieceId moved = id();
            (terrain.*move)(moved, point());
        }
        const PieceId damaged = id();
        terrain.damage(damaged, number());
        terrain.remove(id());
        terrain.repair(id());
        terrain.step();
    }
};

constexpr std::uint64_t extreme_seeds = 1500;

TEST(ExtremeNumbers, ATerrainStaysFiniteAndSoDoItsAnswers) {
    for (std::uint64_t seed = 0; seed < extreme_seeds; ++seed) {
        ExtremeInputs any{Random(seed)};
        Terrain terrain = any.terrain();
        for (int tick = 0; tick < 20; ++tick) {
            any.change(terrain);
            terrain.for_each_piece({any.point(), any.point()}, [&](const Piece& piece) {
                EXPECT_TRUE(is_finite(piece.bounds.size()) && is_finite(piece.move) && piece.power > 0)
                    << seed;
            });
            const Collider mover = any.collider();
            const Vektor2D move = any.point();
            if (const auto contact = terrain.sweep(mover, move, {any.number(), tick % 2 == 0})) {
                ASSERT_TRUE(contact->time >= 0 && contact->time <= 1) << seed;
                ASSERT_TRUE(is_finite(contact->position) && is_finite(contact->point)) << seed;
                ASSERT_NEAR(glm::length(contact->normal), 1, 0.01) << seed;
            }
            ASSERT_EQ(terrain.sees(mover.position, move), terrain.sees(move, mover.position)) << seed;
            const Slide slide = terrain.slide(mover, move, std::array{any.collider()});
            ASSERT_EQ(is_finite(slide.position), is_finite(mover.position)) << seed;
        }
    }
}

TEST(ExtremeNumbers, APlatformBodyStaysFinite) {
    for (std::uint64_t seed = 0; seed < extreme_seeds; ++seed) {
        ExtremeInputs any{Random(seed)};
        Terrain terrain = any.terrain();
        PlatformTuning tuning{.air_jumps = 1, .slips_into_gaps = seed % 2 == 0};
        for (float* value :
             {&tuning.walk_speed, &tuning.air_share, &tuning.acceleration, &tuning.deceleration,
              &tuning.air_acceleration, &tuning.jump_speed, &tuning.jump_cut, &tuning.gravity,
              &tuning.fall_speed, &tuning.corner_correction, &tuning.foot_inset, &tuning.steepest_slope,
              &tuning.climb_speed, &tuning.wall_slide_speed, &tuning.wall_jump_speed, &tuning.wall_jump_push,
              &tuning.step_height, &tuning.platform_momentum}) {
            *value = any.number();
        }
        PlatformBody body{any.point(), 0.2F * any.point(), any.point(), any.id()};
        if (!is_finite(body.bounds().size())) continue;
        for (int tick = 0; tick < 20; ++tick) {
            any.change(terrain);
            const PlatformIntent intent{any.number() - 4, any.random.chance(0.2), true,
                                        any.random.chance(0.1), any.number() - 4};
            step_body(body, intent, tuning, terrain);
            ASSERT_TRUE(is_finite(body.position) && is_finite(body.velocity)) << seed;
            ASSERT_TRUE(std::isfinite(body.memory.drop) && is_finite(body.memory.momentum)) << seed;
        }
    }
}

TEST(ExtremeNumbers, AMindsIntentsAndPathsStayFinite) {
    for (std::uint64_t seed = 0; seed < extreme_seeds / 5; ++seed) {
        ExtremeInputs any{Random(seed)};
        Terrain terrain = any.terrain();
        const MindSpec mind{static_cast<Behaviour>(std::min<std::uint64_t>(seed % 6, 3)),
                            any.number(),
                            {any.number(), any.number()},
                            any.number(),
                            any.random.integer(-9, 99),
                            seed % 5 != 0};
        Memory memory;
        Trail target;
        Pathfinder paths;
        for (int tick = 0; tick < 10; ++tick) {
            any.change(terrain);
            target.record(any.point());
            const Thinker self{any.point(), any.number(), 0.1F * any.number()};
            const Intent intent = think(mind, memory, self, target, terrain, paths);
            ASSERT_TRUE(is_finite(intent.move) && std::isfinite(intent.angle)) << seed;
            for (const Vektor2D point : paths.path(terrain, {self.position, target.ago(0), self.radius})) {
                ASSERT_TRUE(is_finite(point)) << seed;
            }
        }
    }
}

}  // namespace
}  // namespace shmup::test
