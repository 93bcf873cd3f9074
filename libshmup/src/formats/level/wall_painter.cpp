#include "formats/level/wall_painter.hpp"

#include <cmath>

namespace shmup::detail {
namespace {

constexpr double cell_tolerance = 1e-3;  // Of a cell.

float wall_priority(const Tile& tile) {
    if (tile.solidity == Solidity::empty) return 0;
    return (tile.solidity == Solidity::solid ? 4.0F : 1.0F) + tile.slope.left + tile.slope.right;
}

/// Whether nothing else in its cell could ever be touched.
bool seals_its_cell(const Tile& tile) {
    return tile.solidity == Solidity::solid && tile.slope == Slope{} && tile.power == unbreakable;
}

/// The number of cells, made whole if it nearly is.
double snapped_cells(double cells) {
    return std::abs(cells - std::round(cells)) < cell_tolerance ? std::round(cells) : cells;
}

}  // namespace

std::uint16_t& WallPainter::cell_at(glm::ivec2 cell) {
    return terrain_.grid.cells[static_cast<std::size_t>(cell.y) * terrain_.grid.columns + cell.x];
}

std::uint16_t WallPainter::index_of(const Tile& wall, const FileSpot& spot) {
    const std::optional<std::uint16_t> index = palette_.index_of(wall);
    if (!index) spot.refuse("the map has more than 65535 kinds of wall");
    return *index;
}

void WallPainter::fill_cell(glm::ivec2 cell, const Tile& wall, const FileSpot& spot) {
    std::uint16_t& filled = cell_at(cell);
    if (wall_priority(wall) >= wall_priority(terrain_.grid.tiles[filled])) filled = index_of(wall, spot);
}

std::size_t WallPainter::add_box(const PieceSpec& piece, const FileSpot& spot) {
    spot.count_memory(128);
    terrain_.boxes.push_back(piece);
    return terrain_.boxes.size() - 1;
}

void WallPainter::add_to_cell(glm::ivec2 cell, const Tile& wall, const FileSpot& spot) {
    const TerrainGrid& grid = terrain_.grid;
    std::uint16_t& filled = cell_at(cell);
    if (seals_its_cell(grid.tiles[filled]) || grid.tiles[filled] == wall) return;
    if (filled == 0 || seals_its_cell(wall)) {
        filled = index_of(wall, spot);
        return;
    }
    const Vektor2D first(cell);
    add_box(
        piece_of({grid.origin + first * grid.cell_size, grid.origin + (first + 1.0F) * grid.cell_size}, wall),
        spot);
}

void WallPainter::add_piece(const PieceSpec& piece, const FileSpot& spot) {
    const TerrainGrid& grid = terrain_.grid;
    const auto in_cells = [&](Vektor2D point) {
        const glm::dvec2 cells = (glm::dvec2(point) - glm::dvec2(grid.origin)) / glm::dvec2(grid.cell_size);
        return glm::dvec2(snapped_cells(cells.x), snapped_cells(cells.y));
    };
    const glm::dvec2 low = in_cells(piece.bounds.min);
    const glm::dvec2 high = in_cells(piece.bounds.max);
    const glm::dvec2 first = glm::floor(low);
    const glm::dvec2 end = glm::ceil(high);
    Tile wall{piece.solidity, piece.slope, piece.power, piece.tag, piece.grip, piece.surface_speed};

    const bool inside = first.x >= 0 && first.y >= 0 && end.x <= grid.columns && end.y <= grid.rows;
    const bool whole_columns = low.x == first.x && high.x == end.x && low.x < high.x && low.y < high.y;
    const bool whole_rows = low.y == first.y && high.y == end.y;
    const bool one_cell = end - first == glm::dvec2(1, 1);
    // A cell holds a piece that is lower than itself as a slope. Only plain walls are split among cells.
    const bool fits =
        one_cell ? whole_rows || wall.solidity != Solidity::ladder : whole_rows && seals_its_cell(wall);
    if (!inside || !whole_columns || !fits) {
        add_box(piece, spot);
        return;
    }
    if (!whole_rows) {
        Slope& slope = wall.slope;
        for (float* share : {&slope.left, &slope.right, &slope.bottom_left, &slope.bottom_right})
            *share = static_cast<float>(low.y - first.y + *share * (high.y - low.y));
    }
    const glm::ivec2 count(end - first);
    spot.count_memory(static_cast<std::size_t>(count.x) * count.y);
    for (int row = 0; row < count.y; ++row) {
        for (int column = 0; column < count.x; ++column)
            add_to_cell(glm::ivec2(first) + glm::ivec2(column, row), wall, spot);
    }
}

}  // namespace shmup::detail
