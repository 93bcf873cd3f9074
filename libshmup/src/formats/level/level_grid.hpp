#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <shmup/formats/level.hpp>

// What the readers of all level formats share: limits, a blank level, and filling its grid.

namespace shmup::detail {

inline constexpr std::size_t largest_level_file = 128 * mebibyte;
inline constexpr std::size_t max_level_objects = 200'000;
inline constexpr int max_properties = 4096;
inline constexpr const char* too_many_properties = "one thing has more than the limit of 4096 properties";

Result<void> check_level_size(std::int64_t columns, std::int64_t rows);

/// A level of empty cells, placed as the options say. `default_cell` is the cell size if they give none.
Result<Level> blank_level(std::int64_t columns, std::int64_t rows, const LevelOptions& options,
                          Vektor2D default_cell = {64, 64});

/// Reads "#RRGGBB" or, as Tiled writes it, "#AARRGGBB". The `#` is optional.
std::optional<Pixel> colour_from(std::string_view text);

/// A point in an editor's pixels, in which y points down.
using MapPoint = glm::dvec2;

/// Converts an editor's pixels to world units.
struct MapTransform {
    MapPoint bottom_left{0, 0};  ///< The level's bottom-left corner, in the map.
    glm::dvec2 origin{0, 0};     ///< The same corner, in the world.
    glm::dvec2 scale{1, 1};      ///< World units for each pixel.

    Vektor2D size(MapPoint pixels) const { return pixels * scale; }
    Vektor2D point(MapPoint pixel) const {
        return origin + glm::dvec2(pixel.x - bottom_left.x, bottom_left.y - pixel.y) * scale;
    }
    Rect region(MapPoint top_left, MapPoint size) const {
        return {point({top_left.x, top_left.y + size.y}), point({top_left.x + size.x, top_left.y})};
    }
};

/// Properties while they are read. `Properties::set` is quick only for names that come in order.
using PropertyMap = std::map<std::string, std::string, std::less<>>;
Properties properties_from(const PropertyMap& sorted);

/// Whether its numbers are finite, and its power is above 0.
bool is_valid_tile(const Tile& tile);

/// Gives each distinct tile one index in a grid's table.
class TilePalette {
public:
    explicit TilePalette(TerrainGrid& grid) : grid_(grid) {}
    /// Adds the tile if it is new. The result is empty when the table is full.
    std::optional<std::uint16_t> index_of(const Tile& tile);

private:
    TerrainGrid& grid_;
    std::map<std::tuple<Solidity, Tag, std::array<float, 7>>, std::uint16_t> indices_;
};

/// Fills a level's cells, and adds its objects, by a legend.
class LegendPainter {
public:
    struct Meaning {
        std::string mark{};
        std::string type{};
        std::uint16_t tile = 0;
    };

    explicit LegendPainter(Level& level) : level_(level), palette_(level.terrain.grid) {}

    /// Adds or replaces a legend entry. `key` is its mark, a colour or a character, packed into a number.
    Result<void> define(std::uint32_t key, const LegendEntry& entry);
    const Meaning* find(std::uint32_t key) const;
    /// Fills one cell, and adds its object if it has one. Rows count from the top.
    Result<void> paint(int column, int row, const Meaning& meaning);

private:
    Level& level_;
    TilePalette palette_;
    std::map<std::uint32_t, Meaning> meanings_;
};

/// Refuses a mark that is neither a colour nor one character.
Result<void> check_legend(const std::vector<LegendEntry>& legend);

}  // namespace shmup::detail
