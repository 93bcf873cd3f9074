#include "benchmarks/scene_games.hpp"

#include <shmup/script/pattern_language.hpp>

namespace bench {

using namespace shmup;

namespace {

constexpr Faction heroes = sides[0], foes = sides[1];
constexpr float endless_power = 1e30F;

WorldOptions whole_screen(std::size_t max_bullets) {
    return {.playfield = {screen.centre(), screen.half_size(), 0},
            .projectiles = {.max_bullets = static_cast<int>(max_bullets)}};
}

scenes::Counts counts_of(const WorldEvents& events, std::size_t alive) {
    return {alive, events.hits.size(), events.grazes.size(), events.walls.size()};
}

World spell_world(int max_scripts) {
    WorldOptions options = whole_screen(65'536);
    options.scripts.max_scripts = max_scripts;
    return World(options);
}

World ricochet_world(std::size_t bullets) {
    using Room = scenes::Ricochet;
    TerrainGrid grid{.columns = Room::columns, .rows = Room::rows, .cell_size = {32, 32}};
    for (int row = 0; row < Room::rows; ++row) {
        for (int column = 0; column < Room::columns; ++column) {
            if (Room::wall(column, row)) grid.set(column, row);
        }
    }
    WorldOptions options = whole_screen(bullets);
    options.terrain = Terrain({grid});
    options.playfield_fits_terrain = true;
    return World(options);
}

World horde_world(std::size_t enemies) {
    WorldOptions options = whole_screen(16'384);
    options.max_actors = static_cast<int>(enemies + enemies / 10);
    return World(options);
}

}  // namespace

SpellGame::SpellGame(const ActorSpec& boss, int max_scripts)
    : world_(spell_world(max_scripts)), boss_(world_.spawn(boss, {960, 640})) {
    world_.spawn({.shape = Circle{3},
                  .graze_shape = Circle{24},
                  .faction = heroes,
                  .position = {960, 140},
                  .power = endless_power});
}

SpellGame SpellGame::curl(Name look) {
    const Shot shot{
        .speed = 1, .kind = {.look = look}, .motion = {.acceleration = 0.01F, .max_speed = 4, .turn = 0.2F}};
    const Weapon weapon{.cooldown = 1, .shot = shot, .count = ring, .spread = 360.0F / ring};
    return {{.faction = foes, .spin = 7, .weapon = weapon}, 1};
}

SpellGame SpellGame::hook() {
    const Script script = compile_pattern(R"(
        var spin = 0
        loop {
            ring 150 toward spin speed 4 with { speed 0.5 over 40; turn by 90 over 30; speed 3 over 60 }
            spin += 7; wait 1
        })")
                              .value();
    return {{.faction = foes, .script = script}, 32'768};
}

scenes::Counts SpellGame::step() {
    world_.fire(boss_);
    const WorldEvents& events = world_.step();
    return counts_of(events, world_.projectiles().bullet_count());
}

HomingGame::HomingGame(std::size_t bullets) : quota_({bullets, 0, 0, 0}), world_(whole_screen(2 * bullets)) {
    for (int count = 0; count < 200; ++count) {
        const baseline::Mover at = spawner_.target();
        world_.spawn(
            {.faction = foes, .position = {at.x, at.y}, .velocity = {at.vx, at.vy}, .power = endless_power});
    }
}

scenes::Counts HomingGame::step() {
    turn_back_at_the_edge(world_);
    const WorldEvents& events = world_.step();
    Projectiles& projectiles = world_.projectiles();
    const KindId kind = projectiles.add_kind({});
    for (std::size_t missing = quota_.after(events.bullet_ends)[0]; missing > 0; --missing) {
        const baseline::Mover at = spawner_.bullet();
        projectiles.set_motion(projectiles.spawn({kind, heroes, {at.x, at.y}, {at.vx, at.vy}}),
                               {.homing = 3});
    }
    return counts_of(events, projectiles.bullet_count());
}

RicochetGame::RicochetGame(std::size_t bullets, const Shape& shape) : world_(ricochet_world(bullets)) {
    Projectiles& projectiles = world_.projectiles();
    const KindId kind = projectiles.add_kind({.shape = shape, .bounces = unlimited, .lifetime = unlimited});
    for (baseline::Spawner spawner; projectiles.bullet_count() < bullets;) {
        const baseline::Mover at = spawner.bullet();
        if (!world_.terrain().overlaps({shape, {at.x, at.y}}))
            projectiles.spawn({kind, foes, {at.x, at.y}, {at.vx, at.vy}});
    }
}

scenes::Counts RicochetGame::step() {
    const WorldEvents& events = world_.step();
    return counts_of(events, world_.projectiles().bullet_count());
}

HordeGame::HordeGame(std::size_t enemies, bool apart)
    : enemies_(enemies),
      missing_(enemies),
      pushed_by_(apart ? foes : FactionSet()),
      world_(horde_world(enemies)) {
    hero_ = world_.spawn({.shape = Circle{5},
                          .faction = heroes,
                          .position = screen.centre(),
                          .spin = 3,
                          .power = endless_power,
                          .weapon = {.cooldown = 1, .shot = {.speed = 5}, .count = 16, .spread = 22.5F}});
}

scenes::Counts HordeGame::step() {
    const ActorSpec enemy{.shape = Circle{5}, .faction = foes, .pushed_by = pushed_by_};
    for (; missing_ > 0; --missing_) {
        const baseline::Mover at = spawner_.bullet();
        world_.spawn(enemy, {at.x, at.y});
    }
    for (Actor& actor : world_.actors()) {
        const Vektor2D way = between(actor.position, screen.centre());
        actor.velocity = 0.5F / std::max(glm::length(way), 0.5F) * way;
    }
    world_.fire(hero_);
    const WorldEvents& events = world_.step();
    missing_ = events.deaths.size() + events.departures.size();
    return counts_of(events, enemies_ - missing_);
}

}  // namespace bench
