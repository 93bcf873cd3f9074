// The parts of BodyMover that find a gap of just the body's size. The body is pressed a little way into the
// floor or the wall, and slid along its move. If it comes free on the way but is in a solid again at the end,
// the move would pass a gap, and the place where it came free is the way in.

#include <algorithm>
#include <cmath>

#include "platformer/body_mover.hpp"

namespace shmup::detail {

double BodyMover::cut_at_hole(double distance) const {
    const DVec2 pressed = centre_ - DVec2(0, 4 * tolerance_), way{std::copysign(1.0, distance), 0};
    if (!solid_around(pressed + DVec2(distance, 0))) return distance;
    const std::optional<double> run = clearance(pressed, way, std::abs(distance));
    if (!run || *run == 0) return distance;
    // A dip that a walk can follow is no hole.
    const double depth = steepest_slope_ * *run + step_height_ + 8 * tolerance_;
    return cast(centre_ + *run * way, {0, -depth}) ? distance : *run * way.x;
}

bool BodyMover::slip_into_gap(double across, double distance) {
    if (distance == 0 || !wall_beside(across) || room_towards(across) < 8 * tolerance_) return false;
    const DVec2 pressed = centre_ + DVec2(std::copysign(4 * tolerance_, across), 0);
    const DVec2 way{0, std::copysign(1.0, distance)};
    const std::optional<CastHit> stop = cast(centre_, {0, distance});
    const double reach = std::abs(distance) * (stop ? std::clamp(stop->time, 0.0, 1.0) : 1);
    if (!solid_around(pressed + reach * way)) return false;
    const std::optional<double> to_gap = clearance(pressed, way, reach);
    if (!to_gap || *to_gap == 0) return false;
    lift(*to_gap * way.y);
    walk(std::copysign(std::max(std::abs(across), 8 * tolerance_), across), room_towards(across));
    return true;
}

}  // namespace shmup::detail
