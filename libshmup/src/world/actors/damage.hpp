#pragma once

#include "world/world_state.hpp"

// Taking health from an actor, and from the parents to which its mount passes damage.

namespace shmup::detail {

/// The least power among the actors that damage to this one would reach. Nothing if all are invulnerable.
std::optional<float> vulnerable_power(WorldState& world, Actor& victim);

/// Whether a hit or touch with that response happens: a report reaches even the invulnerable.
bool is_affected_by(WorldState& world, Actor& victim, Response response);

struct Damage {
    float amount = 0;
    ActorId attacker{};
    Faction faction{};
    bool in_step = true;  ///< False for `World::damage`, which comes between two steps.
    Vektor2D point{0, 0};
    Vektor2D normal{0, 0};
};

/// Returns whether any actor took it.
bool apply_damage(WorldState& world, Actor& victim, const Damage& damage);

}  // namespace shmup::detail
