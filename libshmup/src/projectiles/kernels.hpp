#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "projectiles/columns.hpp"
#include "projectiles/victim.hpp"

// The loops that run on the processor's widest vectors. Only `position += velocity` and `nearest_prey`
// decide results. The rest picks suspects for the exact tests, and may pick too many.

namespace shmup::detail {

/// A grid that says which victim a projectile of usual reach may meet, by the middle of its move.
/// A point outside it counts as the nearest point in it.
struct VictimMap {
    static constexpr std::uint32_t none = 0, several = 1, first_victim = 2;
    static constexpr int most_cells = 1 << 15;

    std::uint32_t* cells = nullptr;  ///< Row by row, with `rows_per_group` to spare at the end.
    int columns = 0, rows = 0;
    float scale = 1;       ///< Cells to a unit.
    Vektor2D first{0, 0};  ///< The middle of the first cell, times `scale`: whole numbers.
};

/// What makes a projectile a suspect.
struct Sieve {
    static constexpr int most_watched = 4;
    /// A circle round a victim that is one of so few as to need no map.
    struct Watch {
        Vektor2D centre{0, 0};
        float radius_squared = -1;
        std::uint32_t victim = 0;
    };

    Badge usual = 0;  ///< A greater badge is flagged, or reaches further than watches and map allow for.
    Rect calm{};      ///< What ends its move in here has not left the bounds.
    std::array<Watch, most_watched> watches{};
    int watch_count = 0;
    std::uint32_t mapped = 0;  ///< The factions that can meet victims who are not watched.
    VictimMap map{};           ///< Without cells, all of those factions' projectiles are suspects.
    std::uint32_t frozen = 0;  ///< These factions do not move.
};

/// As many rows as stay in the nearest cache between the vector pass and the exact tests.
struct Batch {
    static constexpr int offset_bits = 10;
    static constexpr Row most_rows = 1 << offset_bits;
    using Bits = std::array<std::uint64_t, most_rows / rows_per_group>;

    alignas(64) std::array<float, most_rows> start_x, start_y;
    /// A bit for each row: is unusual, has ended within a watch, or has ended outside the calm.
    Bits flagged;
    /// Rows that the map does not clear: its cell's content, and below that the row's offset.
    std::array<std::uint32_t, most_rows + rows_per_group> leads;
    Row lead_count;
};

/// Moves `count` rows from `first`, which starts a group, and notes where they were.
void move_and_sift(const ColumnPointers& columns, Row first, Row count, const Sieve& sieve, Batch& batch);

/// Blanks the map, and draws the victims of those factions, larger by `reach`.
void draw_map(const VictimMap& map, std::span<const Victim> victims, std::uint32_t factions, float reach);

/// Moves the living rows to the front, in order.
void drop_gone_rows(const ColumnPointers& columns, Row rows);

/// The ticks from `now` to the soonest expiry of a living row.
std::int32_t soonest_expiry(const ColumnPointers& columns, Row first, Row count, std::uint32_t now);

/// Puts off by a tick the expiry of those factions' projectiles.
void delay_expiry(const ColumnPointers& columns, Row rows, std::uint32_t factions);

/// The victims' positions and attackers, padded to a multiple of 16 with ones that have no attackers.
struct PreyColumns {
    const float *x = nullptr, *y = nullptr;
    const std::uint32_t* attackers = nullptr;
    std::uint32_t count = 0;
};

/// The first of the nearest that the faction attacks, or `prey.count` if there is none.
std::uint32_t nearest_prey(const PreyColumns& prey, Vektor2D position, Faction faction);

}  // namespace shmup::detail
