#pragma once

#include <algorithm>
#include <cmath>

#include <shmup/collision/contact.hpp>

#include "collision/shapes/rounded_polygon.hpp"

// The sweep of points and circles. It is inline because the projectiles call it in their innermost loop.

namespace shmup::detail {

/// Two to four times the spacing of floats at these positions.
inline double rounding_at(Vektor2D a, Vektor2D b) {
    return 0x1p-22 * std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y), 1.0F / 1024});
}

inline DVec2 direction_of(DVec2 vector, DVec2 otherwise) {
    return glm::normalize(glm::dot(vector, vector) > 0 ? vector : otherwise);
}

/// The radius of a circle, 0 for a point, and negative for any other shape.
inline double round_radius(const Shape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape)) return std::abs(circle->radius);
    return std::holds_alternative<Point>(shape) ? 0 : -1;
}

/// `sweep` for two points or circles, solved as a quadratic. Returns false for a miss.
inline bool sweep_round(Vektor2D from, double radius, Vektor2D move, Vektor2D other, double other_radius,
                        Vektor2D other_move, Contact& contact) {
    const DVec2 offset = DVec2(from) - DVec2(other);
    const DVec2 travel = DVec2(move) - DVec2(other_move);
    const double rounding = rounding_at(from, other);
    const double reach = std::max(radius + other_radius, 2 * rounding);
    const double apart_squared = glm::dot(offset, offset);
    const double speed_squared = glm::dot(travel, travel);
    if (!std::isfinite(apart_squared + speed_squared + reach)) return false;

    const double closing = -glm::dot(offset, travel);
    double time = 0;
    DVec2 normal;
    if (apart_squared > reach * reach) {
        const double miss = offset.x * travel.y - offset.y * travel.x;
        const double depth = reach * reach * speed_squared - miss * miss;
        if (closing <= 0 || depth <= 0) return false;
        time = std::max(0.0, (closing - std::sqrt(depth)) / speed_squared);
        if (time > 1) return false;
        const DVec2 spoke = offset + time * travel;
        // After a very long move, rounding can leave the spoke far from its true length, so it is normalised.
        const bool precise = speed_squared < 1e12 * reach * reach;
        normal = precise ? spoke * (1 / reach) : direction_of(spoke, -travel);
    } else {
        if (closing <= 0 && apart_squared >= (reach - rounding) * (reach - rounding)) return false;
        normal = direction_of(offset, RoundedPolygon::Nearest().normal);
    }
    const DVec2 point = radius <= other_radius
                            ? DVec2(from) + time * DVec2(move) - radius * normal
                            : DVec2(other) + time * DVec2(other_move) + other_radius * normal;
    contact.time = static_cast<float>(time);
    contact.point = Vektor2D(point);
    contact.normal = Vektor2D(normal);
    return true;
}

}  // namespace shmup::detail
