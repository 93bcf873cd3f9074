#include "collision/terrain/terrain_sweep.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

#include "collision/terrain/sweep_tolerances.hpp"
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
// stopped when it grazes a piece on its left and one on its right at the same time, and when it cuts
// through a sliver: the sharp tip of a slope, or a diagonal wall with no thickness.
//
// The commonest cases skip most of this, through the closed forms of FlatFaceSweep.

namespace shmup::detail {
namespace {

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
    std::optional<TerrainContact> sliver;
    for (std::optional<Candidate> rejected;;) {
        std::optional<Candidate> first;
        NearbyBoxes nearby;
        terrain_.for_each_nearby(region, [&](const Piece& piece) {
            if (piece.solidity != Solidity::solid && !counts_as_one_way(piece)) return;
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
        if (!first || is_well_beyond(*first, sliver)) return sliver;
        if (first->flat_normal != DVec2(0, 0) && first->time >= start &&
            nearby.touches_only_one(flat_, first->time))
            return contact_with(first->piece, first->time, first->flat_normal);
        if (auto contact = confirm(*first)) return contact;
        if (!sliver) sliver = contact_with_sliver(*first);
        rejected = first;
    }
}

// A contact just behind a sliver takes its place, since that one takes in all the faces that meet there.
bool TerrainSweep::is_well_beyond(const Candidate& candidate,
                                  const std::optional<TerrainContact>& sliver) const {
    return sliver &&
           (candidate.time - sliver->time) * glm::length(move_) > 2 * contact_tolerances * tolerance_;
}

bool TerrainSweep::can_stop(const Piece& piece, const Obstacle& obstacle) const {
    if (piece.solidity == Solidity::solid) return true;
    if (!counts_as_one_way(piece)) return false;
    const DVec2 up = obstacle.top_normal();
    const double height =
        glm::dot(up, approach_to(piece).from - DVec2(piece.top_left())) - polygon_.extent_along(up);
    return height >= -inside_tolerances * tolerance_;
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
    double leftmost = -std::numeric_limits<double>::infinity(), rightmost = -leftmost;
    for (const Obstacle::Side& side : obstacle.sides()) {
        // A mover that has just bounced out of a corner is leaving both its walls, not passing between them.
        const bool leaving = glm::dot(side.normal, approach.move) > 1e-3 * speed;
        if (times->in == 0 && leaving && obstacle.gap(side, approach.from) >= -tolerance_)
            return std::nullopt;
        const double offset = glm::dot(DVec2(-approach.move.y, approach.move.x), side.start - approach.from);
        leftwards += offset;
        leftmost = std::max(leftmost, offset);
        rightmost = std::min(rightmost, offset);
    }
    // Sides that are moved outwards meet far beyond a sharp tip, and what passes there is not near the piece.
    const double margin = contact_tolerances * tolerance_;
    const bool distant = speed > 0 ? std::max(rightmost, -leftmost) > (obstacle.radius() + margin) * speed
                                   : obstacle.nearest(approach.from).distance > margin;
    if (distant) return std::nullopt;
    return Graze{*times, leftwards > 0};
}

}  // namespace shmup::detail
