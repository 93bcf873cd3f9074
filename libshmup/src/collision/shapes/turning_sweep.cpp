#include "collision/shapes/turning_sweep.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include <shmup/math/angles.hpp>

#include "collision/shapes/contact_point.hpp"
#include "collision/shapes/round_sweep.hpp"
#include "collision/shapes/shape_geometry.hpp"

// The time of impact of shapes that turn has no closed polygon, so it is found by conservative advancement:
// measure the gap between the shapes, jump ahead by a time in which it provably cannot close, and repeat.
//
// The proof is a separating axis. Along it, each pair of corners has a gap, a rate of closing and a largest
// possible acceleration, which give a parabola that the true gap stays above. A parabola, unlike the usual
// bound on speed alone, takes long steps past a near miss. The axis may stand still or turn with either
// shape, and the best of the three is used: an axis that turns with a long bar is not troubled by the bar's
// fast far end when the contact is near its pivot. A sweep typically takes two to six steps.

namespace shmup::detail {
namespace {

// Only shapes that spin many times in one motion, near each other, use this many. They are then said to
// touch.
constexpr int max_advancement_steps = 8192;

constexpr double unlimited_time = std::numeric_limits<double>::infinity();

double to_radians(double degrees) {
    return degrees * (3.14159265358979323846 / 180);
}

DVec2 perpendicular(DVec2 vector) {
    return {-vector.y, vector.x};
}

double angle_at(const ShapeMotion& motion, double time) {
    return std::isfinite(motion.turn) ? motion.angle + time * motion.turn : motion.angle;
}

DVec2 pivot_at(const ShapeMotion& motion, double time) {
    return time == 0 ? DVec2(motion.pivot) : DVec2(motion.pivot) + time * DVec2(motion.move);
}

DVec2 offset_at(const ShapeMotion& motion, double time) {
    if (motion.offset == Vektor2D(0, 0)) return {0, 0};
    const SineCosine turn = sine_cosine(angle_at(motion, time));
    return turn.cosine * DVec2(motion.offset) + turn.sine * perpendicular(motion.offset);
}

// The radius of the disc about the pivot that holds the shape at every angle.
double swept_radius(const ShapeMotion& motion) {
    const ShapeGeometry geometry = shape_geometry(motion.shape);
    const DVec2 offset = glm::abs(DVec2(motion.offset)), half_size = geometry.half_size;
    return geometry.radius + (geometry.follows_angle ? glm::length(offset + half_size)
                                                     : glm::length(offset) + glm::length(half_size));
}

// A corner's place relative to the pivot, as a part that turns and a part that does not. An upright box
// that swings about a pivot has both.
struct MovingCorner {
    DVec2 turning{0, 0}, upright{0, 0};
    double turning_length = 0, upright_length = 0;
};

// One shape at one moment of its motion.
struct PosedShape {
    PosedShape(const ShapeMotion& motion, double time, double radians_per_motion)
        : polygon(motion.shape, angle_at(motion, time)),
          pivot(pivot_at(motion, time)),
          offset(offset_at(motion, time)),
          velocity(motion.move),
          spin(radians_per_motion) {
        const bool rigid = follows_angle(motion.shape);
        corner_count = std::size_t{1} << polygon.half_axes().size();
        for (std::size_t index = 0; index < corner_count; ++index) {
            DVec2 corner(0, 0);
            for (std::size_t axis = 0; axis < polygon.half_axes().size(); ++axis)
                corner += (index >> axis) % 2 == 0 ? polygon.half_axes()[axis] : -polygon.half_axes()[axis];
            const DVec2 turning = rigid ? offset + corner : offset, upright = rigid ? DVec2(0, 0) : corner;
            corner_storage[index] = {turning, upright, glm::length(turning), glm::length(upright)};
        }
        outline_spin = rigid ? spin : 0;
    }

    DVec2 centre() const { return pivot + offset; }
    std::span<const MovingCorner> corners() const { return {corner_storage.data(), corner_count}; }
    DVec2 velocity_at(DVec2 point) const {
        return velocity + spin * perpendicular(offset) + outline_spin * perpendicular(point - centre());
    }

    RoundedPolygon polygon;
    DVec2 pivot, offset, velocity;
    double spin;  // Radians in the whole motion.
    double outline_spin = 0;
    std::array<MovingCorner, 4> corner_storage{};
    std::size_t corner_count = 0;
};

// The first time at which `gap + rate * t - acceleration * t * t / 2` is zero.
double first_root(double gap, double rate, double acceleration) {
    if (gap <= 0) return 0;
    const double root = std::sqrt(rate * rate + 2 * acceleration * gap);
    if (rate < 0) return 2 * gap / (root - rate);
    return acceleration > 0 ? (rate + root) / acceleration : unlimited_time;
}

// For how long all corners of `a` stay at least `clearance` beyond all corners of `b`, along an axis that
// starts as `normal` and turns at `axis_spin`. The answer holds for up to `time_left`.
double time_separated(const PosedShape& a, const PosedShape& b, DVec2 normal, double axis_spin,
                      double clearance, double time_left) {
    const DVec2 apart = a.pivot - b.pivot, velocity = a.velocity - b.velocity;
    const double furthest_apart = std::max(glm::length(apart), glm::length(apart + time_left * velocity));
    const double a_spin = a.spin - axis_spin, b_spin = b.spin - axis_spin;
    double time = unlimited_time;
    for (const MovingCorner& own : a.corners()) {
        for (const MovingCorner& other : b.corners()) {
            const DVec2 upright = apart + own.upright - other.upright;
            const double gap = glm::dot(normal, upright + own.turning - other.turning) - clearance;
            const DVec2 swing = a_spin * own.turning - b_spin * other.turning - axis_spin * upright;
            const double acceleration =
                axis_spin * axis_spin * (furthest_apart + own.upright_length + other.upright_length) +
                2 * std::abs(axis_spin) * glm::length(velocity) + a_spin * a_spin * own.turning_length +
                b_spin * b_spin * other.turning_length;
            const double rate = glm::dot(normal, velocity + perpendicular(swing));
            time = std::min(time, first_root(gap, rate, acceleration));
        }
    }
    return time;
}

double safe_advance(const PosedShape& a, const PosedShape& b, DVec2 normal, double clearance,
                    double time_left) {
    double time = time_separated(a, b, normal, 0, clearance, time_left);
    for (const double axis_spin : {a.spin, b.spin}) {
        if (axis_spin != 0 && time <= time_left)
            time = std::max(time, time_separated(a, b, normal, axis_spin, clearance, time_left));
    }
    return time;
}

struct TimeSpan {
    double first = 0, last = 1;
};

// When the two pivots are within `reach` of each other, between `start` and 1.
std::optional<TimeSpan> times_within_reach(const ShapeMotion& a, const ShapeMotion& b, double reach,
                                           double start) {
    const DVec2 apart = DVec2(a.pivot) - DVec2(b.pivot), velocity = DVec2(a.move) - DVec2(b.move);
    const double speed_squared = glm::dot(velocity, velocity);
    if (!std::isfinite(glm::dot(apart, apart) + speed_squared + reach)) return std::nullopt;
    TimeSpan times{start, 1};
    if (speed_squared > 0) {
        const double miss = glm::dot(perpendicular(apart), velocity);
        const double discriminant = reach * reach * speed_squared - miss * miss;
        if (discriminant < 0) return std::nullopt;
        const double closing = -glm::dot(apart, velocity), root = std::sqrt(discriminant);
        times = {std::max(start, (closing - root) / speed_squared),
                 std::min(1.0, (closing + root) / speed_squared)};
    } else if (glm::dot(apart, apart) > reach * reach) {
        return std::nullopt;
    }
    return times.first <= times.last ? std::optional(times) : std::nullopt;
}

std::optional<Contact> sweep_translating(const ShapeMotion& mover, const ShapeMotion& other, double start) {
    const auto rest = static_cast<float>(1 - start);
    std::optional<Contact> contact =
        sweep(collider_at(mover, start), rest * mover.move, collider_at(other, start), rest * other.move);
    if (contact) contact->time = static_cast<float>(start + contact->time * (1 - start));
    return contact;
}

}  // namespace

bool is_turning(const ShapeMotion& motion) {
    return motion.turn != 0 && std::isfinite(motion.angle + motion.turn) &&
           (motion.offset != Vektor2D(0, 0) || follows_angle(motion.shape));
}

Collider collider_at(const ShapeMotion& motion, double time) {
    // Wrapping is exact, and keeps a large angle from losing its fraction when it is narrowed to float.
    const double angle = angle_at(motion, time);
    const auto narrow = static_cast<float>(angle);
    const DVec2 pivot = pivot_at(motion, time);
    return {motion.shape, motion.offset == Vektor2D(0, 0) ? pivot : pivot + offset_at(motion, time),
            narrow == angle ? narrow : static_cast<float>(wrapped_angle(angle))};
}

Rect bounds_along(const ShapeMotion& motion) {
    const Rect at_start = bounds_of(collider_at(motion, 0));
    if (!is_turning(motion)) return at_start.swept(motion.move);
    // A point that turns by an angle strays from its chord by at most radius * angle^2 / 8.
    const double radius = swept_radius(motion), turn = to_radians(motion.turn);
    const auto bulge = static_cast<float>(radius * std::min(turn * turn / 8, 2.0));
    const Rect chords = at_start.joined(bounds_of(collider_at(motion, 1))).grown(bulge);
    const Rect disc = Rect::around(motion.pivot, Vektor2D(static_cast<float>(radius))).swept(motion.move);
    const Rect both{glm::max(chords.min, disc.min), glm::min(chords.max, disc.max)};
    return both.grown(static_cast<float>(4 * rounding_at(disc.min, disc.max)));
}

std::optional<Contact> sweep_turning(const ShapeMotion& mover, const ShapeMotion& other, double start) {
    if (!(start <= 1)) return std::nullopt;
    const double mover_spin = is_turning(mover) ? to_radians(mover.turn) : 0;
    const double other_spin = is_turning(other) ? to_radians(other.turn) : 0;
    if (mover_spin == 0 && other_spin == 0) return sweep_translating(mover, other, start);

    const double mover_radius = swept_radius(mover), other_radius = swept_radius(other);
    const double rounding =
        std::max(rounding_at(mover.pivot, other.pivot), 0x1p-22 * std::max(mover_radius, other_radius));
    const std::optional<TimeSpan> times =
        times_within_reach(mover, other, mover_radius + other_radius + 4 * rounding, start);
    if (!times) return std::nullopt;

    // As in `sweep`, the pair gets some thickness, so that rounding cannot carry a point across a segment.
    const double padding =
        std::max(0.0, 2 * rounding - half_thickness(mover.shape) - half_thickness(other.shape));
    double time = times->first;
    for (int step = 1; time <= times->last; ++step) {
        const PosedShape a(mover, time, mover_spin), b(other, time, other_spin);
        RoundedPolygon sum = a.polygon;
        sum += b.polygon;
        const RoundedPolygon::Nearest nearest = sum.nearest(a.centre() - b.centre());
        const double gap = nearest.distance - padding;
        const bool touching = gap <= rounding;

        // Shapes that touch without closing may go on until they are deeper than rounding explains.
        const double clearance = sum.radius() + padding - (touching ? 1.5 * rounding : 0);
        const double advance = safe_advance(a, b, nearest.normal, clearance, times->last - time);
        const bool stalled = step == max_advancement_steps || !(time + advance > time);
        if (touching || stalled) {
            const DVec2 point = contact_point(a.polygon, a.centre(), b.polygon, b.centre(), nearest.normal,
                                              bounding_radius(mover.shape) <= bounding_radius(other.shape));
            const double closing = glm::dot(nearest.normal, b.velocity_at(point) - a.velocity_at(point));
            if (stalled || gap < -rounding || closing > rounding)
                return Contact{static_cast<float>(time), Vektor2D(point), Vektor2D(nearest.normal)};
        }
        time += advance;
    }
    return std::nullopt;
}

}  // namespace shmup::detail
