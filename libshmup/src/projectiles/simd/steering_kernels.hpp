#pragma once

#include <cstdint>

#include <shmup/math/rect.hpp>

#include "projectiles/storage/columns.hpp"
#include "projectiles/storage/motion_table.hpp"

// The SIMD loops of steering and homing. They decide results, so they round alike on every instruction set,
// and use no fused multiply-add.

namespace shmup::detail {

/// Below this speed the squares in a length underflow, so dividing by it would not give length 1.
inline constexpr float least_speed_with_heading = 1e-15F;

/// All that the loops read of the projectiles.
struct SteeredRows {
    ColumnPointers columns;
    SteeringColumns steering;
    const std::uint32_t* motion_numbers = nullptr;
    const StoredMotion* motions = nullptr;
    Row count = 0;  ///< The rows that are not new.
    std::uint32_t clock = 0;
    std::uint32_t frozen = 0;  ///< A bit for each faction.
};

/// Applies the motions, and returns how many rows it has listed in `left_over` instead. It notes the headings
/// in the `SteeringColumns` only if `shapes_turn`.
Row steer_in_lanes(const SteeredRows& rows, bool shapes_turn);

/// Moves the living rows' motion numbers to the front, in order.
void drop_gone_motions(const PackedFlags* flags, std::uint32_t* motion_numbers, Row rows);

/// Positions, each with the number of a row or of a proxy. The arrays have `spare_rows` more elements, which
/// the loops may read, and may overwrite in a list that they fill.
struct PointList {
    float *x = nullptr, *y = nullptr;
    std::uint32_t* number = nullptr;
    std::uint32_t count = 0;

    PointList part(std::uint32_t first, std::uint32_t size) const {
        return {x + first, y + first, number + first, size};
    }
};

/// Fills the list with the faction's rows that home in this step. Returns a bit for each faction that has
/// any.
std::uint32_t list_homing_rows(const SteeredRows& rows, Faction faction, PointList& list);

/// There must be at least one point.
Rect bounds_of_points(const PointList& points);

/// Fills `kept`, in order, with those of the targets that may be the nearest to some point in the region.
void keep_possibly_nearest(const PointList& targets, const Rect& region, PointList& kept);

/// Writes the cell of each point, which must be in the region. The cells are numbered row by row.
void find_cells(const PointList& points, const Rect& region, int columns, int rows, std::uint32_t* cells);

/// Writes for each point the number of the nearest target, and of equally near ones the first. It may write
/// `spare_rows` more. There must be at least one target.
void find_nearest_targets(const PointList& points, const PointList& targets, std::uint32_t* nearest);

}  // namespace shmup::detail
