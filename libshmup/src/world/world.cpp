// The world as a value, and the one function that orders a tick.

#include <utility>

#include "world/stages/stages.hpp"

namespace shmup {
namespace detail {
namespace {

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
    log.sensors.clear();
    log.clip_ends.clear();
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
                                           .departures = log.departures,
                                           .edges = projectiles.edges,
                                           .sensors = log.sensors,
                                           .clip_ends = log.clip_ends};
}

}  // namespace

}  // namespace detail

World::World() : World(WorldOptions()) {}
World::World(WorldOptions options) : state_(std::make_unique<detail::WorldState>(std::move(options))) {}
World::World(const World& other) : state_(std::make_unique<detail::WorldState>(*other.state_)) {
    detail::count_in_snapshot(sizeof *state_);
}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(WorldOptions options) {
    const std::string capacities = "max_actors = " + std::to_string(options.max_actors) +
                                   ", max_more_weapons = " + std::to_string(options.max_more_weapons) +
                                   ", max_platforms = " + std::to_string(options.max_platforms) +
                                   ", max_bullets = " + std::to_string(options.projectiles.max_bullets) +
                                   ", max_lasers = " + std::to_string(options.projectiles.max_lasers) +
                                   " and max_scripts = " + std::to_string(options.scripts.max_scripts);
    return detail::allocating(capacities, [&] { return World(std::move(options)); });
}

World& World::operator=(const World& other) {
    if (!state_) return *this = World(other);
    if (this != &other) *state_ = *other.state_;
    detail::count_in_snapshot(sizeof *state_);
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
    play_clips(world);
    push_actors(world);
    move_scenery(world);
    move_actors(world);
    resolve_contacts(world, rules);
    run_sensors(world);
    end_tick(world);
    publish_sensings(world);
    ++world.tick;
    detail::publish_events(world);
    return events();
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
