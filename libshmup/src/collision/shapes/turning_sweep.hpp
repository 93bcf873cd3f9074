#pragma once

#include <optional>

#include <shmup/collision/contact.hpp>

namespace shmup::detail {

/// A shape that moves and turns at steady rates, from time 0 to time 1.
struct ShapeMotion {
    Shape shape{};
    Vektor2D pivot{0, 0};  ///< The point that it turns about, at time 0.
    Vektor2D move{0, 0};   ///< Of the pivot.
    double angle = 0;      ///< Degrees, at time 0.
    double turn = 0;       ///< Degrees. It may be more than a full turn.
    /// From the pivot to the shape's centre when the angle is 0. A laser's is (half its length, 0).
    Vektor2D offset{0, 0};
};

/// Whether the motion is more than a translation.
bool is_turning(const ShapeMotion& motion);

Collider collider_at(const ShapeMotion& motion, double time);

/// A region that holds the shape throughout its motion. It is the smallest only if the shape does not turn.
Rect bounds_along(const ShapeMotion& motion);

/// The first contact from time `start` on, under the rules and the tolerance of `sweep_paths`. Shapes that
/// overlap at `start` meet then, so to go on past a rejected contact, start somewhat later than it.
/// If neither turns and `start` is 0, this is `sweep`.
std::optional<Contact> sweep_turning(const ShapeMotion& mover, const ShapeMotion& other, double start = 0);

}  // namespace shmup::detail
