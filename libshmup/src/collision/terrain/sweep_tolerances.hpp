#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "collision/shapes/rounded_polygon.hpp"

// How a `TerrainSweep` allows for rounding.

namespace shmup::detail {

// Eight roundings of a float, as a share of its size.
inline constexpr double rounding_share = 1.0 / (1U << 21U);

// These are in multiples of the tolerance. In order: the depth from which a mover is inside a piece, how near
// a graze passes, how near a face must be to be part of a contact, and the width below which a mover has
// none.
inline constexpr double inside_tolerances = 2, graze_tolerances = 2, contact_tolerances = 6,
                        narrow_tolerances = 4;

inline double largest_component(DVec2 vector) {
    return std::max(std::abs(vector.x), std::abs(vector.y));
}

inline Vektor2D to_float(DVec2 vector) {
    constexpr double most = std::numeric_limits<float>::max();
    return glm::clamp(vector, -most, most);
}

}  // namespace shmup::detail
