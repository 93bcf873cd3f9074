#include "collision/contact_point.hpp"

#include <algorithm>
#include <cmath>

namespace shmup::detail {
namespace {

// The corner, or the flat face, of a shape that lies furthest in a direction.
struct SupportFeature {
    Wide middle;
    double half_width = 0;  // 0 for a corner.
};

SupportFeature support_feature(const RoundedPolygon& form, Wide centre, Wide direction) {
    SupportFeature feature{centre + form.radius() * direction};
    for (const Wide arm : form.arms()) {
        const double rise = glm::dot(arm, direction);
        const double length = glm::length(arm);
        if (std::abs(rise) <= 1e-9 * length) {
            feature.half_width += length;
        } else {
            feature.middle += rise > 0 ? arm : -arm;
        }
    }
    return feature;
}

// The point of `own` that is nearest the middle of what it shares with `other`.
Wide shared_point(const SupportFeature& own, const SupportFeature& other, Wide normal) {
    const Wide across(-normal.y, normal.x);
    const double offset = glm::dot(other.middle - own.middle, across);
    const double low = std::clamp(offset - other.half_width, -own.half_width, own.half_width);
    const double high = std::clamp(offset + other.half_width, -own.half_width, own.half_width);
    return own.middle + 0.5 * (low + high) * across;
}

}  // namespace

Wide contact_point(const RoundedPolygon& mover, Wide mover_centre, const RoundedPolygon& other,
                   Wide other_centre, Wide normal, bool on_mover) {
    const SupportFeature front = support_feature(mover, mover_centre, -normal);
    const SupportFeature face = support_feature(other, other_centre, normal);
    return on_mover ? shared_point(front, face, normal) : shared_point(face, front, normal);
}

}  // namespace shmup::detail
