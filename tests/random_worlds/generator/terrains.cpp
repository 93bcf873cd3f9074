#include <shmup/collision.hpp>

#include "things.hpp"

namespace shmup::test {
namespace {

Tile random_tile(Dice& dice) {
    Tile tile{.solidity = dice.chance(0.2) ? Solidity::one_way : Solidity::solid};
    if (dice.chance(0.3))
        tile.slope = dice.pick<Slope>({{0, 1}, {1, 0}, {0, 1}, {1, 0}, {0, 0.5F}, {1, 0.25F}});
    if (dice.chance(0.25)) tile.power = dice.number(1, 6);
    vary_tile(dice, tile);
    return tile;
}

TerrainGrid random_grid(Dice& dice, const Rect& arena) {
    const Vektor2D cell = dice.pick<Vektor2D>({{32, 32}, {32, 32}, {48, 24}, {24, 72}});
    TerrainGrid grid{.columns = static_cast<int>(arena.size().x / cell.x),
                     .rows = static_cast<int>(arena.size().y / cell.y),
                     .cell_size = cell,
                     .origin = arena.min,
                     .outside_is_wall = dice.chance(0.4)};
    const double density = dice.pick({0.03, 0.1, 0.2});
    const bool has_floor = dice.chance(0.5);
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            if (row == 0 && has_floor) grid.set(column, row);
            if (dice.chance(density)) grid.set(column, row, random_tile(dice));
        }
    }
    return grid;
}

}  // namespace

PieceSpec random_piece(Dice& dice, const Rect& arena) {
    const Tile tile = random_tile(dice);
    const Vektor2D corner = dice.place_in(arena);
    const float length = dice.number(16, 140);
    const float thickness = dice.pick({0.5F, 4.0F, 16.0F, 32.0F, length / 2});
    const Vektor2D size = dice.chance(0.5) ? Vektor2D(length, thickness) : Vektor2D(thickness, length);
    return {{corner, corner + size}, tile.solidity, tile.slope, tile.power, 0, tile.grip, tile.surface_speed};
}

Terrain random_terrain(Dice& dice, const Rect& arena) {
    TerrainSpec spec;
    // The library has faster paths for worlds with no terrain at all.
    if (dice.chance(0.1)) return Terrain(std::move(spec));
    if (dice.chance(0.75)) spec.grid = random_grid(dice, arena);
    for (int boxes = dice.integer(0, 6); boxes > 0; --boxes) spec.boxes.push_back(random_piece(dice, arena));
    return Terrain(std::move(spec), {.max_spawned = 4});
}

}  // namespace shmup::test
