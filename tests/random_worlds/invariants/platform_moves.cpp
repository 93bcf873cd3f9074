// A platforming actor makes only the jumps that its tuning allows, one at a time. One that climbs is in front
// of a ladder, and one that slides down a wall is against it, and no faster than it should be. On a level
// floor that stands still, a conveyor carries it by its speed, and its grip limits the change of its
// velocity.
//
// A body with no size counts as one of several roundings, so what is within eight times the tick's tolerance
// of a piece counts as touching it.
#include "invariants.hpp"

namespace shmup::test {
namespace {

int times_of(const Tick& tick, const ActorTrack& actor, std::initializer_list<Condition> conditions) {
    const auto counts = [&](const ActorCondition& event) {
        return event.actor.id == actor.id &&
               std::count(conditions.begin(), conditions.end(), event.condition) > 0;
    };
    return static_cast<int>(
        std::count_if(tick.events.conditions.begin(), tick.events.conditions.end(), counts));
}

Bounds box_at(const ActorTrack& actor, const Pose& pose) {
    return bounds_around(convex_of(actor.spec->shape, pose.position, pose.angle));
}

void check_jumps(Tick& tick, const ActorTrack& actor, int& air_jumps) {
    const PlatformTuning& tuning = actor.spec->tuning;
    const int from_wall = times_of(tick, actor, {Condition::wall_jumped}),
              in_air = times_of(tick, actor, {Condition::air_jumped});
    const int all = from_wall + in_air + times_of(tick, actor, {Condition::jumped});
    air_jumps += in_air;
    if (all > 1 || air_jumps > tuning.air_jumps || (from_wall > 0 && tuning.wall_jump_speed == 0) ||
        (in_air > 0 && !actor.spec->intent.jump))
        tick.fail("platforming: a jump too many", actor);
    // A body that is found on a floor, and leaves it at once, has no event for that.
    const bool supported =
        all > in_air || actor.after->body().standing() || actor.after->body().climbing() ||
        times_of(tick, actor,
                 {Condition::landed, Condition::landed_on_left_end, Condition::dropped_through,
                  Condition::passed_left_ledge, Condition::passed_right_ledge}) > 0;
    const bool may_jump =
        actor.spec->intent.jump && !actor.spec->intent.drop && !actor.frozen && !is_crushed(tick, actor);
    if (may_jump && all == 0 && air_jumps < tuning.air_jumps)
        tick.fail("platforming: an air jump is refused", actor);
    if (supported) air_jumps = 0;
    count<"platforming: a wall jump">(from_wall > 0);
    count<"platforming: an air jump">(in_air > 0);
}

void check_ladder(Tick& tick, const ActorTrack& actor) {
    const Piece* ladder = tick.after.find(actor.after->body().ladder);
    // A crowd, knockback or the playfield's edge may shove it off after its own move.
    if (!ladder || actor.frozen || actor.shoved) return;
    if (ladder->solidity != Solidity::ladder ||
        !box_at(actor, actor.end).grown(8 * tick.tolerance).touches({ladder->bounds.min, ladder->bounds.max}))
        tick.fail("platforming: climbs no ladder", actor);
    if (glm::length(actor.after->velocity) > actor.spec->tuning.climb_speed)
        tick.fail("platforming: climbs too fast", actor);
    count<"platforming: on a ladder">();
    count<"platforming: on a ladder that moves">(ladder->move != Vektor2D(0, 0));
}

void check_wall_slide(Tick& tick, const ActorTrack& actor) {
    const auto side = static_cast<float>(actor.after->body().wall_slide_side);
    // A ceiling holds back one that a rising wall would take along.
    if (side == 0 || actor.frozen || actor.shoved || times_of(tick, actor, {Condition::ceiling}) > 0) return;
    const double fall = -actor.after->velocity.y;
    const Bounds box = box_at(actor, actor.end);
    const double face = side > 0 ? box.max.x : box.min.x;
    // It was against the wall before this tick's fall.
    const Vec drop(0, std::abs(fall));
    const Bounds beside =
        Bounds{Vec(face, box.min.y) - drop, Vec(face, box.max.y) + drop}.grown(8 * tick.tolerance);
    const auto bears = [&](const Wall& wall) {
        const double grip = tick.before.find(wall.id)->grip;
        return bounds_around(wall.at(1)).touches(beside) && grip > 0 &&
               fall + wall.move.y <= actor.spec->tuning.wall_slide_speed / grip + 1e-3;
    };
    // One that slips into a gap has left the wall.
    if (std::none_of(tick.walls.begin(), tick.walls.end(), bears) && !actor.spec->tuning.slips_into_gaps)
        tick.fail("platforming: slides down no wall, or too fast", actor,
                  WallsNear{tick, actor.end.position});
    count<"platforming: a wall slide">();
}

void check_surface(Tick& tick, const ActorTrack& actor) {
    const Piece* floor = tick.after.find(actor.after->body().ground);
    const bool on_it_alone =
        floor && !is_sloped(*floor) && floor->move == Vektor2D(0, 0) && actor.before &&
        actor.before->body().ground == floor->id && actor.start.position.y == actor.end.position.y &&
        std::min(actor.start.position.x, actor.end.position.x) > floor->bounds.min.x + tick.tolerance &&
        std::max(actor.start.position.x, actor.end.position.x) < floor->bounds.max.x - tick.tolerance;
    const auto is_its = [&](const ActorCondition& event) { return event.actor.id == actor.id; };
    if (!on_it_alone || actor.shoved || actor.frozen || actor.spec->tuning.slips_into_gaps ||
        actor.spec->intent.climb != 0 || tick.moving_wall_in(actor.bounds) ||
        tick.nearest_wall(convex_of(actor.spec->shape, actor.start.position, 0), 0).second <
            -tick.tolerance / 8 ||
        std::any_of(tick.events.conditions.begin(), tick.events.conditions.end(), is_its))
        return;
    // Of two floors that overlap there, either may count.
    const Bounds soles = box_at(actor, actor.start).grown(8 * tick.tolerance);
    const auto is_unlike = [&](const Piece& other) {
        return (other.grip != floor->grip || other.surface_speed != floor->surface_speed ||
                other.move != floor->move) &&
               soles.touches({other.bounds.min, other.bounds.max});
    };
    if (std::any_of(tick.after.pieces.begin(), tick.after.pieces.end(), is_unlike)) return;

    const double speed = actor.after->velocity.x, made = actor.end.position.x - actor.start.position.x;
    if (std::abs(made - speed - floor->surface_speed) > tick.tolerance)
        tick.fail("platforming: a floor carries it wrongly", "at", floor->surface_speed, actor);
    const double rate = std::max(actor.spec->tuning.acceleration, actor.spec->tuning.deceleration);
    if (std::isfinite(rate) && std::abs(speed - actor.spec->velocity.x) > rate * floor->grip + 1e-3)
        tick.fail("platforming: more grip than its floor has", floor->grip, actor);
    count<"platforming: on a conveyor">(floor->surface_speed != 0);
    count<"platforming: on ice">(floor->grip < 1);
}

}  // namespace

void check_platform_moves(Tick& tick, AirJumps& air_jumps) {
    for (const ActorTrack& actor : tick.actors) {
        const auto resets = [&](const GameChanges::Deed& deed) { return deed.subject == actor.id.bits(); };
        // A teleport or a change of movement starts its body afresh, so the count is taken from that.
        if (actor.before && std::any_of(tick.changes.deeds.begin(), tick.changes.deeds.end(), resets))
            air_jumps.erase(actor.id);
        if (!actor.moves_by(Movement::platforming) || !actor.after) continue;
        int made = 0;
        if (const auto known = air_jumps.find(actor.id); known != air_jumps.end()) {
            made = known->second;
        } else if (actor.before) {
            made = actor.before->body().memory.air_jumps_made;
        }
        check_jumps(tick, actor, made);
        air_jumps[actor.id] = made;
        check_ladder(tick, actor);
        check_wall_slide(tick, actor);
        check_surface(tick, actor);
    }
}

}  // namespace shmup::test
