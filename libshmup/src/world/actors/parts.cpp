#include "world/actors/parts.hpp"

#include <shmup/math/angles.hpp>

#include "world/actors/angles.hpp"

namespace shmup::detail {

Actor* root_of(WorldState& world, Actor& actor) {
    Actor* root = &actor;
    const bool whole = for_each_ancestor(world, actor, [&](Actor& parent) {
        root = &parent;
        return true;
    });
    return whole ? root : nullptr;
}

std::optional<Vektor2D> base_of(WorldState& world, const Actor& actor) {
    const Actor* root = &actor;
    for_each_ancestor(world, actor, [&](const Actor& parent) {
        root = &parent;
        return true;
    });
    return root->movement != Movement::free ? std::optional(root->position) : std::nullopt;
}

bool is_part_of(WorldState& world, const Actor& part, ActorId ancestor) {
    bool found = false;
    for_each_ancestor(world, part, [&](const Actor& parent) {
        found = parent.id() == ancestor;
        return !found;
    });
    return found;
}

bool ancestors_alive(WorldState& world, const Actor& part) {
    bool alive = true;
    return for_each_ancestor(world, part, [&](const Actor& parent) { return alive = parent.power > 0; }) &&
           alive;
}

bool has_removed_ancestor(const ActorRemovals& world, const Actor& part) {
    const ActorPool& actors = static_cast<const WorldState&>(world).actors;
    const Actor* ancestor = &part;
    for (int depth = 0; depth < max_mount_depth && ancestor->mount.parent; ++depth) {
        const std::uint32_t index = actors.search(ancestor->mount.parent);
        if (index == actors.size()) return false;
        ancestor = &actors[index];
        if (record_of(*ancestor).removed) return true;
    }
    return false;
}

void link_part(WorldState& world, Actor& parent, Actor& part) {
    extras_of(part).next_sibling =
        std::exchange(extras_of(parent).first_part, world.actors.slot_of(part) + 1);
}

void relink_parts(WorldState& world) {
    for (Actor& actor : world.actors.storage()) extras_of(actor).first_part = 0;
    for (Actor& part : world.actors.storage()) {
        Actor* parent = world.find(record_of(part).settled_parent);
        if (parent && !record_of(part).removed) link_part(world, *parent, part);
    }
}

Pose pose_of(WorldState& world, const Actor& actor) {
    if (!actor.mount.parent) return {actor.position, exact_angle_of(actor), actor.mirrored()};
    std::array<const Actor*, max_mount_depth + 1> chain{&actor};
    std::size_t top = 0;
    const bool whole = for_each_ancestor(world, actor, [&](const Actor& parent) {
        chain[++top] = &parent;
        return true;
    });
    if (!whole) return {actor.position, exact_angle_of(actor)};

    const Actor& root = *chain[top];
    Pose pose{root.position, exact_angle_of(root), root.mirrored()};
    if (root.upright()) pose.angle = pose.mirrored ? 180 : 0;
    while (top > 0) {
        const Actor& part = *chain[--top];
        const Mount& mount = part.mount;
        const double turn = mount.turns_with_parent ? pose.angle : 0;
        const bool mirrored = mount.turns_with_parent && pose.mirrored;
        const float side = mirrored ? -1 : 1;
        pose = {pose.position + rotated(mount.offset * Vektor2D(1, side), reduced_angle(turn)),
                sum_of_angles(turn, side * exact_mount_angle_of(part)), mirrored};
    }
    return pose;
}

void apply_pose(WorldState& world, Actor& actor) {
    const Pose pose = pose_of(world, actor);
    actor.position = pose.position;
    set_angle(actor, pose.angle);
    record_of(actor).mirrored = pose.mirrored;
}

}  // namespace shmup::detail
