#pragma once

#include <optional>
#include <span>

#include <shmup/collision/shape.hpp>

// Collision tests between two shapes. A shape or a move that is not finite overlaps nothing and hits nothing.

namespace shmup {

/// Shapes that only touch overlap too.
bool overlaps(const Collider& a, const Collider& b);

struct Separation {
    float distance = 0;     ///< The gap; when negative, how far `a` must move to be only touching.
    Vektor2D normal{0, 0};  ///< Length 1: the direction in which `a` leaves `b` fastest.
};

Separation separation(const Collider& a, const Collider& b);

struct Contact {
    float time = 0;  ///< The share of the move made before contact, 0 to 1.
    /// Where they touch at that time. For two flat faces, it is the middle of the part that they share.
    Vektor2D point{0, 0};
    Vektor2D normal{0, 0};  ///< Length 1, pointing from the other shape towards the mover.
};

/// Continuous collision: the first contact while both shapes move at a steady speed, without turning. Shapes
/// that start inside each other meet at time 0. Shapes that only touch, and are not moving towards each
/// other, do not meet. An overlap so shallow that rounding explains it counts as touching.
std::optional<Contact> sweep(const Collider& mover, Vektor2D move, const Collider& other,
                             Vektor2D other_move = {0, 0});

/// Where a shape is at one moment of a tick.
struct TimedPose {
    float time = 0;  ///< The share of the tick, 0 to 1.
    Vektor2D position{0, 0};
    float angle = 0;  ///< Degrees, not wrapped: from 0 to 400 is more than a full turn.
};

/// The first contact while each shape moves and turns at a steady rate from each pose of its path to the
/// next. Poses are in order of time. A shape stands still before its first pose and after its last, and an
/// empty path meets nothing. The rules are those of `sweep`, and so is the result while neither shape turns.
/// While one turns, a gap of up to a millionth of the largest coordinate or size may count as a contact.
std::optional<Contact> sweep_paths(const Shape& mover, std::span<const TimedPose> path, const Shape& other,
                                   std::span<const TimedPose> other_path);

}  // namespace shmup
