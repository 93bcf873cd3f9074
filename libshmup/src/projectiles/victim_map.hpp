#pragma once

#include <cstdint>
#include <span>

#include "projectiles/victim.hpp"

namespace shmup::detail {

/// A grid that says which victim a usual projectile may meet, by the middle of its move.
///
/// A cell is one word, so that one gather brings all that a close test needs. From the top: the victim's
/// number (12 bits), then a circle that the projectile's path must touch: y (7), x (7) and radius (6), in
/// eighths of a cell, from a point eight cells below and to the left. A blank cell is 0.
struct VictimMap {
    static constexpr int x_shift = 6, y_shift = 13, number_shift = 20;
    static constexpr std::uint32_t place_mask = 127, radius_mask = 63;
    static constexpr float eighths = 8, place_of_middle = 64;
    /// A number is its victim's index plus 1, or this.
    static constexpr std::uint32_t several = 0;
    static constexpr std::uint32_t most_numbers = (1U << (32 - number_shift)) - 1;
    /// A circle that holds the whole cell.
    static constexpr std::uint32_t everywhere = 64 << y_shift | 64 << x_shift | radius_mask;
    static constexpr int most_cells = 1 << 15;

    std::uint32_t* cells = nullptr;  ///< Row by row, with `spare_rows` to spare at the end.
    int columns = 0, rows = 0;
    float scale = 1;       ///< Cells to a unit.
    Vektor2D first{0, 0};  ///< The middle of the first cell, times `scale`: whole numbers.
};

/// Blanks the map, and draws those factions' victims for projectiles of up to that radius and speed.
void draw_map(const VictimMap& map, std::span<const Victim> victims, std::uint32_t factions, float radius,
              float speed);

}  // namespace shmup::detail
