// The mask's cells line up with the terrain's tiles, so that a projectile which flies close along a wall is
// not a candidate. Anything else is entered by its bounding box, and costs only the projectiles in its cells.
// The mask covers the whole level if that is small enough, and otherwise a window round the projectiles.

#include "projectiles/broad_phase/wall_mask.hpp"

#include <algorithm>

#include "collision/internal.hpp"
#include "projectiles/broad_phase/proxy.hpp"

namespace shmup::detail {
namespace {

// Filling this many cells costs about as much as sweeping one projectile a few times.
constexpr float wall_cells_per_row = 32;
constexpr float most_wall_cells = 1 << 20, most_cells_without_tiles = 1 << 15;

bool encloses(const Rect& outer, const Rect& inner) {
    return outer.contains(inner.min) && outer.contains(inner.max);
}

bool has_tiles(const Terrain& terrain) {
    return terrain.grid().columns > 0;
}

// A window need reach no further than this. Tiles end somewhere, but spawned pieces may be anywhere.
Rect extent_of_walls(const Terrain& terrain, const Rect& region) {
    return has_tiles(terrain) ? terrain.bounds() : region;
}

Rect clamped_to(const Rect& region, const Rect& limits) {
    return {glm::clamp(region.min, limits.min, limits.max), glm::clamp(region.max, limits.min, limits.max)};
}

float count_of_cells(const Rect& window, Vektor2D cell) {
    const Vektor2D counts = window.size() / cell + 4.0F;
    return counts.x * counts.y;
}

// The most that any window of the terrain needs.
float most_cells_for(const Terrain& terrain) {
    if (!has_tiles(terrain)) return most_cells_without_tiles;
    return std::min(count_of_cells(terrain.bounds(), terrain.grid().cell_size), most_wall_cells);
}

// The side of a cell in which a typical move just fits a block.
float least_cell_for(const BulletSample& bullets) {
    return bullets.half_size() / WallGrid::most_half_size;
}

glm::ivec2 wall_cell_at(const WallGrid& grid, Vektor2D place) {
    return glm::clamp((place - grid.origin) * grid.scale, Vektor2D(0, 0),
                      Vektor2D(grid.columns - 1, grid.rows - 1));
}

}  // namespace

bool WallGrid::may_touch(const Rect& box) const {
    if (!cells || !is_finite(box.size())) return true;
    const glm::ivec2 first = wall_cell_at(*this, box.min - margin);
    const glm::ivec2 more = wall_cell_at(*this, box.max + margin) - first;
    return more.x >= widest || more.y >= widest ||
           (cells[first.y * columns + first.x] & bit_of(more.x, more.y)) != 0;
}

WallGrid WallMask::update(const Terrain& terrain, const BulletSample& bullets) {
    const auto room = static_cast<std::size_t>(most_cells_for(terrain)) + 1;
    cells_.reserve(room);
    still_.reserve(room);
    changed_.reserve(std::max<std::size_t>(terrain.spawned().size(), 64));
    if (bullets.count == 0) return {};
    if (!suits(terrain, bullets)) {
        cells_.clear();
        if (!lay_out(terrain, bullets)) return {};
        enter_still_walls(terrain);
    }
    enter_moving_walls(terrain);
    grid_.cells = cells_.data();
    return grid_;
}

bool WallMask::suits(const Terrain& terrain, const BulletSample& bullets) const {
    if (cells_.empty() || fingerprint_ != terrain.fingerprint()) return false;
    // A sample varies from step to step, so the cells are kept through a wide range of sizes.
    const float least = least_cell_for(bullets);
    if (least > 1 / std::max(grid_.scale.x, grid_.scale.y) || least < too_coarse_below_) return false;
    return encloses(window_, clamped_to(bullets.region, extent_of_walls(terrain, bullets.region)));
}

bool WallMask::lay_out(const Terrain& terrain, const BulletSample& bullets) {
    const float budget =
        std::min(wall_cells_per_row * static_cast<float>(bullets.count), most_cells_for(terrain));
    const Rect roomy =
        Rect::around(bullets.region.centre(), 1.25F * bullets.region.half_size() + 8 * bullets.half_size());
    const Rect extent = extent_of_walls(terrain, roomy);
    const float least = 1.25F * least_cell_for(bullets);
    Vektor2D cell(least, least), anchor(0, 0);
    if (has_tiles(terrain)) {
        anchor = terrain.grid().origin;
        cell = terrain.grid().cell_size * glm::max(glm::ceil(least / terrain.grid().cell_size), 1.0F);
    } else {
        const Vektor2D size = extent.size();
        cell = Vektor2D(
            std::max({least, std::sqrt(2 * size.x * size.y / budget), 16 * (size.x + size.y) / budget}));
    }
    const Rect wanted = count_of_cells(extent, cell) <= budget ? extent : clamped_to(roomy, extent);
    if (!(count_of_cells(wanted, cell) <= budget)) return false;

    const Vektor2D first = glm::floor((wanted.min - anchor) / cell) - 1.0F;
    const Vektor2D counts = glm::ceil((wanted.max - anchor) / cell) + 1.0F - first;
    const Rect covered{anchor + first * cell, anchor + (first + counts) * cell};
    // Twice the sweep's margin leaves room for the rounding of cells, and for `enter` to shrink the walls.
    const float magnitude = std::max(magnitude_of(covered), magnitude_of({anchor, anchor}));
    const float margin = 2 * sweep_margin(terrain, magnitude + 8 * std::max(cell.x, cell.y));
    if (!(4 * margin < std::min(cell.x, cell.y)) || !(counts.x * counts.y <= budget)) return false;
    grid_ = {nullptr, static_cast<int>(counts.x), static_cast<int>(counts.y), covered.min, 1.0F / cell,
             margin};
    window_ = wanted;
    too_coarse_below_ = has_tiles(terrain) && cell == terrain.grid().cell_size ? 0 : least / 4;
    return true;
}

void WallMask::enter_still_walls(const Terrain& terrain) {
    fingerprint_ = terrain.fingerprint();
    cells_.assign(static_cast<std::size_t>(grid_.columns) * grid_.rows, 0);
    const auto enter_if_still = [this](const Piece& piece) {
        if (piece.solidity == Solidity::solid && piece.move == Vektor2D(0, 0)) enter(piece.bounds);
    };
    const Vektor2D cell = 1.0F / grid_.scale;
    const Rect covered{grid_.origin, grid_.origin + Vektor2D(grid_.columns, grid_.rows) * cell};
    terrain.for_each_piece(covered, enter_if_still);
    for (const Piece& piece : terrain.spawned()) {
        if (!encloses(covered, piece.bounds)) enter_if_still(piece);
    }
    // What lies beyond is not looked at, and counts as wall on each side where the terrain goes on.
    const bool walled = terrain.grid().outside_is_wall;
    const Rect rest = walled ? covered.grown(cell.x + cell.y) : terrain.bounds();
    for (int axis = 0; axis < 2; ++axis) {
        Rect lower = rest, upper = rest;
        lower.max[axis] = covered.min[axis];
        upper.min[axis] = covered.max[axis];
        if (rest.min[axis] < covered.min[axis]) enter(lower);
        if (rest.max[axis] > covered.max[axis]) enter(upper);
    }
    still_.assign(cells_.begin(), cells_.end());
    changed_.clear();
}

void WallMask::enter_moving_walls(const Terrain& terrain) {
    for (const CellRange& range : changed_) {
        for (int row = range.first.y; row <= range.last.y; ++row) {
            const int start = row * grid_.columns + range.first.x;
            std::copy_n(&still_[start], range.last.x + 1 - range.first.x, &cells_[start]);
        }
    }
    changed_.clear();
    for (const Piece& piece : terrain.spawned()) {
        if (piece.solidity == Solidity::solid && piece.move != Vektor2D(0, 0))
            changed_.push_back(enter(piece.bounds.swept(-piece.move)));
    }
}

// Returns the cells that it has changed. The wall is shrunk a little, so that a tile fills only its own cell.
WallMask::CellRange WallMask::enter(const Rect& wall) {
    const float inset = 0.25F * grid_.margin;
    const glm::ivec2 low = wall_cell_at(grid_, wall.min + inset),
                     high = wall_cell_at(grid_, wall.max - inset);
    const glm::ivec2 first = glm::min(low, high);
    const CellRange range{glm::max(first - (WallGrid::widest - 1), 0), glm::max(low, high)};
    for (int row = range.first.y; row <= range.last.y; ++row) {
        // The blocks that reach the wall are those with at least so many more rows, and more columns.
        const unsigned tall_enough = 0xFFFFU >> (WallGrid::widest * std::max(first.y - row, 0));
        for (int column = range.first.x; column <= range.last.x; ++column) {
            const unsigned wide_enough = (0xFU >> std::max(first.x - column, 0)) * 0x1111U;
            cells_[row * grid_.columns + column] |= static_cast<std::uint16_t>(tall_enough & wide_enough);
        }
    }
    return range;
}

}  // namespace shmup::detail
