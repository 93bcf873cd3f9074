#include <algorithm>
#include <cmath>

#include "formats/ldtk/project.hpp"
#include "formats/text_values.hpp"

// Builds one level. Each LDtk layer has a grid size of its own, and all of them hang from the level's top
// left. The terrain has one grid, so it takes the finest of those that have walls, and hangs from there too.

namespace shmup::detail {
namespace {

LdtkLayer open_ldtk_layer(const LdtkBuild& build, JsonValue value) {
    static const LdtkLayerDefinition plain;
    const auto found = build.definitions.layers.find(value["layerDefUid"].integer(-1));
    LdtkLayer layer{.value = value,
                    .definition = found != build.definitions.layers.end() ? &found->second : &plain,
                    .grid = value["__gridSize"].integer({}, 1, 16384)};
    LevelLayer& output = layer.output;
    output.name = value["__identifier"].text();
    const std::string_view type = value["__type"].text();
    if (type == "IntGrid") {
        output.kind = LevelLayer::Kind::int_grid;
    } else if (type == "Entities") {
        output.kind = LevelLayer::Kind::objects;
    } else if (type != "Tiles" && type != "AutoLayer") {
        build.file.spot(value).warn("the layer " + in_quotes(output.name) + " has the unknown type " +
                                    in_quotes(type) + ", and is read as tiles");
    }
    output.visible = value["visible"].flag(true);
    output.tint.alpha = static_cast<std::uint8_t>(std::lround(255 * value["__opacity"].real(1, 0, 1)));
    output.parallax = 1.0 - layer.definition->parallax;
    layer.rules = LayerRules(build.options).inside(output.name);
    if (output.parallax != Vektor2D(1, 1)) layer.rules.drop_unnamed();
    build.file.spot(value).count_memory(2 * sizeof layer + layer.definition->values.size());
    return layer;
}

bool may_have_cell_walls(const LdtkLayer& layer, const LevelOptions& options) {
    if (layer.output.kind == LevelLayer::Kind::objects) return false;
    const auto& values = layer.definition->values;
    return layer.rules.name_the_layer() || std::any_of(values.begin(), values.end(), [&](const auto& value) {
               return ldtk_wall_of(layer, ldtk_value_kind(layer, value.first), {}, options).solidity !=
                      Solidity::empty;
           });
}

/// It does not depend on what the layers hold, so that all the levels of a project have one scale.
int terrain_grid_size(const LdtkBuild& build, const std::vector<LdtkLayer>& layers) {
    const int usual = build.definitions.default_grid;
    const auto rank = [&](const LdtkLayer& layer) {
        if (may_have_cell_walls(layer, build.options)) return std::pair(0, layer.grid);
        if (layer.output.kind == LevelLayer::Kind::objects) return std::pair(4, layer.grid);
        return std::pair((layer.output.kind == LevelLayer::Kind::int_grid ? 1 : 3),
                         std::abs(layer.grid - usual));
    };
    std::pair best(5, 0);
    int size = usual;
    for (const LdtkLayer& layer : layers) {
        const std::pair own = rank(layer);
        if (own >= best) continue;
        best = own;
        size = layer.grid;
    }
    return size;
}

void place_ldtk_layer(const LdtkBuild& build, LdtkLayer& layer, MapPoint level_size) {
    const JsonValue value = layer.value;
    const double scale = layer.definition->scale;
    // A layer that parallax scales is centred on the level when the camera is.
    const MapPoint corner = scale * MapPoint(value["__pxTotalOffsetX"].real(value["pxOffsetX"].real(0)),
                                             value["__pxTotalOffsetY"].real(value["pxOffsetY"].real(0))) +
                            (scale != 1 ? 0.5 * level_size * layer.definition->parallax : MapPoint(0, 0));
    layer.transform = {(build.transform.bottom_left - corner) / scale, build.transform.origin,
                       build.transform.scale * scale};

    LevelLayer& output = layer.output;
    if (output.kind == LevelLayer::Kind::objects) return;
    output.columns = value["__cWid"].integer({}, 0);
    output.rows = value["__cHei"].integer({}, 0);
    const FileSpot spot = build.file.spot(value);
    if (auto fits = check_level_size(std::max(output.columns, 1), std::max(output.rows, 1)); !fits)
        spot.refuse(fits.error().cause);
    const std::size_t cells = static_cast<std::size_t>(output.columns) * output.rows;
    spot.count_memory(cells * sizeof(PlacedTile));
    output.tiles.resize(cells);
    output.cell_size = layer.transform.size(MapPoint(layer.grid));
    output.bounds =
        layer.transform.region({0, 0}, MapPoint(output.columns, output.rows) * MapPoint(layer.grid));
}

void add_ldtk_background(LdtkBuild& build, JsonValue value) {
    const std::string_view picture = value["bgRelPath"].text("");
    if (picture.empty()) return;
    const JsonValue place = value["__bgPos"];
    if (!place) {
        return build.file.spot(value["bgRelPath"])
            .warn("the background is left out: LDtk saved no place for it");
    }
    std::vector<double> crop;
    for (const JsonValue number : place["cropRect"].items()) crop.push_back(number.real({}, -1e6, 1e6));
    if (crop.size() != 4) place["cropRect"].refuse_needing("a list of four numbers");
    const auto whole = [&](int index) { return static_cast<int>(std::lround(crop[index])); };
    const bool repeats = value["bgPos"].text("") == "Repeat";
    build.level.layers.push_back(
        {.name = "background",
         .kind = LevelLayer::Kind::image,
         .bounds = build.transform.region(ldtk_pair(place["topLeftPx"]),
                                          MapPoint(crop[2], crop[3]) * ldtk_pair(place["scale"])),
         .image = TileFrame{{whole(0), whole(1), whole(2), whole(3)}, build.picture_of(picture)},
         .repeat_x = repeats,
         .repeat_y = repeats});
}

}  // namespace

void read_ldtk_level(LdtkBuild& build, JsonValue level) {
    const MapPoint size(level["pxWid"].integer({}, 1), level["pxHei"].integer({}, 1));
    std::vector<LdtkLayer> layers;
    std::vector<std::string> names;
    for (const JsonValue value : level["layerInstances"].required().items()) {
        layers.push_back(open_ldtk_layer(build, value));
        names.push_back(layers.back().output.name);
    }
    std::reverse(layers.begin(), layers.end());  // The file has the front layer first.

    const MapPoint cell(terrain_grid_size(build, layers));
    const MapPoint cells = glm::ceil(size / cell);
    Result<Level> blank = blank_level(static_cast<std::int64_t>(cells.x), static_cast<std::int64_t>(cells.y),
                                      build.options, cell);
    if (!blank) level.refuse(blank.error().cause);
    Level& output = build.level = std::move(*blank);
    TerrainGrid& grid = output.terrain.grid;
    build.file.spot(level).count_memory(sizeof output + sizeof(std::uint16_t) * grid.cells.size());
    build.transform = {{0, size.y}, grid.origin, glm::dvec2(grid.cell_size) / cell};
    grid.origin = build.transform.point({0, cells.y * cell.y});
    build.walls.emplace(output.terrain);

    output.properties = read_ldtk_fields(level, build.file, nullptr);
    output.background = colour_from(level["__bgColor"].text(""));
    output.parallax_origin = build.transform.point(0.5 * size);
    add_ldtk_background(build, level);
    for (LdtkLayer& layer : layers) {
        place_ldtk_layer(build, layer, size);
        if (layer.output.kind == LevelLayer::Kind::objects) {
            add_ldtk_entities(build, layer);
        } else {
            if (layer.output.kind == LevelLayer::Kind::int_grid) add_ldtk_values(build, layer);
            add_ldtk_tiles(build, layer);
        }
        add_ldtk_walls(build, layer);
        output.layers.push_back(std::move(layer.output));
    }
    warn_of_missing_layers(output, build.options, names, level.path());
}

}  // namespace shmup::detail
