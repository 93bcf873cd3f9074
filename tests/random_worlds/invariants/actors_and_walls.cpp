// No sliding or platforming actor ends a tick inside a wall or beyond one, unless an event says that it is
// crushed. None falls through a one-way platform without asking to. No slider moves or turns into another.
// A bump names a wall that the actor can have reached.
//
// A depth within the tick's tolerance is surface contact, as docs/terrain.md says.
#include "../model/detours.hpp"
#include "invariants.hpp"

namespace shmup::test {
namespace {

Convex body_at(const ActorTrack& actor, const Pose& pose) {
    const Convex shape = convex_of(actor.spec->shape, pose.position, pose.angle);
    if (actor.moves_by(Movement::sliding)) return shape;
    const Bounds box = bounds_around(shape);
    return {{box.min, Vec(box.max.x, box.min.y), box.max, Vec(box.min.x, box.max.y)},
            box.min.x < box.max.x && box.min.y < box.max.y ? 4 : 1};
}

void check_inside_and_beyond(Tick& tick, const ActorTrack& actor) {
    const bool crushed = is_crushed(tick, actor);
    const bool started_inside = tick.nearest_wall(body_at(actor, actor.start), 0).second < -tick.tolerance;
    const auto [wall, gap] = tick.nearest_wall(body_at(actor, actor.end), 1, tick.tolerance);
    const Vec wall_move = wall ? wall->move : Vec(0, 0);
    // Near the corner of a wall, and for a shape with no thickness, the manual allows three times the depth.
    const auto is_at = [&](Vec corner) {
        return gap_between(body_at(actor, actor.end), segment(corner + wall_move, corner + wall_move)) <
               8 * tick.tolerance;
    };
    const bool at_corner = wall && std::any_of(wall->start.corners.begin(),
                                               wall->start.corners.begin() + wall->start.size, is_at);
    const bool thin =
        body_at(actor, actor.end).size <= 2 && body_at(actor, actor.end).radius < tick.tolerance;
    if (gap < -(at_corner || thin ? 3 : 1) * tick.tolerance && !crushed) {
        tick.fail(started_inside ? "walls: an actor stays in a wall, and is not crushed"
                                 : "walls: an actor went into a wall",
                  "by", -gap, actor, *wall, "\n    among", WallsNear{tick, actor.end.position});
    }
    count<"walls: a slider against a wall">(wall && actor.moves_by(Movement::sliding));
    count<"walls: a slider against a slope">(wall && wall->sloped && actor.moves_by(Movement::sliding));
    count<"walls: a platforming actor on a slope">(wall && wall->sloped &&
                                                   actor.moves_by(Movement::platforming));
    count<"walls: an actor against a moving wall">(wall && wall->moves());
    count<"walls: an actor against a wall far from the origin">(wall && tick.tolerance > 0.5);
    count<"walls: an actor put out of a wall">(started_inside && !crushed);
    count<"walls: a crushed slider">(crushed && actor.moves_by(Movement::sliding));
    count<"walls: a crushed platforming actor">(crushed && actor.moves_by(Movement::platforming));

    const Vec from = actor.start.position, to = actor.end.position;
    const double reach = std::max(actor.reach, glm::distance(from, to));
    // From within a wall, the way out may lead through it. A centre on its surface counts as within, and
    // docs/collision.md gives 2^-22 of the coordinates' size as the rounding that may put it on either side.
    const bool centre_inside =
        started_inside && tick.nearest_wall(segment(from, from), 0, tick.tolerance / 4).first;
    if (!centre_inside && beyond_still_walls(tick, from, to, reach))
        tick.fail("walls: an actor got beyond a wall", actor, WallsNear{tick, to});
    // "If a crushed actor lives on, the moving wall goes over it."
    if (crushed || tick.earlier.crushed.contains(actor.id) || started_inside) return;
    if (const Wall* passed = beyond_moving_wall(tick, from, to, reach))
        tick.fail("walls: an actor got beyond a moving wall", actor, *passed);
}

// "Pieces that touch are one ladder, or one net. Only its top is a floor."
bool is_top_of_ladder(const Tick& tick, const Piece& piece) {
    const auto goes_on = [&](const Piece& other) {
        const Rect covered = other.bounds.grown(glm::length(other.velocity) + glm::length(other.move) +
                                                static_cast<float>(4 * tick.tolerance));
        return other.solidity == Solidity::ladder && other.id != piece.id &&
               other.bounds.max.y > piece.bounds.max.y &&
               covered.touches(piece.bounds.grown(glm::length(piece.velocity) + glm::length(piece.move)));
    };
    return piece.solidity == Solidity::ladder &&
           std::none_of(tick.before.pieces.begin(), tick.before.pieces.end(), goes_on);
}

void check_one_way_platforms(Tick& tick, const ActorTrack& actor) {
    // "A solid that moves or appears may push a body down through one."
    // Ladders lead through them: "climbers pass through it".
    const bool climbs = actor.spec->intent.climb != 0 || (actor.before && actor.before->body().climbing());
    if (actor.spec->intent.drop || (climbs && is_by_a_ladder(tick, actor)) ||
        tick.moving_wall_in(actor.bounds) ||
        tick.nearest_wall(body_at(actor, actor.start), 0).second < -tick.tolerance / 8)
        return;
    const Bounds first = bounds_around(body_at(actor, actor.start)),
                 last = bounds_around(body_at(actor, actor.end));
    // One that is shoved after its fall may have fallen a whole walk away from where it ends.
    const double walk = actor.shoved ? std::abs(actor.spec->velocity.x) + actor.spec->tuning.walk_speed : 0;
    const double inset = actor.spec->tuning.foot_inset + tick.tolerance + walk;
    for (const Piece& piece : tick.before.pieces) {
        const Piece* after = tick.after.find(piece.id);
        if (!(piece.solidity == Solidity::one_way || is_top_of_ladder(tick, piece)) ||
            piece.slope != Slope() || !after)
            continue;
        const auto is_over = [&](const Bounds& body, const Rect& platform) {
            return body.max.x - inset > platform.min.x && body.min.x + inset < platform.max.x;
        };
        if (!is_over(first, piece.bounds) || !is_over(last, after->bounds) ||
            first.min.y < piece.bounds.max.y)
            continue;
        // "One that rises goes on through a body that a ceiling holds down."
        const Convex lifted = moved(body_at(actor, actor.start), {0, after->bounds.max.y - first.min.y});
        const bool held_down =
            after->move.y > 0 && tick.nearest_wall(lifted, 1, glm::length(after->move)).first;
        if (last.min.y < after->bounds.max.y - tick.tolerance && !held_down)
            tick.fail("walls: an actor fell through a one-way platform", actor, "\n    platform",
                      piece.bounds.min, piece.bounds.max, "moving by", after->move);
        count<"walls: an actor on a one-way platform">(last.min.y < after->bounds.max.y + tick.tolerance);
        count<"walls: an actor on the top of a ladder">(piece.solidity == Solidity::ladder &&
                                                        last.min.y < after->bounds.max.y + tick.tolerance);
    }
}

// "A moving wall or the playfield's edge may push one sliding actor into another, and so may a wall that
// appears on it."
bool may_have_been_pushed(const Tick& tick, const ActorTrack& slider) {
    const Playfield& field = tick.after.playfield;
    const Bounds start =
        bounds_around(convex_of(slider.spec->shape, slider.start.position, slider.end.angle));
    const bool outside = !field.rect().contains(start.min) || !field.rect().contains(start.max);
    return (slider.spec->edge == Edge::confined && outside) || tick.moving_wall_in(slider.bounds) ||
           tick.nearest_wall(body_at(slider, slider.start), 0).second < -tick.tolerance / 8 ||
           is_crushed(tick, slider);
}

void check_sliders_apart(Tick& tick, const ActorTrack& a, const ActorTrack& b) {
    if (!a.bounds.touches(b.bounds)) return;
    const double gap = gap_between(body_at(a, a.end), body_at(b, b.end));
    const auto may_enter = [](const ActorTrack& mover, const ActorTrack& other) {
        return !mover.spec->blocked_by.contains(other.faction) &&
               (mover.start.position != mover.end.position || mover.turn != 0);
    };
    if (may_enter(a, b) || may_enter(b, a))
        return count<"walls: a slider passes one that does not block it">(gap < 0);
    count<"walls: a slider against another">(std::abs(gap) < tick.tolerance);
    // Two that the game has put into each other are left to part.
    if (gap > -2 * tick.tolerance ||
        gap_between(body_at(a, a.start), body_at(b, b.start)) < -tick.tolerance / 8)
        return;
    // They may have been in each other until the game turned one, and a mind may have turned it back.
    const Actor *last_a = tick.last.find(a.id), *last_b = tick.last.find(b.id);
    if (last_a && last_b &&
        gap_between(body_at(a, {a.start.position, last_a->angle}),
                    body_at(b, {b.start.position, last_b->angle})) < -tick.tolerance / 8)
        return;
    if (!may_have_been_pushed(tick, a) && !may_have_been_pushed(tick, b))
        tick.fail("walls: a slider went into another", "by", -gap, a, b);
}

void check_bumps(Tick& tick) {
    for (const Bump& bump : tick.events.bumps) {
        const ActorTrack* actor = tick.find(bump.actor.id);
        if (!actor || !actor->moves_by(Movement::sliding))
            return tick.fail("walls: a bump is not of a slider", bump.actor.id);
        if (const ActorTrack* other = tick.find(bump.other);
            other && !actor->spec->blocked_by.contains(other->faction))
            tick.fail("walls: a slider was stopped by one that does not block it", *actor, *other);
        // In a corner, "a body may stop six times that short of a wall".
        const Bounds region = actor->bounds.grown(actor->reach + 2 * tick.tolerance);
        const auto is_met = [&](const Wall& wall) {
            return wall.id == bump.piece && wall.bounds.touches(region);
        };
        if (bump.piece && std::none_of(tick.walls.begin(), tick.walls.end(), is_met))
            tick.fail("walls: a bump names a wall that is out of reach", bump.piece, *actor);
    }
}

}  // namespace

void check_actors_and_walls(Tick& tick) {
    const auto is_body = [](const ActorTrack& actor, Movement movement) {
        return actor.moves_by(movement) && !actor.parent_id && actor.dead_from >= 0;
    };
    for (const ActorTrack& actor : tick.actors) {
        const bool slides = is_body(actor, Movement::sliding),
                   platforms = is_body(actor, Movement::platforming);
        if (slides || platforms) check_inside_and_beyond(tick, actor);
        if (platforms) check_one_way_platforms(tick, actor);
        for (const ActorTrack& other : tick.actors) {
            if (slides && other.id < actor.id && is_body(other, Movement::sliding))
                check_sliders_apart(tick, other, actor);
        }
    }
    check_bumps(tick);
}

}  // namespace shmup::test
