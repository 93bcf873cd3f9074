#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <shmup/formats/level.hpp>

#include "support/near.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test {

using Rows = std::vector<std::string>;
using testing::HasSubstr;

inline std::filesystem::path fixture(const char* name) {
    return std::filesystem::path(TEST_FOLDER) / name;
}

/// The error as a user sees it.
template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "it was accepted" : to_string(result.error());
}

/// A level's grid as a text grid would show it, or else its error.
inline Rows rows_of(const Result<Level>& level) {
    if (!level) return {error_of(level)};
    const TerrainGrid& grid = level->terrain.grid;
    Rows rows(grid.rows);
    for (std::size_t index = 0; index < grid.cells.size(); ++index) {
        const Tile& tile = grid.tiles[grid.cells[index]];
        const char wall = tile.slope.left < tile.slope.right   ? '/'
                          : tile.slope.left > tile.slope.right ? '\\'
                                                               : '#';
        rows[grid.rows - 1 - index / grid.columns] += tile.solidity == Solidity::empty     ? '.'
                                                      : tile.solidity == Solidity::one_way ? '-'
                                                                                           : wall;
    }
    return rows;
}

}  // namespace shmup::test
