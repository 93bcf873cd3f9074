// The judge's own geometry, in double. It shares no code with the library, and knows only how far apart two
// things are at one moment. Motion is handled by looking at many moments.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include <glm/trigonometric.hpp>

#include <shmup/collision.hpp>

namespace shmup::test {

using Vec = glm::dvec2;

/// All within `radius` of a point, a segment, or a convex polygon whose corners run anticlockwise.
struct Convex {
    std::array<Vec, 4> corners{};
    int size = 0;
    double radius = 0;
};

struct Bounds {
    Vec min{0, 0};
    Vec max{0, 0};

    static Bounds around(Vec a, Vec b) { return {glm::min(a, b), glm::max(a, b)}; }
    Bounds grown(double margin) const { return {min - margin, max + margin}; }
    Bounds joined(const Bounds& other) const { return {glm::min(min, other.min), glm::max(max, other.max)}; }
    bool touches(const Bounds& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
};

Convex convex_of(const Shape& shape, Vec position, double angle);
Convex convex_of(const Piece& piece);
Convex convex_of(const Rect& region);
Convex segment(Vec from, Vec to, double radius = 0);
Convex moved(Convex convex, Vec move);
Bounds bounds_around(const Convex& convex);

/// The distance between them. When they overlap it is negative: how far one must move to be only touching.
double gap_between(const Convex& a, const Convex& b);
/// The point of the convex that is nearest to a point outside it.
Vec nearest_point(const Convex& convex, Vec point);
/// The share of the way at which a line enters a polygon whose sides have been moved out by `margin`.
std::optional<double> entry_into(const Convex& polygon, Vec from, Vec to, double margin);

/// The distance from a shape's centre to its furthest point.
double outer_radius(const Shape& shape);
bool turns_with_angle(const Shape& shape);

Vec turned(Vec vector, double degrees);
double degrees_of(Vec direction);
/// The same angle, from -180 to 180.
double shorter_way(double degrees);

/// The furthest that things move between two looks of `first_overlap`, unless they are very fast.
inline constexpr double stride = 0.25;

/// The first time in [from, until] at which `gap(time)` is found to be negative. The gap must not shrink by
/// more than `speed` a tick, so the time that closing it would take can be skipped.
template <class Gap>
std::optional<double> first_overlap(double from, double until, double speed, const Gap& gap) {
    if (until < from) return std::nullopt;
    for (double time = from;;) {
        const double distance = gap(time);
        if (distance < 0) return time;
        if (time >= until || speed <= 0) return std::nullopt;
        time = std::min(until, time + std::max(distance, stride) / speed);
    }
}

}  // namespace shmup::test
