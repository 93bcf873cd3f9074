// Weapon slots and their triggers.

#include "world/actors/weapons.hpp"

#include <utility>

namespace shmup {
namespace detail {

std::optional<int> add_extra_weapon(WorldState& world, Actor& actor, const Weapon& weapon) {
    record_of(actor).has_extra_weapons = true;
    const std::span<ExtraWeapon> others = extra_weapons(world, actor);
    if (others.size() + 1 == max_weapon_slots || world.room_for_weapons() == 0) return std::nullopt;
    world.weapons.insert(others.data() + others.size(), {actor.id(), weapon});
    return static_cast<int>(others.size()) + 1;
}

std::span<ExtraWeapon> extra_weapons(WorldState& world, const Actor& actor) {
    if (!record_of(actor).has_extra_weapons) return {};
    const auto older = [&](const ExtraWeapon& weapon) { return weapon.owner < actor.id(); };
    ExtraWeapon* first = std::partition_point(world.weapons.begin(), world.weapons.end(), older);
    ExtraWeapon* last = first;
    while (last != world.weapons.end() && last->owner == actor.id()) ++last;
    return {first, last};
}

}  // namespace detail

bool World::fire(ActorId id) {
    Actor* actor = find(id);
    if (actor) detail::record_of(*actor).triggers = ~std::uint32_t{0};
    return actor != nullptr;
}

bool World::fire(ActorId id, int slot) {
    if (!find_weapon(id, slot)) return false;
    detail::record_of(*find(id)).triggers |= std::uint32_t{1} << slot;
    return true;
}

std::optional<int> World::add_weapon(ActorId id, const Weapon& weapon) {
    Actor* actor = find(id);
    return actor ? detail::add_extra_weapon(*state_, *actor, weapon) : std::nullopt;
}

Weapon* World::find_weapon(ActorId id, int slot) {
    return const_cast<Weapon*>(std::as_const(*this).find_weapon(id, slot));
}

const Weapon* World::find_weapon(ActorId id, int slot) const {
    const Actor* actor = find(id);
    if (!actor || slot < 0) return nullptr;
    if (slot == 0) return &actor->weapon;
    const auto extra = extra_weapons(*state_, *actor);
    return static_cast<std::size_t>(slot) <= extra.size() ? &extra[slot - 1].weapon : nullptr;
}

}  // namespace shmup
