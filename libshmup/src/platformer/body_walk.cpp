// The parts of BodyMover that move it along x: over slopes and steps, and under sloped ceilings. A walk goes
// level until it meets something that it can follow, follows that to its end, and goes level again. A body on
// foot is then lowered onto its floor.

#include <algorithm>
#include <cmath>

#include "platformer/body_mover.hpp"

namespace shmup::detail {
namespace {

double steepness_of(const Piece& piece) {
    const DVec2 edge = piece.top_right() - piece.top_left();
    return edge.x > 0 ? std::abs(edge.y) / edge.x : 0;
}

}  // namespace

std::optional<Piece> BodyMover::walk(double distance, double room, bool on_foot) {
    const double allowed = std::clamp(distance, -room, room);
    const double goal = centre_.x + allowed;
    if (recorder_ != nullptr) last_walk_ = {.start = centre_, .first_leg = recorder_->legs().size()};
    std::optional<CastHit> stop = walk_leg({allowed, 0}, distance);
    for (int followed = 0; stop && followed < max_pieces; ++followed) {
        const DVec2 normal = stop->side.normal;
        const double rest = goal - centre_.x;
        if (can_follow(normal)) {
            if (rest * distance <= 0) break;
            if (const std::optional<Piece> ceiling = follow_slope(stop, goal, distance)) return ceiling;
            continue;
        }
        const std::optional<double> height = on_foot ? height_of_step(distance) : std::nullopt;
        if (!height) return stop->piece;
        if (std::abs(rest) <= 4 * tolerance_) break;
        centre_.y += *height;
        record_step_up(*height, distance);
        stop = walk_leg({rest, 0}, distance);
    }
    if (allowed == distance) return std::nullopt;
    // A wall that is flush with the end of its room has stopped it too.
    stop = cast(centre_, {std::copysign(4 * tolerance_, distance), 0});
    return stop && !can_follow(stop->side.normal) ? std::optional(stop->piece) : std::nullopt;
}

// One straight part of a walk whose whole length along x is `distance`.
std::optional<BodyMover::CastHit> BodyMover::walk_leg(DVec2 move, double distance) {
    const DVec2 from = centre_;
    const std::optional<CastHit> stop = advance(move);
    if (recorder_ != nullptr && distance != 0) record_walk_leg(from, distance);
    return stop;
}

// Follows the slope at `stop`, goes on level towards the x of `goal`, and sets `stop` to what it meets next.
// If a floor and a ceiling close in on each other and wedge it, this returns the ceiling.
std::optional<Piece> BodyMover::follow_slope(std::optional<CastHit>& stop, double goal, double distance) {
    const CastHit slope = *stop;
    const double rest = goal - centre_.x;
    const DVec2 along = along_slope(slope, rest);
    stop = walk_leg(along, distance);
    const bool wedged = stop && stop->side.normal.y * slope.side.normal.y < 0;
    if (wedged && slope.side.normal.y > 0) return stop->piece;
    // A floor that it touches only as the ceiling's slope ends leaves it just enough room.
    if (wedged && height_to_end_of(slope) > tolerance_) return slope.piece;
    if (wedged || (!stop && along.x != rest)) stop = walk_leg({goal - centre_.x, 0}, distance);
    return std::nullopt;
}

// How far it must go up to be on top of a floor slope, or down to be under a ceiling slope.
double BodyMover::height_to_end_of(const CastHit& slope) const {
    const Piece& piece = slope.piece;
    return slope.side.normal.y > 0
               ? std::max(piece.top_left().y, piece.top_right().y) - soles().y
               : centre_.y + half_size_.y - std::min(piece.bottom_left().y, piece.bottom_right().y);
}

// The move up a floor slope or down a ceiling slope: to its end, or by `rest` along x if that is less.
DVec2 BodyMover::along_slope(const CastHit& slope, double rest) const {
    const DVec2 normal = slope.side.normal;
    const double steepness = std::abs(normal.x / normal.y);
    const double run = std::min(std::abs(rest), std::max(height_to_end_of(slope), 0.0) / steepness);
    return {std::copysign(run, rest), std::copysign(run * steepness, normal.y)};
}

// How high the wall beside it is, if that is a step with a floor on top and room above.
std::optional<double> BodyMover::height_of_step(double way) const {
    if (step_height_ == 0 || !wall_beside(way)) return std::nullopt;
    const DVec2 ahead = centre_ + DVec2(std::copysign(4 * tolerance_, way), 0);
    const double limit = step_height_ + (1 + 4 * steepest_slope_) * tolerance_;
    const std::optional<double> height = clearance(ahead, {0, 1}, limit);
    if (!height || *height == 0) return std::nullopt;
    const std::optional<CastHit> ceiling = cast(centre_, {0, *height});
    if (ceiling && (1 - ceiling->time) * *height > tolerance_) return std::nullopt;
    const std::optional<CastHit> top = cast(ahead + DVec2(0, *height), {0, -tolerance_ / 2});
    return top && !is_too_steep(top->side.normal) ? height : std::nullopt;
}

std::optional<Piece> BodyMover::wall_beside(double way) const {
    const std::optional<CastHit> wall = cast(centre_, {std::copysign(4 * tolerance_, way), 0});
    return wall && wall->side.normal.y == 0 ? std::optional(wall->piece) : std::nullopt;
}

std::optional<Piece> BodyMover::follow_floor(DVec2 start, const Piece& old_floor) {
    const std::optional<Piece> touched = settle();
    const double run = std::abs(soles().x - start.x);
    const double climbed = soles().y - start.y;
    const double steepness = std::max(steepest_slope_, steepness_of(old_floor));
    const DVec2 probe{0, -(steepness * run + climbed + tolerance_ + step_height_)};
    if (touched) {
        // A walk that went level and then climbed may have crossed a valley.
        if (recorder_ != nullptr && recorder_->legs().size() > last_walk_.first_leg + 1)
            record_descent(-probe.y);
        return touched;
    }
    const std::optional<CastHit> floor = probe.y < 0 ? cast(centre_, probe) : std::nullopt;
    if (!floor) return std::nullopt;
    if (is_too_steep(floor->side.normal) && !support_on_steep_slope(centre_ + floor->time * probe, *floor))
        return std::nullopt;

    // A step down is a ledge, unless it is within the step height or a slope leads down it.
    const DVec2 landing = soles() + floor->time * probe;
    const DVec2 margin{half_size_.x + tolerance_, -tolerance_};
    const Rect passed{glm::min(start, landing) - margin, glm::max(start, soles()) + margin};
    bool sloped = steepness_of(old_floor) > 0 || steepness_of(floor->piece) > 0;
    terrain_.for_each_piece(passed, [&](const Piece& piece) { sloped = sloped || steepness_of(piece) > 0; });
    const bool low = step_height_ > 0 && soles().y - landing.y <= step_height_ + tolerance_;
    if (!sloped && !low) return std::nullopt;
    if (recorder_ != nullptr) record_descent(-probe.y);
    centre_ += floor->time * probe;
    return floor->piece;
}

bool BodyMover::has_floor_under(double x, const Piece& floor) const {
    const double depth = 2 * half_size_.x * steepness_of(floor) + 2 * tolerance_;
    bool found = false;
    terrain_.for_each_piece({{x, soles().y - depth}, {x, soles().y}}, [&](const Piece& piece) {
        if (piece.solidity == Solidity::ladder && continues_above(piece, x)) return;
        const Vektor2D edge = between(piece.top_left(), piece.top_right());
        const float scale = projection_scale({x - piece.top_left().x, 0}, {edge.x, 0});
        const bool level_with_soles = std::abs(piece.top_left().y + scale * edge.y - soles().y) <= depth;
        found = found || (scale >= 0 && scale <= 1 && level_with_soles);
    });
    return found;
}

}  // namespace shmup::detail
