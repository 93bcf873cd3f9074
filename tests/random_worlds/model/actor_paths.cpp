// Works out the path of each actor through a tick, from its two ends and the events, as docs/world.md gives
// it. Angles change at a steady rate. A free actor goes straight. A slide goes straight to the wall, and
// then along it. A platforming actor moves along each axis at its own pace until that axis is stopped. A part
// is carried round by its parent. Where the events do not settle the path, it is the chord, with a doubt.
#include <cmath>

#include "../tally.hpp"
#include "pushes.hpp"

namespace shmup::test {
namespace {

// An actor that the tick began without, as it was at its end.
std::map<ActorId, ActorInfo> newborn_actors(const Tick& tick) {
    std::map<ActorId, ActorInfo> newborn;
    const auto note = [&](const ActorInfo& info) {
        if (!tick.before.find(info.id)) newborn[info.id] = info;
    };
    for (const Actor& actor : tick.after.actors) note({.id = actor.id(), .type = actor.type});
    for (const Death& death : tick.events.deaths) note(death.actor);
    for (const Departure& departure : tick.events.departures) note(departure.actor);
    return newborn;
}

// A type's parts are spawned straight after it, depth first, so their ids tell which is which.
void list_newborn(Tick& tick, const ActorType& type, ActorId parent, std::map<ActorId, ActorInfo>& newborn) {
    if (newborn.empty()) return tick.fail("ends: a spawned actor is not there, and has no end");
    const ActorId id = newborn.begin()->first;
    newborn.erase(newborn.begin());
    tick.actors.push_back({.id = id, .spec = &type.actor, .parent_id = parent});
    for (const ActorType& part : type.parts) list_newborn(tick, part, id, newborn);
}

void list_actors(Tick& tick) {
    for (const Actor& actor : tick.before.actors) {
        tick.actors.push_back(
            {.id = actor.id(), .spec = &actor, .before = &actor, .parent_id = actor.mount.parent});
        tick.actors.back().start = {actor.position, actor.angle};
    }
    std::map<ActorId, ActorInfo> newborn = newborn_actors(tick);
    for (const ActorInfo& spawn : tick.events.spawns) {
        const std::size_t root = tick.actors.size();
        list_newborn(tick, tick.catalogue.actors.at(spawn.type), {}, newborn);
        if (root < tick.actors.size()) tick.actors[root].start = {spawn.position, spawn.angle};
    }
    if (!newborn.empty()) tick.fail("ends: an actor came with no event", newborn.begin()->first);
}

void note_end(const Tick& tick, ActorTrack& actor) {
    actor.after = tick.after.find(actor.id);
    ActorInfo info{.faction = actor.spec->faction, .position = actor.start.position};
    if (actor.after)
        info = {
            .faction = actor.after->faction, .position = actor.after->position, .angle = actor.after->angle};
    for (const Death& death : tick.events.deaths) {
        if (death.actor.id == actor.id) info = death.actor;
    }
    for (const Departure& departure : tick.events.departures) {
        if (departure.actor.id == actor.id) info = departure.actor;
    }
    actor.end = {info.position, info.angle};
    actor.faction = info.faction;
    actor.frozen = tick.before.frozen.contains(actor.faction);
}

bool is_upright(const ActorTrack& actor) {
    return !actor.parent && (actor.spec->side_view || actor.spec->movement == Movement::platforming);
}

// Its spin and what its scripts add. A mirrored part spins the other way, but a script's turn is in the
// world's axes.
double own_turn_of(const Tick& tick, const ActorTrack& actor) {
    double sum = actor.frozen ? 0 : (actor.parent && actor.mirrored ? -1.0 : 1.0) * actor.spec->spin;
    for (const ScriptMove& move : tick.script_events.moves) {
        if (move.key == actor.id.bits()) sum += move.turn;
    }
    return sum;
}

// What a mind or the game adds to the turn that was expected goes the shorter way round.
void trace_turn(ActorTrack& actor, double expected) {
    const double added = shorter_way(actor.end.angle - actor.start.angle - expected);
    actor.turn = actor.flipped ? 0 : expected + added;
    // Neither way is the shorter, so it may have been anywhere that either leads.
    if (std::abs(added) > 179.9 && !actor.flipped) actor.turn_in_doubt = true;
}

bool changed_by_game(const Tick& tick, const ActorTrack& actor) {
    const auto names_it = [&](const GameChanges::Deed& deed) { return deed.subject == actor.id.bits(); };
    return std::any_of(tick.changes.deeds.begin(), tick.changes.deeds.end(), names_it) ||
           (actor.parent && changed_by_game(tick, *actor.parent));
}

Vec script_move_of(const Tick& tick, const ActorTrack& actor) {
    Vec sum{0, 0};
    for (const ScriptMove& move : tick.script_events.moves) {
        if (move.key == actor.id.bits()) sum += Vec(move.offset);
    }
    return sum;
}

// How far the pieces near it, one-way pieces and conveyors too, can have carried or pushed it.
double push_near(const Tick& tick, const ActorTrack& actor) {
    const Bounds region = Bounds::around(actor.start.position, actor.end.position)
                              .grown(actor.reach + outer_radius(actor.spec->shape) + 1);
    const double belt = actor.spec->movement == Movement::platforming ? 1 : 0;
    double sum = 0;
    const auto add = [&](const Piece& piece) {
        const Rect covered = piece.bounds.swept(-piece.move);
        if (region.touches({covered.min, covered.max}))
            sum += glm::length(piece.move) + belt * std::abs(piece.surface_speed);
    };
    for (const Piece& piece : tick.after.pieces) add(piece);
    for (const Piece& piece : tick.events.broken_walls) add(piece);
    return sum;
}

// How far it can have jumped when it was put out of a wall that it started in or turned into.
double jump_out_of_wall(const Tick& tick, const ActorTrack& actor) {
    const Convex body = convex_of(actor.spec->shape, actor.start.position, actor.end.angle);
    const double depth = -tick.nearest_wall(body, 0).second;
    // Each of several walls may put it out in turn.
    return depth > tick.tolerance / 8 ? 4 * depth + outer_radius(actor.spec->shape) : 0;
}

void give_up_on_path(ActorTrack& actor) {
    actor.doubt = 2 * std::max(actor.reach, glm::distance(actor.start.position, actor.end.position));
    count<"paths: in doubt">();
}

void trace_desired_move(const Tick& tick, ActorTrack& actor) {
    const ActorSpec& spec = *actor.spec;
    Vec move = actor.frozen ? Vec(0, 0) : Vec(spec.velocity) + script_move_of(tick, actor);
    if (spec.scrolls) move += Vec(tick.before.playfield.scroll);
    move += knockback_of(actor);
    if (spec.edge != Edge::confined && mind_speed_of(actor) == 0) actor.own_move = move;
    if (spec.edge == Edge::confined) {
        const Playfield& field = tick.after.playfield;
        const Vec extent = bounds_around(convex_of(spec.shape, {0, 0}, actor.end.angle)).max;
        const Vec room = glm::max(Vec(field.half_size) - extent, 0.0);
        const Vec goal =
            glm::clamp(actor.start.position + move, Vec(field.centre) - room, Vec(field.centre) + room);
        move = goal - actor.start.position;
    }
    const CrowdPush push = crowd_push_of(tick, actor);
    actor.reach = glm::length(move) + mind_speed_of(actor) + glm::length(push.move) + push.doubt;
    if (mind_speed_of(actor) == 0 && push.doubt == 0) actor.desired_move = move;
}

// Tries the path that meets one surface, and spends the rest of the tick sliding along it or standing at it.
bool trace_simple_slide(const Tick& tick, ActorTrack& actor, Vec move, Vec normal) {
    const Vec made = actor.end.position - actor.start.position;
    const double closing = glm::dot(move, normal);
    if (closing >= 0) return false;
    const double time = std::clamp(glm::dot(made, normal) / closing, 0.0, 1.0);
    const Vec along = (1 - time) * (move - closing * normal);
    if (glm::distance(made, time * move + along) > tick.tolerance / 4) return false;
    actor.corner = actor.start.position + time * move;
    actor.corner_time = time;
    count<"paths: a slide with a corner">(time > 0.1 && time < 0.9);
    return true;
}

void trace_slide(const Tick& tick, ActorTrack& actor) {
    const Bump* bump = nullptr;
    for (const Bump& each : tick.events.bumps) {
        if (each.actor.id == actor.id) bump = &each;
    }
    if (!bump) return;
    const double displaced = push_near(tick, actor) + jump_out_of_wall(tick, actor);
    // A wedge between two walls speeds up a push.
    actor.reach += 4 * displaced;
    // Another slider may not hold a confined one outside the playfield, so that one slides a second time.
    if (bump->other && actor.spec->edge == Edge::confined) actor.reach *= 2;
    // A confined actor goes less far, and so more slowly, if a slide would lead it over the edge.
    const Bounds region = Bounds{actor.start.position, actor.start.position}.grown(
        actor.reach + outer_radius(actor.spec->shape));
    const Rect field = tick.after.playfield.rect();
    const bool by_edge =
        actor.spec->edge == Edge::confined && !(field.contains(region.min) && field.contains(region.max));
    const bool simple = !by_edge && displaced == 0 && !bump->crushed && actor.desired_move;
    if (!simple || !trace_simple_slide(tick, actor, *actor.desired_move, bump->normal))
        give_up_on_path(actor);
}

bool has_condition(const Tick& tick, const ActorTrack& actor, std::initializer_list<Condition> conditions) {
    return std::any_of(tick.events.conditions.begin(), tick.events.conditions.end(),
                       [&](const ActorCondition& event) {
                           return event.actor.id == actor.id &&
                                  std::count(conditions.begin(), conditions.end(), event.condition) > 0;
                       });
}

// How far its own moves and its pushes can take it.
double reach_of_platforming(const Tick& tick, const ActorTrack& actor, double pushed) {
    const ActorSpec& spec = *actor.spec;
    const PlatformTuning& tuning = spec.tuning;
    const Vec momentum = actor.before ? actor.before->body().memory.momentum : Vektor2D(0, 0);
    // A ladder lines it up by as much as its half width.
    const double run = std::max({std::abs(spec.velocity.x), tuning.walk_speed,
                                 tuning.wall_jump_speed > 0 ? tuning.wall_jump_push : 0}) +
                       tuning.corner_correction + pushed + std::abs(momentum.x) +
                       (is_by_a_ladder(tick, actor) ? outer_radius(spec.shape) : 0);
    const double rise =
        std::max({std::abs(spec.velocity.y), tuning.jump_speed, tuning.wall_jump_speed, tuning.fall_speed});
    return run * (1 + 2 * tuning.steepest_slope) + rise + momentum.y + 2 * tuning.step_height;
}

// Whether a ladder, a step, a gap, a wall slide or a platform's momentum may have bent its path.
bool is_assisted(const Tick& tick, const ActorTrack& actor) {
    const PlatformTuning& tuning = actor.spec->tuning;
    const Convex way = segment(actor.start.position, actor.end.position, outer_radius(actor.spec->shape));
    const bool by_wall = tick.nearest_wall(way, 1, 1).first != nullptr;
    const bool straight = glm::distance(actor.end.position - actor.start.position,
                                        Vec(actor.after->velocity)) <= tick.tolerance;
    return !straight && (is_by_a_ladder(tick, actor) || tuning.platform_momentum > 0 ||
                         (by_wall && (tuning.step_height > 0 || tuning.slips_into_gaps ||
                                      std::isfinite(tuning.wall_slide_speed))));
}

void trace_platforming(const Tick& tick, ActorTrack& actor) {
    const ActorSpec& spec = *actor.spec;
    const PlatformTuning& tuning = spec.tuning;
    const Vec made = actor.end.position - actor.start.position;
    const CrowdPush push = crowd_push_of(tick, actor);
    const double pushed = glm::length(push.move) + push.doubt + glm::length(knockback_of(actor));
    actor.reach = reach_of_platforming(tick, actor, pushed);
    const Bounds field = {tick.after.playfield.rect().min, tick.after.playfield.rect().max};
    const Bounds region =
        Bounds::around(actor.start.position, actor.end.position).grown(outer_radius(spec.shape) + 1);
    const bool shoved =
        spec.edge == Edge::confined && (region.min.x < field.min.x || region.max.x > field.max.x);
    actor.shoved = shoved || pushed > 0;
    const double displaced = push_near(tick, actor) + jump_out_of_wall(tick, actor);
    actor.reach += displaced * (1 + tuning.steepest_slope) + (shoved ? glm::length(made) : 0);

    const bool sloped =
        std::any_of(tick.before.pieces.begin(), tick.before.pieces.end(), [&](const Piece& piece) {
            return is_sloped(piece) && region.touches({piece.bounds.min, piece.bounds.max});
        });
    const bool stopped = has_condition(
        tick, actor,
        {Condition::wall_on_left, Condition::wall_on_right, Condition::ceiling, Condition::crushed});
    const bool corrected =
        actor.after && made.y > 0 && std::abs(made.x - actor.after->velocity.x) > tick.tolerance;
    if (actor.shoved || displaced > 0 || sloped || stopped || corrected || !actor.after ||
        is_assisted(tick, actor))
        return give_up_on_path(actor);
    if (!has_condition(tick, actor, {Condition::landed, Condition::landed_on_left_end})) return;
    if (has_condition(tick, actor, {Condition::jumped, Condition::wall_jumped, Condition::air_jumped}) ||
        spec.velocity.y > 0)
        return give_up_on_path(actor);

    const double fall = -spec.velocity.y, fastest = tuning.fall_speed;
    const double speed = std::clamp(fastest, fall - tuning.gravity, fall + tuning.gravity);
    actor.corner_time = std::clamp(-made.y / speed, 0.0, 1.0);
    actor.corner = actor.start.position + Vec(actor.corner_time * made.x, made.y);
    // The library leaves out a corner that is within a few roundings of the chord.
    actor.doubt = 4 * tick.tolerance / std::max(1 - actor.corner_time, 0.01);
    count<"paths: a landing">();
}

void trace_root(const Tick& tick, ActorTrack& actor) {
    const Actor* settled = tick.last.find(actor.id);
    if (actor.after) {
        // A platforming actor that changes shape keeps its soles in place, and a slider may refuse the game's
        // turn.
        actor.start = {actor.after->previous_position(), actor.after->previous_angle()};
        actor.mirrored = actor.after->mirrored();
    } else if (is_upright(actor)) {
        const double rightwards = turned({1, 0}, actor.end.angle).x;
        actor.mirrored =
            std::abs(rightwards) > 1e-9 ? rightwards < 0 : actor.before && actor.before->mirrored();
    }
    const Actor* earlier = settled ? settled : actor.before;
    const bool was_mirrored = earlier ? earlier->mirrored() : turned({1, 0}, actor.start.angle).x < -1e-9;
    actor.flipped = is_upright(actor) && actor.mirrored != was_mirrored;
    actor.corner = actor.start.position;
    trace_turn(actor, own_turn_of(tick, actor));

    if (actor.spec->movement == Movement::platforming) {
        trace_platforming(tick, actor);
    } else {
        trace_desired_move(tick, actor);
        if (actor.spec->movement == Movement::sliding) trace_slide(tick, actor);
    }
    // No event says where one that is gone began the tick, and the game's changes may have moved that.
    if (!actor.after && changed_by_game(tick, actor)) {
        actor.turn_in_doubt = true;
        if (actor.moves_by(Movement::platforming)) actor.doubt += 40;
    }
    const double chord = glm::distance(actor.start.position, actor.end.position);
    actor.speed = (actor.corner_time > 0 ? std::max(actor.reach, chord) : chord) + actor.doubt;
}

void trace_part(const Tick& tick, ActorTrack& part) {
    const ActorTrack& parent = *part.parent;
    const Mount& mount = part.spec->mount;
    const Actor *settled = tick.last.find(part.id), *settled_parent = tick.last.find(parent.id);
    part.mirrored = mount.turns_with_parent && parent.mirrored;
    part.flipped = (parent.parent && parent.flipped) || (settled ? settled->mirrored() != part.mirrored
                                                                 : mount.turns_with_parent && parent.flipped);
    // Its mount says where one that is gone began the tick, unless the game has just changed what bears it.
    part.start = part.after ? Pose{part.after->previous_position(), part.after->previous_angle()}
                            : on_mount(parent, parent.start, mount);
    // A flip puts it on the other side at once, and from there it keeps its place by its root.
    if (part.flipped)
        part.start = {part.end.position + part.root->start.position - part.root->end.position,
                      part.end.angle};

    const bool is_carried = mount.turns_with_parent && !is_upright(parent);
    double carried = is_carried ? parent.turn : 0;
    // "Parts follow a new `angle` during the next tick, the shorter way round, and are swept."
    const bool stays_mounted = settled && settled_parent && settled->mount.parent == parent.id;
    const double by_game = is_carried && !parent.parent && stays_mounted
                               ? shorter_way(parent.start.angle - settled_parent->angle)
                               : 0;
    carried += by_game;
    const double side = part.mirrored ? -1 : 1;
    part.swing = part.flipped ? 0 : carried + side * (part.frozen ? 0 : mount.orbit);
    trace_turn(part, carried + own_turn_of(tick, part));

    const Vec arm = part.start.position - parent.start.position;
    part.drift = turned(part.end.position - parent.end.position, -part.swing) - arm;
    const double length = glm::length(arm) + glm::length(part.drift);
    const bool changed = changed_by_game(tick, part);
    // Of several changes by the game, some are jumps and some are swept, and the ends do not tell which came
    // first.
    const bool unclear =
        changed && (!part.after || part.flipped || !part.before || part.before->age() == 0 ||
                    std::max(std::abs(carried), std::abs(by_game)) > 179.9 || glm::length(part.drift) > 1);
    if (unclear || (is_carried && parent.turn_in_doubt) ||
        (part.flipped && parent.parent && !parent.flipped)) {
        part.turn_in_doubt = true;
        part.doubt = 8 * (length + (part.after ? 0 : 60));
    }
    part.speed =
        parent.speed + glm::radians(std::abs(part.swing)) * length + glm::length(part.drift) + part.doubt;
    part.on_arc = parent.on_arc || part.swing != 0;
    count<"paths: a swinging part">(part.swing != 0);
    count<"paths: a part that follows the game's turn">(changed && !unclear && carried != parent.turn &&
                                                        is_carried);
    count<"paths: a part that flips">(part.flipped);
    count<"paths: a part of a part">(parent.parent != nullptr);
}

// A parent may be younger than its part, so this traces the parent first.
void trace_actor(Tick& tick, ActorTrack& actor) {
    if (actor.root) return;
    actor.root = &actor;
    for (ActorTrack& other : tick.actors) {
        if (other.id != actor.parent_id) continue;
        trace_actor(tick, other);
        actor.parent = &other;
        actor.root = other.root;
    }
    note_end(tick, actor);
    if (actor.parent) {
        trace_part(tick, actor);
    } else {
        trace_root(tick, actor);
    }
    const ActorSpec& spec = *actor.spec;
    const double size = std::max({outer_radius(spec.shape), outer_radius(actor.hurt_shape()),
                                  outer_radius(spec.graze_shape.value_or(Point{}))});
    actor.bounds =
        Bounds::around(actor.start.position, actor.end.position).grown(size + actor.speed + tick.tolerance);
}

}  // namespace

Pose on_mount(const ActorTrack& parent, const Pose& pose, const Mount& mount) {
    const double side = mount.turns_with_parent && parent.mirrored ? -1 : 1;
    const double level_axes = parent.mirrored ? 180 : 0;
    const double axes = !mount.turns_with_parent ? 0 : is_upright(parent) ? level_axes : pose.angle;
    return {pose.position + turned(Vec(mount.offset) * Vec(1, side), axes), axes + side * mount.angle};
}

Pose ActorTrack::at(double time) const {
    const double angle = end.angle - (1 - time) * turn;
    const double own_doubt = doubt * (1 - time);
    if (!parent) {
        if (time < corner_time)
            return {glm::mix(start.position, corner, time / corner_time), angle, own_doubt};
        const double share = time >= 1 ? 1 : (time - corner_time) / (1 - corner_time);
        return {glm::mix(corner, end.position, share), angle, own_doubt};
    }
    const Pose base = parent->at(time);
    const Vec arm = start.position - parent->start.position + time * drift;
    return {base.position + turned(arm, time * swing), angle, base.doubt + own_doubt};
}

double ActorTrack::speed_of(const Shape& shape) const {
    return speed + (turns_with_angle(shape) ? glm::radians(std::abs(turn)) * outer_radius(shape) : 0);
}

void trace_actors(Tick& tick) {
    list_actors(tick);
    for (ActorTrack& actor : tick.actors) trace_actor(tick, actor);
}

}  // namespace shmup::test
