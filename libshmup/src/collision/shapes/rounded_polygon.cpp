#include "collision/shapes/rounded_polygon.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <shmup/math/angles.hpp>

#include "collision/shapes/shape_geometry.hpp"

namespace shmup::detail {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

double cross_of(DVec2 a, DVec2 b) {
    return a.x * b.y - a.y * b.x;
}

// `from` is relative to the circle's centre.
std::optional<RoundedPolygon::Entry> circle_entry(DVec2 from, DVec2 move, double radius) {
    const double closing = -glm::dot(from, move);
    const double speed_squared = glm::dot(move, move);
    const double miss = cross_of(from, move);
    const double depth = radius * radius * speed_squared - miss * miss;
    if (closing <= 0 || depth <= 0) return std::nullopt;
    const double time = std::max(0.0, (closing - std::sqrt(depth)) / speed_squared);
    const DVec2 spoke = from + time * move;
    const double size = glm::length(spoke);
    return RoundedPolygon::Entry{time, size > 0 ? spoke / size : -move / std::sqrt(speed_squared)};
}

}  // namespace

RoundedPolygon::RoundedPolygon(const Shape& shape, double angle) {
    const ShapeGeometry geometry = shape_geometry(shape);
    const DVec2 half_size = geometry.half_size;
    radius_ = geometry.radius;
    if (geometry.follows_angle) {
        const SineCosine turn = sine_cosine(angle);
        add_half_axis(DVec2(turn.cosine, turn.sine) * half_size.x);
        add_half_axis(DVec2(-turn.sine, turn.cosine) * half_size.y);
    } else {
        add_half_axis({half_size.x, 0});
        add_half_axis({0, half_size.y});
    }
}

RoundedPolygon& RoundedPolygon::operator+=(const RoundedPolygon& other) {
    for (const DVec2 half_axis : other.half_axes()) add_half_axis(half_axis);
    radius_ += other.radius_;
    return *this;
}

void RoundedPolygon::add_half_axis(DVec2 half_axis) {
    if (half_axis == DVec2(0, 0)) return;
    if (half_axis.y < 0 || (half_axis.y == 0 && half_axis.x < 0)) half_axis = -half_axis;
    std::size_t place = 0;
    while (place < count_ && cross_of(half_axes_[place], half_axis) > 0) ++place;
    if (place < count_ && cross_of(half_axes_[place], half_axis) == 0) {
        half_axes_[place] += half_axis;
    } else if (count_ < half_axes_.size()) {
        for (std::size_t later = count_++; later > place; --later) half_axes_[later] = half_axes_[later - 1];
        half_axes_[place] = half_axis;
    }
}

double RoundedPolygon::extent_along(DVec2 direction) const {
    double sum = radius_;
    for (const DVec2 half_axis : half_axes()) sum += std::abs(glm::dot(half_axis, direction));
    return sum;
}

void RoundedPolygon::thicken_to(double half_thickness) {
    if (radius_ >= half_thickness) return;
    double thinnest = count_ == 0 ? radius_ : infinite;
    for (const DVec2 half_axis : half_axes())
        thinnest =
            std::min(thinnest, extent_along(DVec2(-half_axis.y, half_axis.x) / glm::length(half_axis)));
    radius_ += std::max(0.0, half_thickness - thinnest);
}

std::span<const RoundedPolygon::Edge> RoundedPolygon::edges(Edges& storage) const {
    DVec2 corner(0, 0);
    for (const DVec2 half_axis : half_axes()) corner -= half_axis;
    for (std::size_t i = 0; i < count_; ++i) {
        const double half_length = glm::length(half_axes_[i]);
        storage[i] = {corner, half_axes_[i] / half_length, 2 * half_length};
        storage[i + count_] = {-corner, -storage[i].along, storage[i].length};
        corner += 2.0 * half_axes_[i];
    }
    return {storage.data(), 2 * count_};
}

RoundedPolygon::Nearest RoundedPolygon::nearest(DVec2 point) const {
    Nearest face{-infinite};
    DVec2 gap = point;
    double gap_squared = count_ == 0 ? glm::dot(point, point) : infinite;
    Edges storage;
    for (const Edge& edge : edges(storage)) {
        const DVec2 offset = point - edge.start;
        const double height = glm::dot(offset, edge.normal());
        if (height > face.distance) face = {height, edge.normal()};
        const double along = glm::dot(offset, edge.along);
        const DVec2 to_edge =
            height * edge.normal() + (along - std::clamp(along, 0.0, edge.length)) * edge.along;
        if (glm::dot(to_edge, to_edge) < gap_squared) {
            gap = to_edge;
            gap_squared = glm::dot(gap, gap);
        }
    }
    if (count_ >= 2 && face.distance <= 0) return {face.distance - radius_, face.normal};
    const double distance = std::sqrt(gap_squared);
    return {distance - radius_, distance > 0 ? gap / distance : face.normal};
}

std::optional<RoundedPolygon::Entry> RoundedPolygon::sharp_entry(DVec2 from, DVec2 move) const {
    Entry in{-infinite};
    double out = infinite;
    Edges storage;
    for (const Edge& edge : edges(storage)) {
        const double height = glm::dot(from - edge.start, edge.normal());
        const double closing = -glm::dot(move, edge.normal());
        if (closing > 0) {
            if (height / closing > in.time) in = {height / closing, edge.normal()};
        } else if (closing < 0) {
            out = std::min(out, height / closing);
        } else if (height >= 0) {
            return std::nullopt;
        }
    }
    in.time = std::max(in.time, 0.0);
    return in.time < out ? std::optional(in) : std::nullopt;
}

std::optional<RoundedPolygon::Entry> RoundedPolygon::entry(DVec2 from, DVec2 move) const {
    if (count_ == 0) return circle_entry(from, move, radius_);
    if (radius_ == 0) return sharp_entry(from, move);
    std::optional<Entry> first;
    Edges storage;
    for (const Edge& edge : edges(storage)) {
        const DVec2 offset = from - edge.start;
        const double height = glm::dot(offset, edge.normal()) - radius_;
        const double closing = -glm::dot(move, edge.normal());
        if (height >= 0 && closing > 0) {
            const double time = height / closing;
            const double along = glm::dot(offset + time * move, edge.along);
            if (along >= 0 && along <= edge.length) return Entry{time, edge.normal()};
        }
        const auto corner = circle_entry(offset, move, radius_);
        if (corner && (!first || corner->time < first->time)) first = corner;
    }
    return first;
}

}  // namespace shmup::detail
