#include "collision/terrain_sweep.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "collision/terrain_geometry.hpp"

namespace shmup::detail {
namespace {

// Eight roundings of a float, as a share of its size.
constexpr double rounding_share = 1.0 / (1U << 21U);

// Distances in slacks: how deep is inside, how near a graze passes, how near a face is part of a contact,
// and how narrow a mover counts as having no width.
constexpr double inside_slacks = 2, graze_slacks = 2, contact_slacks = 6, narrow_slacks = 4;

double largest_part(Wide vector) {
    return std::max(std::abs(vector.x), std::abs(vector.y));
}

Vektor2D narrowed(Wide vector) {
    constexpr double most = std::numeric_limits<float>::max();
    return glm::clamp(vector, -most, most);
}

}  // namespace

TerrainSweep::TerrainSweep(const Terrain& terrain, const Collider& mover, Wide move, SweepOptions options)
    : terrain_(terrain),
      form_(mover),
      from_(mover.position),
      move_(move),
      extent_(form_.reach({1, 0}), form_.reach({0, 1})),
      options_(options) {
    options_.duration = options.duration > 0 ? std::min(options.duration, 1.0F) : 0.0F;
    const Rect all = terrain.bounds().joined(terrain.spawned_index_.bounds());
    const double furthest = std::max(largest_part(all.min), largest_part(all.max));
    const double scale =
        std::min(largest_part(from_) + largest_part(move_), furthest) + largest_part(extent_);
    slack_ = rounding_share * std::max(scale + terrain.geometry_->grain(), 1e-3);
}

bool TerrainSweep::Candidate::operator<(const Candidate& other) const {
    return std::tuple(time, -depth, meeting, piece.id.bits()) <
           std::tuple(other.time, -other.depth, other.meeting, other.piece.id.bits());
}

TerrainSweep::Approach TerrainSweep::approach_to(const Piece& piece) const {
    const Wide piece_move = double{options_.duration} * Wide(piece.move);
    return {from_ + piece_move, move_ - piece_move};
}

Rect TerrainSweep::region_between(double start, double end) const {
    const Wide first = from_ + start * move_, last = from_ + end * move_;
    const Wide margin = extent_ + (contact_slacks + 1) * slack_;
    return {narrowed(glm::min(first, last) - margin), narrowed(glm::max(first, last) + margin)};
}

std::optional<Obstacle::Crossing> TerrainSweep::times_in_terrain() const {
    const bool walled = terrain_.grid().outside_is_wall;
    const Rect all =
        walled ? terrain_.grid().bounds() : terrain_.bounds().joined(terrain_.spawned_index_.bounds());
    const Wide margin = extent_ + contact_slacks * slack_;
    const Wide low = Wide(all.min) - margin - from_, high = Wide(all.max) + margin - from_;
    Obstacle::Crossing times{0, 1};
    for (int axis = 0; axis < 2; ++axis) {
        const bool starts_outside = low[axis] > 0 || high[axis] < 0;
        if (starts_outside && walled) return Obstacle::Crossing{0, 0};
        if (starts_outside && move_[axis] == 0) return std::nullopt;
        if (move_[axis] == 0) continue;
        const double at_low = low[axis] / move_[axis], at_high = high[axis] / move_[axis];
        times = {std::max(times.in, std::min(at_low, at_high)),
                 std::min(times.out, std::max(at_low, at_high))};
    }
    return times.in <= times.out ? std::optional(times) : std::nullopt;
}

// A long move is searched a stretch at a time, which keeps to the pieces along it and stops at the first.
int TerrainSweep::stretch_count(double distance) const {
    const TerrainGeometry& geometry = *terrain_.geometry_;
    const double stretch = 2 * std::max({largest_part(extent_), double{geometry.grain()}, slack_});
    const double worthwhile = static_cast<double>(geometry.grid().columns) + geometry.grid().rows +
                              static_cast<double>(geometry.box_count() + terrain_.spawned_.size()) / 8;
    return 1 + static_cast<int>(std::min({distance / stretch, worthwhile, 65536.0}));
}

std::optional<TerrainContact> TerrainSweep::first_contact() const {
    if (!std::isfinite(glm::dot(from_ + move_ + extent_, Wide(1, 1)))) return std::nullopt;
    const std::optional<Obstacle::Crossing> times = times_in_terrain();
    if (!times) return std::nullopt;
    const double span = times->out - times->in;
    const int stretches = stretch_count(span * largest_part(move_));
    double start = times->in;
    for (int stretch = 1; stretch <= stretches; ++stretch) {
        const double end = stretch == stretches ? times->out : times->in + span * stretch / stretches;
        if (auto contact = first_contact_between(start, end)) return contact;
        start = end;
    }
    return std::nullopt;
}

std::optional<TerrainContact> TerrainSweep::first_contact_between(double start, double end) const {
    const Rect region = region_between(start, end);
    for (std::optional<Candidate> dismissed;;) {
        std::optional<Candidate> first;
        terrain_.for_each_nearby(region, [&](const Piece& piece) {
            const std::optional<Candidate> met = meet(piece);
            if (!met || met->time > end || (dismissed && !(*dismissed < *met))) return;
            if (!first || *met < *first) first = met;
        });
        if (!first) return std::nullopt;
        if (auto contact = confirm(*first)) return contact;
        dismissed = first;
    }
}

bool TerrainSweep::can_stop(const Piece& piece, const Obstacle& obstacle) const {
    if (piece.solidity == Solidity::solid) return true;
    const Wide up = obstacle.top_normal();
    const double height = glm::dot(up, approach_to(piece).from - Wide(piece.top_left())) - form_.reach(up);
    return options_.one_way && height >= -inside_slacks * slack_;
}

bool TerrainSweep::has_no_width(Wide move) const {
    const double speed = glm::length(move);
    const double width = speed > 0 ? form_.reach(Wide(-move.y, move.x) / speed) : largest_part(extent_);
    return width <= narrow_slacks * slack_;
}

std::optional<TerrainSweep::Candidate> TerrainSweep::meet(const Piece& piece) const {
    if (piece.solidity != Solidity::solid && !options_.one_way) return std::nullopt;
    const Obstacle obstacle(piece, form_, slack_);
    if (!can_stop(piece, obstacle)) return std::nullopt;
    const Approach approach = approach_to(piece);
    if (const std::optional<double> deep = obstacle.entry(approach.from, approach.move, -slack_)) {
        const double depth = *deep == 0 ? -obstacle.nearest(approach.from).distance : 0;
        if (depth > inside_slacks * slack_) return Candidate{0, depth, Meeting::inside, piece};
        return Candidate{obstacle.entry(approach.from, approach.move, 0).value_or(*deep), 0,
                         Meeting::entering, piece};
    }
    if (!has_no_width(approach.move)) return std::nullopt;
    const std::optional<Graze> grazed = graze(obstacle, approach);
    if (!grazed) return std::nullopt;
    return Candidate{grazed->times.in, 0, Meeting::grazing, piece};
}

std::optional<TerrainSweep::Graze> TerrainSweep::graze(const Obstacle& obstacle,
                                                       const Approach& approach) const {
    const auto times = obstacle.crossing(approach.from, approach.move, graze_slacks * slack_);
    if (!times) return std::nullopt;
    const double speed = glm::length(approach.move);
    double leftwards = 0;
    for (const Obstacle::Side& side : obstacle.sides()) {
        // What has just bounced out of a corner is leaving both its walls, not passing between them.
        const bool leaving = glm::dot(side.normal, approach.move) > 1e-3 * speed;
        if (times->in == 0 && leaving && obstacle.gap(side, approach.from) >= -slack_) return std::nullopt;
        leftwards += glm::dot(Wide(-approach.move.y, approach.move.x), side.start - approach.from);
    }
    return Graze{*times, leftwards > 0};
}

bool TerrainSweep::pinched(const Candidate& candidate) const {
    bool left = false, right = false;
    terrain_.for_each_nearby(region_between(candidate.time, candidate.time), [&](const Piece& piece) {
        const Obstacle obstacle(piece, form_, slack_);
        if (!can_stop(piece, obstacle)) return;
        const Approach approach = approach_to(piece);
        const std::optional<Graze> grazed = graze(obstacle, approach);
        if (!grazed || candidate.time < grazed->times.in || candidate.time > grazed->times.out) return;
        if (obstacle.entry(approach.from, approach.move, -slack_)) return;  // It has a contact of its own.
        (grazed->on_left ? left : right) = true;
    });
    return left && right;
}

std::optional<TerrainContact> TerrainSweep::confirm(const Candidate& candidate) const {
    if (candidate.meeting == Meeting::inside) {
        const Obstacle::Nearest out = way_out(candidate.piece);
        TerrainContact contact = contact_with(candidate.piece, 0, out.normal);
        contact.depth = static_cast<float>(-out.distance);
        return contact;
    }
    const Approach approach = approach_to(candidate.piece);
    const bool still = approach.move == Wide(0, 0);
    const bool between_two = candidate.meeting == Meeting::grazing && !still;
    if (between_two && !pinched(candidate)) return std::nullopt;

    ContactFaces faces(approach.at(candidate.time), contact_slacks * slack_);
    const Obstacle met(candidate.piece, form_, slack_);
    faces.add(candidate.piece.id, met);
    terrain_.for_each_nearby(region_between(candidate.time, candidate.time), [&](const Piece& piece) {
        if (piece.id == candidate.piece.id || approach_to(piece).move != approach.move) return;
        const Obstacle obstacle(piece, form_, slack_);
        if (can_stop(piece, obstacle)) faces.add(piece.id, obstacle);
    });
    const bool buried = !faces.drop_seams();
    const Wide direction = still ? Wide(0, 0) : glm::normalize(approach.move);
    const ContactFaces::Face* face = faces.facing(direction);
    if (face == nullptr) {
        if ((!buried && !between_two) || candidate.piece.solidity != Solidity::solid) return std::nullopt;
        return contact_with(candidate.piece, candidate.time,
                            still ? met.nearest(approach.from).normal : -direction);
    }

    const Piece piece = terrain_.find(face->piece).value_or(candidate.piece);
    if (piece.solidity == Solidity::one_way && face->normal.y <= 0) return std::nullopt;
    TerrainContact contact = contact_with(piece, candidate.time, face->normal);
    if (const auto* second = faces.cornering(*face, direction)) contact.second_normal = second->normal;
    return contact;
}

// The shortest way out of a piece that does not lead through a seam into its neighbour.
Obstacle::Nearest TerrainSweep::way_out(const Piece& piece) const {
    const Obstacle obstacle(piece, form_, slack_);
    const Wide from = approach_to(piece).from;
    const auto is_open = [&](const Obstacle::Nearest& way) {
        const Wide beyond = from + (contact_slacks * slack_ - way.distance) * way.normal;
        const Rect there = Rect::around(narrowed(beyond), narrowed(extent_));
        bool open = true;
        terrain_.for_each_nearby(there, [&](const Piece& other) {
            if (other.solidity != Solidity::solid || !other.bounds.touches(piece.bounds)) return;
            const Obstacle neighbour(other, form_, slack_);
            const double before = std::min(neighbour.nearest(from).distance, 0.0);
            open = open && neighbour.nearest(beyond).distance >= before - slack_;
        });
        return open;
    };

    const Obstacle::Nearest shortest = obstacle.nearest(from);
    if (is_open(shortest)) return shortest;
    std::optional<Obstacle::Nearest> best;
    for (const Obstacle::Side& side : obstacle.sides()) {
        const Obstacle::Nearest way{obstacle.gap(side, from), side.normal};
        const bool within_reach = -way.distance <= 2 * (largest_part(extent_) - shortest.distance) +
                                                       terrain_.geometry_->grain() / 2;
        if (within_reach && (!best || way.distance > best->distance) && is_open(way)) best = way;
    }
    return best.value_or(shortest);
}

TerrainContact TerrainSweep::contact_with(const Piece& piece, double time, Wide normal) const {
    const Wide position = from_ + time * move_;
    const Wide across{-normal.y, normal.x};

    // The mover's foremost point, or the middle of its foremost face.
    Wide point = position - form_.radius() * normal;
    double half_face = 0;
    for (const Wide arm : form_.arms()) {
        const double forwards = -glm::dot(arm, normal);
        if (std::abs(forwards) <= slack_) {
            half_face += std::abs(glm::dot(arm, across));
        } else {
            point += forwards > 0 ? arm : -arm;
        }
    }
    if (half_face > 0) {
        const Wide seen = point + (approach_to(piece).at(time) - position);
        const std::array<Wide, 4> corners{piece.bounds.min, Wide(piece.bounds.max.x, piece.bounds.min.y),
                                          piece.top_left(), piece.top_right()};
        double front = -std::numeric_limits<double>::infinity();
        for (const Wide corner : corners) front = std::max(front, glm::dot(corner, normal));
        double low = half_face, high = -half_face;
        for (const Wide corner : corners) {
            if (glm::dot(corner, normal) < front - slack_) continue;
            const double place = std::clamp(glm::dot(corner - seen, across), -half_face, half_face);
            low = std::min(low, place);
            high = std::max(high, place);
        }
        point += 0.5 * (low + high) * across;
    }
    return {.time = static_cast<float>(time),
            .position = narrowed(position),
            .point = narrowed(point),
            .normal = normal,
            .piece = piece};
}

}  // namespace shmup::detail
