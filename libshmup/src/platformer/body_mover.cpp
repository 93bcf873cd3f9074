#include "platformer/body_mover.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

// Each move is a raycast of the body's centre against the nearby pieces, grown by the body's box (an
// Obstacle). Moves are along one axis at a time, or straight up a slope, so a body always stops flush with
// what it meets. The position is kept in double for the whole step and rounded to float once. That rounding
// can leave the body slightly inside a floor, so a piece stops a move only if the move would go deeper into
// it than `tolerance_`. The same rule keeps a body from catching on the joint between two pieces.

namespace shmup::detail {
namespace {

// The most pieces that one walk climbs, or that one search for free space passes through.
constexpr int max_pieces = 256;

double tolerance_of(const PlatformBody& body) {
    const DVec2 reach = glm::abs(DVec2(body.position)) + glm::abs(DVec2(body.size));
    return std::max({reach.x, reach.y, 1e-3}) / (1U << 21U);
}

RoundedPolygon upright(double half_width, double half_height) {
    return RoundedPolygon({Box{{half_width, half_height}}});
}

double steepness_of(const Piece& piece) {
    const DVec2 edge = piece.top_right() - piece.top_left();
    return edge.x > 0 ? std::abs(edge.y) / edge.x : 0;
}

double distance_across(const Piece& piece, double x) {
    return std::max(piece.bounds.min.x - x, x - piece.bounds.max.x);
}

// The move that goes one unit down a slope.
DVec2 downhill(DVec2 normal) {
    return {normal.y / normal.x, -1};
}

}  // namespace

BodyMover::BodyMover(const PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain)
    : terrain_(terrain),
      half_size_(glm::max(0.5F * glm::abs(body.size), static_cast<float>(8 * tolerance_of(body)))),
      centre_(body.position.x, body.position.y + half_size_.y),
      tolerance_(tolerance_of(body)),
      steepest_slope_(tuning.steepest_slope > 0 ? std::min(tuning.steepest_slope, 1000.0F) : 0),
      box_(upright(half_size_.x, half_size_.y)),
      feet_(upright(0.5 * (double{feet_of(body, tuning)[1].x} - feet_of(body, tuning)[0].x) + 2 * tolerance_,
                    half_size_.y)) {}

Rect BodyMover::region_of(DVec2 from, DVec2 move) const {
    const DVec2 margin = half_size_ + 4 * tolerance_;
    return {glm::min(from, from + move) - margin, glm::max(from, from + move) + margin};
}

Obstacle BodyMover::obstacle_of(const Piece& piece) const {
    // The tolerance is 0, because a piece that is grown by a box always has an inside.
    return {piece, piece.solidity == Solidity::solid ? box_ : feet_, 0};
}

// Where a move meets one piece. A body that starts inside the piece is not stopped by it.
std::optional<BodyMover::CastHit> BodyMover::test_piece(const Piece& piece, DVec2 from, DVec2 move) const {
    const bool solid = piece.solidity == Solidity::solid;
    if (!solid && !one_way_) return std::nullopt;
    const Obstacle obstacle = obstacle_of(piece);
    const std::optional<Obstacle::Crossing> deep = obstacle.crossing(from, move, -tolerance_);
    if (!deep || deep->in == 0) return std::nullopt;

    CastHit stop{.time = -std::numeric_limits<double>::infinity(), .piece = piece};
    for (const Obstacle::Side& side : obstacle.sides()) {
        const double closing = -glm::dot(side.normal, move);
        const double gap = obstacle.gap(side, from);
        if (closing <= 0 || gap < -tolerance_ || gap / closing <= stop.time) continue;
        stop.time = gap / closing;
        stop.side = side;
    }
    if (obstacle.gap(stop.side, from + move) > tolerance_) return std::nullopt;

    // At the foot of a slope the body meets the slope, and not the piece's upright side, which has no height.
    for (const Obstacle::Side& side : obstacle.sides()) {
        const bool closing = side.normal == obstacle.top_normal() && glm::dot(side.normal, move) < 0;
        if (closing && obstacle.gap(side, from + stop.time * move) >= -tolerance_) stop.side = side;
    }
    return solid || stop.side.normal.y > 0 ? std::optional(stop) : std::nullopt;
}

// The first piece that a move meets. Of several that are met together, it gives the one nearest the body's
// middle.
std::optional<BodyMover::CastHit> BodyMover::cast(DVec2 from, DVec2 move, double ignored_facing) const {
    std::optional<CastHit> first;
    if (move == DVec2(0, 0)) return first;
    const double together = tolerance_ / 4 / glm::length(move);
    terrain_.for_each_piece(region_of(from, move), [&](const Piece& piece) {
        if (piece.move == pushers_move_ && piece.move != Vektor2D(0, 0)) return;
        const std::optional<CastHit> stop = test_piece(piece, from, move);
        if (!stop || (first && stop->time > first->time + together)) return;
        if (stop->side.normal.x * ignored_facing > 0 && is_too_steep(stop->side.normal)) return;
        if (!first || stop->time < first->time - together ||
            distance_across(piece, from.x) < distance_across(first->piece, from.x)) {
            first = stop;
        }
    });
    return first;
}

std::optional<BodyMover::CastHit> BodyMover::advance(DVec2 move) {
    const std::optional<CastHit> stop = cast(centre_, move);
    centre_ += (stop ? std::max(stop->time, 0.0) : 1) * move;
    return stop;
}

std::optional<Piece> BodyMover::walk(double distance, double room) {
    const double allowed = std::clamp(distance, -room, room);
    const double goal = centre_.x + allowed;
    if (recorder_ != nullptr) last_walk_ = {.start = centre_, .first_leg = recorder_->legs().size()};
    const auto step = [&](DVec2 move) {
        const DVec2 from = centre_;
        const std::optional<CastHit> stop = advance(move);
        if (recorder_ != nullptr && distance != 0) record_walk_leg(from, distance);
        return stop;
    };
    std::optional<CastHit> stop = step({allowed, 0});
    for (int climbed = 0; stop && climbed < max_pieces; ++climbed) {
        const DVec2 normal = stop->side.normal;
        if (is_wall(normal)) return stop->piece;
        const double rest = goal - centre_.x;
        if (rest * distance <= 0) break;
        const double steepness = std::abs(normal.x) / normal.y;
        const double summit = std::max(stop->piece.top_left().y, stop->piece.top_right().y);
        const double run = std::min(std::abs(rest), std::max(summit - soles().y, 0.0) / steepness);
        stop = step({std::copysign(run, distance), run * steepness});
        if (!stop && run < std::abs(rest)) stop = step({goal - centre_.x, 0});
    }
    if (allowed == distance) return std::nullopt;
    // A wall that is flush with the end of its room has stopped it too.
    stop = cast(centre_, {std::copysign(4 * tolerance_, distance), 0});
    return stop && is_wall(stop->side.normal) ? std::optional(stop->piece) : std::nullopt;
}

std::optional<Piece> BodyMover::lift(double distance) {
    const std::optional<CastHit> stop = advance({0, distance});
    if (recorder_ != nullptr) record_lift(distance, stop);
    return stop ? std::optional(stop->piece) : std::nullopt;
}

std::optional<Piece> BodyMover::rise(double distance, double correction, double heading) {
    const double goal = centre_.y + distance;
    const std::optional<Piece> ceiling = lift(distance);
    if (!ceiling || !(correction > 0)) return ceiling;
    const DVec2 rest{0, std::max(goal - centre_.y, 0.0)};
    const DVec2 just_above = centre_ + DVec2(0, 4 * tolerance_);
    for (const double way : {-1.0, 1.0}) {
        if (way * heading < 0) continue;
        const double limit = std::min(correction, room_towards(way));
        const std::optional<double> shift = clearance(just_above, {way, 0}, limit + tolerance_);
        if (!shift || *shift == 0) continue;
        const DVec2 aside{way * *shift, 0};
        const std::optional<CastHit> wall = cast(centre_, aside);
        if ((wall && wall->time * *shift < *shift - tolerance_) || cast(centre_ + aside, rest)) continue;
        centre_ += aside + rest;
        if (recorder_ != nullptr) record_leg(1 - rest.y / distance, 1, rest);
        return std::nullopt;
    }
    return ceiling;
}

bool BodyMover::is_too_steep(DVec2 normal) const {
    return normal.y > 0 && std::abs(normal.x) > 1.001 * steepest_slope_ * normal.y;
}

// What keeps the body from sliding down a steep slope that it touches. That is a floor at the slope's foot,
// or the slope itself if a wall or another slope wedges the body against it.
std::optional<Piece> BodyMover::support_on_steep_slope(DVec2 centre, const CastHit& slope) const {
    const DVec2 normal = slope.side.normal;
    const std::optional<CastHit> next =
        cast(centre, tolerance_ / 2 * glm::normalize(downhill(normal)), normal.x);
    if (!next) return std::nullopt;
    return next->side.normal.y > 0 && !is_too_steep(next->side.normal) ? next->piece : slope.piece;
}

std::optional<Piece> BodyMover::fall(double distance) {
    const double start = centre_.y, goal = start + distance;
    std::optional<CastHit> hit = advance({0, distance});
    if (!hit || !is_too_steep(hit->side.normal)) {
        if (recorder_ != nullptr) record_lift(distance, hit);
        return hit ? std::optional(hit->piece) : std::nullopt;
    }

    const auto record_from = [&](DVec2 from) {
        if (recorder_ != nullptr)
            record_leg((from.y - start) / distance, (centre_.y - start) / distance, centre_ - from);
    };
    const auto step = [&](DVec2 move) {
        const DVec2 from = centre_;
        hit = advance(move);
        record_from(from);
    };
    record_from({centre_.x, start});
    for (int slopes = 0; hit && is_too_steep(hit->side.normal) && slopes < max_pieces; ++slopes) {
        if (const std::optional<Piece> floor = support_on_steep_slope(centre_, *hit)) return floor;
        const double rest = centre_.y - goal;
        if (rest <= 0) return std::nullopt;
        const double foot = std::min(hit->piece.top_left().y, hit->piece.top_right().y);
        const double drop = std::clamp(soles().y - foot, 0.0, rest);
        step(drop * downhill(hit->side.normal));
        if (!hit && drop < rest) step({0, goal - centre_.y});
    }
    return hit ? settle() : std::nullopt;
}

std::optional<Piece> BodyMover::settle() {
    const DVec2 probe{0, -tolerance_ / 2};
    const std::optional<CastHit> floor = cast(centre_, probe);
    if (!floor) return std::nullopt;
    if (is_too_steep(floor->side.normal)) return support_on_steep_slope(centre_, *floor);
    // Snap exactly onto the floor, even upwards. Otherwise the rounding errors of a long walk on a slope add
    // up.
    if (floor->time >= 0 || !solid_around(centre_ + floor->time * probe)) centre_ += floor->time * probe;
    return floor->piece;
}

std::optional<Piece> BodyMover::follow_floor(DVec2 start, const Piece& old_floor) {
    const std::optional<Piece> touched = settle();
    const double run = std::abs(soles().x - start.x);
    const double climbed = soles().y - start.y;
    const DVec2 probe{0, -(std::max(steepest_slope_, steepness_of(old_floor)) * run + climbed + tolerance_)};
    if (touched) {
        // A walk that went level and then climbed may have crossed a valley.
        if (recorder_ != nullptr && recorder_->legs().size() > last_walk_.first_leg + 1)
            record_descent(-probe.y);
        return touched;
    }
    const std::optional<CastHit> floor = cast(centre_, probe);
    if (!floor) return std::nullopt;
    if (is_too_steep(floor->side.normal) && !support_on_steep_slope(centre_ + floor->time * probe, *floor))
        return std::nullopt;

    // A step down is a ledge, however low, unless a slope leads down it.
    const DVec2 landing = soles() + floor->time * probe;
    const DVec2 margin{half_size_.x + tolerance_, -tolerance_};
    const Rect passed{glm::min(start, landing) - margin, glm::max(start, soles()) + margin};
    bool sloped = steepness_of(old_floor) > 0 || steepness_of(floor->piece) > 0;
    terrain_.for_each_piece(passed, [&](const Piece& piece) { sloped = sloped || steepness_of(piece) > 0; });
    if (!sloped) return std::nullopt;
    if (recorder_ != nullptr) record_descent(-probe.y);
    centre_ += floor->time * probe;
    return floor->piece;
}

std::optional<Piece> BodyMover::solid_around(DVec2 centre) const {
    std::optional<Piece> found;
    terrain_.for_each_piece(region_of(centre, {0, 0}), [&](const Piece& piece) {
        if (found || piece.solidity != Solidity::solid) return;
        if (obstacle_of(piece).crossing(centre, {0, 0}, -tolerance_)) found = piece;
    });
    return found;
}

// How far along a direction the body is first clear of all solids.
std::optional<double> BodyMover::clearance(DVec2 from, DVec2 direction, double limit) const {
    double distance = 0;
    for (int passed = 0; passed < max_pieces && distance <= limit; ++passed) {
        const DVec2 place = from + distance * direction;
        const std::optional<Piece> solid = solid_around(place);
        if (!solid) return distance;
        distance += obstacle_of(*solid).crossing(place, direction, 0).value_or(Obstacle::Crossing{}).out;
    }
    return std::nullopt;
}

std::optional<Piece> BodyMover::leave_solids() {
    const std::optional<Piece> solid = solid_around();
    if (!solid) return std::nullopt;
    std::optional<DVec2> shortest;
    for (const DVec2 way : {DVec2(0, 1), DVec2(-1, 0), DVec2(1, 0), DVec2(0, -1)}) {
        // A push of more than half its size could take the body through the solid, so none is tried.
        const double limit = shortest ? glm::length(*shortest) : std::abs(glm::dot(way, half_size_));
        const std::optional<double> distance = clearance(centre_, way, limit);
        if (!distance) continue;
        const std::optional<CastHit> stop = cast(centre_, *distance * way);
        if (!stop || (1 - stop->time) * *distance <= tolerance_) shortest = *distance * way;
    }
    if (!shortest) return solid;
    centre_ += *shortest;
    return std::nullopt;
}

bool BodyMover::has_floor_under(double x, const Piece& floor) const {
    const double depth = 2 * half_size_.x * steepness_of(floor) + 2 * tolerance_;
    bool found = false;
    terrain_.for_each_piece({{x, soles().y - depth}, {x, soles().y}}, [&](const Piece& piece) {
        const Vektor2D edge = between(piece.top_left(), piece.top_right());
        const float scale = projection_scale({x - piece.top_left().x, 0}, {edge.x, 0});
        const bool level_with_soles = std::abs(piece.top_left().y + scale * edge.y - soles().y) <= depth;
        found = found || (scale >= 0 && scale <= 1 && level_with_soles);
    });
    return found;
}

}  // namespace shmup::detail
