#include "arena.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>

namespace tanks {
namespace {

constexpr int most_cells_a_side = 512;
constexpr std::size_t default_enemy_spawns = 6;
constexpr Tile bricks{.power = brick_power};
constexpr Circle tank_footprint{0.45F * cell_size};

std::string start_type(std::size_t tank) {
    return "start" + std::to_string(tank + 1);
}

LevelOptions options_for(std::span<const std::string> marks) {
    LevelOptions options{
        .legend = {{"#ff00ff", "lair"}, {"E", "lair"}, {"#804000", "", bricks}, {"B", "", bricks}},
        .cell_size = Vektor2D(cell_size),
        .outside_is_wall = true};
    for (std::size_t tank = 0; tank < marks.size(); ++tank) {
        if (!marks[tank].empty()) options.legend.push_back({marks[tank], start_type(tank)});
        options.legend.push_back({std::to_string(tank + 1), start_type(tank)});
    }
    return options;
}

/// The centres of the largest set of cells that a tank can drive between.
std::vector<Vektor2D> largest_region(const Terrain& terrain) {
    const TerrainGrid& grid = terrain.grid();
    std::vector<bool> taken(static_cast<std::size_t>(grid.columns) * grid.rows);
    std::vector<Vektor2D> largest;
    std::vector<Vektor2D> region;
    const auto take = [&](Vektor2D from, Vektor2D centre) {
        if (!grid.bounds().contains(centre)) return;
        const glm::ivec2 cell((centre - grid.origin) / cell_size);
        auto is_taken = taken[cell.y * grid.columns + cell.x];
        if (is_taken || terrain.overlaps({tank_footprint, centre})) return;
        if (terrain.sweep({tank_footprint, from}, centre - from)) return;
        is_taken = true;
        region.push_back(centre);
    };
    for (int cell = 0; cell < grid.columns * grid.rows; ++cell) {
        const Vektor2D seed =
            grid.origin + cell_size * (Vektor2D(glm::ivec2(cell % grid.columns, cell / grid.columns)) + 0.5F);
        region.clear();
        take(seed, seed);
        for (std::size_t next = 0; next < region.size();) {
            const Vektor2D from = region[next++];
            for (const Vektor2D way : {Vektor2D(1, 0), {-1, 0}, {0, 1}, {0, -1}})
                take(from, from + cell_size * way);
        }
        if (region.size() > largest.size()) largest = region;
    }
    return largest;
}

/// The place whose nearest neighbour among `others` is furthest.
Vektor2D furthest_place(const std::vector<Vektor2D>& places, const std::vector<Vektor2D>& others) {
    const auto room_at = [&](Vektor2D place) {
        float room = std::numeric_limits<float>::max();
        for (const Vektor2D other : others) room = std::min(room, glm::distance(place, other));
        return room;
    };
    return *std::max_element(places.begin(), places.end(),
                             [&](Vektor2D a, Vektor2D b) { return room_at(a) < room_at(b); });
}

void choose_places(Arena& arena, const Level& level, std::size_t tank_count) {
    std::vector<Vektor2D> used;
    // A mark counts if it is on the floor, in a cell that no other has taken.
    const auto cell_of = [&](const LevelObject* mark) -> std::optional<Vektor2D> {
        if (mark == nullptr) return std::nullopt;
        const Vektor2D centre = cell_size * (glm::floor(mark->position / cell_size) + 0.5F);
        const auto is_in = [&](const auto& cells) {
            return std::count(cells.begin(), cells.end(), centre) > 0;
        };
        if (is_in(used) || !is_in(arena.floor)) return {};
        return used.emplace_back(centre);
    };
    std::vector<std::optional<Vektor2D>> marked(tank_count);
    for (std::size_t tank = 0; tank < tank_count; ++tank)
        marked[tank] = cell_of(level.find(start_type(tank)));
    for (const LevelObject& object : level.objects) {
        if (object.type == "lair" && arena.enemy_spawns.size() < 64 && cell_of(&object))
            arena.enemy_spawns.push_back(used.back());
    }

    const auto far_place = [&] {
        return used.emplace_back(
            furthest_place(arena.floor, used.empty() ? std::vector{level.bounds().centre()} : used));
    };
    for (const auto& mark : marked) arena.starts.push_back(mark ? *mark : far_place());
    if (arena.enemy_spawns.empty())
        std::generate_n(std::back_inserter(arena.enemy_spawns), default_enemy_spawns, far_place);
}

std::vector<Error> warnings_of(const Level& level, const FilePath& path) {
    std::set<std::string> unknown;
    for (const LevelObject& object : level.objects) {
        if (!object.type.empty() && object.type != "lair" && !object.type.starts_with("start"))
            unknown.insert(object.type);
    }
    std::vector<Error> warnings = level.warnings;
    for (const std::string& type : unknown)
        warnings.push_back(
            {"objects of the class \"" + type + "\" are left out: this game has none", path.text()});
    return warnings;
}

}  // namespace

Result<Arena> load_arena(const FilePath& path, std::span<const std::string> marks) {
    Result<Level> level = load_level(path, options_for(marks));
    if (!level) return failure(level.error());
    const TerrainGrid& grid = level->terrain.grid;
    if (std::max(grid.columns, grid.rows) > most_cells_a_side) {
        return failure({"each pixel is a whole wall, and an arena has at most 512 a side; this has " +
                            std::to_string(std::max(grid.columns, grid.rows)),
                        path.text()});
    }
    TerrainSpec cleared = level->terrain;
    for (Tile& tile : cleared.grid.tiles) {
        if (tile.power != unbreakable) tile.solidity = Solidity::empty;
    }
    Arena arena{.terrain = Terrain(level->terrain), .cleared = Terrain(cleared)};
    arena.floor = largest_region(arena.cleared);
    std::erase_if(arena.floor, [&](Vektor2D centre) {
        return arena.terrain.overlaps({tank_footprint, centre});
    });
    if (arena.floor.size() < marks.size()) {
        return failure({std::to_string(marks.size()) +
                            " tanks need as many free cells that are joined; this arena has " +
                            std::to_string(arena.floor.size()),
                        path.text()});
    }
    choose_places(arena, *level, marks.size());
    arena.warnings = warnings_of(*level, path);
    return arena;
}

}  // namespace tanks
