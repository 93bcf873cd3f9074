#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include <shmup/collision/piece.hpp>

#include "collision/shapes/rounded_polygon.hpp"

// Nearly every sweep near a wall either leaves a box behind, or meets one well within a flat face. For a
// point, a circle or an upright box, both cases have a closed form. It makes the same operations on the same
// numbers as `Obstacle` and `TerrainSweep` would, so it gives their bits. Whatever is near enough to a corner
// or a seam for their rules about rounding to matter is left to them.

namespace shmup::detail {

/// A straight move, tested against boxes that stand still.
class FlatFaceSweep {
public:
    enum class Outcome : std::uint8_t { unsure, misses, meets };
    struct Result {
        Outcome outcome = Outcome::unsure;
        double time = 0;  ///< It may exceed 1.
        DVec2 normal{0, 0};
    };

    /// It is unsure of everything.
    FlatFaceSweep() = default;
    /// `tolerance` is that of the `TerrainSweep`.
    FlatFaceSweep(const RoundedPolygon& mover, DVec2 from, DVec2 move, double tolerance)
        : from_(from), move_(move), radius_(mover.radius()), tolerance_(tolerance), margin_(16 * tolerance) {
        const std::span<const DVec2> axes = mover.half_axes();
        if (axes.empty()) {
            is_point_ = radius_ == 0;
            applies_ = is_point_ || radius_ > margin_;
        } else if (axes.size() == 2 && axes[0].y == 0 && axes[1].x == 0 && radius_ == 0) {
            half_size_ = {axes[0].x, axes[1].y};
            applies_ = std::min(half_size_.x, half_size_.y) > margin_;
        }
    }

    Result test(const Piece& piece) const {
        const DVec2 low = piece.bounds.min, high = piece.bounds.max;
        const bool plain = piece.solidity == Solidity::solid && piece.slope == Slope() &&
                           piece.move == Vektor2D(0, 0) && std::min(high.x - low.x, high.y - low.y) > margin_;
        if (!applies_ || !plain) return {};
        // How far the mover is outside the lower and the upper face of each axis.
        const DVec2 below = (low - half_size_) - from_ - radius_,
                    above = from_ - (high + half_size_) - radius_;
        const DVec2 outside = glm::max(below, above);
        for (int axis = 0; axis < 2; ++axis) {
            const bool is_below = below[axis] > above[axis];
            const double gap = outside[axis], closing = is_below ? move_[axis] : -move_[axis];
            if (!(gap > -0.5 * tolerance_)) continue;
            if (closing <= 0) {
                if (stays_out(gap, -closing, outside[1 - axis])) return {Outcome::misses};
                continue;
            }
            const double time = std::max(0.0, gap / closing), drift = move_[1 - axis];
            const double place = from_[1 - axis] + time * drift;
            const double to_corner = std::min(place - low[1 - axis], high[1 - axis] - place);
            // It must still be within the face when it has gone a tolerance deep.
            if ((to_corner - margin_) * closing > tolerance_ * std::abs(drift)) {
                const double sign = is_below ? -1 : 1;
                return {Outcome::meets, time, axis == 0 ? DVec2(sign, 0) : DVec2(0, sign)};
            }
        }
        return {};
    }

    /// Whether the mover is then so far from the box that this has no part in a contact.
    bool is_clear_of(const Rect& box, double time) const {
        const DVec2 place = from_ + time * move_;
        const DVec2 apart =
            glm::max(glm::max(DVec2(box.min) - place, place - DVec2(box.max)) - half_size_, 0.0);
        return glm::dot(apart, apart) > (radius_ + margin_) * (radius_ + margin_);
    }

private:
    // For a mover that is outside a face and not closing on it. A point could still graze the box, unless it
    // is well away, or starts on the face and leaves it steeply enough.
    bool stays_out(double gap, double parting, double gap_across) const {
        if (!is_point_ || gap > 3 * tolerance_) return true;
        return gap_across < 0 && parting > 2e-3 * (std::abs(move_.x) + std::abs(move_.y));
    }

    DVec2 from_{0, 0}, move_{0, 0}, half_size_{0, 0};
    double radius_ = 0, tolerance_ = 0;
    double margin_ = 0;  ///< More than any distance that the rules about rounding look at.
    bool applies_ = false, is_point_ = false;
};

}  // namespace shmup::detail
