#include <algorithm>

#include "formats/ldtk/project.hpp"
#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

constexpr int largest_ldtk_tile = 16384;

LdtkTileset read_ldtk_tileset(JsonValue value) {
    LdtkTileset tileset{.value = value,
                        .name = value["identifier"].text(""),
                        .picture = value["relPath"].text(""),
                        .tile_size = value["tileGridSize"].integer({}, 1, largest_ldtk_tile),
                        .spacing = value["spacing"].integer(0, 0, largest_ldtk_tile),
                        .padding = value["padding"].integer(0, 0, largest_ldtk_tile)};
    const int step = tileset.tile_size + tileset.spacing;
    const int columns = (value["pxWid"].integer(0, 0, 1'000'000) - 2 * tileset.padding + step - 1) / step;
    tileset.columns = std::max(value["__cWid"].integer(columns, 0, 1'000'000), 1);
    for (const JsonValue tag : value["enumTags"].items()) {
        const std::string_view name = tag["enumValueId"].text();
        for (const JsonValue id : tag["tileIds"].items()) tileset.tags.emplace(id.integer(), name);
    }
    for (const JsonValue entry : value["customData"].items())
        tileset.data[entry["tileId"].integer()] = entry["data"].text("");
    return tileset;
}

LdtkLayerDefinition read_ldtk_layer_definition(JsonValue value) {
    LdtkLayerDefinition layer{
        .tile_pivot = {value["tilePivotX"].real(0, 0, 1), value["tilePivotY"].real(0, 0, 1)},
        .parallax = {value["parallaxFactorX"].real(0, -100, 100),
                     value["parallaxFactorY"].real(0, -100, 100)}};
    // The editor scales both axes by the horizontal factor.
    if (value["parallaxScaling"].flag(true)) layer.scale = std::max(1 - layer.parallax.x, 0.01);
    for (const char* key : {"autoTilesetDefUid", "tilesetDefUid"}) {
        if (value[key]) layer.tileset = value[key].integer();
    }
    std::map<int, std::string_view> groups;
    for (const JsonValue group : value["intGridValuesGroups"].items())
        groups[group["uid"].integer()] = group["identifier"].text("");
    int number = 0;  // Old versions numbered the values by their order.
    for (const JsonValue entry : value["intGridValues"].items()) {
        ++number;
        layer.values[entry["value"].integer(number)] = {entry["identifier"].text(""),
                                                        groups[entry["groupUid"].integer(0)]};
    }
    return layer;
}

}  // namespace

MapPoint ldtk_pair(JsonValue list) {
    JsonRange items = list.required().items();
    if (items.size() != 2) list.refuse_needing("a list of two numbers");
    const double x = (*items).real();
    return {x, (*++items).real()};
}

LdtkDefinitions::LdtkDefinitions(const LdtkFile& file)
    : project(file), default_grid(file.document.root()["defaultGridSize"].integer(16, 1, largest_ldtk_tile)) {
    const JsonValue all = file.document.root()["defs"];
    for (const JsonValue tileset : all["tilesets"].items())
        tilesets[tileset["uid"].integer()] = read_ldtk_tileset(tileset);
    for (const JsonValue layer : all["layers"].items())
        layers[layer["uid"].integer()] = read_ldtk_layer_definition(layer);
    for (const JsonValue entity : all["entities"].items()) {
        entities[entity["uid"].integer()] = {{entity["width"].real(16), entity["height"].real(16)},
                                             {entity["pivotX"].real(0), entity["pivotY"].real(0)},
                                             entity["tileRenderMode"].text("Stretch"),
                                             entity["tileOpacity"].real(1, 0, 1)};
    }
}

std::size_t LdtkBuild::picture_of(std::string_view name) {
    const auto [place, added] = pictures.try_emplace(name, level.pictures.size());
    const JsonValue root = definitions.project.document.root();
    if (added) {
        definitions.project.spot(root).count_memory(sizeof(LevelPicture) + name.size());
        level.pictures.push_back({root.path().beside(name)});
    }
    return place->second;
}

std::uint32_t LdtkBuild::kind_of(int tileset, const PixelRect& rect, JsonValue user,
                                 const LdtkLayerDefinition* layer) {
    const auto found = definitions.tilesets.find(tileset);
    if (found == definitions.tilesets.end())
        file.spot(user).refuse("the project has no tileset with the uid " + std::to_string(tileset));
    const LdtkTileset& set = found->second;
    const auto [place, added] =
        kinds.try_emplace({tileset, rect.x, rect.y, rect.width, rect.height, layer}, 0);
    if (!added) return place->second;

    const int step = set.tile_size + set.spacing;
    const std::int64_t id =
        std::int64_t{(rect.y - set.padding) / step} * set.columns + (rect.x - set.padding) / step;
    TileKind kind{
        .tileset = std::string(set.name),
        .id = static_cast<int>(std::clamp<std::int64_t>(id, 0, 1'000'000'000)),
        .size = transform.size(MapPoint(rect.width, rect.height) * (layer != nullptr ? layer->scale : 1))};
    if (set.picture.empty()) {
        definitions.project.spot(set.value).warn(
            "the tileset " + in_quotes(set.name) +
            " has no picture in the project, so its tiles are not drawn");
    } else {
        kind.frames = {{rect, picture_of(set.picture)}};
    }
    const FileSpot spot = file.spot(user);
    for (auto [tag, end] = set.tags.equal_range(kind.id); tag != end; ++tag) {
        if (std::ssize(kind.properties.entries()) == max_properties) spot.refuse(too_many_properties);
        spot.count_memory(sizeof(Properties::Entry) + 2 * tag->second.size());
        if (kind.type.empty()) kind.type = tag->second;
        kind.properties.set(std::string(tag->second), "true");
    }
    if (const auto data = set.data.find(kind.id); data != set.data.end()) {
        spot.count_memory(data->second.size());
        kind.properties.set("data", std::string(data->second));
    }
    spot.count_memory(2 * sizeof kind + set.name.size());
    level.tile_kinds.push_back(std::move(kind));
    return place->second = static_cast<std::uint32_t>(level.tile_kinds.size() - 1);
}

}  // namespace shmup::detail
