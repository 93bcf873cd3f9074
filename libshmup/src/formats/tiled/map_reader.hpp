#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include <shmup/formats/level.hpp>

#include "formats/level/level_grid.hpp"
#include "formats/tiled/xml_element.hpp"

// The parts of the Tiled reader. map_reader.cpp explains how they fit together.

namespace shmup::detail {

/// A point in Tiled's pixels, in which y points down.
using MapPoint = glm::dvec2;

/// Converts a map's pixels to world units.
struct MapTransform {
    MapPoint bottom_left{0, 0};  ///< The level's bottom-left corner, in the map.
    glm::dvec2 origin{0, 0};     ///< The same corner, in the world.
    glm::dvec2 scale{1, 1};      ///< World units for each pixel.

    Vektor2D size(MapPoint pixels) const { return pixels * scale; }
    Vektor2D point(MapPoint pixel) const {
        return origin + glm::dvec2(pixel.x - bottom_left.x, bottom_left.y - pixel.y) * scale;
    }
};

/// The wall properties of a tile, tileset, layer or object. Each is empty where the map does not set it.
struct WallProperties {
    std::optional<Solidity> solidity{};
    std::optional<float> slope_left{};
    std::optional<float> slope_right{};
    std::optional<float> power{};
    std::optional<Tag> tag{};

    /// Lets the element's own class and properties override these.
    void read(const TiledElement& element);
    void override_with(const WallProperties& other);
    /// The terrain tile that these describe. Its slope is mirrored as the picture is.
    Tile tile(PlacedTile flips) const;
};

/// The tilesets of a map and of its templates. A tile becomes a `TileKind` when it is first used.
class TiledTilesets {
public:
    /// What the level keeps of a tile, and what only the reader needs. Sizes are still in pixels.
    struct Kind {
        TileKind output{};
        WallProperties wall_properties{};
        MapPoint anchor{0, 1};  ///< The point by which its tile objects are placed, as a fraction of their
                                ///< size from the top left.
    };

    TiledTilesets(TiledFiles& files, MapPoint cell) : files_(files), cell_(cell) {}

    /// Reads the tilesets of a <map> or <template>, if that is not yet done.
    void read(const TiledElement& root);
    /// Looks up a global tile id in the tilesets of `root`. An error points at `user`, the element that has
    /// the id.
    PlacedTile place(std::uint32_t gid, const TiledElement& root, const TiledElement& user);
    const Kind& kind(PlacedTile tile) const { return kinds_[tile.kind]; }

    /// A frame that covers a whole <image>. Its file is read only if the element does not give its size.
    TileFrame picture(const TiledElement& image);
    /// Moves the tile kinds, converted to world units, and the pictures into the level.
    void move_into(Level& level, const MapTransform& transform);

private:
    struct Tileset {
        TiledElement element{};
        std::map<int, TiledElement> tiles{};  ///< The tiles that have a <tile> element, by id.
        Properties properties{};
        WallProperties wall_properties{};
        std::optional<TileFrame> sheet{};
        std::unordered_map<int, std::uint32_t> kinds{};
    };

    Tileset& tileset_of(const TiledElement& element);
    std::optional<TileFrame> frame_of(Tileset& tileset, int id, const TiledElement& user);
    Kind kind_of(Tileset& tileset, int id, const TiledElement& user);

    TiledFiles& files_;
    MapPoint cell_;
    std::map<TiledElement, Tileset> tilesets_;
    std::map<TiledElement, std::map<std::uint32_t, Tileset*>> first_gids_;
    std::vector<Kind> kinds_{1};
    std::vector<LevelPicture> pictures_;
    std::map<std::string, TileFrame> whole_pictures_;
};

/// A layer that is being read, with what it inherits from its groups.
struct TiledLayer {
    TiledElement element{};
    LevelLayer output{};
    WallProperties wall_properties{};
    MapPoint offset{0, 0};
    glm::ivec2 first_cell{0, 0};  ///< The map's column and row of its top-left cell.

    /// A parallax layer is not where it is drawn, so it has walls only if the layer itself is marked as one.
    bool may_have_walls() const { return wall_properties.solidity || output.parallax == Vektor2D(1, 1); }
};

/// Adds a tile layer's walls: to the grid where they lie on it, and otherwise as boxes.
void add_tile_walls(Level& level, TilePalette& palette, const TiledLayer& layer,
                    const TiledTilesets& tilesets);

/// Adds the boxes that make an object a wall. `corners` are its outline in the world.
void add_object_walls(Level& level, LevelObject& object, const std::vector<Vektor2D>& corners,
                      const Tile& wall, const TiledElement& element);

/// Adds an object layer's objects, and their walls. The layer must be the next to be added to `level.layers`.
void add_tiled_objects(Level& level, TiledLayer& layer, const TiledElement& map,
                       const MapTransform& transform, TiledFiles& files, TiledTilesets& tilesets);

}  // namespace shmup::detail
