#pragma once

#include <array>
#include <cstdint>

#include "projectiles/broad_phase/proxy_grid.hpp"
#include "projectiles/broad_phase/proxy_index.hpp"
#include "projectiles/broad_phase/wall_mask.hpp"
#include "projectiles/storage/columns.hpp"

// The input and the output of the vector loop that moves the projectiles.

namespace shmup::detail {

/// Tells the vector loop which projectiles are candidates for the exact tests.
struct BroadPhasePlan {
    static constexpr int most_direct = 4;
    /// A circle round a proxy that every projectile is tested against, with no looking up.
    struct DirectCircle {
        Vektor2D centre{0, 0};
        float radius_squared = 0;
    };

    /// The direct circles and the grid allow for projectiles of up to this radius and speed.
    float radius = 0, speed = 0;
    /// Flags above this value belong to a projectile that is special, or larger than `radius`.
    PackedFlags typical = 0;
    /// A move that ends in the safe region has not left the bounds. The region's half size is squared.
    Vektor2D safe_centre{0, 0}, safe_half_squared{0, 0};
    std::array<DirectCircle, most_direct> direct{};
    int direct_count = 0;
    std::uint32_t searching = 0;  ///< The factions that can hit a proxy which has no direct circle.
    ProxyGrid grid{};             ///< If it has no cells, every projectile of those factions asks the index.
    IndexLayout index{};
    std::uint32_t frozen = 0;  ///< The factions that do not move.
    bool has_terrain = false;
    WallGrid walls{};  ///< If there is terrain and this has no cells, every projectile may be near a wall.
};

/// Some hundreds of candidates, copied into columns in no particular order. A slot is a place in these.
struct CandidateBatch {
    static constexpr Row enough = 256;
    /// The vector loop finishes a block of rows before it looks whether it has enough.
    static constexpr Row most_beyond = 512;
    template <class T>
    struct alignas(64) Column : std::array<T, enough + most_beyond + 2 * spare_rows> {};
    using List = Column<std::uint32_t>;
    static constexpr std::uint32_t near_wall = ~std::uint32_t{0};

    Row count = 0;
    Column<Row> rows;
    Column<PackedFlags> flags;
    /// The number of the one proxy that the grid names, or `ProxyGrid::several`, or `near_wall`.
    Column<std::uint32_t> numbers;
    std::array<Column<float>, 2> starts, moves;  ///< By axis.

    // Each slot is in one of the next three lists.
    List specials;  ///< Lasers, and those that may meet a wall or have not yet entered the bounds.
    List paired;    ///< Those for which the grid has named one proxy.
    List queries;   ///< Those that must ask the index.
    List slices;    ///< For each of the `queries`, the slices of the index that its move covers.
    Row special_count = 0, paired_count = 0, query_count = 0;
    List outside;    ///< The rows of the `queries` that have ended outside the safe region, in order.
    List displaced;  ///< The rows that have `flag::displaced`.
    Row outside_count = 0, displaced_count = 0;

    Vektor2D start(Row slot) const { return {starts[0][slot], starts[1][slot]}; }
    Vektor2D move(Row slot) const { return {moves[0][slot], moves[1][slot]}; }
};

/// One of a batch's candidates, and a proxy that it may meet.
struct CandidatePair {
    Row slot = 0;
    std::uint32_t proxy = 0;
};

}  // namespace shmup::detail
