#include <algorithm>
#include <cmath>

#include <shmup/formats/level_sprites.hpp>
#include <shmup/math/angles.hpp>

namespace shmup {
namespace {

using VisitSprite = FunctionRef<void(const LevelSprite&)>;

Pixel with_opacity(Pixel tint, float opacity) {
    if (opacity < 1)
        tint.alpha = static_cast<std::uint8_t>(std::lround(tint.alpha * std::max(opacity, 0.0F)));
    return tint;
}

const TileFrame& tile_frame_at(const TileKind& kind, std::int64_t tick) {
    std::int64_t total = 0;
    for (const TileFrame& frame : kind.frames) total += frame.milliseconds;
    if (total <= 0) return kind.frames.front();
    // Time is counted in sixtieths of a millisecond, so that no tick is rounded.
    std::int64_t time = std::max<std::int64_t>(tick, 0) % (60 * total) * 1000 % (60 * total);
    for (const TileFrame& frame : kind.frames) {
        time -= std::int64_t{60} * frame.milliseconds;
        if (time < 0) return frame;
    }
    return kind.frames.back();
}

/// The tile's sprite, at the origin and at the tile's own size.
std::optional<LevelSprite> sprite_of_tile(const Level& level, PlacedTile tile, std::int64_t tick) {
    if (tile.kind >= level.tile_kinds.size() || level.tile_kinds[tile.kind].frames.empty())
        return std::nullopt;
    const TileKind& kind = level.tile_kinds[tile.kind];
    const TileFrame& frame = tile_frame_at(kind, tick);
    // A diagonal flip is a mirror and a quarter turn, which also swaps the axes of the other two flips.
    const bool diagonal = tile.flip_diagonal != 0;
    return LevelSprite{.picture = frame.picture,
                       .rect = frame.rect,
                       .size = kind.size,
                       .angle = diagonal ? 90.0F : 0.0F,
                       .flip_x = diagonal ? tile.flip_y == 0 : tile.flip_x != 0,
                       .flip_y = diagonal ? tile.flip_x != 0 : tile.flip_y != 0};
}

/// The indices of the cells that touch [low, high], limited to [least, most]. Cell `i` starts at `i * step`.
struct IndexSpan {
    IndexSpan(double low, double high, double step, double least, double most)
        : first(static_cast<int>(std::clamp(std::floor(low / step), least, most + 1))),
          last(static_cast<int>(std::clamp(std::floor(high / step), least - 1, most))) {}

    int count() const { return last - first + 1; }
    int at(int step, bool backwards) const { return backwards ? last - step : first + step; }

    int first, last;
};

void visit_layer_tiles(const Level& level, const LevelLayer& layer, const Rect& view, std::int64_t tick,
                       VisitSprite visit) {
    const Vektor2D cell = layer.cell_size.value_or(level.terrain.grid.cell_size);
    const Rect seen = view.grown(layer.overhang).moved(-layer.bounds.min);
    const IndexSpan columns(seen.min.x, seen.max.x, cell.x, 0, layer.columns - 1);
    const IndexSpan rows(seen.min.y, seen.max.y, cell.y, 0, layer.rows - 1);
    for (int down = 0; down < rows.count(); ++down) {
        const int row = rows.at(down, !layer.bottom_to_top);
        for (int across = 0; across < columns.count(); ++across) {
            const int column = columns.at(across, layer.right_to_left);
            const PlacedTile tile = layer.tiles[static_cast<std::size_t>(row) * layer.columns + column];
            std::optional<LevelSprite> sprite = sprite_of_tile(level, tile, tick);
            if (!sprite) continue;
            const Vektor2D footprint =
                tile.flip_diagonal != 0 ? Vektor2D(sprite->size.y, sprite->size.x) : sprite->size;
            sprite->position = layer.bounds.min + Vektor2D(column, row) * cell +
                               level.tile_kinds[tile.kind].offset + 0.5F * footprint;
            visit(*sprite);
        }
    }
}

void visit_stacked_tiles(const Level& level, const LevelLayer& layer, const Rect& view, std::int64_t tick,
                         FunctionRef<void(const LevelSprite&, float opacity)> visit) {
    Rect corners = view.grown(layer.overhang).moved(-layer.bounds.min);
    corners.min -= layer.cell_size.value_or(level.terrain.grid.cell_size);
    for (const LevelLayer::StackedTile& stacked : layer.stacked) {
        if (!corners.contains(stacked.position)) continue;
        std::optional<LevelSprite> sprite = sprite_of_tile(level, stacked.tile, tick);
        if (!sprite) continue;
        sprite->position = layer.bounds.min + stacked.position + level.tile_kinds[stacked.tile.kind].offset +
                           0.5F * sprite->size;
        visit(*sprite, stacked.opacity);
    }
}

void visit_layer_image(const LevelLayer& layer, const Rect& view, VisitSprite visit) {
    const Vektor2D size = layer.bounds.size();
    if (!layer.image || !(size.x > 0 && size.y > 0)) return;
    const Rect seen = view.moved(-layer.bounds.min);
    const double reach_x = layer.repeat_x ? 1e8 : 0;
    const double reach_y = layer.repeat_y ? 1e8 : 0;
    const IndexSpan columns(seen.min.x, seen.max.x, size.x, -reach_x, reach_x);
    const IndexSpan rows(seen.min.y, seen.max.y, size.y, -reach_y, reach_y);
    constexpr int max_copies = 1024;  // On each axis, to bound the work for a huge view.
    for (int down = 0; down < std::min(rows.count(), max_copies); ++down) {
        for (int across = 0; across < std::min(columns.count(), max_copies); ++across) {
            const Vektor2D copy(columns.at(across, false), rows.at(down, true));
            visit({layer.image->picture, layer.image->rect, layer.bounds.centre() + copy * size, size});
        }
    }
}

}  // namespace

std::optional<LevelSprite> sprite_of(const Level& level, const LevelObject& object, std::int64_t tick) {
    std::optional<LevelSprite> sprite = sprite_of_tile(level, object.tile, tick);
    if (!sprite) return sprite;
    const TileKind& kind = level.tile_kinds[object.tile.kind];
    const Vektor2D offset =
        object.tile_bounds ? object.tile_bounds->centre() : kind.offset * object.size / kind.size;
    sprite->position = object.position + rotated(offset, object.angle);
    sprite->size = object.tile_bounds ? object.tile_bounds->size() : object.size;
    sprite->angle += object.angle;
    if (object.layer && *object.layer < level.layers.size()) sprite->tint = level.layers[*object.layer].tint;
    sprite->tint = with_opacity(sprite->tint, object.opacity);
    return sprite;
}

void for_each_sprite(const Level& level, std::size_t layer, const Rect& view, std::int64_t tick,
                     FunctionRef<void(const LevelSprite&)> visit) {
    if (layer >= level.layers.size() || !level.layers[layer].visible) return;
    const LevelLayer& shown = level.layers[layer];
    const Vektor2D shift = (1.0F - shown.parallax) * (view.centre() - level.parallax_origin);
    const Rect seen = view.moved(-shift);
    if (!is_finite(seen.min) || !is_finite(seen.max)) return;

    const auto show = [&](LevelSprite sprite, float opacity = 1) {
        sprite.position += shift;
        sprite.tint = with_opacity(shown.tint, opacity);
        visit(sprite);
    };
    visit_layer_tiles(level, shown, seen, tick, show);
    visit_stacked_tiles(level, shown, seen, tick, show);
    visit_layer_image(shown, seen, show);
    for (const std::size_t index : shown.scenery) {
        if (index >= level.objects.size() || !level.objects[index].visible) continue;
        const std::optional<LevelSprite> sprite = sprite_of(level, level.objects[index], tick);
        if (sprite && seen.grown(0.5F * glm::length(sprite->size)).contains(sprite->position))
            show(*sprite, level.objects[index].opacity);
    }
}

Result<Image> load_level_picture(const LevelPicture& picture) {
    Result<Image> image = picture.embedded.empty() ? load_image(picture.path)
                                                   : in_file(picture.path, parse_image(picture.embedded));
    if (image && picture.clear_colour) {
        std::replace(image->pixels.begin(), image->pixels.end(), *picture.clear_colour, Pixel{0, 0, 0, 0});
    }
    return image;
}

}  // namespace shmup
