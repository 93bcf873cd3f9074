// The two ends of a tick: taking in the game's changes, and clearing out who died or left.

#include <utility>

#include <shmup/collision/screen.hpp>

#include "world/phases.hpp"

namespace shmup::detail {
namespace {

bool has_finite_pose(const Actor& actor) {
    return is_finite(actor.position) && std::isfinite(actor.angle);
}

void depart(WorldState& world, Actor& actor, DepartureCause cause) {
    ActorInfo info = info_of(actor);
    if (cause == DepartureCause::not_finite) {
        info.position = record_of(actor).settled_position;
        info.angle = 0;
    }
    world.log.departures.push_back({info, cause});
    retire(world, actor);
}

void note_parts_in_view(WorldState& world, const Rect& bounds) {
    for (Actor& part : world.actors) {
        Actor* root = part.mount.parent && stands(world, part) ? root_of(world, part) : nullptr;
        if (root && root->edge == Edge::leaves && !record_of(*root).part_in_view)
            record_of(*root).part_in_view = inside_screen(part.collider(), bounds);
    }
}

std::optional<DepartureCause> reason_to_go(const WorldState& world, Actor& actor, const Rect& bounds) {
    if (!has_finite_pose(actor)) return DepartureCause::not_finite;
    if (actor.age() >= actor.lifetime) return DepartureCause::aged;
    if (actor.mount.parent || actor.edge != Edge::leaves) return std::nullopt;
    bool& entered = record_of(actor).entered;
    const bool part_in_view = std::exchange(record_of(actor).part_in_view, false);
    if (inside_screen(actor.collider(), bounds)) {
        entered = true;
        return std::nullopt;
    }
    if (part_in_view) return std::nullopt;
    // In its first tick it may have crossed the edge before it was ever looked at.
    if (entered || (actor.age() == 1 && bounds.contains(actor.previous_position())))
        return DepartureCause::left;
    return actor.age() >= world.entry_ticks ? std::optional(DepartureCause::aged) : std::nullopt;
}

// What the game changed of the root reaches its parts, and is not swept for them either.
void follow_root(WorldState& world, Actor& part, const Actor& root) {
    const ActorRecord& before = record_of(root);
    part.position = record_of(part).settled_position + between(before.settled_position, root.position);
    if (part.mount.parent != record_of(part).settled_parent) take_pose(world, part);
    if (part.faction == before.settled_faction) part.faction = root.faction;
    record_of(*world.find(part.mount.parent)).bears_parts = true;
}

void free_places(WorldState& world) {
    const auto removed = [](const Actor& actor) { return record_of(actor).removed; };
    if (std::none_of(world.actors.begin(), world.actors.end(), removed)) return;
    world.weapons.erase_if([&](const FurtherWeapon& weapon) { return !world.find(weapon.owner); });
    world.actors.erase_if(removed);
    world.ids.clear();
    for (const Actor& actor : world.actors) world.ids.push_back(actor.id());
}

}  // namespace

void begin_tick(WorldState& world) {
    free_places(world);
    world.work.roster.current = false;
    world.work.urges.assign(world.actors.size(), {});
    for (Actor& actor : world.actors) {
        ActorRecord& record = record_of(actor);
        if (!has_finite_pose(actor)) {
            depart(world, actor, DepartureCause::not_finite);
            continue;
        }
        if (const Actor* root = actor.mount.parent ? root_of(world, actor) : nullptr) {
            follow_root(world, actor, *root);
        } else if (actor.movement == Movement::platforming) {
            fit_body(actor);
        }
        record.previous_position = actor.position;
        if (record.ticks_since_hurt < unlimited) ++record.ticks_since_hurt;
        record.full_power = std::max(record.full_power, actor.power);
        record.previous_angle = actor.angle;
        if (actor.script != record.running) start_own_script(world, actor);
    }
}

void end_tick(WorldState& world) {
    const Rect bounds = world.playfield.rect().grown(world.playfield.margin);
    note_parts_in_view(world, bounds);
    for (Actor& actor : world.actors) {
        ActorRecord& record = record_of(actor);
        if (record.removed) continue;
        if (!(actor.power > 0)) {
            world.log.deaths.push_back({info_of(actor), actor.score, record.killer, record.killer_faction});
            retire(world, actor);
        } else if (const auto cause = reason_to_go(world, actor, bounds)) {
            depart(world, actor, *cause);
        }
        record.settled_position = actor.position;
        record.settled_angle = actor.angle;
        record.settled_parent = actor.mount.parent;
        record.settled_faction = actor.faction;
        if (actor.invulnerable_ticks > 0 && actor.invulnerable_ticks != unlimited) --actor.invulnerable_ticks;
    }
    for (const ScriptSource& source : world.work.script_events->vanishes) {
        Actor* actor = world.find(owner_of(source));
        if (actor && actor->vanishes) depart(world, *actor, DepartureCause::vanished);
    }
    for (Actor& actor : world.actors) {
        if (actor.mount.parent && !record_of(actor).removed && !parents_stand(world, actor)) {
            depart(world, actor, DepartureCause::parent_gone);
        }
    }
    free_places(world);
}

}  // namespace shmup::detail
