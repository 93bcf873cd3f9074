#include "collision/rounded_polygon.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <shmup/math/angles.hpp>

#include "collision/shape_geometry.hpp"

namespace shmup::detail {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

double wide_cross(Wide a, Wide b) {
    return a.x * b.y - a.y * b.x;
}

// `from` is relative to the circle's centre.
std::optional<RoundedPolygon::Entry> circle_entry(Wide from, Wide move, double radius) {
    const double closing = -glm::dot(from, move);
    const double speed_squared = glm::dot(move, move);
    const double miss = wide_cross(from, move);
    const double depth = radius * radius * speed_squared - miss * miss;
    if (closing <= 0 || depth <= 0) return std::nullopt;
    const double time = std::max(0.0, (closing - std::sqrt(depth)) / speed_squared);
    const Wide spoke = from + time * move;
    const double size = glm::length(spoke);
    return RoundedPolygon::Entry{time, size > 0 ? spoke / size : -move / std::sqrt(speed_squared)};
}

}  // namespace

RoundedPolygon::RoundedPolygon(const Shape& shape, double angle) {
    const ShapeGeometry geometry = shape_geometry(shape);
    const Wide half_size = geometry.half_size;
    radius_ = geometry.radius;
    if (geometry.follows_angle) {
        const SineCosine turn = sine_cosine(angle);
        add_arm(Wide(turn.cosine, turn.sine) * half_size.x);
        add_arm(Wide(-turn.sine, turn.cosine) * half_size.y);
    } else {
        add_arm({half_size.x, 0});
        add_arm({0, half_size.y});
    }
}

RoundedPolygon& RoundedPolygon::operator+=(const RoundedPolygon& other) {
    for (const Wide arm : other.arms()) add_arm(arm);
    radius_ += other.radius_;
    return *this;
}

void RoundedPolygon::add_arm(Wide arm) {
    if (arm == Wide(0, 0)) return;
    if (arm.y < 0 || (arm.y == 0 && arm.x < 0)) arm = -arm;
    std::size_t place = 0;
    while (place < count_ && wide_cross(arms_[place], arm) > 0) ++place;
    if (place < count_ && wide_cross(arms_[place], arm) == 0) {
        arms_[place] += arm;
    } else if (count_ < arms_.size()) {
        for (std::size_t later = count_++; later > place; --later) arms_[later] = arms_[later - 1];
        arms_[place] = arm;
    }
}

double RoundedPolygon::reach(Wide direction) const {
    double sum = radius_;
    for (const Wide arm : arms()) sum += std::abs(glm::dot(arm, direction));
    return sum;
}

void RoundedPolygon::thicken_to(double half_thickness) {
    if (radius_ >= half_thickness) return;
    double thinnest = count_ == 0 ? radius_ : endless;
    for (const Wide arm : arms())
        thinnest = std::min(thinnest, reach(Wide(-arm.y, arm.x) / glm::length(arm)));
    radius_ += std::max(0.0, half_thickness - thinnest);
}

std::span<const RoundedPolygon::Edge> RoundedPolygon::edges(Edges& room) const {
    Wide corner(0, 0);
    for (const Wide arm : arms()) corner -= arm;
    for (std::size_t i = 0; i < count_; ++i) {
        const double half_length = glm::length(arms_[i]);
        room[i] = {corner, arms_[i] / half_length, 2 * half_length};
        room[i + count_] = {-corner, -room[i].along, room[i].length};
        corner += 2.0 * arms_[i];
    }
    return {room.data(), 2 * count_};
}

RoundedPolygon::Nearest RoundedPolygon::nearest(Wide point) const {
    Nearest face{-endless};
    Wide gap = point;
    double gap_squared = count_ == 0 ? glm::dot(point, point) : endless;
    Edges room;
    for (const Edge& edge : edges(room)) {
        const Wide offset = point - edge.start;
        const double height = glm::dot(offset, edge.normal());
        if (height > face.distance) face = {height, edge.normal()};
        const double along = glm::dot(offset, edge.along);
        const Wide to_edge =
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

std::optional<RoundedPolygon::Entry> RoundedPolygon::sharp_entry(Wide from, Wide move) const {
    Entry in{-endless};
    double out = endless;
    Edges room;
    for (const Edge& edge : edges(room)) {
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

std::optional<RoundedPolygon::Entry> RoundedPolygon::entry(Wide from, Wide move) const {
    if (count_ == 0) return circle_entry(from, move, radius_);
    if (radius_ == 0) return sharp_entry(from, move);
    std::optional<Entry> first;
    Edges room;
    for (const Edge& edge : edges(room)) {
        const Wide offset = from - edge.start;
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
