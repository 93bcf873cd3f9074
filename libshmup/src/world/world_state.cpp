// Making a world's state, and listing its fields.

#include "world/world_state.hpp"

#include <cassert>
#include <utility>

namespace shmup::detail {
namespace {

constexpr std::size_t touching_pairs_per_actor = 8;

std::size_t capacity_from(int option) {
    assert(option >= 0);
    return static_cast<std::size_t>(std::max(option, 0));
}

ScriptOptions seeded(ScriptOptions options, std::uint64_t seed) {
    options.seed += Random(seed).bits();
    return options;
}

// Lists an array as the range that it would be without the entries that only wait to be erased.
template <class Array, class Counts>
void list_those(StateFields& field, std::string_view name, Array& array, Counts counts) {
    list_group(field, name, [&](StateFields& group) {
        auto size = std::count_if(array.begin(), array.end(), counts);
        group("size", size);
        std::size_t index = 0;
        for (auto& entry : array) {
            if (counts(entry)) group.element(index++, entry);
        }
    });
    not_listed(field, array);
}

}  // namespace

WorldState::WorldState(WorldOptions options)
    : catalogue(std::make_shared<const Catalogue>(std::move(options.catalogue))),
      catalogue_hash(hash_of(*catalogue)),
      stage_faction(options.stage_faction),
      entry_ticks(options.entry_ticks),
      playfield(options.playfield),
      random(options.seed),
      terrain(std::move(options.terrain)),
      projectiles(options.projectiles),
      patterns({seeded(options.scripts, options.seed), catalogue->shots}),
      actors(capacity_from(options.max_actors)),
      weapons(capacity_from(options.max_more_weapons)),
      platforms(capacity_from(options.max_platforms)),
      touching(touching_pairs_per_actor * actors.capacity()),
      work(actors.capacity()) {
    projectiles.factions() = options.factions;
    if (options.playfield_fits_terrain) {
        playfield.centre = terrain.bounds().centre();
        playfield.half_size = terrain.bounds().half_size();
    }
}

void PendingWound::fields(StateFields& field) {
    victim.fields(field);
    field("damage", damage)("point", point)("normal", normal)("attacker", attacker);
    field("attacker_faction", attacker_faction);
}

void WorldState::fields(StateFields& field) {
    if (archive_of(field)) return list_saved_world(*this, field);
    field("tick", tick)("playfield", playfield)("random", random)("catalogue", catalogue_hash);
    field("stage_faction", stage_faction)("entry_ticks", entry_ticks)("actors_spawned", actors_spawned);
    const std::span<Actor> stored = actors.storage();
    list_those(field, "actors", stored, [&](const Actor& actor) { return !is_removed(actor); });
    list_those(field, "more_weapons", weapons,
               [&](const ExtraWeapon& weapon) { return find(weapon.owner) != nullptr; });
    field("platforms_spawned", platforms_spawned);
    list_those(field, "platforms", platforms,
               [&](const ScriptedPlatform& platform) { return drives_its_piece(terrain, platform); });
    list_group(field, "trails", [&](StateFields& group) {
        std::size_t count = 0;
        for (const Actor& actor : stored) {
            const std::uint32_t trail = extras_of(actor).trail;
            if (trail != 0 && !is_removed(actor)) group.element(count++, trails[trail - 1]);
        }
        group("size", count);
    });
    field("touching", touching)("pending_wounds", pending_wounds);
    field("visits", visits, {})("level_changes", level_changes, 0);
    field("terrain", terrain)("projectiles", projectiles)("patterns", patterns);
    not_listed(field, catalogue, actors, removed_by_game, trails, last_fault, work, log);
    not_listed(field, held_actor_places, held_weapon_places, just_loaded);
}

}  // namespace shmup::detail
