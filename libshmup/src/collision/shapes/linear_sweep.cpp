#include <algorithm>
#include <cmath>

#include <shmup/collision/contact.hpp>

#include "collision/shapes/contact_point.hpp"
#include "collision/shapes/round_sweep.hpp"

// Two shapes touch exactly when the offset between their centres lies in their Minkowski sum. So the sweep of
// two shapes that do not turn is one raycast, of their relative move against that sum. The sum is a rounded
// polygon of at most eight sides, so the result is exact, with no iteration and no code for each pair of
// shapes. The work is done in double, where products of floats are exact, so grazing contacts come out the
// same on every platform. Shapes that turn are in turning_sweep.cpp.

namespace shmup {
namespace {

using detail::DVec2;
using detail::round_radius;
using detail::RoundedPolygon;
using detail::rounding_at;
using detail::sweep_round;

}  // namespace

std::optional<Contact> sweep(const Collider& mover, Vektor2D move, const Collider& other,
                             Vektor2D other_move) {
    const double radius = round_radius(mover.shape);
    const double other_radius = round_radius(other.shape);
    if (radius >= 0 && other_radius >= 0) {
        std::optional<Contact> contact = Contact();
        if (!sweep_round(mover.position, radius, move, other.position, other_radius, other_move, *contact))
            contact.reset();
        return contact;
    }
    const RoundedPolygon mover_polygon(mover);
    const RoundedPolygon other_polygon(other);
    RoundedPolygon sum = mover_polygon;
    sum += other_polygon;
    const DVec2 offset = DVec2(mover.position) - DVec2(other.position);
    const DVec2 travel = DVec2(move) - DVec2(other_move);
    if (!sum.is_finite_at(offset + travel)) return std::nullopt;

    // Without some thickness, rounding a position could carry a point across a segment between two sweeps.
    const double rounding = rounding_at(mover.position, other.position);
    sum.thicken_to(2 * rounding);

    const auto start = sum.nearest(offset);
    RoundedPolygon::Entry entry{0, start.normal};
    if (start.distance > 0) {
        const auto found = start.distance <= -glm::dot(travel, start.normal) + rounding
                               ? sum.entry(offset, travel)
                               : std::nullopt;
        if (!found || found->time > 1) return std::nullopt;
        entry = *found;
    } else if (start.distance >= -rounding) {
        // On a sharp corner, closing on one face may still be sliding along the other.
        const bool closing = glm::dot(travel, start.normal) < 0;
        if (!closing || (sum.radius() == 0 && !sum.entry(offset, travel))) return std::nullopt;
    }

    // If they start inside each other, the smaller shape's outline gives the more useful point.
    const DVec2 point =
        detail::contact_point(mover_polygon, DVec2(mover.position) + entry.time * DVec2(move), other_polygon,
                              DVec2(other.position) + entry.time * DVec2(other_move), entry.normal,
                              bounding_radius(mover.shape) <= bounding_radius(other.shape));
    return Contact{static_cast<float>(entry.time), Vektor2D(point), Vektor2D(entry.normal)};
}

}  // namespace shmup
