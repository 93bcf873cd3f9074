#include <shmup/collision/shape.hpp>
#include <shmup/math/angles.hpp>

#include "collision/rounded_polygon.hpp"

namespace shmup {

Collider capsule_between(Vektor2D from, Vektor2D to, float radius) {
    const Vektor2D half = 0.5F * between(from, to);
    return {Capsule{glm::length(half), radius}, from + half, angle_of(half)};
}

Rect bounds_of(const Collider& collider) {
    if (const auto* circle = std::get_if<Circle>(&collider.shape)) {
        return Rect::around(collider.position, Vektor2D(std::abs(circle->radius)));
    }
    const detail::RoundedPolygon form(collider);
    return Rect::around(collider.position, Vektor2D(form.reach({1, 0}), form.reach({0, 1})));
}

float bounding_radius(const Shape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape)) return std::abs(circle->radius);
    if (const auto* box = std::get_if<Box>(&shape)) return glm::length(box->half_size);
    if (const auto* box = std::get_if<RotatedBox>(&shape)) return glm::length(box->half_size);
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        return std::abs(capsule->half_length) + std::abs(capsule->radius);
    }
    return 0;
}

}  // namespace shmup
