#include <algorithm>
#include <cmath>

#include <shmup/collision/contact.hpp>

#include "collision/rounded_polygon.hpp"

namespace shmup {
namespace {

using detail::RoundedPolygon;
using detail::Wide;

bool is_finite(const RoundedPolygon& form, Wide offset) {
    return std::isfinite(form.reach({1, 1}) + offset.x + offset.y);
}

// Two to four times the spacing of floats at these positions.
double rounding_at(Vektor2D a, Vektor2D b) {
    return 0x1p-22 * std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y), 1.0F / 1024});
}

// The corner, or the flat face, that lies furthest in a direction.
struct Extremity {
    Wide middle;
    double half_width = 0;
};

Extremity extremity_of(const RoundedPolygon& form, Wide centre, Wide direction) {
    Extremity extremity{centre + form.radius() * direction};
    for (const Wide arm : form.arms()) {
        const double rise = glm::dot(arm, direction);
        const double length = glm::length(arm);
        if (std::abs(rise) <= 1e-9 * length) {
            extremity.half_width += length;
        } else {
            extremity.middle += rise > 0 ? arm : -arm;
        }
    }
    return extremity;
}

// The point of `own` that is nearest the middle of what it shares with `other`.
Wide shared_point(const Extremity& own, const Extremity& other, Wide normal) {
    const Wide across(-normal.y, normal.x);
    const double offset = glm::dot(other.middle - own.middle, across);
    const double low = std::clamp(offset - other.half_width, -own.half_width, own.half_width);
    const double high = std::clamp(offset + other.half_width, -own.half_width, own.half_width);
    return own.middle + 0.5 * (low + high) * across;
}

Wide direction_of(Wide vector, Wide otherwise) {
    return glm::normalize(glm::dot(vector, vector) > 0 ? vector : otherwise);
}

// Negative for a shape that is not round.
double round_radius(const Shape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape)) return std::abs(circle->radius);
    return std::holds_alternative<Point>(shape) ? 0 : -1;
}

// What `sweep` comes to for points and circles, which are most of its work.
std::optional<Contact> sweep_round(Vektor2D from, double radius, Vektor2D move, Vektor2D other,
                                   double other_radius, Vektor2D other_move) {
    const Wide offset = Wide(from) - Wide(other);
    const Wide travel = Wide(move) - Wide(other_move);
    const double rounding = rounding_at(from, other);
    const double reach = std::max(radius + other_radius, 2 * rounding);
    const double apart_squared = glm::dot(offset, offset);
    const double speed_squared = glm::dot(travel, travel);
    if (!std::isfinite(apart_squared + speed_squared + reach)) return std::nullopt;

    const double closing = -glm::dot(offset, travel);
    double time = 0;
    Wide normal;
    if (apart_squared > reach * reach) {
        const double miss = offset.x * travel.y - offset.y * travel.x;
        const double depth = reach * reach * speed_squared - miss * miss;
        if (closing <= 0 || depth <= 0) return std::nullopt;
        time = std::max(0.0, (closing - std::sqrt(depth)) / speed_squared);
        if (time > 1) return std::nullopt;
        const Wide spoke = offset + time * travel;
        // After an immense travel, rounding leaves the spoke any length.
        const bool sound = speed_squared < 1e12 * reach * reach;
        normal = sound ? spoke * (1 / reach) : direction_of(spoke, -travel);
    } else {
        if (closing <= 0 && apart_squared >= (reach - rounding) * (reach - rounding)) return std::nullopt;
        normal = direction_of(offset, RoundedPolygon::Nearest().normal);
    }
    const Wide point = radius <= other_radius ? Wide(from) + time * Wide(move) - radius * normal
                                              : Wide(other) + time * Wide(other_move) + other_radius * normal;
    return Contact{static_cast<float>(time), Vektor2D(point), Vektor2D(normal)};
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
        return sweep_round(mover.position, radius, move, other.position, other_radius, other_move);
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

    const Extremity front =
        extremity_of(mover_form, Wide(mover.position) + entry.time * Wide(move), -entry.normal);
    const Extremity face =
        extremity_of(other_form, Wide(other.position) + entry.time * Wide(other_move), entry.normal);
    // Both give the same point unless they start inside each other; then the smaller one's is the better.
    const bool mover_smaller = bounding_radius(mover.shape) <= bounding_radius(other.shape);
    const Wide point =
        mover_smaller ? shared_point(front, face, entry.normal) : shared_point(face, front, entry.normal);
    return Contact{static_cast<float>(entry.time), Vektor2D(point), Vektor2D(entry.normal)};
}

}  // namespace shmup
