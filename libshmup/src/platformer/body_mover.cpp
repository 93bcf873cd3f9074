#include "platformer/body_mover.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

// Each move is a raycast of the body's centre against the nearby pieces, grown by the body's box (an
// Obstacle). Moves are along one axis at a time, or straight along a slope, so a body always stops flush with
// what it meets. The position is kept in double for the whole step and rounded to float once. That rounding
// can leave the body slightly inside a floor, so a piece stops a move only if the move would go deeper into
// it than `tolerance_`. The same rule keeps a body from catching on the joint between two pieces.

namespace shmup::detail {
namespace {

double tolerance_of(const PlatformBody& body) {
    const DVec2 reach = glm::abs(DVec2(body.position)) + glm::abs(DVec2(body.size));
    return std::max({reach.x, reach.y, 1e-3}) / (1U << 21U);
}

RoundedPolygon upright(double half_width, double half_height) {
    return RoundedPolygon({Box{{half_width, half_height}}});
}

// Orders the pieces that a body meets together. The nearest to its middle comes first. On the very joint the
// firmer surface does, so that left and right are alike.
auto rank_of(const Piece& piece, double x) {
    return std::tuple(std::max(piece.bounds.min.x - x, x - piece.bounds.max.x), -piece.grip,
                      std::abs(piece.surface_speed));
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
      step_height_(tuning.step_height > 0 ? std::min(tuning.step_height, 1e9F) : 0),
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
    if (move.y >= 0 && is_under(piece, from)) return std::nullopt;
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
        const bool is_slope = side.normal == obstacle.top_normal() || is_ceiling_slope(side.normal);
        const bool closing = is_slope && glm::dot(side.normal, move) < 0;
        if (closing && obstacle.gap(side, from + stop.time * move) >= -tolerance_) stop.side = side;
    }
    if (piece.solidity == Solidity::ladder && continues_above(piece, from.x + stop.time * move.x))
        return std::nullopt;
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
            rank_of(piece, from.x) < rank_of(first->piece, from.x)) {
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

std::optional<Piece> BodyMover::lift(double distance) {
    const std::optional<CastHit> stop = advance({0, distance});
    if (recorder_ != nullptr) record_lift(distance, stop);
    return stop ? std::optional(stop->piece) : std::nullopt;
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

std::optional<Piece> BodyMover::solid_around(DVec2 centre) const {
    std::optional<Piece> found;
    terrain_.for_each_piece(region_of(centre, {0, 0}), [&](const Piece& piece) {
        if (found || piece.solidity != Solidity::solid || is_under(piece, centre)) return;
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
    const auto try_way = [&](DVec2 way, double limit) {
        const std::optional<double> distance = clearance(centre_, way, limit);
        if (!distance) return;
        const std::optional<CastHit> stop = cast(centre_, *distance * way);
        if (!stop || (1 - stop->time) * *distance <= tolerance_) shortest = *distance * way;
    };
    // A push of more than half its size could take the body through the solid, so none is tried.
    for (const DVec2 way : {DVec2(0, 1), DVec2(-1, 0), DVec2(1, 0), DVec2(0, -1)})
        try_way(way, shortest ? glm::length(*shortest) : std::abs(glm::dot(way, half_size_)));
    // Rounding may leave it just inside a wall at the foot of a slope, and the way out is then up the slope.
    for (const double side : {-1.0, 1.0}) {
        if (!shortest) try_way({side, 1 + steepest_slope_}, 8 * tolerance_);
    }
    if (!shortest) return solid;
    centre_ += *shortest;
    return std::nullopt;
}

}  // namespace shmup::detail
