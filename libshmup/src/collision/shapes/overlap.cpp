#include <cmath>

#include <shmup/collision/contact.hpp>

#include "collision/shapes/rounded_polygon.hpp"

namespace shmup {

Separation separation(const Collider& a, const Collider& b) {
    detail::RoundedPolygon sum(a);
    sum += detail::RoundedPolygon(b);
    const detail::DVec2 offset = detail::DVec2(a.position) - detail::DVec2(b.position);
    if (!sum.is_finite_at(offset)) return {INFINITY, {0, 1}};
    const auto nearest = sum.nearest(offset);
    return {static_cast<float>(nearest.distance), Vektor2D(nearest.normal)};
}

bool overlaps(const Collider& a, const Collider& b) {
    return separation(a, b).distance <= 0;
}

}  // namespace shmup
