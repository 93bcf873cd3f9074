#include "formats/level/level_grid.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "formats/text_values.hpp"

namespace shmup::detail {

Result<void> check_level_size(std::int64_t columns, std::int64_t rows) {
    const auto refuse = [&](const char* why) {
        return failure(
            {.cause = "the level is " + std::to_string(columns) + " by " + std::to_string(rows) + why});
    };
    if (columns <= 0 || rows <= 0) return refuse(" cells, and so empty");
    if (columns > 16384 || rows > 16384 || columns * rows > 4096 * 4096) {
        return refuse(" cells: the limit is 16384 a side, and 4096 by 4096 in all");
    }
    return {};
}

Result<Level> blank_level(std::int64_t columns, std::int64_t rows, const LevelOptions& options,
                          Vektor2D default_cell) {
    if (auto fits = check_level_size(columns, rows); !fits) return failure(fits.error());
    Level level;
    TerrainGrid& grid = level.terrain.grid;
    grid.columns = static_cast<int>(columns);
    grid.rows = static_cast<int>(rows);
    grid.cell_size = options.cell_size.value_or(default_cell);
    grid.origin = options.origin;
    grid.outside_is_wall = options.outside_is_wall;
    if (!(grid.cell_size.x > 0 && grid.cell_size.y > 0) || !is_finite(grid.bounds().max)) {
        return failure({.cause = "a level's cell size must be above 0, and it and the origin finite"});
    }
    grid.cells.resize(static_cast<std::size_t>(columns * rows));
    grid.tiles = {{Solidity::empty}};
    level.tile_kinds.resize(1);
    return level;
}

std::optional<Pixel> colour_from(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 6 && text.size() != 8) || std::from_chars(text.data(), end, bits, 16).ptr != end)
        return std::nullopt;
    if (text.size() == 6) bits |= 0xFF000000U;
    const auto byte = [bits](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return Pixel{byte(16), byte(8), byte(0), byte(24)};
}

bool is_valid_tile(const Tile& tile) {
    const Slope& slope = tile.slope;
    return tile.power > 0 && std::isfinite(slope.left + slope.right + slope.bottom_left + slope.bottom_right +
                                           tile.grip + tile.surface_speed);
}

std::optional<std::uint16_t> TilePalette::index_of(const Tile& tile) {
    if (tile.solidity == Solidity::empty) return 0;
    const Slope& slope = tile.slope;
    const auto key = std::tuple(tile.solidity, tile.tag,
                                std::array{slope.left, slope.right, slope.bottom_left, slope.bottom_right,
                                           tile.power, tile.grip, tile.surface_speed});
    if (const auto found = indices_.find(key); found != indices_.end()) return found->second;
    if (grid_.tiles.size() > std::numeric_limits<std::uint16_t>::max()) return std::nullopt;
    grid_.tiles.push_back(tile);
    return indices_[key] = static_cast<std::uint16_t>(grid_.tiles.size() - 1);
}

Result<void> LegendPainter::define(std::uint32_t key, const LegendEntry& entry) {
    const std::optional<std::uint16_t> tile = palette_.index_of(entry.tile);
    if (!tile) return failure({.cause = "the legend has more than 65535 kinds of wall"});
    meanings_[key] = {entry.mark, entry.type, *tile};
    return {};
}

const LegendPainter::Meaning* LegendPainter::find(std::uint32_t key) const {
    const auto found = meanings_.find(key);
    return found != meanings_.end() ? &found->second : nullptr;
}

Result<void> LegendPainter::paint(int column, int row, const Meaning& meaning) {
    TerrainGrid& grid = level_.terrain.grid;
    const int from_bottom = grid.rows - 1 - row;
    grid.cells[static_cast<std::size_t>(from_bottom) * grid.columns + column] = meaning.tile;
    if (meaning.type.empty()) return {};
    if (level_.objects.size() == max_level_objects) {
        return failure({.cause = "the level has more than the limit of 200000 objects"});
    }
    level_.objects.push_back(
        {.name = meaning.mark,
         .type = meaning.type,
         .position = grid.origin + (Vektor2D(column, from_bottom) + 0.5F) * grid.cell_size,
         .size = grid.cell_size,
         .id = static_cast<int>(level_.objects.size()) + 1});
    return {};
}

Result<void> check_legend(const std::vector<LegendEntry>& legend) {
    for (const LegendEntry& entry : legend) {
        const bool character = !entry.mark.empty() && character_size(entry.mark) == entry.mark.size();
        if (!character && !colour_from(entry.mark)) {
            return failure({.cause = "the legend's mark " + in_quotes(entry.mark) +
                                     " is neither one character nor a colour such as '#ff0000'"});
        }
        if (!is_valid_tile(entry.tile)) {
            return failure({.cause = "the legend's tile for " + in_quotes(entry.mark) +
                                     " needs a finite slope, grip and speed, and power above 0"});
        }
    }
    return {};
}

}  // namespace shmup::detail
