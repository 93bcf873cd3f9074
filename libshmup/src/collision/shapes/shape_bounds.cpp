#include <shmup/collision/shape.hpp>
#include <shmup/math/angles.hpp>

#include "collision/shapes/rounded_polygon.hpp"
#include "collision/shapes/shape_geometry.hpp"

namespace shmup {

Collider capsule_between(Vektor2D from, Vektor2D to, float radius) {
    const Vektor2D half = 0.5F * between(from, to);
    return {Capsule{glm::length(half), radius}, from + half, angle_of(half)};
}

Rect bounds_of(const Collider& collider) {
    if (const auto* circle = std::get_if<Circle>(&collider.shape)) {
        return Rect::around(collider.position, Vektor2D(std::abs(circle->radius)));
    }
    const detail::RoundedPolygon polygon(collider);
    return Rect::around(collider.position,
                        Vektor2D(polygon.extent_along({1, 0}), polygon.extent_along({0, 1})));
}

float bounding_radius(const Shape& shape) {
    const detail::ShapeGeometry geometry = detail::shape_geometry(shape);
    const Vektor2D half_size = geometry.half_size;
    return (half_size.y == 0 ? half_size.x : glm::length(half_size)) + geometry.radius;
}

}  // namespace shmup
