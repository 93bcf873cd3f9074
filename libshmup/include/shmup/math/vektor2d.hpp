#pragma once

#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <shmup/base/fields.hpp>

namespace shmup {

/// x points right and y up. GLM's operators, `dot`, `length`, `distance` and `reflect` work on it, and are
/// deterministic.
using Vektor2D = glm::vec2;
static_assert(sizeof(Vektor2D) == 8 && alignof(Vektor2D) == 4, "libshmup needs GLM's packed vec2");

template <>
struct FieldsOf<Vektor2D> {
    static void list(Vektor2D& vector, StateFields& field) { field("x", vector.x)("y", vector.y); }
    static void list(Vektor2D vector, Fields& field) { detail::list_state(vector, field); }
};

inline Vektor2D between(Vektor2D from, Vektor2D to) {
    return to - from;
}

/// Positive when `b` lies anticlockwise of `a`.
inline float cross_product(Vektor2D a, Vektor2D b) {
    return a.x * b.y - a.y * b.x;
}

inline float length_squared(Vektor2D vector) {
    return glm::dot(vector, vector);
}

/// A quarter turn anticlockwise.
inline Vektor2D turned_left(Vektor2D vector) {
    return {-vector.y, vector.x};
}

inline bool is_finite(Vektor2D vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y);
}

/// The same direction with length 1. Zero stays zero.
Vektor2D unit(Vektor2D vector);

/// The same direction, and no longer than `length`: `limited(input.stick())` is no faster diagonally.
Vektor2D limited(Vektor2D vector, float length = 1);

/// `dot(vector, axis) / dot(axis, axis)`: 0 at the axis's foot and 1 at its tip. 0 for a zero axis.
float projection_scale(Vektor2D vector, Vektor2D axis);

/// The part of `vector` that lies along `axis`.
inline Vektor2D projected(Vektor2D vector, Vektor2D axis) {
    return projection_scale(vector, axis) * axis;
}

/// `vector` after a bounce from a surface. The normal may have any length.
inline Vektor2D reflected(Vektor2D vector, Vektor2D normal) {
    return vector - 2.0F * projected(vector, normal);
}

/// Moves one step towards `goal`. From within 1.001 steps these land on it exactly, so that rounding never
/// costs an extra step.
Vektor2D approach(Vektor2D from, Vektor2D goal, float step);
float approach(float from, float goal, float step);

}  // namespace shmup
