#include <cassert>
#include <utility>

#include "world/phases.hpp"

namespace shmup {
namespace detail {
namespace {

constexpr std::size_t max_hunted = 64;
constexpr std::size_t engagements_per_actor = 8;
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
struct LivingActors {
    const World& world;
    void fields(Fields& field) const {
        field("size", world.actor_count());
        std::size_t index = 0;
        for (const Actor& actor : world.actors()) field.element(index++, actor);
    }
};

void clear_events(WorldEventLog& log) {
    log.spawns.clear();
    log.volleys.clear();
    log.bumps.clear();
    log.conditions.clear();
    log.broken_walls.clear();
    log.touches.clear();
    log.wounds.clear();
    log.deaths.clear();
    log.departures.clear();
}

void publish_events(WorldState& world) {
    WorldEventLog& log = world.log;
    const ScriptEvents& scripts = *world.work.script_events;
    const ProjectileEvents& projectiles = world.projectiles.events();
    if (!scripts.faults.empty()) world.last_fault = scripts.faults.back();
    static_cast<WorldEvents&>(log.view) = {.spawns = log.spawns,
                                           .volleys = log.volleys,
                                           .signals = scripts.signals,
                                           .faults = scripts.faults,
                                           .bumps = log.bumps,
                                           .conditions = log.conditions,
                                           .hits = projectiles.hits,
                                           .grazes = projectiles.grazes,
                                           .walls = projectiles.walls,
                                           .broken_walls = log.broken_walls,
                                           .bullet_ends = projectiles.bullet_ends,
                                           .touches = log.touches,
                                           .wounds = log.wounds,
                                           .deaths = log.deaths,
                                           .departures = log.departures};
}

}  // namespace

WorldWorkspace::WorldWorkspace(std::size_t actors)
    : urges(actors),
      targets(actors),
      reaches(actors),
      roster{Scratch<std::uint32_t>(actors)},
      index(actors),
      sliders(actors),
      neighbours(actors),
      neighbour_bodies(event_room),
      meetings(event_room),
      engagements(event_room) {}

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
      hunted(max_hunted),
      engagements(engagements_per_actor * actors.capacity()),
      work(actors.capacity()),
      log(event_room) {
    projectiles.factions() = options.factions;
    if (options.playfield_fits_terrain) {
        playfield.centre = terrain.bounds().centre();
        playfield.half_size = terrain.bounds().half_size();
    }
}

}  // namespace detail

World::World() : World(WorldOptions()) {}
World::World(WorldOptions options) : state_(std::make_unique<detail::WorldState>(std::move(options))) {}
World::World(const World& other) : state_(std::make_unique<detail::WorldState>(*other.state_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
    if (!state_) return *this = World(other);
    if (this != &other) *state_ = *other.state_;
    return *this;
}

const WorldEvents& World::step(const Rules& rules) {
    detail::WorldState& world = *state_;
    detail::clear_events(world.log);
    begin_tick(world);
    run_scripts(world);
    attach_lasers(world);
    run_minds(world);
    fire_weapons(world);
    move_scenery(world);
    move_actors(world);
    resolve_contacts(world, rules);
    end_tick(world);
    ++world.tick;
    detail::publish_events(world);
    return events();
}

PieceId World::spawn_platform(const PieceSpec& piece, const Script& moves, const Stride& stride) {
    forget_removed_platforms(*state_);
    if (state_->platforms.full()) return {};
    const PieceId id = terrain().spawn(piece);
    if (id) state_->platforms.push_back({id, moves, stride});
    return id;
}

void World::follow(FactionSet factions, float share) {
    std::optional<Rect> group;
    for (const Actor& actor : actors()) {
        if (!factions.contains(actor.faction) || actor.mount.parent) continue;
        const Rect place{actor.position, actor.position};
        group = place.joined(group.value_or(place));
    }
    playfield().scroll = {0, 0};
    if (!group) return;
    const Rect room = terrain().bounds();
    const Rect anywhere = Rect::around(group->centre(), playfield().half_size);
    playfield().follow(group->centre(), room == Rect() ? anywhere : room, share);
}

void World::fields(Fields& field) const {
    const detail::WorldState& world = *state_;
    field("tick", world.tick)("playfield", world.playfield)("random", world.random);
    field("stage_faction", world.stage_faction)("entry_ticks", world.entry_ticks);
    field("actors_spawned", world.actors_spawned)("actors", detail::LivingActors{*this});
    for (const detail::FurtherWeapon& weapon : world.weapons) {
        if (find(weapon.owner)) field("further_weapon", weapon);
    }
    field("platforms", world.platforms)("hunted", world.hunted)("engagements", world.engagements);
    field("terrain", world.terrain)("projectiles", world.projectiles)("patterns", world.patterns);
}

// clang-format off
const WorldEvents& World::events() const { return state_->log.view; }
const std::optional<ScriptFault>& World::last_fault() const { return state_->last_fault; }
std::int64_t World::tick() const { return state_->tick; }
void World::set_frozen(FactionSet factions, bool frozen) { projectiles().set_frozen(factions, frozen); }
FactionSet World::frozen() const { return projectiles().frozen(); }
Playfield& World::playfield() { return state_->playfield; }
const Playfield& World::playfield() const { return state_->playfield; }
FactionTable& World::factions() { return projectiles().factions(); }
const FactionTable& World::factions() const { return projectiles().factions(); }
Random& World::random() { return state_->random; }
const Catalogue& World::catalogue() const { return *state_->catalogue; }
Terrain& World::terrain() { return state_->terrain; }
const Terrain& World::terrain() const { return state_->terrain; }
Projectiles& World::projectiles() { return state_->projectiles; }
const Projectiles& World::projectiles() const { return state_->projectiles; }
Scripts& World::scripts() { return state_->patterns.scripts(); }
const Scripts& World::scripts() const { return state_->patterns.scripts(); }
// clang-format on

}  // namespace shmup
