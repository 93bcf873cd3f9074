#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "formats/level/wall_painter.hpp"
#include "formats/level/wall_rules.hpp"

// The parts of the LDtk reader. project.cpp finds the levels and their places. definitions.cpp reads what
// they share, level_reader.cpp builds one of them, and the other files each add one kind of thing to it.
// LDtk's own rules have already placed every automatic tile, so no rule is run here.

namespace shmup::detail {

/// A file of a project, which turns its values into spots.
struct LdtkFile {
    const JsonDocument& document;
    LevelLog& log;

    FileSpot spot(JsonValue value) const { return {&log, &value.path(), document.text(), value.offset()}; }
};

struct LdtkTileset {
    JsonValue value{};
    std::string_view name{};
    std::string_view picture{};  ///< Empty if it has none, or uses the editor's own icons.
    int tile_size = 16;
    int spacing = 0;
    int padding = 0;
    int columns = 1;
    std::multimap<int, std::string_view> tags{};  ///< By tile id.
    std::map<int, std::string_view> data{};
};

struct LdtkLayerDefinition {
    struct Value {
        std::string_view name{};
        std::string_view group{};
    };

    std::map<int, Value> values{};  ///< Of an IntGrid.
    std::optional<int> tileset{};
    MapPoint tile_pivot{0, 0};
    MapPoint parallax{0, 0};  ///< 0 scrolls with the world, and 1 stays with the camera.
    double scale = 1;
};

struct LdtkEntityDefinition {
    MapPoint size{16, 16};
    MapPoint pivot{0, 0};
    std::string_view tile_mode = "Stretch";
    double tile_opacity = 1;
};

/// What the levels of a project share, each by its uid. It points into the project's document.
struct LdtkDefinitions {
    explicit LdtkDefinitions(const LdtkFile& file);

    const LdtkFile& project;
    int default_grid = 16;
    std::map<int, LdtkTileset> tilesets;
    std::map<int, LdtkLayerDefinition> layers;
    std::map<int, LdtkEntityDefinition> entities;
};

/// A level that is being built.
struct LdtkBuild {
    const LdtkDefinitions& definitions;
    const LdtkFile& file;  ///< The one that holds the level.
    const LevelOptions& options;
    Level& level;
    MapTransform transform{};
    std::optional<WallPainter> walls{};
    /// Indices into the level's tile kinds, by tileset, rectangle and the layer that scales or moves them.
    std::map<std::tuple<int, int, int, int, int, const LdtkLayerDefinition*>, std::uint32_t> kinds{};
    std::map<std::string_view, std::size_t> pictures{};

    std::size_t picture_of(std::string_view name);
    /// The index of a tile's kind, which is added if it is new. An entity's tile has no `layer`.
    std::uint32_t kind_of(int tileset, const PixelRect& rect, JsonValue user,
                          const LdtkLayerDefinition* layer = nullptr);
};

/// A layer that is being read.
struct LdtkLayer {
    JsonValue value{};
    const LdtkLayerDefinition* definition = nullptr;
    LayerRules rules{};
    int grid = 16;
    MapTransform transform{};  ///< From the layer's own pixels, with its offset and scale.
    LevelLayer output{};
};

/// Reads a list of two numbers.
MapPoint ldtk_pair(JsonValue list);

void read_ldtk_level(LdtkBuild& build, JsonValue level);

void add_ldtk_values(LdtkBuild& build, LdtkLayer& layer);
void add_ldtk_tiles(LdtkBuild& build, LdtkLayer& layer);
/// The layer must be the next to be added to `level.layers`.
void add_ldtk_entities(LdtkBuild& build, const LdtkLayer& layer);
/// The fields of a level or an entity. A point is a cell of `layer`, which is null for a level.
Properties read_ldtk_fields(JsonValue owner, const LdtkFile& file, const LdtkLayer* layer);

/// The kind of an IntGrid's value.
TileKind ldtk_value_kind(const LdtkLayer& layer, int value);
/// What the options, or else its own name, make of a tile or an IntGrid's value.
Tile ldtk_wall_of(const LdtkLayer& layer, const TileKind& kind, PlacedTile flips,
                  const LevelOptions& options);
/// Adds the walls of a layer that has been filled, and is the next to be added to `level.layers`.
void add_ldtk_walls(LdtkBuild& build, LdtkLayer& layer);

}  // namespace shmup::detail
