// Takes in what the game has changed since the last step. None of those changes is swept.

#include "world/actors/lifecycle.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/scripts.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// What the game changed of the root reaches its parts, and is not swept for them either.
void follow_root(WorldState& world, Actor& part, const Actor& root) {
    const ActorRecord& before = record_of(root);
    part.position = record_of(part).settled_position + between(before.settled_position, root.position);
    if (part.mount.parent != record_of(part).settled_parent) apply_pose(world, part);
    if (part.faction == before.settled_faction) part.faction = root.faction;
    record_of(*world.find(part.mount.parent)).has_parts = true;
}

}  // namespace

void begin_tick(WorldState& world) {
    compact_actors(world);
    world.work.groups.current = false;
    world.work.desired_moves.assign(world.actors.size(), {});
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

}  // namespace shmup::detail
