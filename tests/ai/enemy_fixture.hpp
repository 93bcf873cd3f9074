#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <shmup/ai/mind.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/math/random.hpp>

namespace shmup::test {

/// A room of cells of size 1, with walls all round. The top row comes first.
inline Terrain room(const std::vector<std::string_view>& rows) {
    TerrainGrid grid = grid_from_rows(rows);
    grid.outside_is_wall = true;
    return Terrain({.grid = grid});
}

inline TerrainGrid empty_grid(int columns, int rows) {
    return {.columns = columns, .rows = rows, .outside_is_wall = true};
}

inline TerrainGrid random_grid(Random& random, int columns, int rows, double wall_share) {
    TerrainGrid grid = empty_grid(columns, rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            if (random.chance(wall_share)) grid.set(column, row);
        }
    }
    return grid;
}

/// One enemy in an engine of its own: it thinks, then slides.
struct EnemyFixture {
    Terrain terrain{};
    MindSpec mind{};
    Thinker self{.radius = 0.45F};
    std::vector<Collider> bodies{};
    Memory memory{};
    Trail target{};
    Pathfinder paths{};
    int blocked_ticks = 0;

    Intent tick() {
        const Intent intent = think(mind, memory, self, target, terrain, paths);
        const Shape shape =
            self.half_size == Vektor2D(0, 0) ? Shape(Circle{self.radius}) : Shape(Box{self.half_size});
        const Vektor2D wanted = self.position + intent.move;
        self.position = terrain.slide({shape, self.position}, intent.move, bodies).position;
        self.angle = intent.angle;
        if (glm::distance(wanted, self.position) > 0.5F * mind.speed) ++blocked_ticks;
        return intent;
    }

    Intent tick(Vektor2D target_position) {
        target.record(target_position);
        return tick();
    }

    /// Sends it to a place, and counts its moves until it stops.
    int walk_to(Vektor2D place, int most_ticks = 5000) {
        memory.alert(place);
        int moves = 0;
        for (int count = 0; count < most_ticks && memory.last_seen(); ++count) {
            if (tick().move != Vektor2D(0, 0)) ++moves;
        }
        return moves;
    }
};

inline EnemyFixture enemy_in(Terrain terrain, Behaviour behaviour, Vektor2D start, float radius = 0.45F) {
    return {.terrain = std::move(terrain),
            .mind = {.behaviour = behaviour, .speed = 0.1F},
            .self = {.position = start, .radius = radius}};
}

}  // namespace shmup::test
