#include "collision/terrain/geometry_hash.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace shmup::detail {
namespace {

struct HashedTile {
    const Tile& tile;

    void fields(Fields& field) const {
        field("solidity", tile.solidity)("slope", tile.slope)("power", tile.power)("tag", tile.tag);
        field("grip", tile.grip)("surface_speed", tile.surface_speed);
    }
};

/// The grid with its tiles numbered from 1 in the order of their first use, and 0 for an empty cell.
struct CanonicalGeometry {
    const TerrainGrid& grid;
    std::span<const Piece> boxes;
    std::vector<std::uint64_t> tile_hashes{};
    std::vector<std::uint32_t> cells{};  ///< Without the empty ones at its end.

    void fields(Fields& field) const {
        field("bounds", grid.bounds())("columns", grid.columns)("rows", grid.rows);
        field("outside_is_wall", grid.outside_is_wall)("tiles", tile_hashes)("cells", cells)("boxes", boxes);
    }
};

}  // namespace

std::uint64_t hash_of_geometry(const TerrainGrid& grid, std::span<const Piece> boxes) {
    CanonicalGeometry canonical{grid, boxes};
    std::map<std::uint64_t, std::uint32_t> numbers_by_hash;
    std::vector<std::uint32_t> numbers(grid.tiles.size());
    canonical.cells.resize(std::min(grid.cells.size(), static_cast<std::size_t>(grid.columns) * grid.rows));
    for (std::size_t cell = 0; cell < canonical.cells.size(); ++cell) {
        const std::size_t tile = grid.cells[cell];
        if (tile >= grid.tiles.size() || grid.tiles[tile].solidity == Solidity::empty) continue;
        if (numbers[tile] == 0) {
            const auto next = static_cast<std::uint32_t>(numbers_by_hash.size() + 1);
            const auto [entry, is_new] =
                numbers_by_hash.try_emplace(hash_of(HashedTile{grid.tiles[tile]}), next);
            if (is_new) canonical.tile_hashes.push_back(entry->first);
            numbers[tile] = entry->second;
        }
        canonical.cells[cell] = numbers[tile];
    }
    while (!canonical.cells.empty() && canonical.cells.back() == 0) canonical.cells.pop_back();
    return hash_of(canonical);
}

}  // namespace shmup::detail
