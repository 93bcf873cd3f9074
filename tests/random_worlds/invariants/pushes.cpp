// A crowd moves an actor as far as its overlaps and the weights say, and knockback dies away by its share.
// That knockback is part of an actor's move is checked with the other moves.
//
// A push is judged to within its doubt, which model/pushes.cpp explains, and the tick's tolerance.
#include "../model/pushes.hpp"

#include "invariants.hpp"

namespace shmup::test {
namespace {

void check_crowd(Tick& tick, const ActorTrack& actor) {
    const CrowdPush push = crowd_push_of(tick, actor);
    const auto bumps_it = [&](const Bump& bump) { return bump.actor.id == actor.id; };
    const bool bumped = std::any_of(tick.events.bumps.begin(), tick.events.bumps.end(), bumps_it);
    count<"pushes: a crowd presses a slider against something">(push.doubt > 0 && bumped);
    count<"pushes: a platforming actor in a crowd">(push.doubt > 0 && actor.moves_by(Movement::platforming));
    if (push.doubt == 0 || !actor.own_move || bumped) return;
    const Vec pushed = actor.end.position - actor.start.position - *actor.own_move;
    if (glm::distance(pushed, push.move) > push.doubt + tick.tolerance)
        tick.fail("pushes: the crowd's is wrong", pushed, "for", push.move, "within", push.doubt, actor);
    count<"pushes: a crowd's push is measured">(glm::length(push.move) > 4 * (push.doubt + tick.tolerance));
}

void check_decay(Tick& tick, const ActorTrack& actor) {
    Vec expected = actor.spec->knockback;
    if (!actor.frozen) {
        expected = knockback_of(actor) * (1.0 - actor.spec->knockback_decay);
        // A platforming actor's rise goes into its velocity.
        if (actor.moves_by(Movement::platforming)) expected.y = 0;
    }
    // The last hundredth of a unit is dropped.
    if (glm::distance(expected, Vec(actor.after->knockback)) > 0.0101)
        tick.fail("pushes: knockback does not die away as it should", actor.after->knockback, "for", expected,
                  actor);
    count<"pushes: knockback">(!actor.frozen && expected != Vec(0, 0));
    count<"pushes: knockback waits while frozen">(actor.frozen && expected != Vec(0, 0));
}

}  // namespace

void check_pushes(Tick& tick) {
    for (const ActorTrack& actor : tick.actors) {
        if (actor.dead_from < 0) continue;
        if (!actor.parent_id) check_crowd(tick, actor);
        if (actor.after) check_decay(tick, actor);
    }
}

}  // namespace shmup::test
