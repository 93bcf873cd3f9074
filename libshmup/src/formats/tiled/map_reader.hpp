#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include <shmup/formats/level.hpp>

#include "formats/level/level_grid.hpp"
#include "formats/tiled/xml_element.hpp"

// The parts of the Tiled reader.

namespace shmup::detail {

/// Tiled's pixels: y is down.
using MapPoint = glm::dvec2;

/// Takes a map's pixels to the world.
struct MapFrame {
    MapPoint bottom_left{0, 0};  ///< The level's.
    glm::dvec2 origin{0, 0};     ///< Where that goes.
    glm::dvec2 scale{1, 1};      ///< Units a pixel.

    Vektor2D size(MapPoint pixels) const { return pixels * scale; }
    Vektor2D point(MapPoint pixel) const {
        return origin + glm::dvec2(pixel.x - bottom_left.x, bottom_left.y - pixel.y) * scale;
    }
};

/// What something's properties say of it as a wall.
struct WallMarks {
    std::optional<Solidity> solidity{};
    std::optional<float> slope_left{};
    std::optional<float> slope_right{};
    std::optional<float> power{};
    std::optional<Tag> tag{};

    /// Lets the element's own class and properties override these.
    void read(const TiledElement& element);
    void override_with(const WallMarks& other);
    /// With a slope that follows the picture's flips.
    Tile tile(PlacedTile flips) const;
};

/// The tilesets of a map and of its templates. A tile becomes a `TileKind` when it is first used.
class TiledTilesets {
public:
    /// What the level keeps of a tile, and what only the reader needs. Sizes are still in pixels.
    struct Kind {
        TileKind kept{};
        WallMarks marks{};
        MapPoint anchor{0, 1};  ///< Of its tile objects, as a share of their size from the top left.
    };

    TiledTilesets(TiledFiles& files, MapPoint cell) : files_(files), cell_(cell) {}

    /// Reads the tilesets of a <map> or <template>, if that is not yet done.
    void read(const TiledElement& root);
    /// `gid` counts among the tilesets of `root`. A fault points at `user`.
    PlacedTile place(std::uint32_t gid, const TiledElement& root, const TiledElement& user);
    const Kind& kind(PlacedTile tile) const { return kinds_[tile.kind]; }

    /// The whole of an <image>. Its file is read only if the element does not give its size.
    TileFrame picture(const TiledElement& image);
    /// Hands over the kinds, in world units, and the pictures.
    void move_into(Level& level, const MapFrame& frame);

private:
    struct Tileset {
        TiledElement element{};
        std::map<int, TiledElement> tiles{};  ///< Those with an element of their own.
        Properties properties{};
        WallMarks marks{};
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

/// A layer on its way into a level, with what it inherits from its groups.
struct TiledLayer {
    TiledElement element{};
    LevelLayer kept{};
    WallMarks marks{};
    MapPoint offset{0, 0};
    glm::ivec2 first_cell{0, 0};  ///< The map's column and row of its top-left cell.

    /// A parallax layer is not where it is drawn, so only its own marks make walls of its contents.
    bool may_have_walls() const { return marks.solidity || kept.parallax == Vektor2D(1, 1); }
};

/// Adds a tile layer's walls: to the grid where they lie on it, and otherwise as boxes.
void add_tile_walls(Level& level, TilePalette& palette, const TiledLayer& layer,
                    const TiledTilesets& tilesets);

/// Adds the boxes that make an object a wall. `corners` are its outline in the world.
void add_object_walls(Level& level, LevelObject& object, const std::vector<Vektor2D>& corners,
                      const Tile& wall, const TiledElement& element);

/// Adds an object layer's objects, and their walls. The layer will be the level's next.
void add_tiled_objects(Level& level, TiledLayer& layer, const TiledElement& map, const MapFrame& frame,
                       TiledFiles& files, TiledTilesets& tilesets);

}  // namespace shmup::detail
