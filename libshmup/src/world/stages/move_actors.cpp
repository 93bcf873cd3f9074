// Moves each actor by its `movement`, and then puts each part where its mount says.

#include <shmup/math/angles.hpp>

#include "platformer/internal.hpp"
#include "world/actors/angles.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"
#include "world/actors/paths.hpp"
#include "world/actors/targets.hpp"
#include "world/stages/stages.hpp"

namespace shmup::detail {
namespace {

// A script's move is in the world's axes, so it is first turned into those of the mount.
void move_mount(WorldState& world, Actor& part, ActorMotion& motion) {
    Mount& mount = part.mount;
    if (motion.move != Vektor2D(0, 0) || motion.turn != 0) {
        const Pose pose = pose_of(world, part);
        const float side = pose.mirrored ? -1 : 1;
        const float into_mount = reduced_angle(sum_of_angles(side * exact_mount_angle_of(part), -pose.angle));
        motion.move = rotated(motion.move, into_mount) * Vektor2D(1, side);
        motion.turn *= side;
    }
    motion.turn += part.spin;
    motion.orbit = mount.orbit;
    if (mount.orbit != 0) mount.offset = rotated(mount.offset, mount.orbit);
    mount.offset += motion.move;
    add_to_mount_angle(part, motion.turn);
}

PlatformEvents step_own_body(WorldState& world, Actor& actor, Vektor2D desired_move, PathCorners& corners) {
    PlatformIntent intent = actor.intent;
    actor.intent.jump = false;
    if (desired_move.x != 0 && actor.tuning.walk_speed > 0) {
        intent.walk = std::clamp(desired_move.x / actor.tuning.walk_speed, -1.0F, 1.0F);
        if (!actor.mind) actor.angle = intent.walk < 0 ? 180 : 0;
    }
    SideLimits limits;
    if (actor.edge == Edge::confined) {
        limits = {confined(world.playfield, actor, {limits.left, 0}).x,
                  confined(world.playfield, actor, {limits.right, 0}).x};
    }
    return step_body(extras_of(actor).body, intent, actor.tuning, world.terrain, corners, limits);
}

void move_platforming(WorldState& world, Actor& actor, const ActorMotion& motion, bool frozen) {
    PlatformBody& body = extras_of(actor).body;
    body.velocity = is_finite(actor.velocity) ? actor.velocity : Vektor2D(0, 0);
    PathCorners of_soles;
    const PlatformEvents events =
        frozen ? PlatformEvents() : step_own_body(world, actor, motion.move, of_soles);
    std::optional<Piece> crusher =
        frozen ? hold_body(body, actor.tuning, world.terrain, of_soles) : std::nullopt;
    const Vektor2D start = std::exchange(actor.position, centre_of(body));
    PathCorners of_centre;
    for (const PathCorner& corner : of_soles.all())
        of_centre.add(start, {corner.time, corner.position + Vektor2D(0, 0.5F * body.size.y)});
    add_move_to_path(world, actor, start, of_centre);
    if (motion.push.x != 0) {
        const Vektor2D goal = actor.position + Vektor2D(motion.push.x, 0);
        shove_to(body, actor.edge == Edge::confined ? confined(world.playfield, actor, goal).x : goal.x,
                 actor.tuning, world.terrain);
        add_move_to_path(world, actor, std::exchange(actor.position, centre_of(body)), {});
    }
    if (actor.edge == Edge::confined) {
        // Its own walk stops at the edge, but the scroll, a platform or the game may have left it outside.
        const float inside = confined(world.playfield, actor, body.position).x;
        if ((inside - body.position.x) * body.velocity.x < 0) body.velocity.x = 0;
        if (const auto wall = shove_to(body, inside, actor.tuning, world.terrain)) crusher = wall;
        add_move_to_path(world, actor, std::exchange(actor.position, centre_of(body)), {});
    }
    actor.velocity = body.velocity;
    for (const PlatformEvent& event : events) world.log.conditions.push_back({event, info_of(actor)});
    if (crusher && !events.find(Condition::crushed))
        world.log.conditions.push_back({{Condition::crushed, *crusher, body.position}, info_of(actor)});
}

// A frozen actor makes no move of its own, but platforms and the scroll still move it. A sliding actor is
// only listed here, with its whole move left in `motion`.
void move_actor(WorldState& world, Actor& actor, ActorMotion& motion, bool frozen) {
    if (frozen) motion.turn = 0;
    if (!frozen) grow_older(actor);
    if (actor.mount.parent) {
        if (!frozen) move_mount(world, actor, motion);
        return;
    }
    if (!frozen) motion.turn += actor.spin;
    add_to_angle(actor, motion.turn);
    if (actor.movement == Movement::platforming) return move_platforming(world, actor, motion, frozen);

    const Vektor2D move = whole_move_of(actor, motion, frozen, world.playfield.scroll);
    const Vektor2D goal = actor.position + move;
    const Vektor2D allowed = actor.edge == Edge::confined ? confined(world.playfield, actor, goal) : goal;
    if (actor.movement == Movement::free) {
        actor.position = allowed;
    } else {
        motion.unconfined_move = move;
        motion.move = move + (allowed - goal);
        world.work.sliders.push_back(world.index_of(actor));
    }
}

// A part that is mirrored changes sides at once, with all that it carries, and is not swept across to there.
void skip_sweep_of_flipped_parts(WorldState& world) {
    const auto flipped = [&](const Actor& actor) -> bool& {
        return world.work.edit_motion(world.index_of(actor)).flipped;
    };
    world.work.parts.for_each([&](std::uint32_t index) {
        Actor& part = world.actors[index];
        const Actor* root = root_of(world, part);
        if (!root) return;
        for_each_ancestor(world, part, [&](const Actor& ancestor) {
            flipped(part) = flipped(part) || (ancestor.mount.parent && flipped(ancestor));
            return !flipped(part);
        });
        if (!flipped(part)) return;
        record_of(part).previous_position =
            part.position + between(root->position, root->previous_position());
        record_of(part).previous_angle = exact_angle_of(part);
    });
}

}  // namespace

void move_actors(WorldState& world) {
    WorldWorkspace& work = world.work;
    work.sliders.clear();
    work.contacts.clear();
    work.corners.clear();
    work.swept_bounds.resize(world.actors.size());
    work.any_lasers = world.projectiles.laser_count() > 0;
    const std::size_t pending_paths = move_simple_actors(world);
    const FactionSet frozen = world.projectiles.frozen();
    work.special.for_each([&](std::uint32_t index) {
        Actor& actor = world.actors[index];
        work.unsettled.insert(index);
        if (is_alive(world, actor))
            move_actor(world, actor, work.edit_motion(index), frozen.contains(actor.faction));
    });
    move_sliders(world);

    bool any_flipped = false;
    work.special.for_each([&](std::uint32_t index) {
        Actor& actor = world.actors[index];
        if (!actor.mount.parent && !actor.upright()) return;
        const bool was_mirrored = record_of(actor).mirrored;
        apply_pose(world, actor);
        if (was_mirrored != actor.mirrored()) any_flipped = work.edit_motion(index).flipped = true;
    });
    if (any_flipped) skip_sweep_of_flipped_parts(world);
    prepare_targets(world, pending_paths);
}

}  // namespace shmup::detail
