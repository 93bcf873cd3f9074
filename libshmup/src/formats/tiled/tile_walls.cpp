#include <cmath>

#include "formats/tiled/map_reader.hpp"

// Turns tile layers into terrain. A tile that lies on the level's grid becomes a cell of it, and any other a
// box.

namespace shmup::detail {
namespace {

/// Where a layer and its tile both give a solidity, the less solid wins. So a layer can make solid tiles
/// one-way, and a solid layer can have holes.
WallMarks marks_in_layer(const WallMarks& layer, const WallMarks& tile) {
    WallMarks both = layer;
    both.override_with(tile);
    const std::optional<Solidity> outer = layer.stated_solidity();
    if (outer &&
        (outer == Solidity::empty || tile.stated_solidity().value_or(Solidity::solid) == Solidity::solid)) {
        both.solidity = layer.solidity;
        both.one_way = layer.one_way;
    }
    return both;
}

std::uint32_t bits_of_tile(PlacedTile tile) {
    return std::uint32_t{tile.kind} << 3U | tile.flip_x << 2U | tile.flip_y << 1U | tile.flip_diagonal;
}

}  // namespace

WallMarks marks_of(const TiledElement& element, bool with_class) {
    WallMarks marks = WallMarks::of_class(with_class ? element.type() : "");
    for (TiledElement property = element.child("properties").child("property"); property;
         property = property.next()) {
        property.count_memory(16);
        const std::optional<BadMark> bad = marks.read_property(property.text("name"), property.text("value"));
        if (bad && bad->surely_meant) property.warn(bad->cause + ": it is passed over");
    }
    return marks;
}

TileWalls::Walls TileWalls::walls_of(const TiledLayer& layer, PlacedTile tile) const {
    const TiledTilesets::Kind& kind = build_.tilesets.kind(tile);
    WallMarks own = kind.tileset_marks;
    own.override_with(marks_of(kind.element));
    WallMarks marks = marks_in_layer(layer.marks, own);
    const WallRule* rule = layer.rules.for_thing(kind.output.type, kind.output.properties);
    if (rule != nullptr) marks.override_with(WallMarks::of_tile(rule->tile));
    Walls walls{.cell = rule != nullptr || layer.marks_count() ? marks.tile(tile) : Tile{Solidity::empty}};

    const MapPoint size(kind.output.size);
    const MapPoint footprint = tile.flip_diagonal != 0 ? MapPoint(size.y, size.x) : size;
    walls.shapes = shape_walls(build_, layer, tile, marks.surface(), [&](MapPoint share) {
        return build_.transform.size(MapPoint(kind.output.offset) +
                                     MapPoint(share.x, 1 - share.y) * footprint);
    });
    if (walls.cell.solidity == Solidity::empty && walls.shapes.empty()) warn_of_unused_shapes(kind, layer);
    layer.element.count_memory(2 * sizeof walls);
    return walls;
}

void TileWalls::add(const TiledLayer& layer) {
    const TerrainGrid& grid = build_.level.terrain.grid;
    const LevelLayer& output = layer.output;
    const FileSpot spot = layer.element.spot();
    const glm::dvec2 shift =
        (glm::dvec2(output.bounds.min) - glm::dvec2(grid.origin)) / glm::dvec2(grid.cell_size);
    const glm::dvec2 whole = glm::round(shift);
    const bool on_grid = std::abs(shift.x - whole.x) < 1e-3 && std::abs(shift.y - whole.y) < 1e-3;
    const auto add_late = [&](const PieceSpec& piece) {
        spot.count_memory(sizeof(LatePiece));
        late_.push_back({piece, layer.element});
    };

    std::unordered_map<std::uint32_t, Walls> known;
    for (std::size_t index = 0; index < output.tiles.size(); ++index) {
        const PlacedTile placed = output.tiles[index];
        if (placed.kind == 0) continue;
        const auto [place, added] = known.try_emplace(bits_of_tile(placed));
        if (added) place->second = walls_of(layer, placed);
        const Tile& wall = place->second.cell;

        const Vektor2D own(index % output.columns, index / output.columns);
        const Rect bounds{output.bounds.min + own * grid.cell_size,
                          output.bounds.min + (own + 1.0F) * grid.cell_size};
        for (PieceSpec shape : place->second.shapes) {
            shape.bounds = shape.bounds.moved(bounds.min);
            add_late(shape);
        }
        if (wall.solidity == Solidity::empty) continue;
        const glm::dvec2 cell = whole + glm::dvec2(own);
        if (wall.solidity == Solidity::ladder || wall.slope.bottom_left + wall.slope.bottom_right != 0) {
            add_late(piece_of(bounds, wall));
        } else if (on_grid && cell.x >= 0 && cell.y >= 0 && cell.x < grid.columns && cell.y < grid.rows) {
            build_.walls.fill_cell(cell, wall, spot);
        } else {
            build_.walls.add_box(piece_of(bounds, wall), spot);
        }
    }
}

void TileWalls::finish() {
    for (const LatePiece& late : late_) build_.walls.add_piece(late.piece, late.layer.spot());
}

}  // namespace shmup::detail
