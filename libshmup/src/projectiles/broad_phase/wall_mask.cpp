// The mask's cells line up with the terrain's tiles, so that a projectile which flies close along a wall is
// not a candidate. Anything else is entered by its bounding box, and costs a closer look only in its cells.
// The mask covers the whole level if that is small enough, and otherwise a window round the projectiles.

#include "projectiles/broad_phase/wall_mask.hpp"

#include <algorithm>

#include "collision/internal.hpp"
#include "projectiles/broad_phase/bullet_sample.hpp"
#include "projectiles/broad_phase/proxy.hpp"

namespace shmup::detail {
namespace {

// Filling this many cells costs about as much as sweeping one projectile a few times.
constexpr float wall_cells_per_row = 32;
constexpr float most_wall_cells = 1 << 20, most_cells_without_tiles = 1 << 15;
constexpr float extent_steps = 255;

bool encloses(const Rect& outer, const Rect& inner) {
    return outer.contains(inner.min) && outer.contains(inner.max);
}

bool has_tiles(const Terrain& terrain) {
    return terrain.grid().columns > 0;
}

bool has_free_pieces(const Terrain& terrain) {
    return terrain.box_id(0) || !terrain.spawned().empty();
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
    if (more.x >= widest || more.y >= widest) return true;
    if ((cells[first.y * columns + first.x] & bit_of(more.x, more.y)) == 0) return false;
    if (!extents) return true;
    const Rect within{(box.min - margin - origin) * scale, (box.max + margin - origin) * scale};
    for (int row = first.y; row <= first.y + more.y; ++row) {
        for (int column = first.x; column <= first.x + more.x; ++column) {
            const int cell = row * columns + column;
            if ((cells[cell] & bit_of(0, 0)) == 0) continue;
            if (column == 0 || row == 0 || column == columns - 1 || row == rows - 1) return true;
            const Extent& extent = extents[cell];
            const Rect walls{Vektor2D(extent[0], extent[1]) * (1 / extent_steps),
                             Vektor2D(extent[2], extent[3]) * (1 / extent_steps)};
            if (walls.touches(within.moved(-Vektor2D(column, row)))) return true;
        }
    }
    return false;
}

WallGrid WallMask::update(const Terrain& terrain, const BulletSample& bullets) {
    const auto room = static_cast<std::size_t>(most_cells_for(terrain)) + 1;
    for (Layer* layer : {&all_, &still_}) {
        layer->cells.reserve(room);
        layer->extents.reserve(room);
    }
    changed_.reserve(std::max<std::size_t>(terrain.spawned().size(), 64));
    if (bullets.count == 0) return {};
    if (!suits(terrain, bullets)) {
        all_.cells.clear();
        if (!lay_out(terrain, bullets)) return {};
        enter_still_walls(terrain);
    }
    enter_moving_walls(terrain);
    grid_.cells = all_.cells.data();
    grid_.extents = all_.extents.empty() ? nullptr : all_.extents.data();
    return grid_;
}

bool WallMask::suits(const Terrain& terrain, const BulletSample& bullets) const {
    if (all_.cells.empty() || fingerprint_ != terrain.fingerprint()) return false;
    if (all_.extents.empty() && has_free_pieces(terrain)) return false;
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
    all_.cells.assign(static_cast<std::size_t>(grid_.columns) * grid_.rows, 0);
    all_.extents.assign(has_free_pieces(terrain) ? all_.cells.size() : 0, {255, 255, 0, 0});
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
    still_.cells.assign(all_.cells.begin(), all_.cells.end());
    still_.extents.assign(all_.extents.begin(), all_.extents.end());
    changed_.clear();
}

void WallMask::enter_moving_walls(const Terrain& terrain) {
    for (const CellRange& range : changed_) {
        for (int row = range.first.y; row <= range.last.y; ++row) {
            const int start = row * grid_.columns + range.first.x;
            const int count = range.last.x + 1 - range.first.x;
            std::copy_n(&still_.cells[start], count, &all_.cells[start]);
            std::copy_n(&still_.extents[start], count, &all_.extents[start]);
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
            all_.cells[row * grid_.columns + column] |= static_cast<std::uint16_t>(tall_enough & wide_enough);
        }
    }
    if (!all_.extents.empty()) extend(wall, {first, range.last});
    return range;
}

void WallMask::extend(const Rect& wall, const CellRange& range) {
    const Rect within{(wall.min - grid_.origin) * grid_.scale, (wall.max - grid_.origin) * grid_.scale};
    for (int row = range.first.y; row <= range.last.y; ++row) {
        for (int column = range.first.x; column <= range.last.x; ++column) {
            const Rect own = within.moved(-Vektor2D(column, row));
            const glm::vec<2, std::uint8_t> low(glm::clamp(extent_steps * own.min, 0.0F, extent_steps));
            const glm::vec<2, std::uint8_t> high(
                glm::clamp(extent_steps * own.max + 1.0F, 0.0F, extent_steps));
            WallGrid::Extent& extent = all_.extents[row * grid_.columns + column];
            extent = {std::min(extent[0], low.x), std::min(extent[1], low.y), std::max(extent[2], high.x),
                      std::max(extent[3], high.y)};
        }
    }
}

}  // namespace shmup::detail
