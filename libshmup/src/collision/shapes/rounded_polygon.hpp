#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <span>

#include <shmup/collision/shape.hpp>

namespace shmup::detail {

/// Contacts are worked out in double, where sums and products of floats are exact or nearly so.
using DVec2 = glm::dvec2;

/// A convex shape as every point within `radius` of the polygon whose corners are `±a ± b ...`, for its
/// half-axes a, b and so on. No half-axis makes a circle, one makes a capsule and two make a box. The
/// Minkowski sum of two such shapes is simply all their half-axes together, with their radii added.
class RoundedPolygon {
public:
    RoundedPolygon(const Shape& shape, double angle);
    explicit RoundedPolygon(const Collider& collider) : RoundedPolygon(collider.shape, collider.angle) {}
    RoundedPolygon& operator+=(const RoundedPolygon& other);

    std::span<const DVec2> half_axes() const { return {half_axes_.data(), count_}; }
    double radius() const { return radius_; }
    /// How far it extends from its centre along a unit direction.
    double extent_along(DVec2 direction) const;
    /// Whether both its size and the offset are finite.
    bool is_finite_at(DVec2 offset) const {
        return std::isfinite(extent_along({1, 1}) + offset.x + offset.y);
    }
    /// Adds to the radius until it is at least twice this thick in every direction.
    void thicken_to(double half_thickness);

    struct Nearest {
        double distance = 0;  ///< From the outline; negative inside.
        DVec2 normal{0, 1};   ///< Outwards.
    };
    Nearest nearest(DVec2 point) const;

    struct Entry {
        double time = 0;
        DVec2 normal{0, 1};
    };
    /// Where a point that starts outside first goes in. Moving along the outline does not count.
    std::optional<Entry> entry(DVec2 from, DVec2 move) const;

private:
    struct Edge {
        DVec2 start;
        DVec2 along;  ///< Length 1, anticlockwise.
        double length;
        DVec2 normal() const { return {along.y, -along.x}; }
    };
    using Edges = std::array<Edge, 8>;

    void add_half_axis(DVec2 half_axis);
    std::span<const Edge> edges(Edges& storage) const;
    std::optional<Entry> sharp_entry(DVec2 from, DVec2 move) const;

    /// These point into the upper half plane, are sorted by angle, and no two are parallel.
    std::array<DVec2, 4> half_axes_{};
    std::size_t count_ = 0;
    double radius_ = 0;
};

}  // namespace shmup::detail
