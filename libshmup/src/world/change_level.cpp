// Going from one room to the next.

#include <utility>

#include "world/actors/lifecycle.hpp"
#include "world/actors/movement.hpp"
#include "world/actors/parts.hpp"

namespace shmup {
namespace detail {
namespace {

void remove_all_but(WorldState& world, std::span<const ActorId> kept) {
    ActorSet roots(0);
    roots.grow(world.actors.size());
    const auto root_index = [&](Actor* actor) -> std::optional<std::uint32_t> {
        const Actor* root = actor ? root_of(world, *actor) : nullptr;
        return root ? std::optional(world.index_of(*root)) : std::nullopt;
    };
    for (const ActorId id : kept) {
        if (const auto root = root_index(world.find(id))) roots.insert(*root);
    }
    for (std::uint32_t index = 0; index < world.actors.size(); ++index) {
        const auto root = root_index(&world.actors[index]);
        if (!root || !roots.contains(*root)) mark_removed(world, world.actors[index]);
    }
    free_removed_actors(world);
}

// Moves the actors together, so that `leader` lands exactly on `arrival`. Even one that stays is teleported,
// which drops its ground, its trail and its place in any sensor.
void move_to_arrival(WorldState& world, const Actor* leader, std::optional<Vektor2D> arrival) {
    const Vektor2D from = leader ? leader->position : Vektor2D(0, 0);
    for (std::uint32_t index = 0; index < world.actors.size(); ++index) {
        Actor& actor = world.actors[index];
        const bool moves = leader && arrival && is_finite(*arrival);
        teleport_actor(world, actor, moves ? *arrival + between(from, actor.position) : actor.position);
        actor.memory().forget();
        extras_of(actor).quarry = {};
    }
}

void stop_stage_and_projectiles(WorldState& world) {
    world.projectiles.clear();
    Scripts& scripts = world.patterns.scripts();
    scripts.stop(ScriptOwner{0});
    const auto find_owner = [](ScriptOwner owner) {
        return owner.projectile ? std::nullopt : std::optional(OwnerState());
    };
    scripts.stop_orphans({.find = find_owner});
}

void replace_terrain(WorldState& world, Terrain terrain, bool fits_playfield) {
    Playfield& playfield = world.playfield;
    world.terrain = std::move(terrain);
    world.platforms.clear();
    playfield.scroll = {0, 0};
    if (!fits_playfield || world.terrain.bounds() == Rect()) return;
    playfield.centre = world.terrain.bounds().centre();
    playfield.half_size = world.terrain.bounds().half_size();
}

}  // namespace
}  // namespace detail

void World::change_level(LevelChange change) {
    detail::WorldState& world = *state_;
    const std::vector<ActorId>& kept = change.kept;
    detail::remove_all_but(world, kept);
    detail::stop_stage_and_projectiles(world);
    detail::replace_terrain(world, std::move(change.terrain), change.playfield_fits_terrain);
    const auto first =
        std::find_if(kept.begin(), kept.end(), [&](ActorId id) { return world.find(id) != nullptr; });
    detail::move_to_arrival(world, first == kept.end() ? nullptr : root_of(world, *world.find(*first)),
                            change.arrival);
    world.touching.clear();
    std::erase_if(world.pending_wounds, [&](const Wound& wound) { return !world.find(wound.victim.id); });
    ++world.level_changes;
}

}  // namespace shmup
