#include "collision/terrain/terrain_sweep.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

#include "collision/terrain/contact_faces.hpp"
#include "collision/terrain/terrain_geometry.hpp"

// A terrain sweep is a raycast against each nearby piece, grown by the mover's shape (an Obstacle). A long
// move is searched a stretch at a time, from its start, so that only the pieces along it are looked at.
//
// Most of the code is there to make separate pieces behave as one wall in spite of rounding. A piece is a
// candidate only if the path goes deeper into it than rounding explains, so a mover never catches on the next
// piece of a wall that it slides along. The earliest candidate is then confirmed by looking at all the pieces
// at its point of contact: faces that are covered by a neighbour are dropped (ContactFaces), and the normal
// comes from those that are left. A candidate with no such face is rejected, and the next is tried.
//
// The rule about depth would let a point slip between two pieces that touch. So a mover with no width is also
// stopped when it grazes a piece on its left and one on its right at the same time.
//
// The commonest cases skip most of this, through the closed forms of FlatFaceSweep.

namespace shmup::detail {
namespace {

// Eight roundings of a float, as a share of its size.
constexpr double rounding_share = 1.0 / (1U << 21U);

// These are in multiples of the tolerance. In order: the depth from which a mover is inside a piece, how near
// a graze passes, how near a face must be to be part of a contact, and the width below which a mover has
// none.
constexpr double inside_tolerances = 2, graze_tolerances = 2, contact_tolerances = 6, narrow_tolerances = 4;

double largest_component(DVec2 vector) {
    return std::max(std::abs(vector.x), std::abs(vector.y));
}

Vektor2D to_float(DVec2 vector) {
    constexpr double most = std::numeric_limits<float>::max();
    return glm::clamp(vector, -most, most);
}

// The part of a move from the origin that lies in a box.
std::optional<Obstacle::Crossing> times_in_box(DVec2 low, DVec2 high, DVec2 move) {
    Obstacle::Crossing times{0, 1};
    for (int axis = 0; axis < 2; ++axis) {
        if (move[axis] == 0) {
            if (low[axis] > 0 || high[axis] < 0) return std::nullopt;
            continue;
        }
        const double at_low = low[axis] / move[axis], at_high = high[axis] / move[axis];
        times = {std::max(times.in, std::min(at_low, at_high)),
                 std::min(times.out, std::max(at_low, at_high))};
    }
    return times.in <= times.out ? std::optional(times) : std::nullopt;
}

}  // namespace

TerrainSweep::TerrainSweep(const Terrain& terrain, const Collider& mover, DVec2 move, SweepOptions options)
    : terrain_(terrain),
      polygon_(mover),
      from_(mover.position),
      move_(move),
      extent_(polygon_.extent_along({1, 0}), polygon_.extent_along({0, 1})),
      options_(options) {
    options_.duration = options.duration > 0 ? std::min(options.duration, 1.0F) : 0.0F;
    const Rect& fixed = terrain.geometry_->bounds();
    const Rect all = fixed.joined(terrain.spawned_.bounds());
    const double furthest = std::max(largest_component(all.min), largest_component(all.max));
    const double distance = largest_component(move_), reach = largest_component(from_) + distance;
    const double piece_size = terrain.geometry_->typical_piece_size();
    const double scale = std::max(std::min(reach, furthest) + largest_component(extent_) + piece_size, 1e-3);
    tolerance_ = rounding_share * scale;
    // From far outside the terrain, a move is rounded more coarsely than the closed forms allow for.
    if (reach <= 4 * scale) flat_ = FlatFaceSweep(polygon_, from_, move_, tolerance_);

    const Rect within = terrain.geometry_->grid().outside_is_wall ? terrain.geometry_->grid().bounds() : all;
    const DVec2 room = glm::min(from_ - DVec2(within.min), DVec2(within.max) - from_);
    is_short_ = distance < piece_size && distance < std::min(room.x, room.y);
}

float TerrainSweep::margin_within(const Terrain& terrain, float magnitude) {
    const double scale = std::max(double{magnitude} + terrain.geometry_->typical_piece_size(), 1e-3);
    return static_cast<float>((contact_tolerances + 2) * rounding_share * scale);
}

// The bounds of the pieces that one stretch has looked at.
class TerrainSweep::NearbyBoxes {
public:
    void add(const Rect& box) {
        if (count_ < boxes_.size()) boxes_[count_] = {box.min.x, box.min.y, box.max.x, box.max.y};
        ++count_;
    }
    // Whether the mover is then clear of all but the one that it touches.
    bool touches_only_one(const FlatFaceSweep& sweep, double time) const {
        if (count_ == 1 || count_ > boxes_.size()) return count_ == 1;
        return std::count_if(boxes_.begin(), boxes_.begin() + count_, [&](const Sides& box) {
                   return !sweep.is_clear_of({{box[0], box[1]}, {box[2], box[3]}}, time);
               }) == 1;
    }

private:
    using Sides = std::array<float, 4>;  // Unlike a Rect, it costs nothing to leave unset.
    std::array<Sides, 16> boxes_;
    std::size_t count_ = 0;
};

bool TerrainSweep::Candidate::operator<(const Candidate& other) const {
    return std::tuple(time, -depth, kind, piece.id.bits()) <
           std::tuple(other.time, -other.depth, other.kind, other.piece.id.bits());
}

TerrainSweep::Approach TerrainSweep::approach_to(const Piece& piece) const {
    const DVec2 piece_move = double{options_.duration} * DVec2(piece.move);
    return {from_ + piece_move, move_ - piece_move};
}

Rect TerrainSweep::region_between(double start, double end) const {
    const DVec2 first = from_ + start * move_, last = from_ + end * move_;
    const DVec2 margin = extent_ + (contact_tolerances + 1) * tolerance_;
    return {to_float(glm::min(first, last) - margin), to_float(glm::max(first, last) + margin)};
}

// The part of the move during which the mover is near enough to the terrain to touch it.
std::optional<Obstacle::Crossing> TerrainSweep::times_in_terrain() const {
    const bool walled = terrain_.grid().outside_is_wall;
    const Rect all = walled ? terrain_.grid().bounds() : terrain_.bounds().joined(terrain_.spawned_.bounds());
    const DVec2 margin = extent_ + contact_tolerances * tolerance_;
    const DVec2 low = DVec2(all.min) - margin - from_, high = DVec2(all.max) + margin - from_;
    const bool starts_outside = low.x > 0 || high.x < 0 || low.y > 0 || high.y < 0;
    return starts_outside && walled ? Obstacle::Crossing{0, 0} : times_in_box(low, high, move_);
}

// Stretches are about two pieces long, but never so many that testing every piece would be cheaper.
int TerrainSweep::stretch_count(double distance) const {
    const TerrainGeometry& geometry = *terrain_.geometry_;
    const double stretch =
        2 * std::max({largest_component(extent_), double{geometry.typical_piece_size()}, tolerance_});
    const double worthwhile = static_cast<double>(geometry.grid().columns) + geometry.grid().rows +
                              static_cast<double>(geometry.box_count() + terrain_.spawned_.size()) / 8;
    return 1 + static_cast<int>(std::min({distance / stretch, worthwhile, 65536.0}));
}

// Calls `search` with the start and end times of each stretch in turn, until it returns true.
template <class Search>
void TerrainSweep::for_each_stretch(Search search) const {
    if (!std::isfinite(glm::dot(from_ + move_ + extent_, DVec2(1, 1)))) return;
    if (is_short_) {
        search(0, 1);
        return;
    }
    const std::optional<Obstacle::Crossing> times = times_in_terrain();
    if (!times) return;
    const double span = times->out - times->in;
    const int stretches = stretch_count(span * largest_component(move_));
    double start = times->in;
    for (int stretch = 1; stretch <= stretches; ++stretch) {
        const double end = stretch == stretches ? times->out : times->in + span * stretch / stretches;
        if (search(start, end)) return;
        start = end;
    }
}

std::optional<TerrainContact> TerrainSweep::first_contact() const {
    std::optional<TerrainContact> contact;
    for_each_stretch([&](double start, double end) {
        contact = first_contact_between(start, end);
        return contact.has_value();
    });
    return contact;
}

// Most lines that are blocked go right through the middle of a wall. Seeing that is far cheaper than finding
// the contact, so each stretch is first tried for it.
bool TerrainSweep::blocks_sight(Vektor2D end) const {
    bool blocked = false;
    for_each_stretch([&](double start_time, double end_time) {
        bool any_piece = false;
        terrain_.for_each_nearby(region_between(start_time, end_time), [&](const Piece& piece) {
            any_piece = true;
            blocked = blocked || passes_deep_inside(piece);
        });
        if (blocked || !any_piece) return blocked;
        const std::optional<TerrainContact> contact = first_contact_between(start_time, end_time);
        blocked = contact && (contact->time == 0 || glm::distance(contact->position, end) > 4 * tolerance_);
        return contact.has_value();
    });
    return blocked;
}

// Whether the mover's centre goes so deep into a solid that no rule about rounding can matter.
bool TerrainSweep::passes_deep_inside(const Piece& piece) const {
    if (piece.solidity != Solidity::solid || piece.slope != Slope()) return false;
    const double margin = 4 * contact_tolerances * tolerance_;
    const DVec2 low = DVec2(piece.bounds.min) + margin - from_,
                high = DVec2(piece.bounds.max) - margin - from_;
    return low.x <= high.x && low.y <= high.y && times_in_box(low, high, move_);
}

std::optional<TerrainContact> TerrainSweep::first_contact_between(double start, double end) const {
    const Rect region = region_between(start, end);
    for (std::optional<Candidate> rejected;;) {
        std::optional<Candidate> first;
        NearbyBoxes nearby;
        terrain_.for_each_nearby(region, [&](const Piece& piece) {
            if (piece.solidity != Solidity::solid && !options_.one_way) return;
            nearby.add(piece.bounds);
            const FlatFaceSweep::Result flat = flat_.test(piece);
            if (flat.outcome == FlatFaceSweep::Outcome::misses) return;
            const std::optional<Candidate> met =
                flat.outcome == FlatFaceSweep::Outcome::meets
                    ? Candidate{flat.time, 0, ContactKind::entering, piece, flat.normal}
                    : test_piece(piece);
            if (!met || met->time > end || (rejected && !(*rejected < *met))) return;
            if (!first || *met < *first) first = met;
        });
        if (!first) return std::nullopt;
        if (first->flat_normal != DVec2(0, 0) && first->time >= start &&
            nearby.touches_only_one(flat_, first->time))
            return contact_with(first->piece, first->time, first->flat_normal);
        if (auto contact = confirm(*first)) return contact;
        rejected = first;
    }
}

bool TerrainSweep::can_stop(const Piece& piece, const Obstacle& obstacle) const {
    if (piece.solidity == Solidity::solid) return true;
    const DVec2 up = obstacle.top_normal();
    const double height =
        glm::dot(up, approach_to(piece).from - DVec2(piece.top_left())) - polygon_.extent_along(up);
    return options_.one_way && height >= -inside_tolerances * tolerance_;
}

bool TerrainSweep::has_no_width(DVec2 move) const {
    const double speed = glm::length(move);
    const double width =
        speed > 0 ? polygon_.extent_along(DVec2(-move.y, move.x) / speed) : largest_component(extent_);
    return width <= narrow_tolerances * tolerance_;
}

std::optional<TerrainSweep::Candidate> TerrainSweep::test_piece(const Piece& piece) const {
    const Obstacle obstacle(piece, polygon_, tolerance_);
    if (!can_stop(piece, obstacle)) return std::nullopt;
    const Approach approach = approach_to(piece);
    if (const std::optional<double> deep = obstacle.entry(approach.from, approach.move, -tolerance_)) {
        const double depth = *deep == 0 ? -obstacle.nearest(approach.from).distance : 0;
        if (depth > inside_tolerances * tolerance_) return Candidate{0, depth, ContactKind::inside, piece};
        return Candidate{obstacle.entry(approach.from, approach.move, 0).value_or(*deep), 0,
                         ContactKind::entering, piece};
    }
    if (!has_no_width(approach.move)) return std::nullopt;
    const std::optional<Graze> grazed = graze(obstacle, approach);
    if (!grazed) return std::nullopt;
    return Candidate{grazed->times.in, 0, ContactKind::grazing, piece};
}

std::optional<TerrainSweep::Graze> TerrainSweep::graze(const Obstacle& obstacle,
                                                       const Approach& approach) const {
    const auto times = obstacle.crossing(approach.from, approach.move, graze_tolerances * tolerance_);
    if (!times) return std::nullopt;
    const double speed = glm::length(approach.move);
    double leftwards = 0;
    for (const Obstacle::Side& side : obstacle.sides()) {
        // A mover that has just bounced out of a corner is leaving both its walls, not passing between them.
        const bool leaving = glm::dot(side.normal, approach.move) > 1e-3 * speed;
        if (times->in == 0 && leaving && obstacle.gap(side, approach.from) >= -tolerance_)
            return std::nullopt;
        leftwards += glm::dot(DVec2(-approach.move.y, approach.move.x), side.start - approach.from);
    }
    return Graze{*times, leftwards > 0};
}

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
        const std::array<DVec2, 4> corners{piece.bounds.min, DVec2(piece.bounds.max.x, piece.bounds.min.y),
                                           piece.top_left(), piece.top_right()};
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
