#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include <shmup/formats/level.hpp>

#include "formats/level/wall_marks.hpp"
#include "formats/level/wall_painter.hpp"
#include "formats/level/wall_rules.hpp"
#include "formats/tiled/element.hpp"

// The parts of the Tiled reader. map_reader.cpp explains how they fit together.

namespace shmup::detail {

/// The pictures that a map uses, each once.
class TiledPictures {
public:
    /// A frame that covers a whole <image>. As in Tiled, the picture's own size counts. The size that the
    /// element states is used only if the picture cannot be read.
    TileFrame whole(const TiledElement& image);
    std::vector<LevelPicture> take() { return std::move(pictures_); }

private:
    std::vector<LevelPicture> pictures_;
    std::map<std::string, TileFrame> frames_;
};

/// The tilesets of a map and of its templates. A tile becomes a `TileKind` when it is first used.
class TiledTilesets {
public:
    /// What the level keeps of a tile, and what only the reader needs. Sizes are still in pixels.
    struct Kind {
        TileKind output{};
        TiledElement tileset{};
        TiledElement element{};  ///< Its <tile>, which may be missing.
        WallMarks tileset_marks{};
        /// The point by which its tile objects are placed, as a fraction of their size from the top left.
        MapPoint anchor{0, 1};
        MapPoint picture_size{1, 1};    ///< Before any fitting to the grid.
        MapPoint picture_offset{0, 0};  ///< Likewise, with y down.
        bool keeps_aspect = false;
    };

    TiledTilesets(TiledFiles& files, TiledPictures& pictures, MapPoint cell)
        : files_(files), pictures_(pictures), cell_(cell) {}

    /// Reads the tilesets of a <map> or <template>, if that is not yet done.
    void read(const TiledElement& root);
    /// Looks up a global tile id in the tilesets of `root`. The result is empty if they have no such tile.
    /// An error points at `user`, the element that has the id.
    std::optional<PlacedTile> place(std::uint32_t gid, const TiledElement& root, const TiledElement& user);
    /// Says why `place` found no tile.
    std::string why_stray(std::uint32_t gid, const TiledElement& root);
    const Kind& kind(PlacedTile tile) const { return kinds_[tile.kind]; }

    /// Moves the tile kinds, converted to world units, into the level.
    void move_into(Level& level, const MapTransform& transform);

private:
    struct Tileset {
        TiledElement element{};
        bool missing = false;  ///< Its file is not there, and `element` is the one that names it.
        bool is_collection = false;
        TiledElement image{};
        MapPoint offset{0, 0};
        std::map<int, TiledElement> tiles{};  ///< The tiles that have a <tile> element, by id.
        Properties properties{};
        WallMarks marks{};
        std::optional<TileFrame> sheet{};
        glm::ivec2 sheet_tiles{0, 0};  ///< The columns and rows of `sheet`, each 0 if it is not known.
        std::unordered_map<int, std::uint32_t> kinds{};  ///< 0 for a tile that it does not have.
    };

    Tileset& tileset_of(const TiledElement& entry);
    void read_sheet(Tileset& tileset);
    std::optional<TileFrame> frame_of(Tileset& tileset, int id);
    std::optional<Kind> kind_of(Tileset& tileset, int id);

    TiledFiles& files_;
    TiledPictures& pictures_;
    MapPoint cell_;
    std::map<TiledElement, Tileset> tilesets_;
    std::map<TiledElement, std::map<std::uint32_t, Tileset*>> first_gids_;
    std::vector<Kind> kinds_{1};
};

/// A layer that is being read, with what it inherits from its groups.
struct TiledLayer {
    TiledElement element{};
    LevelLayer output{};
    WallMarks marks{};
    LayerRules rules{};
    MapPoint offset{0, 0};
    glm::ivec2 first_cell{0, 0};  ///< The map's column and row of its top-left cell.

    /// A parallax layer is not where it is drawn, so the marks inside it count only if it has one itself.
    bool marks_count() const { return marks.stated_solidity() || output.parallax == Vektor2D(1, 1); }
    /// Whether it is marked as having no walls.
    bool is_scenery() const { return marks.stated_solidity() == Solidity::empty; }
};

/// A rectangle of a map's cells, with rows counted from the top. `high` is just past the last cell.
struct CellRange {
    glm::ivec2 low{std::numeric_limits<int>::max()};
    glm::ivec2 high{std::numeric_limits<int>::min()};

    bool empty() const { return low.x >= high.x || low.y >= high.y; }
    glm::ivec2 size() const { return empty() ? glm::ivec2(0, 0) : high - low; }
    std::size_t area() const { return static_cast<std::size_t>(size().x) * size().y; }
    void add(glm::ivec2 first, glm::ivec2 count) {
        low = glm::min(low, first);
        high = glm::max(high, first + count);
    }
};

void check_map_size(const TiledElement& element, glm::ivec2 size);
/// Reads a tile layer's cells, and returns their range. `size` is the map's.
CellRange read_tile_layer(TiledLayer& layer, const TiledElement& map, glm::ivec2 size,
                          TiledTilesets& tilesets);

/// What the second pass works on.
struct TiledBuild {
    Level& level;
    WallPainter& walls;
    TiledElement map;
    MapTransform transform;
    TiledFiles& files;
    TiledTilesets& tilesets;
};

/// An <object>, and the <object> in its template, which supplies what the first lacks.
struct ObjectSource {
    ObjectSource(const TiledElement& object, TiledFiles& files);

    const TiledElement& element_with(const char* attribute) const {
        return !own.text(attribute).empty() || !template_object ? own : template_object;
    }
    std::string_view type() const { return own.type().empty() ? template_object.type() : own.type(); }
    Properties properties(const Properties& inherited) const {
        return own.properties(template_object ? template_object.properties(inherited) : inherited);
    }
    /// Its <text>, which most objects lack.
    TiledElement text() const {
        return own.child("text") ? own.child("text") : template_object.child("text");
    }

    TiledElement own;
    TiledElement template_object;
    TiledElement template_root;
};

/// An object's outline, in the map's pixels.
struct ObjectShape {
    LevelObject::Outline outline = LevelObject::Outline::rectangle;
    std::vector<MapPoint> corners{};  ///< A round shape has several for each quarter.
    MapPoint centre{0, 0};
    MapPoint size{0, 0};
    double rotation = 0;  ///< Clockwise.

    bool has_extent() const { return size != MapPoint(0, 0); }
};

/// `tile` is null for an object that is not a tile object. `offset` is its layer's.
ObjectShape shape_of(const ObjectSource& source, const TiledTilesets::Kind* tile, MapPoint offset);
/// Turns a point clockwise on the map.
MapPoint turned_on_map(MapPoint point, double degrees);

/// The marks of an element's properties, and of its class if `with_class`.
WallMarks marks_of(const TiledElement& element, bool with_class = true);

/// A tile's collision shapes that are walls in this layer. `place` takes a point of the tile's picture, as a
/// fraction from its top left after the flips, to the world.
std::vector<PieceSpec> shape_walls(TiledBuild& build, const TiledLayer& layer, PlacedTile tile,
                                   const WallMarks& surface, FunctionRef<Vektor2D(MapPoint)> place);
/// Warns if the tile has collision shapes, for when nothing makes a wall of it or of them.
void warn_of_unused_shapes(const TiledTilesets::Kind& kind, const TiledLayer& layer);

/// Adds the walls of all the tile layers: to the grid where they lie on it, and otherwise as boxes.
class TileWalls {
public:
    explicit TileWalls(TiledBuild& build) : build_(build) {}

    void add(const TiledLayer& layer);
    /// Adds the ladders, ceilings and shapes. They come last, so that they can share a cell with another
    /// wall.
    void finish();

private:
    /// The walls of one tile with its flips, in one layer.
    struct Walls {
        Tile cell{};
        std::vector<PieceSpec> shapes{};  ///< From the cell's bottom left.
    };
    struct LatePiece {
        PieceSpec piece{};
        TiledElement layer{};
    };

    Walls walls_of(const TiledLayer& layer, PlacedTile tile) const;

    TiledBuild& build_;
    std::vector<LatePiece> late_;
};

/// Adds an object layer's objects, and their walls. The layer must be the next to be added to `level.layers`.
void add_tiled_objects(TiledBuild& build, TiledLayer& layer);

}  // namespace shmup::detail
