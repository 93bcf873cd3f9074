// Reports and removes the actors that have died or departed.

#include <utility>

#include <shmup/collision/screen.hpp>

#include "world/actors/lifecycle.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

void mark_roots_with_parts_in_bounds(WorldState& world, const Rect& bounds) {
    world.work.parts.for_each([&](std::uint32_t index) {
        Actor& part = world.actors[index];
        Actor* root = is_alive(world, part) ? root_of(world, part) : nullptr;
        if (root && root->edge == Edge::leaves && !extras_of(*root).part_in_bounds)
            extras_of(*root).part_in_bounds = inside_screen(part.collider(), bounds);
    });
}

std::optional<DepartureCause> departure_cause(const WorldState& world, Actor& actor, const Rect& bounds) {
    if (!has_finite_pose(actor)) return DepartureCause::not_finite;
    if (actor.age() >= actor.lifetime) return DepartureCause::aged;
    if (actor.mount.parent || actor.edge != Edge::leaves) return std::nullopt;
    bool& entered = record_of(actor).entered;
    const bool part_in_bounds = std::exchange(extras_of(actor).part_in_bounds, false);
    if (inside_screen(actor.collider(), bounds)) {
        entered = true;
        return std::nullopt;
    }
    if (part_in_bounds) return std::nullopt;
    // An actor that was born inside and crossed the edge in its first tick has never been marked as entered.
    if (entered || (actor.age() == 1 && bounds.contains(actor.previous_position())))
        return DepartureCause::left;
    return actor.age() >= world.entry_ticks ? std::optional(DepartureCause::aged) : std::nullopt;
}

}  // namespace

void find_changes_by_rules(WorldState& world) {
    ActorSet& unsettled = world.work.unsettled;
    const std::uint32_t count = world.actors.size();
    unsettled.grow(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        prefetch(&world.actors[std::min(index + 2 * actors_fetched_ahead, count - 1)].power);
        const Actor& actor = world.actors[index];
        if (!(actor.power > 0) || actor.invulnerable_ticks > 0) unsettled.insert(index);
    }
}

void end_tick(WorldState& world) {
    const Rect bounds = world.playfield.rect().grown(world.playfield.margin);
    mark_roots_with_parts_in_bounds(world, bounds);
    world.work.unsettled.for_each([&](std::uint32_t index) {
        Actor& actor = world.actors[index];
        if (record_of(actor).removed) return;
        if (!(actor.power > 0)) {
            const ActorExtras& extras = extras_of(actor);
            world.log.deaths.push_back({info_of(actor), actor.score, extras.killer, extras.killer_faction});
            mark_removed(world, actor);
        } else if (const auto cause = departure_cause(world, actor, bounds)) {
            depart(world, actor, *cause);
        }
        settle(actor);
        if (actor.invulnerable_ticks > 0 && actor.invulnerable_ticks != unlimited) --actor.invulnerable_ticks;
    });
    for (const ScriptSource& source : world.work.script_events->vanishes) {
        Actor* actor = world.find(owner_of(source));
        if (actor && actor->vanishes) depart(world, *actor, DepartureCause::vanished);
    }
    world.work.parts.for_each([&](std::uint32_t index) {
        Actor& part = world.actors[index];
        if (!record_of(part).removed && !ancestors_alive(world, part))
            depart(world, part, DepartureCause::parent_gone);
    });
    free_removed_actors(world);
}

}  // namespace shmup::detail
