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

/// Some hundreds of suspects, copied side by side, in no order that means anything.
struct Batch {
    static constexpr Row enough = 256;
    static constexpr Row most_late = 512;  ///< Beyond enough, since rows are sifted by blocks.
    template <class T>
    struct alignas(64) Column : std::array<T, enough + most_late + 2 * spare_rows> {};
    using List = Column<std::uint32_t>;

    Row count = 0;
    Column<Row> rows;
    Column<Badge> badges;
    Column<std::uint32_t> numbers;  ///< Of the one victim that the map names, or `VictimMap::several`.
    std::array<Column<float>, 2> starts, moves;  ///< By axis.

    // Their slots, by what they need. Each is in one of these lists.
    List specials;  ///< Lasers, and the like.
    List leads;     ///< Those with a victim's number.
    List queries;   ///< For the index,
    List slices;    ///< with the regions that they cover.
    Row special_count = 0, lead_count = 0, query_count = 0;
    List strays;  ///< The rows of `queries` that have ended outside the calm, in order.
    Row stray_count = 0;

    Vektor2D start(Row slot) const { return {starts[0][slot], starts[1][slot]}; }
    Vektor2D move(Row slot) const { return {moves[0][slot], moves[1][slot]}; }
};

/// Moves the rows from `first`, the start of a vector, until it reaches `end` or has enough suspects for a
/// batch. Returns the first that it has not moved.
Row move_and_sift(const Sieve& sieve, const ColumnPointers& columns, Row first, Row end, Batch& batch);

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
