// Takes in what the game has changed since the last step. None of those changes is swept.

#include "world/actors/angles.hpp"
#include "world/actors/lifecycle.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/scripts.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

bool has_new_parent(const Actor& actor) {
    return actor.mount.parent != record_of(actor).settled_parent;
}

// A part that is put on another parent jumps there, with all that it carries.
bool is_remounted(WorldState& world, const Actor& part) {
    bool remounted = has_new_parent(part);
    for_each_ancestor(world, part, [&](const Actor& ancestor) {
        remounted = remounted || has_new_parent(ancestor);
        return !remounted;
    });
    return remounted;
}

// Moves a part as far as the game has moved its root, and changes its faction with the root's.
void follow_root(WorldState& world, Actor& part, const Actor& root, bool remounted) {
    const ActorRecord& before = record_of(root);
    part.position = record_of(part).settled_position + between(before.settled_position, root.position);
    if (remounted) apply_pose(world, part);
    world.work.motions[world.index_of(part)].newly_mounted = remounted || part.age() == 0;
    if (part.faction == before.settled_faction) part.faction = root.faction;
}

}  // namespace

void begin_tick(WorldState& world) {
    compact_actors(world);
    world.log.wounds.assign(world.pending_wounds.begin(), world.pending_wounds.end());
    world.pending_wounds.clear();
    world.work.groups.current = false;
    world.work.motions.assign(world.actors.size(), {});
    const bool any_remounted = std::any_of(world.actors.begin(), world.actors.end(), has_new_parent);
    for (Actor& actor : world.actors) {
        ActorRecord& record = record_of(actor);
        if (!has_finite_pose(actor)) {
            depart(world, actor, DepartureCause::not_finite);
            continue;
        }
        if (const Actor* root = actor.mount.parent ? root_of(world, actor) : nullptr) {
            follow_root(world, actor, *root, any_remounted && is_remounted(world, actor));
        } else if (actor.movement == Movement::platforming) {
            fit_body(actor);
        }
        record.previous_position = actor.position;
        record.previous_angle = exact_angle_of(actor);
        if (record.ticks_since_hurt < unlimited) ++record.ticks_since_hurt;
        record.full_power = std::max(record.full_power, actor.power);
        if (actor.script != record.running) start_own_script(world, actor);
    }
    if (!any_remounted) return;
    for (Actor& actor : world.actors) record_of(actor).settled_parent = actor.mount.parent;
    relink_parts(world);
}

}  // namespace shmup::detail
