#pragma once

#include <array>
#include <optional>
#include <span>

#include <shmup/collision/shape.hpp>

namespace shmup::detail {

/// Contacts are worked out in double, where sums and products of floats are exact or nearly so.
using Wide = glm::dvec2;

/// The one form behind every shape: all within `radius` of the points `±arm ± arm ...`.
/// No arm makes a circle, one a capsule, two a box. The sum of two shapes is all their arms together,
/// and two shapes touch when the offset between their centres lies in that sum.
class RoundedPolygon {
public:
    RoundedPolygon(const Shape& shape, double angle);
    explicit RoundedPolygon(const Collider& collider) : RoundedPolygon(collider.shape, collider.angle) {}
    RoundedPolygon& operator+=(const RoundedPolygon& other);

    std::span<const Wide> arms() const { return {arms_.data(), count_}; }
    double radius() const { return radius_; }
    /// How far it reaches along a unit direction.
    double reach(Wide direction) const;
    /// Rounds it until it is at least twice this thick in every direction.
    void thicken_to(double half_thickness);

    struct Nearest {
        double distance = 0;  ///< From the outline; negative inside.
        Wide normal{0, 1};    ///< Outwards.
    };
    Nearest nearest(Wide point) const;

    struct Entry {
        double time = 0;
        Wide normal{0, 1};
    };
    /// Where a point that starts outside first goes in. Running along the outline is not going in.
    std::optional<Entry> entry(Wide from, Wide move) const;

private:
    struct Edge {
        Wide start;
        Wide along;  ///< Length 1, anticlockwise.
        double length;
        Wide normal() const { return {along.y, -along.x}; }
    };
    using Edges = std::array<Edge, 8>;

    void add_arm(Wide arm);
    std::span<const Edge> edges(Edges& room) const;
    std::optional<Entry> sharp_entry(Wide from, Wide move) const;

    /// In the upper half plane, by rising angle, no two parallel.
    std::array<Wide, 4> arms_{};
    std::size_t count_ = 0;
    double radius_ = 0;
};

}  // namespace shmup::detail
