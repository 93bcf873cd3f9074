#include "geometry.hpp"

#include <cmath>
#include <limits>

namespace shmup::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Convex polygon_of(std::initializer_list<Vec> corners, double radius = 0) {
    Convex convex{.radius = radius};
    for (const Vec corner : corners) {
        const Vec* const first = convex.corners.data();
        if (std::count(first, first + convex.size, corner) == 0) convex.corners[convex.size++] = corner;
    }
    return convex;
}

Vec corner_after(const Convex& convex, int index) {
    return convex.corners[index + 1 == convex.size ? 0 : index + 1];
}

// Ignores the radius.
Vec nearest_on_outline(const Convex& convex, Vec point) {
    Vec nearest = convex.corners[0];
    for (int index = 0; index < convex.size && convex.size > 1; ++index) {
        const Vec start = convex.corners[index];
        const Vec edge = corner_after(convex, index) - start;
        const Vec foot =
            start + edge * std::clamp(glm::dot(point - start, edge) / glm::dot(edge, edge), 0.0, 1.0);
        if (glm::dot(foot - point, foot - point) < glm::dot(nearest - point, nearest - point)) nearest = foot;
    }
    return nearest;
}

// The gap between the shadows that the corners of the two cast on an axis.
double gap_along(Vec axis, const Convex& a, const Convex& b) {
    double least = infinity, most = -infinity;
    for (int i = 0; i < a.size; ++i) {
        for (int j = 0; j < b.size; ++j) {
            const double along = glm::dot(axis, a.corners[i] - b.corners[j]);
            least = std::min(least, along);
            most = std::max(most, along);
        }
    }
    return std::max(least, -most);
}

// The widest such gap on the axes that the edges of `a` give.
double widest_gap(const Convex& a, const Convex& b) {
    double widest = -infinity;
    for (int index = 0; index < a.size && a.size > 1; ++index) {
        const Vec edge = glm::normalize(corner_after(a, index) - a.corners[index]);
        const bool along_segment = a.size == 2 && index == 1;
        widest = std::max(widest, gap_along(along_segment ? edge : Vec(edge.y, -edge.x), a, b));
    }
    return widest;
}

double nearest_corner(const Convex& a, const Convex& b) {
    double least = infinity;
    for (int index = 0; index < a.size; ++index)
        least = std::min(least, glm::distance(a.corners[index], nearest_on_outline(b, a.corners[index])));
    return least;
}

Convex box_of(Vec centre, Vec half_size, double angle) {
    const Vec axis = turned({1, 0}, angle);
    const Vec x = axis * half_size.x, y = Vec(-axis.y, axis.x) * half_size.y;
    return polygon_of({centre - x - y, centre + x - y, centre + x + y, centre - x + y});
}

}  // namespace

Convex convex_of(const Shape& shape, Vec position, double angle) {
    if (const auto* box = std::get_if<Box>(&shape)) return box_of(position, box->half_size, 0);
    if (const auto* box = std::get_if<RotatedBox>(&shape)) return box_of(position, box->half_size, angle);
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        const Vec half = turned({capsule->half_length, 0}, angle);
        return segment(position - half, position + half, capsule->radius);
    }
    return {{position}, 1, outer_radius(shape)};
}

Convex convex_of(const Piece& piece) {
    const Vec min = piece.bounds.min, max = piece.bounds.max;
    const double height = max.y - min.y;
    const auto level = [&](float share) { return min.y + height * share; };
    const Slope& slope = piece.slope;
    return polygon_of({{min.x, level(slope.bottom_left)},
                       {max.x, level(slope.bottom_right)},
                       {max.x, level(slope.right)},
                       {min.x, level(slope.left)}});
}

Convex convex_of(const Rect& region) {
    return convex_of(Piece{.bounds = region});
}

Convex segment(Vec from, Vec to, double radius) {
    return polygon_of({from, to}, radius);
}

Convex moved(Convex convex, Vec move) {
    for (Vec& corner : convex.corners) corner += move;
    return convex;
}

Bounds bounds_around(const Convex& convex) {
    Bounds bounds{convex.corners[0], convex.corners[0]};
    for (int index = 1; index < convex.size; ++index)
        bounds = bounds.joined({convex.corners[index], convex.corners[index]});
    return bounds.grown(convex.radius);
}

double gap_between(const Convex& a, const Convex& b) {
    const double widest = std::max(widest_gap(a, b), widest_gap(b, a));
    const bool cores_overlap = widest <= 0 && widest > -infinity;
    const double gap = cores_overlap ? widest : std::min(nearest_corner(a, b), nearest_corner(b, a));
    return gap - a.radius - b.radius;
}

Vec nearest_point(const Convex& convex, Vec point) {
    const Vec core = nearest_on_outline(convex, point);
    const double distance = glm::distance(core, point);
    return distance <= convex.radius ? point : core + (point - core) * (convex.radius / distance);
}

std::optional<double> entry_into(const Convex& polygon, Vec from, Vec to, double margin) {
    double in = 0, out = 1;
    const auto keep_behind = [&](Vec normal, Vec corner) {
        const double outside = glm::dot(normal, from - corner) - margin;
        const double closing = glm::dot(normal, from - to);
        if (closing > 0) in = std::max(in, outside / closing);
        if (closing < 0) out = std::min(out, outside / closing);
        if (closing == 0 && outside > 0) out = -1;
    };
    for (int index = 0; index < polygon.size && in <= out; ++index) {
        const Vec edge = glm::normalize(corner_after(polygon, index) - polygon.corners[index]);
        keep_behind({edge.y, -edge.x}, polygon.corners[index]);
    }
    return in <= out ? std::optional(in) : std::nullopt;
}

double outer_radius(const Shape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape)) return circle->radius;
    if (const auto* box = std::get_if<Box>(&shape)) return glm::length(Vec(box->half_size));
    if (const auto* box = std::get_if<RotatedBox>(&shape)) return glm::length(Vec(box->half_size));
    if (const auto* capsule = std::get_if<Capsule>(&shape))
        return double{capsule->half_length} + capsule->radius;
    return 0;
}

bool turns_with_angle(const Shape& shape) {
    return std::holds_alternative<RotatedBox>(shape) || std::holds_alternative<Capsule>(shape);
}

Vec turned(Vec vector, double degrees) {
    if (degrees == 0) return vector;
    const double cos = std::cos(glm::radians(degrees)), sin = std::sin(glm::radians(degrees));
    return {cos * vector.x - sin * vector.y, sin * vector.x + cos * vector.y};
}

double degrees_of(Vec direction) {
    return glm::degrees(std::atan2(direction.y, direction.x));
}

double shorter_way(double degrees) {
    return std::remainder(degrees, 360.0);
}

}  // namespace shmup::test
