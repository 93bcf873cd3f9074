#pragma once

#include "world/world_state.hpp"

namespace shmup::detail {

/// Slot 0 included. An actor's triggers are the bits of one 32-bit word.
inline constexpr std::size_t max_weapon_slots = 32;

/// Returns the new slot, or nothing when there is no room.
std::optional<int> add_extra_weapon(WorldState& world, Actor& actor, const Weapon& weapon);
/// Its weapons in slots 1 and up.
std::span<ExtraWeapon> extra_weapons(WorldState& world, const Actor& actor);

/// For the stages of a tick that come before the firing.
inline void pull_all_triggers(WorldState& world, Actor& actor) {
    record_of(actor).triggers = ~std::uint32_t{0};
    world.work.armed.insert(world.index_of(actor));
}

}  // namespace shmup::detail
