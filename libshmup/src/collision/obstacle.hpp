#pragma once

#include <array>
#include <optional>
#include <span>

#include <shmup/collision/terrain.hpp>

#include "collision/rounded_polygon.hpp"

namespace shmup::detail {

/// Every position at which a mover touches one piece: the piece widened by the mover's shape, a convex
/// polygon with a radius round it. Against this the mover is a point.
class Obstacle {
public:
    struct Side {
        Wide start;   ///< Sides run anticlockwise.
        Wide normal;  ///< Length 1, outwards.
        Wide along() const { return {-normal.y, normal.x}; }
    };
    using Nearest = RoundedPolygon::Nearest;

    /// `slack` is the rounding of positions. A radius within a few times that counts as none, and a
    /// piece that thin is thickened, so that it has an inside.
    Obstacle(const Piece& piece, const RoundedPolygon& mover, double slack);

    std::span<const Side> sides() const { return {sides_.data(), count_}; }
    Wide end_of(std::size_t side) const { return sides_[(side + 1) % count_].start; }
    double radius() const { return radius_; }
    /// The normal of the piece's own top.
    Wide top_normal() const { return top_normal_; }

    /// How far a point is outside one side's line, the radius counted.
    double gap(const Side& side, Wide point) const {
        return glm::dot(side.normal, point - side.start) - radius_;
    }
    Nearest nearest(Wide point) const;

    struct Crossing {
        double in = 0, out = 0;  ///< Shares of the move, from 0 and with no end.
    };
    /// When a moving point is within `margin` of every side's line; the margin may be negative.
    std::optional<Crossing> crossing(Wide from, Wide move, double margin) const;
    /// When a moving point first comes within `margin` of the outline, on a move with no end.
    std::optional<double> entry(Wide from, Wide move, double margin) const;

private:
    void add_side(Wide start, Wide normal) { sides_[count_++] = {start, normal}; }
    void widen(Wide arm);

    std::array<Side, 8> sides_;
    std::size_t count_ = 0;
    double radius_ = 0;
    Wide top_normal_{0, 1};
};

}  // namespace shmup::detail
