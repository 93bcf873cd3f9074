#pragma once

#include <cstdint>
#include <span>

#include "projectiles/broad_phase/proxy.hpp"

namespace shmup::detail {

/// A uniform grid that says which proxy a typical projectile may meet, looked up by the middle of its move.
///
/// A cell is 32 bits, so that one load brings all that a close test needs. From the top, it has the proxy's
/// number (12 bits), and then a circle that the projectile's path must touch: y (7), x (7) and radius (6).
/// These are in eighths of a cell, from a point eight cells below and to the left. An empty cell is 0.
struct ProxyGrid {
    static constexpr int x_shift = 6, y_shift = 13, number_shift = 20;
    static constexpr std::uint32_t place_mask = 127, radius_mask = 63;
    static constexpr float eighths = 8, place_of_middle = 64;
    /// A proxy's number is its index plus 1. A cell that more than one proxy reaches has this instead.
    static constexpr std::uint32_t several = 0;
    static constexpr std::uint32_t most_numbers = (1U << (32 - number_shift)) - 1;
    /// A circle that encloses the whole cell.
    static constexpr std::uint32_t everywhere = 64 << y_shift | 64 << x_shift | radius_mask;
    static constexpr int most_cells = 1 << 15;

    std::uint32_t* cells = nullptr;  ///< Row by row, with `spare_rows` more cells after the last.
    int columns = 0, rows = 0;
    float scale = 1;       ///< Cells to a unit.
    Vektor2D first{0, 0};  ///< The middle of the first cell, times `scale`. Both are whole numbers.
};

/// Clears the grid, and enters the proxies that those factions attack, for projectiles of up to that radius
/// and speed.
void fill_grid(const ProxyGrid& grid, std::span<const Proxy> proxies, std::uint32_t factions, float radius,
               float speed);

}  // namespace shmup::detail
