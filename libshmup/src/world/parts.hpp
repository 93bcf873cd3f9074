#pragma once

#include "world/world_state.hpp"

// What follows from actors being mounted on each other.

namespace shmup::detail {

/// A longer chain of mounts, and so any ring of them, counts as having lost its parent.
inline constexpr int max_mount_depth = 64;

struct Pose {
    Vektor2D position{0, 0};
    float angle = 0;
    bool mirrored = false;  ///< Across the line of its angle.
};

/// The actor that bears it all: itself if it is no part, and null if a parent is gone.
Actor* root_of(WorldState& world, Actor& actor);
/// Where its root is, if walls stop that. A part, or a place that a script leaps to, may be beyond one.
std::optional<Vektor2D> base_of(WorldState& world, const Actor& actor);
bool is_part_of(WorldState& world, const Actor& part, ActorId ancestor);
bool parents_stand(WorldState& world, const Actor& part);

/// Whether it is there and alive, and so is every actor that bears it.
inline bool stands(WorldState& world, const Actor& actor) {
    return !record_of(actor).removed && actor.power > 0 &&
           (!actor.mount.parent || parents_stand(world, actor));
}

/// Where its mounts put it now.
Pose pose_of(WorldState& world, const Actor& actor);
/// Puts it there.
void take_pose(WorldState& world, Actor& actor);
/// Sets the angle of an actor, through its mount if it is a part, unless walls leave it no room to.
void turn_to(WorldState& world, Actor& actor, float angle);

/// The least power among those who would bear a hurt to it. Nothing if none of them can be hurt now.
std::optional<float> power_at_stake(WorldState& world, Actor& victim);

struct Harm {
    float amount = 0;
    ActorId attacker{};
    Faction faction{};
    bool in_step = true;  ///< Recovery then covers the rest of this step too, and it is a wound.
    Vektor2D point{0, 0};
    Vektor2D normal{0, 0};
};

/// Returns whether anyone bore it.
bool hurt(WorldState& world, Actor& victim, const Harm& harm);

}  // namespace shmup::detail
