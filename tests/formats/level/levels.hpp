#pragma once

#include <sstream>
#include <string>
#include <vector>

#include <shmup/collision/terrain.hpp>
#include <shmup/formats/level_sprites.hpp>

#include "formats/helpers.hpp"
#include "formats/image/stb.hpp"
#include "support/memory_folder.hpp"

namespace shmup::test {

inline std::string blank_png(int width, int height) {
    return detail::encode_png({width, height, std::vector<Pixel>(static_cast<std::size_t>(width) * height)});
}

/// The text with its first `from` replaced. There must be one.
inline std::string with_replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

inline std::vector<LevelSprite> sprites_of_layer(const Level& level, std::size_t layer) {
    std::vector<LevelSprite> sprites;
    for_each_sprite(level, layer, level.bounds().grown(100), 0,
                    [&](const LevelSprite& sprite) { sprites.push_back(sprite); });
    return sprites;
}

inline Rect region_of(const LevelSprite& sprite) {
    return Rect::around(sprite.position, 0.5F * sprite.size);
}

inline std::vector<std::string> warnings_of(const Level& level) {
    std::vector<std::string> lines;
    for (const Error& warning : level.warnings)
        lines.push_back(to_string({warning.cause, warning.file, warning.line, warning.column}));
    return lines;
}

inline const Tile& tile_in_cell(const Level& level, int column, int row) {
    const TerrainGrid& grid = level.terrain.grid;
    return grid.tiles[grid.cells[row * grid.columns + column]];
}

inline bool is_solid_at(const Terrain& terrain, Vektor2D point) {
    return terrain.overlaps({Point{}, point});
}

/// All that a game can learn from a level, but for the names of its files and the places of its warnings.
inline std::string description_of(const Result<Level>& level) {
    if (!level) return error_of(level);
    std::ostringstream out;
    const auto put = [&](const auto&... values) { ((out << values << ' '), ...) << '\n'; };
    const auto put_properties = [&](const Properties& properties) {
        for (const Properties::Entry& entry : properties.entries()) put(entry.name, '=', entry.value);
    };
    const auto put_wall = [&](const auto& wall) {
        put(static_cast<int>(wall.solidity), wall.slope.left, wall.slope.right, wall.slope.bottom_left,
            wall.slope.bottom_right, wall.power, wall.tag, wall.grip, wall.surface_speed);
    };
    put(level->bounds().min, level->bounds().max, level->parallax_origin,
        +level->background.value_or(Pixel{}).red);
    put_properties(level->properties);
    for (const std::uint16_t cell : level->terrain.grid.cells) out << cell << ',';
    for (const Tile& tile : level->terrain.grid.tiles) put_wall(tile);
    for (const PieceSpec& box : level->terrain.boxes) {
        put(box.bounds.min, box.bounds.max);
        put_wall(box);
    }
    for (const LevelObject& object : level->objects) {
        put(object.id, object.name, object.type, object.position, object.size, object.angle, object.visible,
            object.text, static_cast<int>(object.outline), object.opacity, object.tile.kind,
            object.boxes.size());
        for (const Vektor2D point : object.points) put(point);
        put_properties(object.properties);
    }
    for (const TileKind& kind : level->tile_kinds) {
        put(kind.tileset, kind.id, kind.type);
        for (const TileFrame& frame : kind.frames) put(frame.rect.x, frame.rect.y, frame.milliseconds);
        put_properties(kind.properties);
    }
    for (std::size_t index = 0; index < level->layers.size(); ++index) {
        const LevelLayer& layer = level->layers[index];
        put(layer.name, layer.type, layer.visible, layer.parallax, layer.bounds.min, layer.bounds.max,
            +layer.tint.green);
        put_properties(layer.properties);
        for (const LevelSprite& sprite : sprites_of_layer(*level, index)) {
            put(sprite.picture, sprite.rect.x, sprite.rect.y, sprite.rect.width, sprite.rect.height,
                sprite.position, sprite.size, sprite.angle, sprite.flip_x, sprite.flip_y, +sprite.tint.alpha);
        }
    }
    for (const LevelPicture& picture : level->pictures)
        put(picture.path.stem(), picture.clear_colour.has_value());
    for (const Error& warning : level->warnings) put(warning.cause);
    return out.str();
}

}  // namespace shmup::test
