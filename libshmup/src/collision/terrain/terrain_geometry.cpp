#include "collision/terrain/terrain_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "collision/terrain/geometry_hash.hpp"

namespace shmup::detail {
namespace {

// Where the wall outside a grid ends: far beyond any position that a float resolves usefully.
constexpr float outer_wall_extent = 1e12F;

float height_share(float share) {
    return share >= 0 ? std::min(share, 1.0F) : 0.0F;
}

Slope slope_of(const Tile& tile) {
    if (tile.solidity == Solidity::ladder) return {};
    const float left = height_share(tile.slope.left), right = height_share(tile.slope.right);
    if (tile.solidity != Solidity::solid) return {left, right};
    return {left, right, std::min(height_share(tile.slope.bottom_left), left),
            std::min(height_share(tile.slope.bottom_right), right)};
}

Tile sanitised(Tile tile) {
    tile.slope = slope_of(tile);
    tile.grip = std::isnan(tile.grip) ? 1 : std::clamp(tile.grip, 0.0F, 1e9F);
    tile.surface_speed = std::isnan(tile.surface_speed) ? 0 : std::clamp(tile.surface_speed, -1e9F, 1e9F);
    if (std::isnan(tile.power)) tile.power = unbreakable;
    if (tile.power <= 0 || tile.slope == Slope{0, 0}) tile.solidity = Solidity::empty;
    return tile;
}

Piece piece_of_tile(PieceId id, const Rect& bounds, const Tile& tile) {
    return {.id = id,
            .bounds = bounds,
            .solidity = tile.solidity,
            .slope = tile.slope,
            .power = tile.power,
            .tag = tile.tag,
            .grip = tile.grip,
            .surface_speed = tile.surface_speed};
}

/// One axis of a grid. Neighbouring cells compute their shared edge in the same way, so they meet exactly.
struct GridAxis {
    float origin, size;
    int count;

    float edge(int cell) const { return origin + static_cast<float>(cell) * size; }

    /// The first and last cells that touch a span which touches the grid.
    std::pair<int, int> cells_of(float low, float high) const {
        int first = estimate(low), last = estimate(high);
        if (first > 0 && edge(first) >= low) --first;
        if (edge(first + 1) < low) ++first;
        if (last + 1 < count && edge(last + 1) <= high) ++last;
        if (edge(last) > high) --last;
        return {first, last};
    }

    int estimate(float coordinate) const {
        return static_cast<int>(std::clamp((double{coordinate} - origin) / size, 0.0, count - 1.0));
    }
};

GridAxis columns_of(const TerrainGrid& grid) {
    return {grid.origin.x, grid.cell_size.x, grid.columns};
}

GridAxis rows_of(const TerrainGrid& grid) {
    return {grid.origin.y, grid.cell_size.y, grid.rows};
}

}  // namespace

Piece piece_from(PieceId id, const PieceSpec& spec) {
    const Rect& given = spec.bounds;
    if (!is_finite(given.size())) return {.id = id, .solidity = Solidity::empty};
    const Tile tile =
        sanitised({spec.solidity, spec.slope, spec.power, spec.tag, spec.grip, spec.surface_speed});
    const Rect bounds{glm::min(given.min, given.max), glm::max(given.min, given.max)};
    return piece_of_tile(id, bounds, tile);
}

TerrainGeometry::TerrainGeometry(TerrainSpec spec) : grid_(std::move(spec.grid)), index_(spec.boxes.size()) {
    load_grid();
    load_boxes(spec.boxes);
    const auto breakable = [](const auto& piece) { return piece.power != unbreakable; };
    has_breakable_ = std::any_of(grid_.tiles.begin(), grid_.tiles.end(), breakable) ||
                     std::any_of(boxes_.begin(), boxes_.end(), breakable);
    hash_ = hash_of_geometry(grid_, boxes_);
}

std::size_t TerrainGeometry::breakable_count() const {
    auto count = static_cast<std::size_t>(std::count_if(
        boxes_.begin(), boxes_.end(), [](const Piece& box) { return box.power != unbreakable; }));
    for (std::size_t cell = 0; cell < grid_.cells.size(); ++cell) {
        const Tile* tile = tile_at(cell);
        if (tile != nullptr && tile->power != unbreakable) ++count;
    }
    return count;
}

void TerrainGeometry::load_grid() {
    const float shorter_side = std::min(grid_.cell_size.x, grid_.cell_size.y);
    if (grid_.columns <= 0 || grid_.rows <= 0 || !is_finite(grid_.bounds().size()) || shorter_side <= 0) {
        grid_ = {};
        return;
    }
    for (Tile& tile : grid_.tiles) {
        tile = sanitised(tile);
        const Filling solid = tile.slope == Slope() ? Filling::square : Filling::slope;
        fillings_.push_back(tile.solidity == Solidity::solid ? solid : Filling::open);
    }
    bounds_ = grid_.bounds();
    typical_piece_size_ = shorter_side;
}

void TerrainGeometry::load_boxes(const std::vector<PieceSpec>& boxes) {
    std::vector<float> shorter_sides;
    for (const PieceSpec& spec : boxes) {
        const auto number = static_cast<std::uint32_t>(boxes_.size());
        const Piece& box = boxes_.emplace_back(piece_from(piece_id(PieceSource::box, number), spec));
        if (box.solidity == Solidity::empty) continue;
        index_.add(box.bounds);
        indexed_.push_back(number);
        shorter_sides.push_back(std::min(box.bounds.size().x, box.bounds.size().y));
    }
    if (indexed_.empty()) return;
    bounds_ = has_grid() ? bounds_.joined(index_.bounds()) : index_.bounds();
    const auto middle = shorter_sides.begin() + static_cast<std::ptrdiff_t>(shorter_sides.size() / 2);
    std::nth_element(shorter_sides.begin(), middle, shorter_sides.end());
    if (!has_grid()) typical_piece_size_ = *middle;
}

const Tile* TerrainGeometry::tile_at(std::size_t cell) const {
    if (cell >= grid_.cells.size() || grid_.cells[cell] >= grid_.tiles.size()) return nullptr;
    const Tile& tile = grid_.tiles[grid_.cells[cell]];
    return tile.solidity == Solidity::empty ? nullptr : &tile;
}

Piece TerrainGeometry::cell_piece(int column, int row, const Tile& tile) const {
    const GridAxis columns = columns_of(grid_), rows = rows_of(grid_);
    return piece_of_tile(
        piece_id(PieceSource::cell, static_cast<std::uint64_t>(row) * grid_.columns + column),
        {{columns.edge(column), rows.edge(row)}, {columns.edge(column + 1), rows.edge(row + 1)}}, tile);
}

Piece TerrainGeometry::outside_wall(std::uint64_t side) const {
    const Rect inside = grid_.bounds();
    Rect wall = Rect{}.grown(outer_wall_extent);
    if (side == 0) wall.max.x = inside.min.x;
    if (side == 1) wall.min.x = inside.max.x;
    if (side == 2) wall.max.y = inside.min.y;
    if (side == 3) wall.min.y = inside.max.y;
    return {.id = piece_id(PieceSource::outside, side), .bounds = wall};
}

std::optional<Piece> TerrainGeometry::find(PieceId id) const {
    const PieceSource source = source_of(id);
    const std::uint64_t number = number_of(id);
    const auto columns = static_cast<std::uint64_t>(grid_.columns);
    if (source == PieceSource::cell && number < columns * grid_.rows && number < grid_.cells.size()) {
        if (const Tile* tile = tile_at(static_cast<std::size_t>(number))) {
            return cell_piece(static_cast<int>(number % columns), static_cast<int>(number / columns), *tile);
        }
    }
    if (source == PieceSource::box && number < boxes_.size()) {
        const Piece& box = boxes_[static_cast<std::size_t>(number)];
        if (box.solidity != Solidity::empty) return box;
    }
    if (source == PieceSource::outside && number < outside_walls && grid_.outside_is_wall) {
        return outside_wall(number);
    }
    return std::nullopt;
}

bool TerrainGeometry::has_box_in(const Rect& region) const {
    bool found = false;
    if (indexed_.empty() || !index_.bounds().touches(region)) return found;
    index_.find(region, [&](std::uint32_t number) {
        found = found || boxes_[indexed_[number]].solidity == Solidity::solid;
    });
    return found;
}

void TerrainGeometry::for_each(const Rect& region, FunctionRef<void(Piece&)> visit) const {
    if (has_grid() && grid_.bounds().touches(region)) {
        const auto [left, right] = columns_of(grid_).cells_of(region.min.x, region.max.x);
        const auto [bottom, top] = rows_of(grid_).cells_of(region.min.y, region.max.y);
        for (int row = bottom; row <= top; ++row) {
            const std::size_t row_start = static_cast<std::size_t>(row) * grid_.columns;
            for (int column = left; column <= right; ++column) {
                const Tile* tile = tile_at(row_start + column);
                if (tile == nullptr) continue;
                Piece piece = cell_piece(column, row, *tile);
                visit(piece);
            }
        }
    }
    if (indexed_.empty()) return;
    index_.find(region, [&](std::uint32_t number) {
        Piece piece = boxes_[indexed_[number]];
        visit(piece);
    });
}

}  // namespace shmup::detail
