// Moves each actor by its `movement`, and then puts each part where its mount says.

#include <shmup/math/angles.hpp>

#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// A script works in the world's axes, and a mount in its parent's.
void move_mount(WorldState& world, Actor& part, DesiredMove desired) {
    Mount& mount = part.mount;
    if (desired.move != Vektor2D(0, 0) || desired.turn != 0) {
        const Pose pose = pose_of(world, part);
        const float side = pose.mirrored ? -1 : 1;
        desired = {rotated(desired.move, side * mount.angle - pose.angle) * Vektor2D(1, side),
                   side * desired.turn};
    }
    if (mount.orbit != 0) mount.offset = rotated(mount.offset, mount.orbit);
    mount.offset += desired.move;
    mount.angle += part.spin + desired.turn;
}

PlatformEvents step_own_body(WorldState& world, Actor& actor, const DesiredMove& desired) {
    PlatformIntent intent = actor.intent;
    actor.intent.jump = false;
    if (desired.move.x != 0 && actor.tuning.walk_speed > 0) {
        intent.walk = std::clamp(desired.move.x / actor.tuning.walk_speed, -1.0F, 1.0F);
        if (!actor.mind) actor.angle = intent.walk < 0 ? 180 : 0;
    }
    return step_body(record_of(actor).body, intent, actor.tuning, world.terrain);
}

void move_platforming(WorldState& world, Actor& actor, const DesiredMove& desired, bool frozen) {
    PlatformBody& body = record_of(actor).body;
    body.velocity = is_finite(actor.velocity) ? actor.velocity : Vektor2D(0, 0);
    const PlatformEvents events = frozen ? PlatformEvents() : step_own_body(world, actor, desired);
    std::optional<Piece> crusher = frozen ? hold_body(body, actor.tuning, world.terrain) : std::nullopt;
    if (actor.edge == Edge::confined) {
        const float inside = confined(world.playfield, actor, body.position).x;
        if ((inside - body.position.x) * body.velocity.x < 0) body.velocity.x = 0;
        if (const auto wall = shove_to(body, inside, actor.tuning, world.terrain)) crusher = wall;
    }
    actor.velocity = body.velocity;
    actor.position = centre_of(body);
    for (const PlatformEvent& event : events) world.log.conditions.push_back({event, info_of(actor)});
    if (crusher && !events.find(Condition::crushed))
        world.log.conditions.push_back({{Condition::crushed, *crusher, body.position}, info_of(actor)});
}

// A frozen one makes no move of its own, but the scenery still moves it. A sliding one's move is left in
// `urge`.
void move_actor(WorldState& world, Actor& actor, DesiredMove& desired, bool frozen) {
    if (!frozen && actor.age() < unlimited) ++record_of(actor).age;
    if (actor.mount.parent) {
        if (!frozen) move_mount(world, actor, desired);
        return;
    }
    if (!frozen) actor.angle += actor.spin + desired.turn;
    if (actor.movement == Movement::platforming) return move_platforming(world, actor, desired, frozen);

    Vektor2D move = frozen ? Vektor2D(0, 0) : actor.velocity + desired.move;
    if (actor.scrolls) move += world.playfield.scroll;
    if (!is_finite(actor.position + move)) move = {0, 0};
    const Vektor2D goal = actor.position + move;
    const Vektor2D allowed = actor.edge == Edge::confined ? confined(world.playfield, actor, goal) : goal;
    if (actor.movement == Movement::free) {
        actor.position = allowed;
    } else {
        desired.move = move + (allowed - goal);
        world.work.sliders.push_back(world.index_of(actor));
    }
}

}  // namespace

void move_actors(WorldState& world) {
    WorldWorkspace& work = world.work;
    work.sliders.clear();
    work.contacts.clear();
    work.swept_bounds.resize(world.actors.size());
    const FactionSet frozen = world.projectiles.frozen();
    for (Actor& actor : world.actors) {
        if (is_alive(world, actor))
            move_actor(world, actor, work.desired_moves[world.index_of(actor)],
                       frozen.contains(actor.faction));
    }
    move_sliders(world);

    for (Actor& actor : world.actors) {
        if (!actor.mount.parent && !actor.upright()) continue;
        const bool was_mirrored = record_of(actor).mirrored;
        apply_pose(world, actor);
        const Actor* root = was_mirrored != actor.mirrored() ? root_of(world, actor) : nullptr;
        if (root && root != &actor) {
            // It changed sides at once, and passed through nothing between them.
            record_of(actor).previous_position =
                actor.position + between(root->position, root->previous_position());
            record_of(actor).previous_angle = actor.angle;
        }
    }
}

}  // namespace shmup::detail
