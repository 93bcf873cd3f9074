#include "collision/shapes/contact_point.hpp"

#include <algorithm>
#include <cmath>

namespace shmup::detail {
namespace {

// The corner, or the flat face, of a shape that lies furthest in a direction.
struct SupportFeature {
    DVec2 middle;
    double half_width = 0;  // 0 for a corner.
};

SupportFeature support_feature(const RoundedPolygon& polygon, DVec2 centre, DVec2 direction) {
    SupportFeature feature{centre + polygon.radius() * direction};
    for (const DVec2 half_axis : polygon.half_axes()) {
        const double rise = glm::dot(half_axis, direction);
        const double length = glm::length(half_axis);
        if (std::abs(rise) <= 1e-9 * length) {
            feature.half_width += length;
        } else {
            feature.middle += rise > 0 ? half_axis : -half_axis;
        }
    }
    return feature;
}

// The point of `own` that is nearest the middle of what it shares with `other`.
DVec2 shared_point(const SupportFeature& own, const SupportFeature& other, DVec2 normal) {
    const DVec2 across(-normal.y, normal.x);
    const double offset = glm::dot(other.middle - own.middle, across);
    const double low = std::clamp(offset - other.half_width, -own.half_width, own.half_width);
    const double high = std::clamp(offset + other.half_width, -own.half_width, own.half_width);
    return own.middle + 0.5 * (low + high) * across;
}

}  // namespace

DVec2 contact_point(const RoundedPolygon& mover, DVec2 mover_centre, const RoundedPolygon& other,
                    DVec2 other_centre, DVec2 normal, bool on_mover) {
    const SupportFeature front = support_feature(mover, mover_centre, -normal);
    const SupportFeature face = support_feature(other, other_centre, normal);
    return on_mover ? shared_point(front, face, normal) : shared_point(face, front, normal);
}

}  // namespace shmup::detail
