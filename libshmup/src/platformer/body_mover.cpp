#include "platformer/body_mover.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace shmup::detail {
namespace {

// How many pieces one walk may climb, or one way out may pass.
constexpr int most_pieces = 256;

double slack_of(const PlatformBody& body) {
    const Wide reach = glm::abs(Wide(body.position)) + glm::abs(Wide(body.size));
    return std::max({reach.x, reach.y, 1e-3}) / (1U << 21U);
}

RoundedPolygon upright(double half_width, double half_height) {
    return RoundedPolygon({Box{{half_width, half_height}}});
}

double steepness_of(const Piece& piece) {
    const Wide edge = piece.top_right() - piece.top_left();
    return edge.x > 0 ? std::abs(edge.y) / edge.x : 0;
}

double distance_across(const Piece& piece, double x) {
    return std::max(piece.bounds.min.x - x, x - piece.bounds.max.x);
}

}  // namespace

BodyMover::BodyMover(const PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain)
    : terrain_(terrain),
      half_size_(glm::max(0.5F * glm::abs(body.size), static_cast<float>(8 * slack_of(body)))),
      centre_(body.position.x, body.position.y + half_size_.y),
      slack_(slack_of(body)),
      steepest_slope_(tuning.steepest_slope > 0 ? std::min(tuning.steepest_slope, 1000.0F) : 0),
      box_(upright(half_size_.x, half_size_.y)),
      feet_(upright(0.5 * (double{feet_of(body, tuning)[1].x} - feet_of(body, tuning)[0].x) + 2 * slack_,
                    half_size_.y)) {}

Rect BodyMover::region_of(Wide from, Wide move) const {
    const Wide margin = half_size_ + 4 * slack_;
    return {glm::min(from, from + move) - margin, glm::max(from, from + move) + margin};
}

Obstacle BodyMover::obstacle_of(const Piece& piece) const {
    // No slack: against a box, a piece with no thickness needs no thickening.
    return {piece, piece.solidity == Solidity::solid ? box_ : feet_, 0};
}

// Only a move that would go deeper than rounding explains is stopped, so nothing snags on a seam.
std::optional<BodyMover::Stop> BodyMover::meet(const Piece& piece, Wide from, Wide move) const {
    const bool solid = piece.solidity == Solidity::solid;
    if (!solid && !one_way_) return std::nullopt;
    const Obstacle obstacle = obstacle_of(piece);
    const std::optional<Obstacle::Crossing> deep = obstacle.crossing(from, move, -slack_);
    if (!deep || deep->in == 0) return std::nullopt;

    Stop stop{.time = -std::numeric_limits<double>::infinity(), .piece = piece};
    for (const Obstacle::Side& side : obstacle.sides()) {
        const double closing = -glm::dot(side.normal, move);
        const double gap = obstacle.gap(side, from);
        if (closing <= 0 || gap < -slack_ || gap / closing <= stop.time) continue;
        stop.time = gap / closing;
        stop.side = side;
    }
    if (obstacle.gap(stop.side, from + move) > slack_) return std::nullopt;

    // The foot of a slope is a floor, not a wall with no height.
    for (const Obstacle::Side& side : obstacle.sides()) {
        const bool closing = side.normal == obstacle.top_normal() && glm::dot(side.normal, move) < 0;
        if (closing && obstacle.gap(side, from + stop.time * move) >= -slack_) stop.side = side;
    }
    return solid || stop.side.normal.y > 0 ? std::optional(stop) : std::nullopt;
}

// Of pieces that are met together, the one nearest the body's middle.
std::optional<BodyMover::Stop> BodyMover::cast(Wide from, Wide move) const {
    std::optional<Stop> first;
    if (move == Wide(0, 0)) return first;
    const double together = slack_ / 4 / glm::length(move);
    terrain_.for_each_piece(region_of(from, move), [&](const Piece& piece) {
        if (piece.move == pushers_move_ && piece.move != Vektor2D(0, 0)) return;
        const std::optional<Stop> stop = meet(piece, from, move);
        if (!stop || (first && stop->time > first->time + together)) return;
        if (!first || stop->time < first->time - together ||
            distance_across(piece, from.x) < distance_across(first->piece, from.x)) {
            first = stop;
        }
    });
    return first;
}

std::optional<BodyMover::Stop> BodyMover::advance(Wide move) {
    const std::optional<Stop> stop = cast(centre_, move);
    centre_ += (stop ? std::max(stop->time, 0.0) : 1) * move;
    return stop;
}

std::optional<Piece> BodyMover::walk(double distance) {
    const double goal = centre_.x + distance;
    if (recorder_ != nullptr) last_walk_ = {.start = centre_, .first_leg = recorder_->legs().size()};
    const auto step = [&](Wide move) {
        const Wide from = centre_;
        const std::optional<Stop> stop = advance(move);
        if (recorder_ != nullptr && distance != 0) record_walk_leg(from, distance);
        return stop;
    };
    std::optional<Stop> stop = step({distance, 0});
    for (int climbed = 0; stop && climbed < most_pieces; ++climbed) {
        const Wide normal = stop->side.normal;
        if (normal.y <= 0 || std::abs(normal.x) > 1.001 * steepest_slope_ * normal.y) return stop->piece;
        const double rest = goal - centre_.x;
        if (rest * distance <= 0) break;
        const double steepness = std::abs(normal.x) / normal.y;
        const double summit = std::max(stop->piece.top_left().y, stop->piece.top_right().y);
        const double run = std::min(std::abs(rest), std::max(summit - soles().y, 0.0) / steepness);
        stop = step({std::copysign(run, distance), run * steepness});
        if (!stop && run < std::abs(rest)) stop = step({goal - centre_.x, 0});
    }
    return std::nullopt;
}

std::optional<Piece> BodyMover::lift(double distance) {
    const std::optional<Stop> stop = advance({0, distance});
    if (recorder_ != nullptr) record_lift(distance, stop);
    return stop ? std::optional(stop->piece) : std::nullopt;
}

std::optional<Piece> BodyMover::rise(double distance, double correction, double heading) {
    const double goal = centre_.y + distance;
    const std::optional<Piece> ceiling = lift(distance);
    if (!ceiling || !(correction > 0)) return ceiling;
    const Wide rest{0, std::max(goal - centre_.y, 0.0)};
    const Wide just_above = centre_ + Wide(0, 4 * slack_);
    for (const double way : {-1.0, 1.0}) {
        if (way * heading < 0) continue;
        const std::optional<double> shift = clearance(just_above, {way, 0}, correction + slack_);
        if (!shift || *shift == 0) continue;
        const Wide aside{way * *shift, 0};
        const std::optional<Stop> wall = cast(centre_, aside);
        if ((wall && wall->time * *shift < *shift - slack_) || cast(centre_ + aside, rest)) continue;
        centre_ += aside + rest;
        if (recorder_ != nullptr) record_leg(1 - rest.y / distance, 1, rest);
        return std::nullopt;
    }
    return ceiling;
}

std::optional<Piece> BodyMover::settle() {
    const Wide probe{0, -slack_ / 2};
    const std::optional<Stop> floor = cast(centre_, probe);
    if (!floor) return std::nullopt;
    // Exactly onto it, upwards too, or the roundings of a long walk on a slope would add up.
    if (floor->time >= 0 || !solid_around(centre_ + floor->time * probe)) centre_ += floor->time * probe;
    return floor->piece;
}

std::optional<Piece> BodyMover::follow_floor(Wide start, const Piece& old_floor) {
    const std::optional<Piece> touched = settle();
    const double run = std::abs(soles().x - start.x);
    const double climbed = soles().y - start.y;
    const Wide probe{0, -(std::max(steepest_slope_, steepness_of(old_floor)) * run + climbed + slack_)};
    if (touched) {
        // A walk that went level and then climbed may have crossed a valley.
        if (recorder_ != nullptr && recorder_->legs().size() > last_walk_.first_leg + 1)
            record_descent(-probe.y);
        return touched;
    }
    const std::optional<Stop> floor = cast(centre_, probe);
    if (!floor) return std::nullopt;

    // A step down is a ledge, however low, unless a slope leads down it.
    const Wide landing = soles() + floor->time * probe;
    const Wide margin{half_size_.x + slack_, -slack_};
    const Rect passed{glm::min(start, landing) - margin, glm::max(start, soles()) + margin};
    bool sloped = steepness_of(old_floor) > 0 || steepness_of(floor->piece) > 0;
    terrain_.for_each_piece(passed, [&](const Piece& piece) { sloped = sloped || steepness_of(piece) > 0; });
    if (!sloped) return std::nullopt;
    if (recorder_ != nullptr) record_descent(-probe.y);
    centre_ += floor->time * probe;
    return floor->piece;
}

std::optional<Piece> BodyMover::ride_movers(PieceId ground) {
    if (terrain_.spawned().empty()) return std::nullopt;
    const Wide start = centre_;
    const std::optional<Piece> floor = terrain_.find(ground);
    if (floor && floor->move != Vektor2D(0, 0) &&
        meet(*floor, centre_ + Wide(floor->move) + Wide(0, slack_), {0, -3 * slack_})) {
        pushers_move_ = floor->move;
        lift(std::max(floor->move.y, 0.0F));
        walk(floor->move.x);
        lift(std::min(floor->move.y, 0.0F));
    }

    // A push can put it in the way of another piece.
    std::optional<Piece> crusher;
    for (int round = 0; round < 4 && !crusher; ++round) {
        const Wide before = centre_;
        terrain_.for_each_moved(region_of(start, centre_ - start), [&](const Piece& piece) {
            if (!pushed_clear_by(piece, start) && piece.solidity == Solidity::solid) crusher = piece;
        });
        if (centre_ == before) break;
    }
    pushers_move_ = {0, 0};
    return crusher;
}

bool BodyMover::pushed_clear_by(const Piece& piece, Wide start) {
    // The piece's own bounds were rounded as it moved, so look from a little further back.
    const Wide from = start + Wide(piece.move) + slack_ * glm::sign(Wide(piece.move));
    const std::optional<Stop> stop = meet(piece, from, centre_ - from);
    if (!stop) return true;
    const Wide normal = stop->side.normal;
    const auto depth = [&] { return glm::dot(normal, stop->side.start - centre_); };
    if (depth() <= slack_ / 4) return true;
    pushers_move_ = piece.move;
    const double pace = glm::dot(normal, Wide(piece.move));
    if (pace > depth()) move_start_time_ = 1 - depth() / pace;
    if (normal.y == 0) {
        walk(depth() * normal.x);
    } else {
        lift(depth() / normal.y);
    }
    move_start_time_ = 0;
    return depth() <= slack_;
}

std::optional<Piece> BodyMover::solid_around(Wide centre) const {
    std::optional<Piece> found;
    terrain_.for_each_piece(region_of(centre, {0, 0}), [&](const Piece& piece) {
        if (found || piece.solidity != Solidity::solid) return;
        if (obstacle_of(piece).crossing(centre, {0, 0}, -slack_)) found = piece;
    });
    return found;
}

// How far along a direction the body is first clear of all solids.
std::optional<double> BodyMover::clearance(Wide from, Wide direction, double limit) const {
    double distance = 0;
    for (int passed = 0; passed < most_pieces && distance <= limit; ++passed) {
        const Wide place = from + distance * direction;
        const std::optional<Piece> solid = solid_around(place);
        if (!solid) return distance;
        distance += obstacle_of(*solid).crossing(place, direction, 0).value_or(Obstacle::Crossing{}).out;
    }
    return std::nullopt;
}

std::optional<Piece> BodyMover::leave_solids() {
    const std::optional<Piece> solid = solid_around();
    if (!solid) return std::nullopt;
    std::optional<Wide> shortest;
    for (const Wide way : {Wide(0, 1), Wide(-1, 0), Wide(1, 0), Wide(0, -1)}) {
        // No further than half its size, which would be through the solid and not out of it.
        const double limit = shortest ? glm::length(*shortest) : std::abs(glm::dot(way, half_size_));
        const std::optional<double> distance = clearance(centre_, way, limit);
        if (!distance) continue;
        const std::optional<Stop> stop = cast(centre_, *distance * way);
        if (!stop || (1 - stop->time) * *distance <= slack_) shortest = *distance * way;
    }
    if (!shortest) return solid;
    centre_ += *shortest;
    return std::nullopt;
}

bool BodyMover::has_floor_under(double x, const Piece& floor) const {
    const double depth = 2 * half_size_.x * steepness_of(floor) + 2 * slack_;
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
