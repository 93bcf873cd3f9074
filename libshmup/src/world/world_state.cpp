// Making a world's state, and listing its fields.

#include "world/world_state.hpp"

#include <cassert>
#include <utility>

namespace shmup {
namespace detail {
namespace {

constexpr std::size_t max_trails = 64;
constexpr std::size_t touching_pairs_per_actor = 8;
// What a busy tick needs of each kind of event, so that the first ones allocate nothing either.
constexpr std::size_t event_room = 64;

std::size_t capacity_from(int option) {
    assert(option >= 0);
    return static_cast<std::size_t>(std::max(option, 0));
}

ScriptOptions seeded(ScriptOptions options, std::uint64_t seed) {
    options.seed += Random(seed).bits();
    return options;
}

// Lists the actors as the range that they would be without the removed ones.
struct ListedActors {
    const World& world;
    void fields(Fields& field) const {
        field("size", world.actor_count());
        std::size_t index = 0;
        for (const Actor& actor : world.actors()) field.element(index++, actor);
    }
};

}  // namespace

WorldWorkspace::WorldWorkspace(std::size_t actors)
    : desired_moves(actors),
      targets(actors),
      swept_bounds(actors),
      groups{Scratch<std::uint32_t>(actors)},
      index(actors),
      sliders(actors),
      neighbours(actors),
      neighbour_bodies(event_room),
      contacts(event_room),
      touching(event_room) {}

WorldEventLog::WorldEventLog(std::size_t room)
    : spawns(room),
      volleys(room),
      bumps(room),
      conditions(room),
      broken_walls(room),
      touches(room),
      wounds(room),
      deaths(room),
      departures(room) {}

WorldState::WorldState(WorldOptions options)
    : catalogue(std::make_shared<const Catalogue>(std::move(options.catalogue))),
      stage_faction(options.stage_faction),
      entry_ticks(options.entry_ticks),
      playfield(options.playfield),
      random(options.seed),
      terrain(std::move(options.terrain)),
      projectiles(options.projectiles),
      patterns({seeded(options.scripts, options.seed), catalogue->shots}),
      actors(capacity_from(options.max_actors)),
      ids(actors.capacity()),
      weapons(capacity_from(options.max_more_weapons)),
      platforms(capacity_from(options.max_platforms)),
      trails(max_trails),
      touching(touching_pairs_per_actor * actors.capacity()),
      work(actors.capacity()),
      log(event_room) {
    projectiles.factions() = options.factions;
    if (options.playfield_fits_terrain) {
        playfield.centre = terrain.bounds().centre();
        playfield.half_size = terrain.bounds().half_size();
    }
}

}  // namespace detail

void World::fields(Fields& field) const {
    const detail::WorldState& world = *state_;
    field("tick", world.tick)("playfield", world.playfield)("random", world.random);
    field("stage_faction", world.stage_faction)("entry_ticks", world.entry_ticks);
    field("actors_spawned", world.actors_spawned)("actors", detail::ListedActors{*this});
    for (const detail::ExtraWeapon& weapon : world.weapons) {
        if (find(weapon.owner)) field("further_weapon", weapon);
    }
    field("platforms", world.platforms)("hunted", world.trails)("engagements", world.touching);
    field("terrain", world.terrain)("projectiles", world.projectiles)("patterns", world.patterns);
}

}  // namespace shmup
