#pragma once

#include <variant>

#include <shmup/base/fields.hpp>
#include <shmup/math/rect.hpp>
#include <shmup/math/vektor2d.hpp>

// Every shape is centred on its position. Sizes may be zero; a negative one counts as its magnitude.

namespace shmup {

struct Point {
    bool operator==(const Point&) const = default;
    void fields(StateFields& /*field*/) {}
    void fields(Fields& /*field*/) const {}
};

struct Circle {
    float radius = 0;
    bool operator==(const Circle&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// Stays upright, whatever its owner's angle.
struct Box {
    Vektor2D half_size{0, 0};
    bool operator==(const Box&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// Turns with its owner.
struct RotatedBox {
    Vektor2D half_size{0, 0};
    bool operator==(const RotatedBox&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// Every point within `radius` of a segment that lies along its owner's angle. With no radius, it is a line.
struct Capsule {
    float half_length = 0;  ///< Of the segment, without the round ends.
    float radius = 0;
    bool operator==(const Capsule&) const = default;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

using Shape = std::variant<Point, Circle, Box, RotatedBox, Capsule>;

/// A shape at a place.
struct Collider {
    Shape shape{};
    Vektor2D position{0, 0};
    float angle = 0;  ///< Degrees.
};

/// A box that covers the region.
inline Collider collider_of(const Rect& region) {
    return {Box{region.half_size()}, region.centre()};
}

/// A capsule whose segment joins the two points.
Collider capsule_between(Vektor2D from, Vektor2D to, float radius);

/// The axis-aligned bounding box.
Rect bounds_of(const Collider& collider);

/// The distance from its centre to its furthest point, at any angle.
float bounding_radius(const Shape& shape);

}  // namespace shmup
