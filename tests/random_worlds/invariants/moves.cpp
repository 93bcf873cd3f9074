// Things go where they were sent. A piece moves by its velocity; an actor by what it asked for, unless a bump
// says why not; a part stays on its mount; a confined actor stays in the playfield; a projectile follows its
// velocity; and what is frozen or new stands still. The other invariants rely on this, since they take each
// path from its ends.
//
// Positions are judged to within the tick's tolerance, and a part's to within twice that, since each of its
// mounts is rounded by itself.
#include <cmath>

#include "invariants.hpp"

namespace shmup::test {
namespace {

void check_pieces(Tick& tick) {
    for (const Piece& before : tick.before.pieces) {
        const Piece* after = tick.after.find(before.id);
        if (!after || before.bounds.size().x > 10000 || before.bounds.size().y > 10000)
            continue;  // The outer walls.
        const bool moved_as_said =
            glm::distance(before.bounds.min + after->move, after->bounds.min) <= tick.tolerance;
        if (!moved_as_said || (before.tag != driven_piece && after->move != before.velocity))
            tick.fail("moves: a piece did not move by its velocity", before.id, before.velocity, after->move);
        count<"moves: a platform">(before.tag == driven_piece && after->move != Vektor2D(0, 0));
    }
}

bool was_bumped(const Tick& tick, const ActorTrack& actor) {
    return std::any_of(tick.events.bumps.begin(), tick.events.bumps.end(),
                       [&](const Bump& bump) { return bump.actor.id == actor.id; });
}

void check_confinement(Tick& tick, const ActorTrack& actor) {
    const Bounds body = bounds_around(convex_of(actor.spec->shape, actor.end.position, actor.end.angle));
    const Rect field = tick.after.playfield.rect();
    const Vec beyond = glm::max(Vec(field.min) - body.min, body.max - Vec(field.max));
    const double most = actor.moves_by(Movement::platforming) ? beyond.x : std::max(beyond.x, beyond.y);
    const bool held_back = was_bumped(tick, actor) || is_crushed(tick, actor);
    if (most > tick.tolerance && !held_back)
        tick.fail("moves: a confined actor is outside the playfield", most, actor);
    count<"moves: a confined actor at the edge">(most > -tick.tolerance);
}

void check_root(Tick& tick, const ActorTrack& actor) {
    const ActorSpec& spec = *actor.spec;
    const Vec made = actor.end.position - actor.start.position;
    if (spec.edge == Edge::confined) check_confinement(tick, actor);
    if (actor.before && !actor.moves_by(Movement::platforming) && actor.start.position != Vec(spec.position))
        tick.fail("moves: an actor did not start where the game left it", actor);
    if (actor.desired_move && !was_bumped(tick, actor) &&
        glm::distance(made, *actor.desired_move) > tick.tolerance)
        tick.fail("moves: an actor did not make its move, and has no bump", actor);
    const bool turns_freely = !spec.mind && !spec.script && actor.moves_by(Movement::free);
    if (turns_freely &&
        std::abs(actor.end.angle - actor.start.angle - (actor.frozen ? 0 : spec.spin)) > 0.01 &&
        std::none_of(tick.script_events.moves.begin(), tick.script_events.moves.end(),
                     [&](const ScriptMove& move) { return move.key == actor.id.bits(); }))
        tick.fail("moves: an actor did not turn by its spin", actor);
    count<"moves: an actor that scrolls">(spec.scrolls && tick.before.playfield.scroll != Vektor2D(0, 0));
    count<"moves: a frozen actor">(actor.frozen);
    count<"moves: a mind on the move">(spec.mind && !actor.desired_move && made != Vec(0, 0));
}

void check_part(Tick& tick, const ActorTrack& part) {
    double asked = 0;
    for (const ScriptMove& move : tick.script_events.moves) {
        if (move.key == part.id.bits()) asked += glm::length(move.offset);
    }
    const Mount& mount = part.after ? part.after->mount : part.spec->mount;
    const ActorTrack& parent = *part.parent;
    const Vec place = on_mount(parent, parent.end, mount).position;
    if (part.after && glm::distance(place, part.end.position) > 2 * tick.tolerance)
        tick.fail("moves: a part is off its mount", part);
    const double orbit = part.frozen ? 0 : mount.orbit;
    const double moved_by = glm::distance(Vec(mount.offset), turned(part.spec->mount.offset, orbit));
    if (part.after && moved_by > asked + mind_speed_of(part) + tick.tolerance)
        tick.fail("moves: a mount did not follow its orbit", part);
}

void check_flight(Tick& tick, const ProjectileTrack& projectile) {
    const Projectile& before = *projectile.before;
    if (projectile.after && projectile.after->age != before.age + (projectile.frozen ? 0 : 1))
        tick.fail("moves: a projectile's age is miscounted", projectile);
    // One that bounces 64 times in a tick drops the rest of its move.
    if (projectile.legs.size() > 64 || (projectile.is(LaserType::straight) && before.laser.attached)) return;
    for (const ProjectileTrack::Leg& leg : projectile.legs) {
        if (leg.doubt <= tick.tolerance + 1e-4 * glm::length(leg.velocity)) continue;
        // Moving walls push what is frozen, and one that starts a leg in a wall is first put out of it.
        // A long one may have been in it at the angle that it had before its bounce.
        const Shape shape = shape_for_walls(before);
        const Convex start = turns_with_angle(shape) ? segment(leg.from, leg.from, outer_radius(shape))
                                                     : convex_of(shape, leg.from, 0);
        const bool displaced =
            projectile.frozen ? tick.moving_wall_in(projectile.bounds.grown(tick.tolerance))
                              : tick.nearest_wall(start, leg.from_time, 2 * tick.tolerance).first != nullptr;
        if (!(displaced || projectile.by_piece) || before.kind.ignores_terrain)
            tick.fail("moves: a projectile did not follow its velocity", leg.doubt, projectile);
    }
    count<"moves: a frozen projectile">(projectile.frozen);
    count<"moves: a projectile that slows to home">(
        before.motion.homing_slows && before.motion.acceleration == 0 && !before.orbit && projectile.after &&
        glm::length(projectile.after->velocity) <
            0.9F * std::min(glm::length(before.velocity), before.motion.max_speed));
    count<"moves: a homing projectile">(before.motion.homing > 0 && projectile.after &&
                                        projectile.after->velocity != before.velocity);
}

}  // namespace

void check_moves(Tick& tick) {
    check_pieces(tick);
    for (const ActorTrack& actor : tick.actors) {
        if (actor.dead_from < 0 || actor.root->parent_id)
            continue;  // The game took its power, so it makes no move.
        if (actor.parent) {
            check_part(tick, actor);
        } else {
            check_root(tick, actor);
        }
    }
    for (const ProjectileTrack& projectile : tick.projectiles) check_flight(tick, projectile);
}

}  // namespace shmup::test
