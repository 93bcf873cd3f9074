#include <cmath>

#include <shmup/collision/terrain.hpp>
#include <shmup/formats/level_sprites.hpp>

#include "fuzz/targets/invariants.hpp"
#include "fuzz/targets/targets.hpp"
#include "support/memory_folder.hpp"

// The input is a map or a project. What follows a form feed in it is a second file, `parts/b`, for the first
// to name.

namespace shmup::fuzz {
namespace {

void check_indices(const Level& level) {
    const TerrainGrid& grid = level.terrain.grid;
    require(std::ssize(grid.cells) == std::int64_t{grid.columns} * grid.rows,
            "the terrain has all its cells");
    for (const LevelObject& object : level.objects) {
        require(is_finite(object.position) && is_finite(object.size), "an object is finite");
        require(object.tile.kind < level.tile_kinds.size(), "an object's tile exists");
        require(object.layer && *object.layer < level.layers.size(), "an object's layer exists");
        for (const std::size_t box : object.boxes)
            require(box < level.terrain.boxes.size(), "an object's box exists");
    }
    for (const TileKind& kind : level.tile_kinds) {
        for (const TileFrame& frame : kind.frames)
            require(frame.picture < level.pictures.size(), "a tile's picture exists");
    }
    for (const LevelLayer& layer : level.layers)
        require(std::ssize(layer.tiles) == std::int64_t{layer.columns} * layer.rows,
                "a layer has all its cells");
}

void use_level(const Level& level) {
    check_indices(level);
    if (level.terrain.grid.cells.size() > 10'000) return;  // A larger one would only slow the search.
    const Rect view = Rect::around(level.bounds().centre(), {24, 24});
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        const LevelLayer& layer = level.layers[index];
        if (layer.repeat_x || layer.repeat_y) continue;
        for_each_tile(level, layer, [](const Rect& cell, const TileKind&) {
            require(is_finite(cell.min), "a cell is finite");
        });
        for_each_sprite(level, index, view, 77, [](const LevelSprite& sprite) {
            require(is_finite(sprite.position) && is_finite(sprite.size), "a sprite is finite");
        });
    }
    const Terrain terrain(level.terrain, {.max_spawned = 1, .max_changed = 1});
    if (const auto hit = terrain.ray(view.max, view.min))
        require(is_finite(hit->point), "a ray meets a wall at a finite point");
}

bool try_level_file(std::string_view bytes, const char* name) {
    const std::size_t split = std::min(bytes.find('\f'), bytes.size());
    const FilePath file =
        test::memory_folder({{name, std::string(bytes.substr(0, split))},
                             {"parts/b", std::string(bytes.substr(std::min(split + 1, bytes.size())))}}) /
        name;
    LevelOptions options;
    if (bytes.size() % 2 == 0)
        options.walls = {{"a"}, {.type = "b", .tile = {Solidity::ladder}}, {.shapes = true}};
    const Result<std::vector<Level>> levels = load_levels(file, options);
    if (!levels) {
        check_error(levels.error(), bytes);
        return false;
    }
    for (const Level& level : *levels) {
        for (const Error& warning : level.warnings) check_error(warning, bytes);
        use_level(level);
    }
    return true;
}

}  // namespace

bool try_tiled(std::string_view bytes) {
    return try_level_file(bytes, "a.tmx");
}

bool try_ldtk(std::string_view bytes) {
    return try_level_file(bytes, "a.ldtk");
}

}  // namespace shmup::fuzz
