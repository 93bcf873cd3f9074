#include <algorithm>
#include <cassert>

#include <shmup/collision/terrain_spec.hpp>

namespace shmup {

void TerrainGrid::set(int column, int row, const Tile& tile) {
    assert(column >= 0 && column < columns && row >= 0 && row < rows);
    auto known = std::find(tiles.begin(), tiles.end(), tile);
    if (known == tiles.end()) known = tiles.insert(known, tile);
    assert(known - tiles.begin() <= std::numeric_limits<std::uint16_t>::max());
    const auto width = static_cast<std::size_t>(columns);
    cells.resize(width * static_cast<std::size_t>(rows));
    cells[static_cast<std::size_t>(row) * width + static_cast<std::size_t>(column)] =
        static_cast<std::uint16_t>(known - tiles.begin());
}

TerrainGrid grid_from_rows(const std::vector<std::string_view>& rows, float cell_size) {
    TerrainGrid grid{.rows = static_cast<int>(rows.size()), .cell_size = {cell_size, cell_size}};
    for (const std::string_view row : rows)
        grid.columns = std::max(grid.columns, static_cast<int>(row.size()));
    int row = grid.rows;
    for (const std::string_view text : rows) {
        --row;
        int column = 0;
        for (const char mark : text) {
            if (mark == '#') grid.set(column, row);
            if (mark == '-') grid.set(column, row, {.solidity = Solidity::one_way});
            if (mark == '/') grid.set(column, row, {.slope = {0, 1}});
            if (mark == '\\') grid.set(column, row, {.slope = {1, 0}});
            ++column;
        }
    }
    return grid;
}

}  // namespace shmup
