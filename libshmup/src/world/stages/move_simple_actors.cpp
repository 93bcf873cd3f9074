// Moves the simple actors that have not drifted already: those that are alive and `free`, are no part and
// have none.
//
// Such an actor's move depends on no other, and unless it is hurt, the end of the tick finds it as the move
// left it. So one pass moves it, fills its columns and settles it, within two of its cache lines. It is left
// for `end_tick` only if it may depart or has invulnerability to count down. The outcome is what
// `move_actors` and `end_tick` would give for a special actor.

#include <utility>

#include "world/actors/lifecycle.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/paths.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// Returns whether the actor has been mirrored in this tick.
bool update_mirroring(Actor& actor) {
    const bool mirrored = actor.mirrored();
    set_angle(actor, exact_angle_of(actor));
    return std::exchange(record_of(actor).mirrored, mirrored) != mirrored;
}

// Returns whether the turn needs a path. That does not stray from the move, so tracing it can wait, and
// the columns hold as they are.
bool note_turn(WorldState& world, const Actor& actor, std::uint32_t index, float turn) {
    const bool round = !std::signbit(world.work.columns.radii[index]);
    if (!world.work.any_lasers && (round || !turning_matters(world, actor))) return false;
    ActorMotion& motion = world.work.edit_motion(index);
    motion.turn = turn;
    motion.path_pending = true;
    return true;
}

// False if `end_tick` may have more to do for it than to settle it.
SHMUP_INLINE bool ends_simply(const Actor& actor, const Rect& bounds) {
    const bool counting = actor.invulnerable_ticks > 0 && actor.invulnerable_ticks != unlimited;
    return !counting && actor.age() < actor.lifetime && has_finite_pose(actor) &&
           (actor.edge != Edge::leaves || bounds.contains(actor.position));
}

// Returns whether it leaves the actor with a pending path.
bool move_simple_actor(WorldState& world, std::uint32_t index, FactionSet frozen_factions,
                       const Rect& bounds) {
    WorldWorkspace& work = world.work;
    Actor& actor = world.actors[index];
    if (work.special.contains(index) || actor.movement != Movement::free || !(actor.power > 0)) {
        work.special.insert(index);
        return false;
    }
    static constexpr ActorMotion no_motion;
    const ActorMotion& desired = work.with_motion.contains(index) ? work.motions[index] : no_motion;
    const bool frozen = frozen_factions.contains(actor.faction);
    const float turn = frozen ? 0 : desired.turn + actor.spin;
    if (!frozen) grow_older(actor);
    add_to_angle(actor, turn);

    const Vektor2D start = actor.position;
    Vektor2D end = start + whole_move_of(actor, desired, frozen, world.playfield.scroll);
    if (actor.edge == Edge::confined) end = confined(world.playfield, actor, end);
    actor.position = end;
    work.columns.starts[index] = start;
    work.columns.moves[index] = between(start, end);

    const bool flipped = actor.side_view && update_mirroring(actor);
    if (ends_simply(actor, bounds)) {
        if (actor.edge == Edge::leaves) record_of(actor).entered = true;
        settle(actor);
    } else {
        work.unsettled.insert(index);
    }
    return record_of(actor).previous_angle != exact_angle_of(actor) && !flipped &&
           note_turn(world, actor, index, turn);
}

}  // namespace

std::size_t move_simple_actors(WorldState& world) {
    const FactionSet frozen = world.projectiles.frozen();
    const Rect bounds = world.playfield.rect().grown(world.playfield.margin);
    const std::uint32_t fetch_end = prefetch_end(world.actors.size());
    std::size_t pending_paths = 0;
    world.work.unmoved.for_each([&](std::uint32_t index) {
        if (index < fetch_end) {
            const Actor& later = world.actors[index + actors_fetched_ahead];
            prefetch(&later.position);
            prefetch(&record_of(later).age);
        }
        pending_paths += move_simple_actor(world, index, frozen, bounds) ? 1 : 0;
    });
    return pending_paths;
}

}  // namespace shmup::detail
