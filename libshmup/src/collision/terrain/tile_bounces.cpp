// A move that is small beside a tile stays within the four cells round the nearest crossing of grid lines. So
// it can meet only the cell across one line, or the one across both, and a few comparisons say which. The
// time and the place are worked out with the operations of `TerrainSweep`. Each doubt is left to that: a
// corner or a seam within its tolerance, a glancing touch, a second wall, a slope, or a piece that is not a
// tile.

#include "collision/terrain/tile_bounces.hpp"

#include <algorithm>
#include <cmath>

#include "collision/terrain/terrain_geometry.hpp"
#include "collision/terrain/terrain_sweep.hpp"

namespace shmup::detail {

// The move as seen from the nearest grid line.
struct TileBounces::Axis {
    double line;
    double distance;  // Of the mover's centre from the line.
    double closing;   // How much nearer the move takes it.
    int index;        // That of the cell above the line.
    int side;         // 1 if the mover starts above the line, and otherwise 0.
    bool reaches;     // Whether its outline comes to the line, or nearly so.

    // The share of the move before the centre is that near the line. It is negative if it starts nearer.
    double time_within(double radius) const { return distance > radius ? (distance - radius) / closing : -1; }
};

namespace {

// Whether a move passes a tile's corner by more than `clearance`. The tile fills the quarter below 0 on both
// axes.
bool passes_tile_corner(DVec2 from, DVec2 move, double clearance) {
    const double time = std::clamp(-glm::dot(from, move) / glm::dot(move, move), 0.0, 1.0);
    const DVec2 nearest = from + time * move;
    return nearest.x >= 0 && nearest.y >= 0 && glm::dot(nearest, nearest) > clearance * clearance;
}

}  // namespace

TileBounces::TileBounces(const Terrain* terrain) {
    if (!terrain) return;
    const TerrainGrid& grid = terrain->grid();
    if (grid.columns < 2 || grid.rows < 2) return;
    const TerrainSweep::Parts parts = TerrainSweep::parts_of(*terrain);
    geometry_ = parts.geometry;
    removed_ = parts.any_removed ? parts.damaged : nullptr;
    spawned_ = parts.spawned->size() > 0 ? parts.spawned : nullptr;
    scale_ = 1.0F / grid.cell_size;
}

// Returns false if the move, or its mirror image, could leave the cells on both sides of the line.
inline bool TileBounces::place_on(int axis, Vektor2D from, Vektor2D move, double radius, double margin,
                                  Axis& placed) const {
    const TerrainGrid& grid = geometry_->grid();
    const float nearest = (from[axis] - grid.origin[axis]) * scale_[axis] + 0.5F;
    if (!(std::abs(nearest) < 1e9F)) return false;
    placed.index = std::clamp(static_cast<int>(nearest), 1, (axis == 0 ? grid.columns : grid.rows) - 1);
    placed.line = grid.origin[axis] + static_cast<float>(placed.index) * grid.cell_size[axis];
    const double above = from[axis] - placed.line;
    placed.side = std::signbit(above) ? 0 : 1;
    placed.distance = std::abs(above);
    placed.closing = std::copysign(1.0, above) * -move[axis];
    placed.reaches = placed.distance - 0.5 * (placed.closing + std::abs(placed.closing)) < radius + margin;
    return placed.distance + std::abs(placed.closing) + radius + margin < grid.cell_size[axis];
}

inline int TileBounces::solids_at(std::size_t first_cell) const {
    const auto columns = static_cast<std::size_t>(geometry_->grid().columns);
    int solids = 0, slopes = 0;
    for (int place = 0; place < 4; ++place) {
        const std::size_t cell = first_cell + (place & 1) + (place >> 1) * columns;
        const TerrainGeometry::Filling filling = geometry_->filling_of(cell);
        solids |= (filling != TerrainGeometry::Filling::open ? 1 : 0) << place;
        slopes |= (filling == TerrainGeometry::Filling::slope ? 1 : 0) << place;
        if (removed_ && (solids >> place) != 0 &&
            removed_->power_of(piece_id(PieceSource::cell, cell)) == 0.0F)
            solids ^= 1 << place;
    }
    return (solids & slopes) != 0 ? -1 : solids;
}

bool TileBounces::has_free_piece_in(const Rect& region) const {
    bool found = geometry_->has_box_in(region);
    if (spawned_ && spawned_->bounds().touches(region))
        spawned_->for_each_in(
            region, [&](const Piece& piece) { found = found || piece.solidity == Solidity::solid; });
    return found;
}

TileBounces::Outcome TileBounces::follow(Vektor2D from, Vektor2D move, double radius, Bounce& bounce) const {
    if (!geometry_) return Outcome::unsure;
    const TerrainGrid& grid = geometry_->grid();
    // No less than the tolerance of either sweep, or than the rounding of a cell's edges.
    const double tolerance =
        0x1p-21 * (std::max(std::abs(from.x), std::abs(from.y)) + 2 * (grid.cell_size.x + grid.cell_size.y) +
                   0.25F * (std::abs(grid.origin.x) + std::abs(grid.origin.y)) + 1e-3F);
    const double margin = 16 * tolerance;
    std::array<Axis, 2> axes;
    if (radius != 0 && !(radius > margin)) return Outcome::unsure;
    if (!place_on(0, from, move, radius, margin, axes[0]) ||
        !place_on(1, from, move, radius, margin, axes[1]))
        return Outcome::unsure;
    if ((spawned_ || geometry_->box_count() > 0) &&
        has_free_piece_in(Rect::around(from, glm::abs(move) + static_cast<float>(radius + margin))))
        return Outcome::unsure;

    const std::size_t first_cell =
        static_cast<std::size_t>(axes[1].index - 1) * grid.columns + axes[0].index - 1;
    const int solids = solids_at(first_cell), own = axes[0].side + 2 * axes[1].side;
    if (solids < 0 || (solids >> own & 1) != 0) return Outcome::unsure;
    const int reaches_x = axes[0].reaches ? 1 : 0, reaches_y = axes[1].reaches ? 1 : 0;
    const int across_x = solids >> (own ^ 1) & reaches_x, across_y = solids >> (own ^ 2) & reaches_y;
    int axis = across_y;
    if (across_x + across_y == 2) return Outcome::unsure;
    if (across_x + across_y == 0) {
        if ((solids >> (own ^ 3) & reaches_x & reaches_y) == 0 ||
            passes_tile_corner({axes[0].distance, axes[1].distance}, {-axes[0].closing, -axes[1].closing},
                               radius + margin))
            return Outcome::clear;
        axis = axes[1].time_within(radius) > axes[0].time_within(radius) ? 1 : 0;
    }

    const Axis &face = axes[axis], &along = axes[1 - axis];
    const double time = face.time_within(radius), drift = std::abs(along.closing);
    if (!(face.closing > tolerance + 3e-3 * drift && time > 0 && time < 0.9999)) return Outcome::unsure;
    // It must be clear of the next cell along the face for as long as it is within the tolerance of the face.
    const double to_seam = along.distance - time * along.closing;
    const int place = own ^ (1 + axis) ^ (std::signbit(to_seam) ? 2 - axis : 0);
    if ((solids >> place & 1) == 0 ||
        !((std::abs(to_seam) - margin) * face.closing > 3 * tolerance * drift) ||
        !(to_seam * to_seam > margin * (2 * radius + margin)))
        return Outcome::unsure;

    static constexpr std::array<std::array<float, 2>, 4> normals{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    const std::array<float, 2>& outwards = normals[2 * axis + face.side];
    const Vektor2D normal(outwards[0], outwards[1]);
    const DVec2 position = DVec2(from) + time * DVec2(move);
    const std::size_t cell = first_cell + (place & 1) + (place >> 1) * static_cast<std::size_t>(grid.columns);
    bounce.time = static_cast<float>(time);
    bounce.position = position;
    bounce.point = position - radius * DVec2(normal);
    bounce.normal = normal;
    bounce.velocity = move * (1.0F - 2.0F * glm::abs(normal)) + 0.0F;
    bounce.piece = piece_id(PieceSource::cell, cell);
    bounce.tag = grid.tiles[grid.cells[cell]].tag;
    return Outcome::bounces;
}

}  // namespace shmup::detail
