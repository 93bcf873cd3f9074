// The second half of a `TerrainSweep`: it confirms a candidate by looking at all the pieces at its point of
// contact, and makes the contact. terrain_sweep.cpp explains the whole.

#include <algorithm>
#include <cmath>
#include <limits>

#include "collision/terrain/contact_faces.hpp"
#include "collision/terrain/sweep_tolerances.hpp"
#include "collision/terrain/terrain_geometry.hpp"
#include "collision/terrain/terrain_sweep.hpp"

namespace shmup::detail {

bool TerrainSweep::passes_between_pieces(const Candidate& candidate) const {
    bool left = false, right = false;
    terrain_.for_each_nearby(region_between(candidate.time, candidate.time), [&](const Piece& piece) {
        const Obstacle obstacle(piece, polygon_, tolerance_);
        if (!can_stop(piece, obstacle)) return;
        const Approach approach = approach_to(piece);
        const std::optional<Graze> grazed = graze(obstacle, approach);
        if (!grazed || candidate.time < grazed->times.in || candidate.time > grazed->times.out) return;
        if (obstacle.entry(approach.from, approach.move, -tolerance_))
            return;  // It has a contact of its own.
        (grazed->on_left ? left : right) = true;
    });
    return left && right;
}

std::optional<TerrainContact> TerrainSweep::confirm(const Candidate& candidate) const {
    if (candidate.kind == ContactKind::inside) {
        const Obstacle::Nearest out = push_out_of(candidate.piece);
        TerrainContact contact = contact_with(candidate.piece, 0, out.normal);
        contact.depth = static_cast<float>(-out.distance);
        return contact;
    }
    const Approach approach = approach_to(candidate.piece);
    const bool still = approach.move == DVec2(0, 0);
    const bool between_two = candidate.kind == ContactKind::grazing && !still;
    if (between_two && !passes_between_pieces(candidate)) return std::nullopt;

    ContactFaces faces(approach.at(candidate.time), contact_tolerances * tolerance_);
    const Obstacle met(candidate.piece, polygon_, tolerance_);
    faces.add(candidate.piece.id, met);
    std::optional<TerrainContact> earlier;
    double depth_in_neighbours = 0;
    terrain_.for_each_nearby(region_between(candidate.time, candidate.time), [&](const Piece& piece) {
        if (piece.id == candidate.piece.id || approach_to(piece).move != approach.move) return;
        const Obstacle obstacle(piece, polygon_, tolerance_);
        if (!can_stop(piece, obstacle)) return;
        depth_in_neighbours = std::max(depth_in_neighbours, -faces.add(piece.id, obstacle));
        if (!earlier) earlier = contact_before_seam(candidate, piece, obstacle);
    });
    if (earlier) return earlier;
    const bool buried = !faces.drop_seams();
    const DVec2 direction = still ? DVec2(0, 0) : glm::normalize(approach.move);
    const ContactFaces::Face* face = faces.facing(direction);
    if (face == nullptr) {
        if (candidate.piece.solidity != Solidity::solid) return std::nullopt;
        if (!buried && !between_two) return contact_with_step(candidate, met, depth_in_neighbours);
        return contact_with(candidate.piece, candidate.time,
                            still ? met.nearest(approach.from).normal : -direction);
    }

    const Piece piece = terrain_.find(face->piece).value_or(candidate.piece);
    if (piece.solidity == Solidity::one_way && face->normal.y <= 0) return std::nullopt;
    TerrainContact contact = contact_with(piece, candidate.time, face->normal);
    if (const auto* second = faces.second_wall(*face, direction)) contact.second_normal = second->normal;
    return contact;
}

// A piece that is only near the point of contact seems to cover the face beside it, as at a seam. But a seam
// takes a mover no deeper than it already is, so a face behind which it would be inside the piece is a real
// step.
std::optional<TerrainContact> TerrainSweep::contact_with_step(const Candidate& candidate,
                                                              const Obstacle& obstacle,
                                                              double depth_in_neighbours) const {
    const Approach approach = approach_to(candidate.piece);
    if (candidate.kind != ContactKind::entering || has_no_width(approach.move)) return std::nullopt;
    const double depth = std::max(inside_tolerances * tolerance_, depth_in_neighbours + tolerance_);
    if (obstacle.entry(approach.from, approach.move, -depth).value_or(2) > 1) return std::nullopt;
    const DVec2 normal = obstacle.nearest(approach.at(candidate.time)).normal;
    if (glm::dot(normal, approach.move) >= 0) return std::nullopt;
    return contact_with(candidate.piece, candidate.time, normal);
}

// A mover with no width can enter one piece just beside a seam, never get deep into it, and cross the seam
// into the candidate well below the surface. Its real contact is where it entered the first piece.
std::optional<TerrainContact> TerrainSweep::contact_before_seam(const Candidate& candidate,
                                                                const Piece& neighbour,
                                                                const Obstacle& obstacle) const {
    const Approach approach = approach_to(neighbour);
    if (candidate.kind != ContactKind::entering || !has_no_width(approach.move)) return std::nullopt;
    const DVec2 point = approach.at(candidate.time);
    const Obstacle::Nearest left = obstacle.nearest(point);
    const Obstacle::Nearest entered = Obstacle(candidate.piece, polygon_, tolerance_).nearest(point);
    const bool at_seam = left.distance <= tolerance_ && glm::dot(left.normal, entered.normal) < -0.99;
    if (!at_seam) return std::nullopt;
    const std::optional<double> time = obstacle.entry(approach.from, approach.move, 0);
    if (!time || (candidate.time - *time) * glm::length(approach.move) <= tolerance_) return std::nullopt;
    const std::optional<TerrainContact> contact = confirm({*time, 0, ContactKind::before_seam, neighbour});
    if (!contact) return std::nullopt;
    const double depth = (*time - candidate.time) * glm::dot(DVec2(contact->normal), approach.move);
    return depth > tolerance_ ? contact : std::nullopt;
}

// A sliver is too thin for a path to get deep into it, or for its two faces to be told apart at a point of
// contact. A mover with no width still meets a tip that it plainly cuts off, and a thin diagonal up to its
// very ends.
std::optional<TerrainContact> TerrainSweep::contact_with_sliver(const Candidate& candidate) const {
    const Piece& piece = candidate.piece;
    const Approach approach = approach_to(piece);
    if (piece.slope == Slope() || piece.solidity != Solidity::solid || approach.move == DVec2(0, 0) ||
        !has_no_width(approach.move))
        return std::nullopt;
    const Obstacle obstacle(piece, polygon_, tolerance_);
    const bool diagonal = obstacle.is_thin_diagonal();
    if (!diagonal && candidate.kind != ContactKind::grazing) return std::nullopt;

    const DVec2 direction = glm::normalize(approach.move), leftwards{-direction.y, direction.x};
    double on_left = 0, on_right = 0, last = -std::numeric_limits<double>::infinity();
    const Obstacle::Side* entered = nullptr;
    for (const Obstacle::Side& side : obstacle.sides()) {
        on_left = std::max(on_left, glm::dot(leftwards, side.start - approach.from));
        on_right = std::max(on_right, glm::dot(leftwards, approach.from - side.start));
        const double closing = -glm::dot(side.normal, direction), gap = obstacle.gap(side, approach.from);
        const bool is_end = diagonal && std::abs(glm::dot(side.normal, obstacle.top_normal())) < 0.5;
        if (is_end || closing < 1e-3 || gap < -tolerance_ || gap / closing <= last) continue;
        last = gap / closing;
        entered = &side;
    }
    const bool cuts = diagonal || std::min(on_left, on_right) > graze_tolerances * tolerance_;
    if (entered == nullptr || !cuts) return std::nullopt;
    return contact_with(piece, candidate.time, entered->normal);
}

// The shortest way out of a piece that does not lead through a seam into its neighbour.
Obstacle::Nearest TerrainSweep::push_out_of(const Piece& piece) const {
    const Obstacle obstacle(piece, polygon_, tolerance_);
    const DVec2 from = approach_to(piece).from;
    const auto is_open = [&](const Obstacle::Nearest& way) {
        const DVec2 beyond = from + (contact_tolerances * tolerance_ - way.distance) * way.normal;
        const Rect there = Rect::around(to_float(beyond), to_float(extent_));
        bool open = true;
        terrain_.for_each_nearby(there, [&](const Piece& other) {
            if (other.solidity != Solidity::solid || !other.bounds.touches(piece.bounds)) return;
            const Obstacle neighbour(other, polygon_, tolerance_);
            const double before = std::min(neighbour.nearest(from).distance, 0.0);
            open = open && neighbour.nearest(beyond).distance >= before - tolerance_;
        });
        return open;
    };

    const Obstacle::Nearest shortest = obstacle.nearest(from);
    if (is_open(shortest)) return shortest;
    std::optional<Obstacle::Nearest> best;
    for (const Obstacle::Side& side : obstacle.sides()) {
        const Obstacle::Nearest way{obstacle.gap(side, from), side.normal};
        const bool within_reach = -way.distance <= 2 * (largest_component(extent_) - shortest.distance) +
                                                       terrain_.geometry_->typical_piece_size() / 2;
        if (within_reach && (!best || way.distance > best->distance) && is_open(way)) best = way;
    }
    return best.value_or(shortest);
}

TerrainContact TerrainSweep::contact_with(const Piece& piece, double time, DVec2 normal) const {
    const DVec2 position = from_ + time * move_;
    const DVec2 across{-normal.y, normal.x};

    // The mover's foremost point, or the middle of its foremost face.
    DVec2 point = position - polygon_.radius() * normal;
    double half_face = 0;
    for (const DVec2 half_axis : polygon_.half_axes()) {
        const double forwards = -glm::dot(half_axis, normal);
        if (std::abs(forwards) <= tolerance_) {
            half_face += std::abs(glm::dot(half_axis, across));
        } else {
            point += forwards > 0 ? half_axis : -half_axis;
        }
    }
    if (half_face > 0) {
        const DVec2 seen = point + (approach_to(piece).at(time) - position);
        const std::array<DVec2, 4> corners{piece.bottom_left(), piece.bottom_right(), piece.top_left(),
                                           piece.top_right()};
        double front = -std::numeric_limits<double>::infinity();
        for (const DVec2 corner : corners) front = std::max(front, glm::dot(corner, normal));
        double low = half_face, high = -half_face;
        for (const DVec2 corner : corners) {
            if (glm::dot(corner, normal) < front - tolerance_) continue;
            const double place = std::clamp(glm::dot(corner - seen, across), -half_face, half_face);
            low = std::min(low, place);
            high = std::max(high, place);
        }
        point += 0.5 * (low + high) * across;
    }
    return {.time = static_cast<float>(time),
            .position = to_float(position),
            .point = to_float(point),
            .normal = normal,
            .piece = piece};
}

}  // namespace shmup::detail
