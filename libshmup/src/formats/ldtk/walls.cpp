#include <algorithm>

#include "formats/ldtk/project.hpp"
#include "formats/level/wall_marks.hpp"

// LDtk has no notion of a wall, so the rules of the options say what is one. Only if there are none do the
// names in the project count, as the words of a text grid's legend and the marks of a Tiled map do.

namespace shmup::detail {
namespace {

WallMarks ldtk_marks(const LdtkLayer& layer, std::string_view type, std::string_view number,
                     const Properties& properties, const LevelOptions& options) {
    WallMarks marks;
    if (const std::optional<Tile> named = tile_named(type)) marks = WallMarks::of_tile(*named);
    for (const Properties::Entry& entry : properties.entries()) marks.read_property(entry.name, entry.value);
    if (!options.walls.empty() || layer.output.parallax != Vektor2D(1, 1)) marks = marks.surface();

    const WallRule* rule = layer.rules.for_thing(type, properties, number);
    if (rule == nullptr) rule = layer.rules.for_layer(layer.output.name, "", {});
    if (rule != nullptr) marks.override_with(WallMarks::of_tile(rule->tile));
    return marks;
}

void add_entity_walls(LdtkBuild& build, LdtkLayer& layer) {
    std::vector<LevelObject>& objects = build.level.objects;
    const auto first = std::partition_point(objects.begin(), objects.end(), [&](const LevelObject& object) {
        return object.layer != build.level.layers.size();
    });
    for (auto object = first; object != objects.end(); ++object) {
        const Tile wall = ldtk_marks(layer, object->type, "", object->properties, build.options).tile();
        if (wall.solidity == Solidity::empty) continue;
        object->boxes.push_back(
            build.walls->add_box(piece_of(object->bounds(), wall), build.file.spot(layer.value)));
        if (object->tile.kind != 0) layer.output.scenery.push_back(object - objects.begin());
    }
}

}  // namespace

Tile ldtk_wall_of(const LdtkLayer& layer, const TileKind& kind, PlacedTile flips,
                  const LevelOptions& options) {
    const bool is_value = layer.output.kind == LevelLayer::Kind::int_grid;
    return ldtk_marks(layer, kind.type, is_value ? std::to_string(kind.id) : "", kind.properties, options)
        .tile(flips);
}

void add_ldtk_walls(LdtkBuild& build, LdtkLayer& layer) {
    const LevelLayer& output = layer.output;
    if (output.kind == LevelLayer::Kind::objects) return add_entity_walls(build, layer);

    const FileSpot spot = build.file.spot(layer.value);
    const Vektor2D size = *output.cell_size;
    std::map<std::tuple<std::uint32_t, bool, bool>, Tile> known;
    const auto add = [&](PlacedTile tile, Vektor2D position) {
        const auto [place, added] =
            known.try_emplace({std::uint32_t{tile.kind}, tile.flip_x != 0, tile.flip_y != 0});
        if (added)
            place->second = ldtk_wall_of(layer, build.level.tile_kinds[tile.kind], tile, build.options);
        const Vektor2D corner = output.bounds.min + position;
        if (place->second.solidity != Solidity::empty)
            build.walls->add_piece(piece_of({corner, corner + size}, place->second), spot);
    };
    for (std::size_t index = 0; index < output.tiles.size(); ++index) {
        if (output.tiles[index].kind != 0)
            add(output.tiles[index], size * Vektor2D(index % output.columns, index / output.columns));
    }
    if (output.kind == LevelLayer::Kind::int_grid) return;
    for (const LevelLayer::StackedTile& stacked : output.stacked) add(stacked.tile, stacked.position);
}

}  // namespace shmup::detail
