#pragma once

#include <optional>
#include <span>

#include <shmup/collision/shape.hpp>

// Exact tests between two shapes. Whatever is not finite overlaps and meets nothing.

namespace shmup {

/// Touching counts.
bool overlaps(const Collider& a, const Collider& b);

struct Separation {
    float distance = 0;     ///< The gap; when negative, how far `a` must move to be only touching.
    Vektor2D normal{0, 0};  ///< Length 1: the way in which `a` leaves `b` fastest.
};

Separation separation(const Collider& a, const Collider& b);

struct Contact {
    float time = 0;  ///< The share of the move made before contact, 0 to 1.
    Vektor2D point{0,
                   0};  ///< Where they touch at that time. Of two flat faces, the middle of what they share.
    Vektor2D normal{0, 0};  ///< Length 1, out of what was met and towards the mover.
};

/// The first contact while both translate from their positions at a steady speed, without turning.
/// Shapes that start inside each other meet at time 0. Contact that is only of surfaces, and not
/// closing, is ignored; a depth within the positions' own rounding counts as only of surfaces.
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
