#pragma once

#include <cmath>
#include <variant>

#include <shmup/collision/shape.hpp>

// The one place that says what each kind of Shape looks like. Every test, sweep and bound works from the
// ShapeGeometry, so a new shape starts with an overload here: the library does not compile without it.

namespace shmup::detail {

/// A box with rounded corners, which is the general polygon of every shape. No size is negative.
struct ShapeGeometry {
    Vektor2D half_size{0, 0};  ///< Of the box inside the rounding.
    float radius = 0;
    bool follows_angle = false;  ///< Whether the box turns with its owner.
};

inline ShapeGeometry geometry_of(const Point& /*point*/) {
    return {};
}
inline ShapeGeometry geometry_of(const Circle& circle) {
    return {.radius = std::abs(circle.radius)};
}
inline ShapeGeometry geometry_of(const Box& box) {
    return {.half_size = glm::abs(box.half_size)};
}
inline ShapeGeometry geometry_of(const RotatedBox& box) {
    return {.half_size = glm::abs(box.half_size), .follows_angle = true};
}
inline ShapeGeometry geometry_of(const Capsule& capsule) {
    return {{std::abs(capsule.half_length), 0}, std::abs(capsule.radius), true};
}

inline ShapeGeometry shape_geometry(const Shape& shape) {
    return std::visit([](const auto& kind) { return geometry_of(kind); }, shape);
}

/// Whether turning the shape about its centre changes what it covers.
inline bool follows_angle(const Shape& shape) {
    const ShapeGeometry geometry = shape_geometry(shape);
    return geometry.follows_angle && geometry.half_size != Vektor2D(0, 0);
}

/// The distance from the shape's centre to the nearest point of its outline.
inline float half_thickness(const Shape& shape) {
    const ShapeGeometry geometry = shape_geometry(shape);
    return geometry.radius + glm::min(geometry.half_size.x, geometry.half_size.y);
}

}  // namespace shmup::detail
