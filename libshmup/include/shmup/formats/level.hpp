#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/function_ref.hpp>
#include <shmup/base/result.hpp>
#include <shmup/collision/terrain_spec.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/formats/image.hpp>
#include <shmup/formats/properties.hpp>
#include <shmup/math/rect.hpp>

// Whatever its file, a level is in world units with y up, and its angles are anticlockwise.

namespace shmup {

/// A picture that a map names. Loading a level does not load it: `load_level_picture` does.
struct LevelPicture {
    FilePath path{};
    std::optional<Pixel> clear_colour{};  ///< Pixels of this colour are transparent.
    /// The file of a picture that is stored inside its map. Its `path` then only names it.
    std::string embedded{};
};

struct TileFrame {
    PixelRect rect{};
    std::size_t picture = 0;  ///< An index into `Level::pictures`.
    int milliseconds = 0;     ///< How long it shows, in an animation.
};

/// A tile of a tileset, or a value of an LDtk IntGrid, which has no picture.
struct TileKind {
    std::string tileset{};
    int id = 0;  ///< Its number in its tileset, or the IntGrid's value.
    std::string type{};
    Properties properties{};
    std::vector<TileFrame> frames{};  ///< An animated tile has several, and one with no picture has none.
    Vektor2D size{0, 0};              ///< The drawn size, which may overhang the cell up and to the right.
    Vektor2D offset{0, 0};
};

/// A tile in a cell or an object. Its picture is mirrored first about the diagonal from its top left, and
/// then in x and y.
struct PlacedTile {
    std::uint32_t kind : 29 = 0;  ///< An index into `Level::tile_kinds`; 0 means no tile.
    std::uint32_t flip_x : 1 = 0;
    std::uint32_t flip_y : 1 = 0;
    std::uint32_t flip_diagonal : 1 = 0;
};

/// A layer of a map. The offsets, parallax, tint, visibility and properties of its groups are already
/// applied.
struct LevelLayer {
    enum class Kind { tiles, image, objects, int_grid };

    /// An LDtk tile that `tiles` cannot hold: it is over another, off the grid, translucent, or in an
    /// IntGrid.
    struct StackedTile {
        PlacedTile tile{};
        Vektor2D position{0, 0};  ///< The bottom left of its cell, from that of the layer's `bounds`.
        float opacity = 1;
    };

    std::string name{};
    Kind kind = Kind::tiles;
    Properties properties{};
    bool visible = true;
    Pixel tint{255, 255, 255, 255};  ///< Its alpha is the layer's opacity.
    Vektor2D parallax{1, 1};         ///< 1 scrolls with the world; 0 stays with the camera.

    Rect bounds{};  ///< The region that its cells or its image cover.
    int columns = 0;
    int rows = 0;
    std::vector<PlacedTile> tiles{};  ///< Row by row, the bottom row first.
    float overhang = 0;               ///< The furthest that a tile's picture reaches beyond its cell.
    bool right_to_left = false;       ///< This and `bottom_to_top` give the order of drawing.
    bool bottom_to_top = false;

    /// The tile objects that it draws, back to front, as indices into `Level::objects`: those that have no
    /// type, or are walls by their class or by a `WallRule`.
    std::vector<std::size_t> scenery{};

    std::optional<TileFrame> image{};
    bool repeat_x = false;
    bool repeat_y = false;

    std::string type{};                   ///< Tiled's class.
    std::optional<Vektor2D> cell_size{};  ///< Without it, its cells are the size of the terrain's.
    std::vector<StackedTile> stacked{};   ///< Drawn after `tiles`, in this order.
};

/// A spawn point, a trigger or a path, for example. It is a Tiled object, an LDtk entity, or a cell to which
/// the legend gives a type.
struct LevelObject {
    enum class Outline { rectangle, ellipse, point, polygon, polyline, capsule };

    std::string name{};
    std::string type{};       ///< Tiled's class. An LDtk entity's identifier is its name and its type.
    Vektor2D position{0, 0};  ///< Its centre.
    Vektor2D size{0, 0};      ///< Its size before it is rotated.
    float angle = 0;
    Outline outline = Outline::rectangle;
    std::vector<Vektor2D> points{};  ///< A polygon's or polyline's corners, in world units.
    Properties properties{};         ///< Its own properties override its template's, and those its tile's.
    PlacedTile tile{};
    bool visible = true;
    int id = 0;                          ///< From 1. A Tiled property of type object holds this.
    std::optional<std::size_t> layer{};  ///< An index into `Level::layers`.
    std::vector<std::size_t> boxes{};    ///< If it is a wall, its indices in `Level::terrain.boxes`.
    std::string text{};                  ///< What a Tiled text object says.
    float opacity = 1;
    /// Where its tile is drawn, from its centre and before it is rotated. Without it, the tile is stretched.
    std::optional<Rect> tile_bounds{};
    std::string iid{};  ///< An LDtk entity's unique id. A field that refers to the entity holds this.

    /// Its rectangle, as if its angle were 0.
    Rect bounds() const { return Rect::around(position, 0.5F * size); }
};

/// Where a level lies among the others of an LDtk project.
struct LevelPlace {
    std::string name{};
    std::string world{};  ///< Empty unless the project has multi-worlds enabled.
    std::string iid{};
    Rect bounds{};  ///< On the world's map, in world units with y up.
    int depth = 0;  ///< Of two levels that overlap, the one above has the greater.
    /// For a neighbour: "n", "ne", "e" and so on, "<" below, ">" above, or "o" overlapping.
    std::string side{};
};

struct Level {
    /// The walls, for `Terrain terrain(level.terrain);`. Its grid gives the level's columns, rows and cell
    /// size.
    TerrainSpec terrain{};
    std::vector<LevelObject> objects{};  ///< Layer by layer; from a grid, the top row first.
    std::vector<LevelLayer> layers{};    ///< Back to front. An image or a text grid has none.
    std::vector<TileKind> tile_kinds{};  ///< Only the tiles in use. Index 0 is a blank.
    std::vector<LevelPicture> pictures{};
    Properties properties{};
    std::optional<Pixel> background{};
    Vektor2D parallax_origin{0, 0};  ///< With the camera's centre here, no layer is shifted.
    std::vector<FilePath>
        files{};  ///< Its files, less the pictures, for a replay to hash or a tool to watch.
    /// What the file has that the level lacks, and why. `to_string` gives each with its file and line.
    std::vector<Error> warnings{};
    LevelPlace place{};
    std::vector<LevelPlace> neighbours{};

    Rect bounds() const { return terrain.grid.bounds(); }
    /// The first object of that name or, failing that, of that type or iid. Null when there is none.
    const LevelObject* find(std::string_view name_or_type) const;
};

/// Visits each filled cell of one of the level's layers, the bottom row first, and then its stacked tiles:
/// for hazards and pickups. Of an IntGrid it visits only the values.
void for_each_tile(const Level& level, const LevelLayer& layer,
                   FunctionRef<void(const Rect& cell, const TileKind&)> visit);

/// What a colour of an image, or a character of a text grid, stands for.
struct LegendEntry {
    std::string mark{};          ///< A colour, "#ff0000", or one character, "P".
    std::string type{};          ///< The type of an object to put in the cell, or empty for none.
    Tile tile{Solidity::empty};  ///< What fills the cell.
};

/// Makes walls in a Tiled map or an LDtk level, with no need to edit it. The rule applies to each layer,
/// tile, IntGrid value, object and collision shape that has all of the names that it gives.
struct WallRule {
    std::string layer{};     ///< The name of a layer or a group.
    std::string type{};      ///< A class, an entity's identifier, or an IntGrid value's name or number.
    std::string property{};  ///< "collides" if that must not be false, 0 or empty; or "material=ice".
    Tile tile{};             ///< What the wall is. An empty one takes walls away.
    bool shapes = false;  ///< The walls are the tiles' shapes from Tiled's collision editor, not their cells.
};

struct LevelOptions {
    /// It may mix colours and characters, and so serve images and text grids alike. Other formats need none.
    std::vector<LegendEntry> legend{};
    /// In world units. The default is 64 by 64, or for Tiled and LDtk the grid's size in pixels.
    std::optional<Vektor2D> cell_size{};
    Vektor2D origin{0, 0};  ///< Where the level's bottom-left corner goes.
    bool outside_is_wall = false;
    std::vector<WallRule> walls{};  ///< One for a thing beats one for its layer; otherwise the later wins.
    /// Which level of an LDtk project: its name, "World/Level" or its iid. The default is the first.
    std::string name{};
};

/// Reads an image, a text grid, a Tiled map or one level of an LDtk project, telling which by its contents
/// and name. A level has at most 16,384 cells a side and 4,096 squared in all; docs/formats/levels.md has the
/// rest.
Result<Level> load_level(const FilePath& path, const LevelOptions& options = {});
/// Reads the same from bytes. `file` itself is not read: errors name it, its extension helps to tell the
/// format, and a map's tilesets, templates and pictures are relative to it.
Result<Level> parse_level(std::string_view bytes, const LevelOptions& options = {},
                          const FilePath& file = {});

/// Reads every level of an LDtk project, whatever `options.name` says. Any other file gives its one level.
Result<std::vector<Level>> load_levels(const FilePath& path, const LevelOptions& options = {});

/// Each pixel is a cell, and opaque black is wall. A colour that the legend lacks is floor.
Result<Level> level_from_image(const Image& image, const LevelOptions& options = {});
/// Each character is a cell: `#` is wall, `-` one-way, `/` and `\` are slopes, `.` and space are floor.
Result<Level> parse_text_level(std::string_view text, const LevelOptions& options = {});
/// Reads a Tiled map's XML or JSON. Its tilesets, templates and pictures are relative to `file`, which itself
/// is not read.
Result<Level> parse_tiled_level(std::string_view text, const FilePath& file,
                                const LevelOptions& options = {});

}  // namespace shmup
