#pragma once

#include <array>
#include <cstdint>

#include <shmup/math/rect.hpp>

#include "projectiles/columns.hpp"

// The loops that run on the processor's widest vectors. The only arithmetic in them that reaches the state
// is `position += velocity`. The rest picks suspects for the exact tests, and may pick too many.

namespace shmup::detail {

/// A box with rounded corners, which covers all that a target or a wall does during a tick.
struct Hazard {
    Rect core{};
    float radius = 0;
};

/// A grid whose cells each hold a distance within which none of their points has a hazard.
/// A point outside it counts as the nearest point in it.
struct ClearanceMap {
    float* cells = nullptr;  ///< Row by row, with `rows_per_group` to spare at the end.
    int columns = 0, rows = 0;
    Vektor2D origin{0, 0};
    float cell_size = 1;
    float limit = 0;  ///< The most that a cell holds.
};

/// What makes a projectile a suspect, besides a flag in its badge.
struct Sieve {
    static constexpr int most_boxes = 4;
    struct Box {
        Vektor2D centre{0, 0}, half_size{0, 0};
        std::uint32_t factions = 0;
    };

    Rect calm{};                          ///< Ending its move outside this.
    std::array<Box, most_boxes> boxes{};  ///< Touching one that names its faction.
    int box_count = 0;
    std::uint32_t mapped = 0;  ///< Being of these factions, and not clear on the map, if there is one.
    ClearanceMap map{};
    std::uint32_t frozen = 0;  ///< These factions do not move.
};

/// As many rows as stay in the nearest cache between the vector pass and the exact tests.
struct Batch {
    static constexpr Row most_rows = 1024;
    alignas(64) std::array<float, most_rows> start_x, start_y;
    std::array<std::uint64_t, most_rows / rows_per_group> suspects;  ///< A bit for each row.
};

/// Moves `count` rows from `first`, which starts a group, and notes where they were.
void move_and_sift(const ColumnPointers& columns, Row first, Row count, const Sieve& sieve, Batch& batch);

void mark_hazard(const ClearanceMap& map, const Hazard& hazard);

/// Moves the living rows to the front, in order.
void drop_gone_rows(const ColumnPointers& columns, Row rows);

/// The ticks from `now` to the soonest expiry of a living row.
std::int32_t soonest_expiry(const ColumnPointers& columns, Row first, Row count, std::uint32_t now);

/// Puts off by a tick the expiry of those factions' projectiles.
void delay_expiry(const ColumnPointers& columns, Row rows, std::uint32_t factions);

}  // namespace shmup::detail
