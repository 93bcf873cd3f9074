#include <algorithm>
#include <cmath>

#include <shmup/collision/contact.hpp>

#include "collision/contact_point.hpp"
#include "collision/round_sweep.hpp"

namespace shmup {
namespace {

using detail::round_radius;
using detail::RoundedPolygon;
using detail::rounding_at;
using detail::sweep_round;
using detail::Wide;

bool is_finite(const RoundedPolygon& form, Wide offset) {
    return std::isfinite(form.reach({1, 1}) + offset.x + offset.y);
}

}  // namespace

Separation separation(const Collider& a, const Collider& b) {
    RoundedPolygon sum(a);
    sum += RoundedPolygon(b);
    const Wide offset = Wide(a.position) - Wide(b.position);
    if (!is_finite(sum, offset)) return {INFINITY, {0, 1}};
    const auto nearest = sum.nearest(offset);
    return {static_cast<float>(nearest.distance), Vektor2D(nearest.normal)};
}

bool overlaps(const Collider& a, const Collider& b) {
    return separation(a, b).distance <= 0;
}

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
    const RoundedPolygon mover_form(mover);
    const RoundedPolygon other_form(other);
    RoundedPolygon sum = mover_form;
    sum += other_form;
    const Wide offset = Wide(mover.position) - Wide(other.position);
    const Wide travel = Wide(move) - Wide(other_move);
    if (!is_finite(sum, offset + travel)) return std::nullopt;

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
    const Wide point =
        detail::contact_point(mover_form, Wide(mover.position) + entry.time * Wide(move), other_form,
                              Wide(other.position) + entry.time * Wide(other_move), entry.normal,
                              bounding_radius(mover.shape) <= bounding_radius(other.shape));
    return Contact{static_cast<float>(entry.time), Vektor2D(point), Vektor2D(entry.normal)};
}

}  // namespace shmup
