#pragma once

#include <array>
#include <optional>
#include <span>

#include <shmup/collision/terrain.hpp>

#include "collision/shapes/rounded_polygon.hpp"

namespace shmup::detail {

/// Every position at which a mover touches one piece. That is the piece grown by the mover's shape (their
/// Minkowski sum): a convex polygon with a radius round it. Against this, the mover is a point.
class Obstacle {
public:
    struct Side {
        DVec2 start;   ///< Sides run anticlockwise.
        DVec2 normal;  ///< Length 1, outwards.
        DVec2 along() const { return {-normal.y, normal.x}; }
    };
    using Nearest = RoundedPolygon::Nearest;

    /// `tolerance` is the rounding error of positions. A smaller radius counts as none. A piece that is
    /// thinner than four times that is thickened, though never upwards, so that it has an inside.
    Obstacle(const Piece& piece, const RoundedPolygon& mover, double tolerance);

    std::span<const Side> sides() const { return {sides_.data(), count_}; }
    DVec2 end_of(std::size_t side) const { return sides_[(side + 1) % count_].start; }
    double radius() const { return radius_; }
    /// The normal of the piece's own top.
    DVec2 top_normal() const { return top_normal_; }

    /// Whether the piece is slanted, and so thin that it has been thickened.
    bool is_thin_diagonal() const { return is_thin_diagonal_; }

    /// How far a point is outside the line of one side, with the radius taken off.
    double gap(const Side& side, DVec2 point) const {
        return glm::dot(side.normal, point - side.start) - radius_;
    }
    Nearest nearest(DVec2 point) const;

    struct Crossing {
        double in = 0, out = 0;  ///< In shares of the move. They start at 0, and may exceed 1.
    };
    /// When a moving point is within `margin` of every side's line; the margin may be negative.
    std::optional<Crossing> crossing(DVec2 from, DVec2 move, double margin) const;
    /// When a moving point first comes within `margin` of the outline. The time may exceed 1.
    std::optional<double> entry(DVec2 from, DVec2 move, double margin) const;

private:
    using Corners = std::array<DVec2, 4>;  ///< Anticlockwise from the bottom left.

    bool add_upright_sum(const Rect& box, std::span<const DVec2> half_axes, double least_size);
    void add_outline(const Corners& corners, DVec2 bottom_normal);
    void add_thin_outline(const Corners& corners, double thickness);
    void add_side(DVec2 start, DVec2 normal) { sides_[count_++] = {start, normal}; }
    void grow_by(DVec2 half_axis);

    std::array<Side, 8> sides_;
    std::size_t count_ = 0;
    double radius_ = 0;
    DVec2 top_normal_{0, 1};
    bool is_thin_diagonal_ = false;
};

}  // namespace shmup::detail
