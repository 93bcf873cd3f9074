#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "projectiles/columns.hpp"
#include "projectiles/victim_index.hpp"
#include "projectiles/victim_map.hpp"

// The loops that run on the processor's widest vectors. Only `position += velocity` and `nearest_prey`
// decide results. The rest picks suspects for the exact tests, and may pick too many.

namespace shmup::detail {

/// What makes a projectile a suspect.
struct Sieve {
    static constexpr int most_watched = 4;
    /// A circle round a victim that is one of so few as to need no looking up.
    struct Watch {
        Vektor2D centre{0, 0};
        float radius_squared = 0;
    };

    Badge usual = 0;              ///< A greater badge is special, or larger than watches and map allow for.
    float radius = 0, speed = 0;  ///< The most that they allow for.
    /// The calm: a region in which a move can end without having left the bounds. Its half size is squared.
    Vektor2D calm_centre{0, 0}, calm_half_squared{0, 0};
    std::array<Watch, most_watched> watches{};
    int watch_count = 0;
    std::uint32_t sought = 0;  ///< The factions that can meet victims who are not watched.
    VictimMap map{};           ///< Without cells, each projectile of those factions makes a query.
    IndexLayout index{};
    std::uint32_t frozen = 0;  ///< These factions do not move.
};

/// As many rows as stay in the nearest cache between the vector pass and the exact tests.
struct Batch {
    static constexpr int offset_bits = 10;
    static constexpr Row most_rows = 1 << offset_bits;
    using List = std::array<std::uint32_t, most_rows + spare_rows>;

    /// At the same place in their pages as the columns x and y.
    alignas(4096) std::array<float, most_rows> start_x, start_y;
    ColumnPointers columns;  ///< From its first row.
    Row first = 0, count = 0;

    // The suspects, by their offsets. No row is in two of these lists.
    List specials;  ///< Lasers, and the like.
    List leads;     ///< Each with its cell of the map in the bits above.
    List queries;   ///< For the index,
    List slices;    ///< with the regions that they cover.
    Row special_count = 0, lead_count = 0, query_count = 0;
    List strays;  ///< Those of `queries` that have ended outside the calm.
    Row stray_count = 0;

    Vektor2D start(Row offset) const { return {start_x[offset], start_y[offset]}; }
    Vektor2D end(Row offset) const { return {columns.x[offset], columns.y[offset]}; }
};

/// Moves the batch's rows, notes where they were, and fills its lists.
void move_and_sift(const Sieve& sieve, Batch& batch);

/// Moves the living rows to the front, in order.
void drop_gone_rows(const ColumnPointers& columns, Row rows);

/// Appends the rows that expire by `now`. Returns the ticks from then to the soonest expiry of the others.
std::int32_t list_expired(const ColumnPointers& columns, Row rows, std::uint32_t now,
                          std::vector<Row>& expired);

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
