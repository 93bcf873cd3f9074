// The parts of BodyMover that move it up: along steep ceilings, and round the corners of others.

#include <algorithm>

#include "platformer/body_mover.hpp"

namespace shmup::detail {

std::optional<Piece> BodyMover::rise(double distance, double correction, double heading) {
    const double start = centre_.y, goal = start + distance;
    const std::optional<CastHit> ceiling = advance({0, distance});
    if (ceiling && is_steep_ceiling(ceiling->side.normal)) return slide_up(*ceiling, start, distance);
    if (recorder_ != nullptr) record_lift(distance, ceiling);
    if (!ceiling) return std::nullopt;
    if (correction > 0 && slips_round_corner(std::max(goal - centre_.y, 0.0), distance, correction, heading))
        return std::nullopt;
    return ceiling->piece;
}

// Goes on with a rise from the height `start` that has met a steep ceiling. Returns the ceiling that ends it.
std::optional<Piece> BodyMover::slide_up(CastHit ceiling, double start, double distance) {
    const double goal = start + distance;
    const auto record_from = [&](DVec2 from) {
        if (recorder_ != nullptr)
            record_leg((from.y - start) / distance, (centre_.y - start) / distance, centre_ - from);
    };
    const auto step = [&](DVec2 move) {
        const DVec2 from = centre_;
        const std::optional<CastHit> hit = advance(move);
        record_from(from);
        return hit;
    };
    record_from({centre_.x, start});
    for (int slopes = 0; slopes < max_pieces; ++slopes) {
        const double rest = goal - centre_.y;
        if (rest <= 0) return std::nullopt;
        const DVec2 normal = ceiling.side.normal;
        const double summit = std::max(ceiling.piece.bottom_left().y, ceiling.piece.bottom_right().y);
        const double height = std::clamp(summit - (centre_.y + half_size_.y), 0.0, rest);
        std::optional<CastHit> next = step({-height * normal.y / normal.x, height});
        // Whatever faces the slope wedges the body against it.
        if (next && next->side.normal.x * normal.x < 0) break;
        if (!next && height < rest) next = step({0, goal - centre_.y});
        if (!next) return std::nullopt;
        ceiling = *next;
        if (!is_steep_ceiling(ceiling.side.normal)) break;
    }
    return ceiling.piece;
}

// Corner correction. If a small move sideways frees the `rest` of a rise, this makes both moves.
bool BodyMover::slips_round_corner(double rest, double distance, double correction, double heading) {
    const DVec2 up{0, rest};
    const DVec2 just_above = centre_ + DVec2(0, 4 * tolerance_);
    for (const double way : {-1.0, 1.0}) {
        if (way * heading < 0) continue;
        const double limit = std::min(correction, room_towards(way));
        const std::optional<double> shift = clearance(just_above, {way, 0}, limit + tolerance_);
        if (!shift || *shift == 0) continue;
        const DVec2 aside{way * *shift, 0};
        const std::optional<CastHit> wall = cast(centre_, aside);
        if ((wall && wall->time * *shift < *shift - tolerance_) || cast(centre_ + aside, up)) continue;
        centre_ += aside + up;
        if (recorder_ != nullptr) record_leg(1 - rest / distance, 1, up);
        return true;
    }
    return false;
}

}  // namespace shmup::detail
