#pragma once

#include "world/world_state.hpp"

// The hierarchy of actors. A part is mounted on a parent, and its root is the ancestor that has no parent.

namespace shmup::detail {

/// A longer chain of mounts, and so any ring of them, counts as having lost its parent.
inline constexpr int max_mount_depth = 64;

struct Pose {
    Vektor2D position{0, 0};
    double angle = 0;       ///< Not wrapped. `reduced_angle` makes a float of it.
    bool mirrored = false;  ///< Across the line of its angle.
};

/// Visits the parent, its parent and so on, until `visit` returns false. Returns false if an ancestor is
/// gone.
template <class Visit>
bool for_each_ancestor(WorldState& world, const Actor& part, Visit visit) {
    ActorId next = part.mount.parent;
    for (int depth = 0; next; ++depth) {
        Actor* parent = depth < max_mount_depth ? world.find(next) : nullptr;
        if (!parent) return false;
        if (!visit(*parent)) return true;
        next = parent->mount.parent;
    }
    return true;
}

/// The actor itself if it is no part, and null if an ancestor is gone.
Actor* root_of(WorldState& world, Actor& actor);
/// The root actor's position, if that actor collides with terrain. Shots are swept from there, so none starts
/// behind a wall.
std::optional<Vektor2D> base_of(WorldState& world, const Actor& actor);
bool is_part_of(WorldState& world, const Actor& part, ActorId ancestor);
bool ancestors_alive(WorldState& world, const Actor& part);

/// Adds a part to the list of its parent's parts.
void link_part(WorldState& world, Actor& parent, Actor& part);
/// Makes all those lists again, after slots or parents have changed.
void relink_parts(WorldState& world);

/// Visits an actor's parts and all of theirs. It misses any that the game has mounted since the last step,
/// which only a search of all actors could find.
template <class Visit>
void for_each_part(WorldState& world, const Actor& parent, Visit visit, int depth = 0) {
    for (std::uint32_t next = extras_of(parent).first_part; next != 0 && depth < max_mount_depth;) {
        Actor& part = world.actors.storage()[next - 1];
        const ActorRecord& record = record_of(part);
        next = extras_of(part).next_sibling;
        if (record.removed || part.mount.parent != parent.id() || record.settled_parent != parent.id())
            continue;
        visit(part);
        for_each_part(world, part, visit, depth + 1);
    }
}

/// Whether it is in the world with power left, and so is each of its ancestors.
SHMUP_INLINE bool is_alive(WorldState& world, const Actor& actor) {
    return !record_of(actor).removed && actor.power > 0 &&
           (!actor.mount.parent || ancestors_alive(world, actor));
}

/// Where its mounts put it now.
Pose pose_of(WorldState& world, const Actor& actor);
/// Sets its position and angle to `pose_of`.
void apply_pose(WorldState& world, Actor& actor);

}  // namespace shmup::detail
