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

void TerrainGrid::fill(char mark, const Tile& tile) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const std::size_t cell = static_cast<std::size_t>(row) * columns + column;
            if (cell < marks.size() && marks[cell] == mark) set(column, row, tile);
        }
    }
}

std::vector<Vektor2D> TerrainGrid::places_of(char mark) const {
    std::vector<Vektor2D> places;
    for (int row = rows - 1; row >= 0; --row) {
        for (int column = 0; column < columns; ++column) {
            const std::size_t cell = static_cast<std::size_t>(row) * columns + column;
            if (cell < marks.size() && marks[cell] == mark)
                places.push_back(origin + (Vektor2D(column, row) + 0.5F) * cell_size);
        }
    }
    return places;
}

TerrainGrid grid_from_rows(const std::vector<std::string_view>& rows, float cell_size) {
    TerrainGrid grid{.rows = static_cast<int>(rows.size()), .cell_size = {cell_size, cell_size}};
    for (const std::string_view row : rows)
        grid.columns = std::max(grid.columns, static_cast<int>(row.size()));
    grid.marks.assign(rows.size() * grid.columns, ' ');
    int row = grid.rows;
    for (const std::string_view text : rows) {
        --row;
        grid.marks.replace(static_cast<std::size_t>(row) * grid.columns, text.size(), text);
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

TerrainGrid grid_from_text(std::string_view text, float cell_size) {
    std::vector<std::string_view> rows;
    std::size_t indent = text.size();
    while (!text.empty()) {
        std::string_view row = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(row.size() + 1, text.size()));
        row = row.substr(0, row.find_last_not_of(" \t\r") + 1);
        indent = std::min(indent, row.find_first_not_of(" \t"));
        if (!row.empty() || !rows.empty()) rows.push_back(row);
    }
    while (!rows.empty() && rows.back().empty()) rows.pop_back();
    for (std::string_view& row : rows) row.remove_prefix(std::min(indent, row.size()));
    return grid_from_rows(rows, cell_size);
}

}  // namespace shmup
