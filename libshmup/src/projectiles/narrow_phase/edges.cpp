// Each side of the playfield is an endless line, which moves steadily through the tick. A bounce or a wrap
// ends a leg there, as a wall does, and a bounce is off the moving line. Both also catch a projectile that is
// beyond the line and heading further out, so that none escapes when the game moves the playfield between
// steps.
//
// Leaving or living on changes nothing in the move, and is only reported. It counts if the projectile starts
// the tick inside the line and would end it outside. Those are exact tests of numbers that one tick hands to
// the next, so rounding neither drops a crossing nor reports it twice.

#include "projectiles/narrow_phase/edges.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "projectiles/validation.hpp"

namespace shmup::detail {
namespace {

struct PlayfieldSide {
    int axis = 0;
    float inwards = 1;  // The sign of the way in, along the axis.
    AtEdge BulletEdges::*action = nullptr;

    float line_of(const Rect& rect) const { return inwards > 0 ? rect.min[axis] : rect.max[axis]; }
    float depth_in(const Rect& rect, Vektor2D point) const { return inwards * (point[axis] - line_of(rect)); }
    PlayfieldSide opposite() const { return {axis, -inwards}; }
};

constexpr std::array<PlayfieldSide, 4> playfield_sides{{{0, 1, &BulletEdges::left},
                                                        {0, -1, &BulletEdges::right},
                                                        {1, 1, &BulletEdges::bottom},
                                                        {1, -1, &BulletEdges::top}}};

bool turns_back(AtEdge action) {
    return action == AtEdge::bounces || action == AtEdge::wraps;
}

// For a bullet that can be shot down. A hit on it as it reaches the side must come before the wrap. As a
// target it turns just after each bounce, so every earlier leg may have put off such a hit by one float.
float time_of_wrap(const Leg& leg, int earlier_legs, float arrival) {
    float start = leg.time;
    for (int count = 0; count < earlier_legs; ++count) start = std::nextafter(start, 1.0F);
    return std::nextafter(std::max(start, arrival), 1.0F);
}

// One projectile's meetings with the sides, in one tick.
class EdgeTracer {
public:
    struct Found {
        const PlayfieldSide* side = nullptr;
        float share = 0;  // Of the leg's move.
        EdgeMeeting meeting{};
    };

    EdgeTracer(const ProjectileState& state, const StepScene& scene, Row row, Vektor2D start)
        : scene_(scene),
          edges_(*state.kind(row).kind.edges),
          laser_(state.store.has(row, flag::laser) ? state.body(row).laser.type : LaserType::none),
          entered_(!state.store.has(row, flag::not_entered)),
          start_(start),
          count_(state.store.behaviour(row).edge_hits) {}

    // Returns the first bounce or wrap before that share of the leg's move, and reports any crossing before
    // it.
    std::optional<Found> follow(const Leg& leg, float before, FunctionRef<void(const EdgeMeeting&)> meet) {
        while (true) {
            std::optional<Found> first;
            for (const PlayfieldSide& side : playfield_sides) {
                const std::optional<Found> found = meeting_with(side, leg);
                if (found && found->share < (first ? first->share : before)) first = found;
            }
            if (!first) return std::nullopt;
            count_ = std::min(count_, unlimited - 2) + 1;
            if (turns_back(first->meeting.action)) return first;
            meet(first->meeting);
            crossed_ = true;
        }
    }

    Leg leg_after(const Leg& leg, const Found& found) const {
        const PlayfieldSide& side = *found.side;
        const float time = found.meeting.time;
        Leg next{
            .start = found.meeting.position, .velocity = leg.velocity, .time = time, .bounces = leg.bounces};
        if (found.meeting.action == AtEdge::wraps) {
            next.start[side.axis] = side.opposite().line_of(playfield_at(time));
            next.turn = leg.turn * (1 - found.share);
        } else {
            next.velocity[side.axis] = 2 * speed_of(side) - leg.velocity[side.axis];
        }
        next.move = (1 - time) * next.velocity;
        return next;
    }

private:
    Rect playfield_at(float time) const {
        const Rect &from = scene_.previous_playfield, &to = scene_.playfield;
        return {from.min + time * (to.min - from.min), from.max + time * (to.max - from.max)};
    }
    float speed_of(const PlayfieldSide& side) const {
        return side.line_of(scene_.playfield) - side.line_of(scene_.previous_playfield);
    }

    AtEdge action_at(const PlayfieldSide& side) const {
        const AtEdge action = edges_.*side.action;
        const bool unable = (action == AtEdge::wraps && laser_ != LaserType::none) ||
                            (action == AtEdge::bounces && laser_ == LaserType::straight);
        return unable || count_ >= edges_.times ? AtEdge::leaves : action;
    }

    std::optional<Found> meeting_with(const PlayfieldSide& side, const Leg& leg) const {
        const float last_depth = side.depth_in(scene_.playfield, leg.start + leg.move);
        if (!(last_depth < 0)) return std::nullopt;
        const float first_depth = side.depth_in(playfield_at(leg.time), leg.start);
        const bool was_inside = first_depth >= 0 || side.depth_in(scene_.previous_playfield, start_) >= 0;
        Found found{&side, first_depth > 0 ? first_depth / (first_depth - last_depth) : 0};
        EdgeMeeting& meeting = found.meeting;
        meeting = {.time = std::min(leg.time + found.share * (1 - leg.time), 1.0F),
                   .position = leg.start + found.share * leg.move,
                   .velocity = leg.velocity,
                   .action = action_at(side)};
        meeting.normal[side.axis] = side.inwards;
        const Rect playfield = playfield_at(meeting.time);
        if (first_depth >= 0) meeting.position[side.axis] = side.line_of(playfield);

        if (turns_back(meeting.action)) {
            const bool heading_out = side.inwards * (leg.velocity[side.axis] - speed_of(side)) < 0;
            return heading_out && (entered_ || was_inside) ? std::optional(found) : std::nullopt;
        }
        // A projectile that is already out by one side does not go out again by the line of another.
        const bool goes_out =
            scene_.previous_playfield.contains(start_) || playfield.contains(meeting.position);
        return was_inside && goes_out && !crossed_ ? std::optional(found) : std::nullopt;
    }

    const StepScene& scene_;
    BulletEdges edges_;
    LaserType laser_;
    bool entered_;
    Vektor2D start_;
    int count_;
    bool crossed_ = false;
};

}  // namespace

Vektor2D for_each_leg_with_edges(const ProjectileState& state, const StepScene& scene, Row row,
                                 const Shape& shape, Vektor2D start, float turn, LegVisitor visit,
                                 FunctionRef<void(const EdgeMeeting&)> meet) {
    const BulletKind& kind = state.kind(row).kind;
    const Terrain* terrain = scene.terrain_for(kind);
    const Vektor2D velocity = state.store.velocity(row);
    EdgeTracer tracer(state, scene, row, start);
    WallTracer walls(state, row);
    Leg leg{.start = start, .velocity = velocity, .move = velocity, .turn = turn};
    Vektor2D jumps(0, 0);
    for (int count = 0;; ++count) {
        const bool stands = count >= most_legs;
        if (stands) leg = standing_still(leg);
        const float angle = state.shape_angle(row, leg.velocity);
        std::optional<TerrainContact> wall;
        if (terrain && !stands) wall = walls.first_wall(*terrain, shape, leg, angle);
        // A side that scrolls may still overtake one that stands, but turns it back only once.
        if (auto found = tracer.follow(leg, wall ? wall->time : 2, meet); found && count <= most_legs) {
            TerrainContact side;
            side.position = found->meeting.position;
            LegEnd end{side, found->meeting.time, LegEnd::Outcome::leaves, tracer.leg_after(leg, *found)};
            if (found->meeting.action == AtEdge::wraps && state.store.behaviour(row).power > 0)
                end.time = end.next.time = found->meeting.time = time_of_wrap(leg, count, end.time);
            leg.share = found->share;
            visit(leg, angle, &end);
            meet(found->meeting);  // After the leg's own contacts, some of which may be at the same time.
            jumps += end.next.start - side.position;
            leg = end.next;
            walls.note_side();
            continue;
        }
        if (!wall) {
            visit(leg, angle, nullptr);
            break;
        }
        leg.share = wall->time;
        leg.starts_in_wall = wall->depth > 0;
        const LegEnd end = walls.meet(*terrain, leg, *wall);
        visit(leg, angle, &end);
        if (end.outcome == LegEnd::Outcome::stops) break;
        leg = end.next;
    }
    return jumps;
}

bool lives_on_outside(const ProjectileState& state, Row row, const Rect& extent, const Rect& bounds) {
    const BulletEdges& edges = *state.kind(row).kind.edges;
    if (state.store.behaviour(row).edge_hits > edges.times || !is_valid(state.store.position(row)))
        return false;
    return std::all_of(playfield_sides.begin(), playfield_sides.end(), [&](const PlayfieldSide& side) {
        const bool beyond = side.depth_in(bounds, side.inwards > 0 ? extent.max : extent.min) < 0;
        return !beyond || edges.*side.action == AtEdge::lives_on;
    });
}

}  // namespace shmup::detail
