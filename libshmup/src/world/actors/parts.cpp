#include "world/actors/parts.hpp"

#include <shmup/math/angles.hpp>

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

Pose pose_of(WorldState& world, const Actor& actor) {
    if (!actor.mount.parent) return {actor.position, actor.angle, actor.mirrored()};
    std::array<const Actor*, max_mount_depth + 1> chain{&actor};
    std::size_t top = 0;
    const bool whole = for_each_ancestor(world, actor, [&](const Actor& parent) {
        chain[++top] = &parent;
        return true;
    });
    if (!whole) return {actor.position, actor.angle};

    const Actor& root = *chain[top];
    Pose pose{root.position, root.angle, root.mirrored()};
    if (root.upright()) pose.angle = pose.mirrored ? 180 : 0;
    while (top > 0) {
        const Mount& mount = chain[--top]->mount;
        const float turn = mount.turns_with_parent ? pose.angle : 0;
        const bool mirrored = mount.turns_with_parent && pose.mirrored;
        const float side = mirrored ? -1 : 1;
        pose = {pose.position + rotated(mount.offset * Vektor2D(1, side), turn), turn + side * mount.angle,
                mirrored};
    }
    return pose;
}

void apply_pose(WorldState& world, Actor& actor) {
    const Pose pose = pose_of(world, actor);
    actor.position = pose.position;
    actor.angle = pose.angle;
    record_of(actor).mirrored = pose.mirrored;
}

}  // namespace shmup::detail
