#include <algorithm>
#include <cmath>

#include "formats/ldtk/project.hpp"
#include "formats/text_values.hpp"

// Fills a layer's cells. LDtk lists a layer's tiles in the order of drawing, at any pixel. A tile goes in the
// layer's grid if it fills one cell exactly and nothing was drawn there before, since order cannot matter
// among those. All the others are stacked, in the file's order.

namespace shmup::detail {
namespace {

std::size_t index_from_top(const LevelLayer& layer, int column, int row) {
    return static_cast<std::size_t>(layer.rows - 1 - row) * layer.columns + column;
}

class LdtkTilePlacer {
public:
    LdtkTilePlacer(LdtkBuild& build, LdtkLayer& layer, int tileset, int tile_size)
        : build_(build),
          layer_(layer),
          tileset_(tileset),
          tile_size_(tile_size),
          shift_(layer.definition->tile_pivot * MapPoint(layer.grid - tile_size)),
          covered_(layer.output.tiles.size(),
                   layer.output.kind == LevelLayer::Kind::int_grid || tile_size != layer.grid) {
        const Vektor2D beyond = layer.transform.size(MapPoint(std::max(tile_size - layer.grid, 0)));
        layer.output.overhang = std::max(beyond.x, beyond.y);
    }

    void add(JsonValue tile) {
        LevelLayer& output = layer_.output;
        const MapPoint pixel = ldtk_pair(tile["px"]);
        const glm::ivec2 source(glm::clamp(ldtk_pair(tile["src"]), -1e6, 1e6));
        const std::uint32_t kind =
            build_.kind_of(tileset_, {source.x, source.y, tile_size_, tile_size_}, tile, layer_.definition);
        build_.level.tile_kinds[kind].offset =
            layer_.transform.size({shift_.x, layer_.grid - tile_size_ - shift_.y});
        const int flips = tile["f"].integer(0, 0, 3);
        const PlacedTile placed{kind & 0x1FFFFFFFU, flips % 2 == 1, flips >= 2, 0};
        const auto opacity = static_cast<float>(tile["a"].real(1, 0, 1));

        const MapPoint cell = pixel / MapPoint(layer_.grid);
        const bool was_free = cover(glm::floor(cell));
        if (cell == glm::floor(cell) && was_free && opacity == 1) {
            output.tiles[index_from_top(output, static_cast<int>(cell.x), static_cast<int>(cell.y))] = placed;
            return;
        }
        for (const MapPoint other : {glm::ceil(cell), MapPoint(std::ceil(cell.x), std::floor(cell.y)),
                                     MapPoint(std::floor(cell.x), std::ceil(cell.y))})
            cover(other);
        build_.file.spot(tile).count_memory(sizeof(LevelLayer::StackedTile));
        const MapPoint from_bottom(pixel.x, (output.rows - 1.0) * layer_.grid - pixel.y);
        output.stacked.push_back({placed, layer_.transform.size(from_bottom), opacity});
    }

private:
    /// Notes that a cell has been drawn on. Returns whether it is in the layer, and had not been.
    bool cover(MapPoint cell) {
        const LevelLayer& output = layer_.output;
        if (cell.x < 0 || cell.y < 0 || cell.x >= output.columns || cell.y >= output.rows) return false;
        const std::size_t index = index_from_top(output, static_cast<int>(cell.x), static_cast<int>(cell.y));
        const bool was_free = !covered_[index];
        covered_[index] = true;
        return was_free;
    }

    LdtkBuild& build_;
    LdtkLayer& layer_;
    int tileset_;
    int tile_size_;
    MapPoint shift_;  ///< Of a picture's top left from its cell's, where their sizes differ.
    std::vector<bool> covered_;
};

}  // namespace

TileKind ldtk_value_kind(const LdtkLayer& layer, int value) {
    TileKind kind{
        .tileset = layer.output.name, .id = value, .size = layer.output.cell_size.value_or(Vektor2D(0, 0))};
    if (const auto found = layer.definition->values.find(value); found != layer.definition->values.end()) {
        kind.type = found->second.name;
        if (!found->second.group.empty()) kind.properties.set("group", std::string(found->second.group));
    }
    return kind;
}

void add_ldtk_values(LdtkBuild& build, LdtkLayer& layer) {
    LevelLayer& output = layer.output;
    std::map<int, std::uint32_t> kinds;
    const auto set = [&](int index, int value) {
        if (value == 0) return;
        std::uint32_t& kind = kinds[value];
        if (kind == 0) {
            kind = static_cast<std::uint32_t>(build.level.tile_kinds.size());
            const TileKind& added = build.level.tile_kinds.emplace_back(ldtk_value_kind(layer, value));
            build.file.spot(layer.value)
                .count_memory(2 * sizeof added + added.tileset.size() + added.type.size() +
                              added.properties.text("group").size());
        }
        output.tiles[index_from_top(output, index % output.columns, index / output.columns)].kind =
            kind & 0x1FFFFFFFU;
    };
    const JsonValue values = layer.value["intGridCsv"];
    const auto count = static_cast<int>(output.tiles.size());
    if (!values && layer.value["intGrid"]) {
        // Before LDtk 0.8 only the filled cells were listed, with values from 0.
        for (const JsonValue cell : layer.value["intGrid"].items()) {
            const int index = cell["coordId"].integer({}, 0, count - 1);
            set(index, cell["v"].integer({}, -1) + 1);
        }
        return;
    }
    if (values.required().items().size() != output.tiles.size()) {
        values.refuse("the layer " + in_quotes(output.name) + " has " +
                      std::to_string(values.items().size()) + " values for its " + std::to_string(count) +
                      " cells");
    }
    int index = 0;
    for (const JsonValue value : values.items()) set(index++, value.integer({}, 0));
}

void add_ldtk_tiles(LdtkBuild& build, LdtkLayer& layer) {
    const JsonValue value = layer.value;
    if (value["autoLayerTiles"].items().empty() && value["gridTiles"].items().empty()) return;
    const int uid = value["__tilesetDefUid"].integer(
        value["overrideTilesetUid"].integer(layer.definition->tileset.value_or(-1)));
    const auto tileset = build.definitions.tilesets.find(uid);
    if (tileset == build.definitions.tilesets.end()) {
        return build.file.spot(value).warn("the tiles of the layer " + in_quotes(layer.output.name) +
                                           " are left out: the project does not have their tileset");
    }
    LdtkTilePlacer placer(build, layer, uid, tileset->second.tile_size);
    for (const char* key : {"autoLayerTiles", "gridTiles"}) {
        for (const JsonValue tile : value[key].items()) placer.add(tile);
    }
}

}  // namespace shmup::detail
