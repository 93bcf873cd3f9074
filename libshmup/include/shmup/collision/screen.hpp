#pragma once

#include <array>

#include <shmup/collision/shape.hpp>

// Tests of whether something is on the screen, done by projection. Touching the edge counts as inside.

namespace shmup {

/// A convex four-sided figure: its corners in order, either way round.
using Quad = std::array<Vektor2D, 4>;

Quad corners_of(const Rect& region);
Quad corners_of(const RotatedBox& box, Vektor2D position, float angle);

/// Whether the point's projection scales on two adjacent edges of the rectangle are both in [0, 1].
bool inside_screen(Vektor2D point, const Quad& screen);

/// Whether any of the quad shows: no edge direction of either separates their projections.
bool inside_screen(const Quad& quad, const Quad& screen);

/// Whether any of the shape shows.
bool inside_screen(const Collider& collider, const Rect& screen);

}  // namespace shmup
