#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/id.hpp>
#include <shmup/math/rect.hpp>

// What a Terrain is built from.

namespace shmup {

enum class Solidity : std::uint8_t {
    empty,
    solid,
    one_way,  ///< A platform that stops only what comes down onto its top.
    /// Platform bodies climb it, and stand on its top. It stops nothing else, and has no slope.
    ladder,
};

/// The heights of a piece's corners, as shares of its box's height. {0, 1} is a floor that rises to the
/// right, and {.bottom_right = 1} is a ceiling that does.
struct Slope {
    float left = 1;
    float right = 1;
    /// The ends of a solid's underside. Each is lowered to the top edge if it is above that.
    float bottom_left = 0;
    float bottom_right = 0;
    bool operator==(const Slope&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// The power of a piece that no damage breaks.
inline constexpr float unbreakable = std::numeric_limits<float>::infinity();

/// A box that is not tied to the grid. If its bounds are not finite, it counts as empty.
struct PieceSpec {
    Rect bounds{};
    Solidity solidity = Solidity::solid;
    Slope slope{};
    float power = unbreakable;
    Tag tag = 0;
    float grip = 1;           ///< As in `Tile`.
    float surface_speed = 0;  ///< As in `Tile`.
};

/// What fills a cell of a grid.
struct Tile {
    Solidity solidity = Solidity::solid;
    Slope slope{};
    float power = unbreakable;
    Tag tag = 0;
    /// Friction: scales how quickly a platform body gains and loses speed on it. Ice has about 0.1.
    float grip = 1;
    /// A conveyor: its top carries platform bodies this far to the right on each tick.
    float surface_speed = 0;
    bool operator==(const Tile&) const = default;
};

/// Cell (column, row) has its bottom-left corner at `origin + (column, row) * cell_size`.
struct TerrainGrid {
    int columns = 0;
    int rows = 0;
    Vektor2D cell_size{1, 1};
    Vektor2D origin{0, 0};
    /// Indices into `tiles`, row by row, the bottom row first. Missing cells and tiles are empty.
    std::vector<std::uint16_t> cells{};
    std::vector<Tile> tiles{{Solidity::empty}, {Solidity::solid}, {Solidity::one_way}};
    bool outside_is_wall = false;
    std::string marks{};  ///< From `grid_from_rows`: each cell's character, in the order of `cells`.

    Rect bounds() const { return {origin, origin + Vektor2D(columns, rows) * cell_size}; }
    /// Fills a cell, which must be in the grid, adding to `cells` and `tiles` as needed.
    void set(int column, int row, const Tile& tile = {});
    /// Fills each cell that has that mark: `grid.fill('H', {Solidity::ladder})`.
    void fill(char mark, const Tile& tile);
    /// The centres of the cells that have that mark, the top row first.
    std::vector<Vektor2D> places_of(char mark) const;
};

/// Makes a grid from rows of text, the top row first. `#` is solid, `-` is one-way, and `/` and `\` are
/// slopes. Any other character is an empty cell, which `places_of` can find and `fill` can fill.
TerrainGrid grid_from_rows(const std::vector<std::string_view>& rows, float cell_size = 1);
/// The same from one text, such as a raw string. Blank lines at either end are dropped, and so is the indent
/// that all rows share.
TerrainGrid grid_from_text(std::string_view text, float cell_size = 1);

struct TerrainSpec {
    TerrainGrid grid{};
    std::vector<PieceSpec> boxes{};
};

struct TerrainOptions {
    int max_spawned = 64;  ///< How many pieces can be added later. Only those can move.
    /// How many pieces of the TerrainSpec can be damaged or removed at one time. The default is the number of
    /// breakable pieces, up to 262,144, plus 1,024.
    std::optional<int> max_changed{};
};

}  // namespace shmup
