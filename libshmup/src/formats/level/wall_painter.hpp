#pragma once

#include <vector>

#include "formats/level/level_grid.hpp"
#include "formats/level/level_log.hpp"

namespace shmup::detail {

inline PieceSpec piece_of(const Rect& bounds, const Tile& wall) {
    return {bounds, wall.solidity, wall.slope, wall.power, wall.tag, wall.grip, wall.surface_speed};
}

/// Adds walls to a level's terrain. Each `spot` is where a limit that is passed is reported.
class WallPainter {
public:
    explicit WallPainter(TerrainSpec& terrain) : terrain_(terrain), palette_(terrain.grid) {}

    /// Fills a cell of the grid, unless it has a wall that is more solid, or as solid and taller.
    void fill_cell(glm::ivec2 cell, const Tile& wall, const FileSpot& spot);
    /// Adds a piece and loses no other: as cells where it fits them, and otherwise as a box.
    void add_piece(const PieceSpec& piece, const FileSpot& spot);
    /// Returns its index among the terrain's boxes.
    std::size_t add_box(const PieceSpec& piece, const FileSpot& spot);

private:
    std::uint16_t& cell_at(glm::ivec2 cell);
    std::uint16_t index_of(const Tile& wall, const FileSpot& spot);
    void add_to_cell(glm::ivec2 cell, const Tile& wall, const FileSpot& spot);

    TerrainSpec& terrain_;
    TilePalette palette_;
};

enum class WallOutline {
    box,      ///< The four corners of an upright rectangle.
    line,     ///< Each segment is the top of a slope.
    polygon,  ///< Kept exactly.
    hill,     ///< A polygon whose underside is made level if it nearly is.
};

std::vector<PieceSpec> pieces_of_outline(WallOutline outline, const std::vector<Vektor2D>& corners,
                                         const Tile& wall, const FileSpot& spot);

}  // namespace shmup::detail
