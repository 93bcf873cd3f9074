#include "formats/text_values.hpp"
#include "formats/tiled/map_reader.hpp"

// Walls from Tiled's tile collision editor. Most maps that have such shapes drew them for some other engine,
// so a shape is a wall only where its class, or a rule of the options, says so.

namespace shmup::detail {
namespace {

/// What the shape is in this layer. `base` holds what its tile, or a rule for all of the tile's shapes, says.
Tile wall_of_shape(const ObjectSource& source, const TiledLayer& layer, WallMarks base) {
    const WallMarks by_class = WallMarks::of_class(source.type());
    const bool class_counts = by_class.stated_solidity() && layer.marks_count() && !layer.is_scenery();
    const WallRule* rule = layer.rules.for_thing(source.type(), source.properties({}));
    if (!class_counts && rule == nullptr && !base.stated_solidity()) return {Solidity::empty};

    base.override_with(by_class);
    base.override_with(marks_of(source.template_object, false));
    base.override_with(marks_of(source.own, false));
    if (rule != nullptr) base.override_with(WallMarks::of_tile(rule->tile));
    Tile wall = base.tile();
    wall.slope = {};
    return wall;
}

WallOutline outline_of_shape(const ObjectShape& shape, const std::vector<Vektor2D>& corners) {
    if (shape.outline == LevelObject::Outline::polyline) return WallOutline::line;
    if (shape.outline != LevelObject::Outline::rectangle) return WallOutline::polygon;
    const Vektor2D across = corners[1] - corners[0];
    const Vektor2D down = corners[3] - corners[0];
    const bool upright = (across.y == 0 && down.x == 0) || (across.x == 0 && down.y == 0);
    return upright ? WallOutline::box : WallOutline::polygon;
}

}  // namespace

std::vector<PieceSpec> shape_walls(TiledBuild& build, const TiledLayer& layer, PlacedTile tile,
                                   const WallMarks& surface, FunctionRef<Vektor2D(MapPoint)> place) {
    const TiledTilesets::Kind& kind = build.tilesets.kind(tile);
    WallMarks base = surface;
    if (const WallRule* rule = layer.rules.for_shapes(kind.output.type, kind.output.properties))
        base.override_with(WallMarks::of_tile(rule->tile));

    std::vector<PieceSpec> pieces;
    for (TiledElement element = kind.element.child("objectgroup").child("object"); element;
         element = element.next()) {
        element.count_memory(32);
        const ObjectSource source(element, build.files);
        const Tile wall = wall_of_shape(source, layer, base);
        if (wall.solidity == Solidity::empty) continue;
        const ObjectShape shape = shape_of(source, nullptr, {0, 0});
        if (!shape.has_extent()) continue;
        std::vector<Vektor2D> corners;
        for (const MapPoint corner : shape.corners) {
            MapPoint share = corner / kind.picture_size;
            if (tile.flip_diagonal != 0) std::swap(share.x, share.y);
            corners.push_back(
                place({tile.flip_x != 0 ? 1 - share.x : share.x, tile.flip_y != 0 ? 1 - share.y : share.y}));
        }
        for (const PieceSpec& piece :
             pieces_of_outline(outline_of_shape(shape, corners), corners, wall, element.spot())) {
            element.count_memory(sizeof piece);
            pieces.push_back(piece);
        }
    }
    return pieces;
}

void warn_of_unused_shapes(const TiledTilesets::Kind& kind, const TiledLayer& layer) {
    const bool has_shapes = static_cast<bool>(kind.element.child("objectgroup").child("object"));
    if (!has_shapes || layer.rules.want_shapes() || !layer.marks_count() || layer.is_scenery()) return;
    kind.tileset.warn(
        "the tileset " + in_quotes(kind.output.tileset) +
        " has collision shapes that are not walls: give them the class 'solid', or ask for shapes "
        "in the options");
}

}  // namespace shmup::detail
