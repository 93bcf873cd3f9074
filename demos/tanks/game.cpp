#include "game.hpp"

#include <algorithm>
#include <cmath>

#include <shmup/math/angles.hpp>

namespace tanks {
namespace {

constexpr int ticks_between_waves = 150;
constexpr int ticks_of_last_explosion = 45;
/// An enemy takes this long to fire at what it has just seen, since a turret turns slowly.
constexpr int reaction_ticks = 45;

WorldOptions options_of(const Match& match) {
    FactionTable factions;
    const FactionSet players = FactionSet::all().without(enemies);
    if (match.mode == Mode::siege) factions.set(players, players, Response::ignore);
    return {.seed = match.seed,
            .terrain = match.arena.terrain,
            .playfield_fits_terrain = true,
            .catalogue = match.data.catalogue,
            .factions = factions,
            .max_actors = 256,
            .projectiles = {.max_bullets = 512, .max_lasers = 8, .max_kinds = 64}};
}

}  // namespace

Result<std::shared_ptr<const Match>> load_match(const Data& data, const FilePath& level, Mode mode,
                                                int tank_count, std::uint64_t seed) {
    const int fewest = mode == Mode::duel ? 2 : 1;
    if (tank_count < fewest || tank_count > std::ssize(data.tanks)) {
        return failure({"this mode is for " + std::to_string(fewest) + " to " +
                        std::to_string(data.tanks.size()) + " players, not " + std::to_string(tank_count)});
    }
    std::vector<std::string> marks(tank_count);
    for (int tank = 0; tank < tank_count; ++tank) marks[tank] = data.tanks[tank].mark;
    return load_arena(level, marks).map([&](const Arena& arena) {
        return std::make_shared<const Match>(Match{data, arena, mode, tank_count, seed});
    });
}

Game::Game(std::shared_ptr<const Match> new_match) : match(std::move(new_match)), world(options_of(*match)) {
    for (int index = 0; index < match->tank_count; ++index) respawn(index);
    if (match->mode == Mode::siege) spare_tanks = match->data.spare_tanks * match->tank_count;
}

void Game::step(std::span<const Input> inputs) {
    for (int index = 0; index < match->tank_count; ++index) {
        Tank& tank = tanks[index];
        if (tank.ticks_to_respawn > 0 && --tank.ticks_to_respawn == 0) respawn(index);
        drive(tank, index < std::ssize(inputs) && !over() ? inputs[index] : Input());
    }
    for (const Death& death : world.step().deaths) count_death(death);
    if (over()) return;
    if (match->mode == Mode::duel) judge_duel();
    if (match->mode == Mode::siege) run_siege();
}

void Game::drive(Tank& tank, Input input) {
    Actor* hull = world.find(tank.hull);
    Actor* turret = world.find_part(tank.hull);
    if (hull == nullptr || turret == nullptr) return;
    const Driving& driving = match->data.driving;
    tank.speed = approach(tank.speed, input.stick().y * driving.top_speed, driving.acceleration);
    hull->spin = -input.stick().x * driving.hull_turn;
    hull->velocity = from_angle(hull->angle + hull->spin, tank.speed);
    turret->mount.angle -= input.aim().x * driving.turret_turn;
    if (input.held(Action::fire)) world.fire(turret->id());
}

void Game::respawn(int index) {
    Tank& tank = tanks[index];
    tank.speed = 0;
    tank.hull = spawn_near("tank", match->arena.starts[index], Faction{index});
    if (!tank.hull) tank.ticks_to_respawn = 1;
}

/// Spawns an actor in the nearest cell that no body is in, facing the middle of the arena.
ActorId Game::spawn_near(Name name, Vektor2D place, Faction faction) {
    ActorType type = world.catalogue().actors.at(name);
    const Circle body{bounding_radius(type.actor.shape)};
    std::optional<Vektor2D> best;
    for (const Vektor2D cell : match->arena.floor) {
        const bool nearer = !best || glm::distance(cell, place) < glm::distance(*best, place);
        if (nearer && world.find_at({body, cell}) == nullptr) best = cell;
    }
    if (!best) return {};
    type.actor.faction = faction;
    type.actor.angle = 90 * std::round(angle_of(between(*best, world.playfield().centre)) / 90);
    return world.spawn(type, *best);
}

void Game::count_death(const Death& death) {
    if (over()) return;
    if (death.killer_faction < enemies && death.killer_faction != death.actor.faction) {
        tanks[death.killer_faction.index()].score += death.score;
    }
    if (death.actor.faction >= enemies) return;
    if (match->mode == Mode::siege && spare_tanks == 0) return;
    if (match->mode == Mode::siege) --spare_tanks;
    tanks[death.actor.faction.index()].ticks_to_respawn = match->data.respawn_ticks;
}

/// Tanks that reach the winning score together play on until one leads.
void Game::judge_duel() {
    const auto trails = [](const Tank& a, const Tank& b) { return a.score < b.score; };
    const auto leader = std::max_element(tanks.begin(), tanks.end(), trails);
    const auto ties = [&](const Tank& tank) { return tank.score == leader->score; };
    if (leader->score < match->data.kills_to_win || std::any_of(leader + 1, tanks.end(), ties)) return;
    winners = Faction{static_cast<int>(leader - tanks.begin())};
    ended_at = world.tick();
}

void Game::run_siege() {
    for (Actor& enemy : world.actors()) {
        if (!enemy.mind || enemy.memory().sees_target()) continue;
        enemy.weapon.ticks_to_ready = std::max(enemy.weapon.ticks_to_ready, reaction_ticks);
    }
    const auto in_play = [&](const Tank& tank) {
        return world.find(tank.hull) != nullptr || tank.ticks_to_respawn > 0;
    };
    if (std::none_of(tanks.begin(), tanks.end(), in_play)) {
        winners = enemies;
        ended_at = world.tick();
    }
    if (over() || world.actor_count(enemies) > 0) return;
    if (wave == std::ssize(match->data.waves)) {
        winners = FactionSet::all().without(enemies);
        ended_at = world.tick();
    } else if (--ticks_to_wave == 0) {
        const std::vector<Vektor2D>& enemy_spawns = match->arena.enemy_spawns;
        auto lair = static_cast<std::size_t>(world.random().integer(0, 999));
        for (const Name type : match->data.waves[wave++])
            spawn_near(type, enemy_spawns[lair++ % enemy_spawns.size()], enemies);
        ticks_to_wave = ticks_between_waves;
    }
}

demo::Status Game::status() const {
    if (!ended_at || world.tick() < *ended_at + ticks_of_last_explosion) return {tanks[0].score};
    return {tanks[0].score, won_by(0) ? demo::Outcome::won : demo::Outcome::lost};
}

void Game::fields(StateFields& field) {
    field("world", world)("tanks", tanks)("wave", wave)("ticks_to_wave", ticks_to_wave);
    field("spare_tanks", spare_tanks)("ended_at", ended_at)("winners", winners);
    if (!field.loading()) return;
    using demo::is_count;
    field.check(hash_of(world.catalogue()) == hash_of(match->data.catalogue),
                "its actors are not this game's");
    for (const Actor& actor : world.actors()) {
        field.check(actor.faction == enemies || actor.faction.index() < match->tank_count,
                    "it has a tank that nobody drives");
    }
    for (const Tank& tank : tanks) {
        field.check(is_count(tank.score) && is_count(tank.ticks_to_respawn) &&
                        std::abs(tank.speed) <= 2 * match->data.driving.top_speed,
                    "a tank's score, timer or speed is out of range");
    }
    field.check(is_count(wave, std::ssize(match->data.waves)), "there is no such wave");
    field.check(
        is_count(ticks_to_wave) && is_count(spare_tanks) && is_count(ended_at.value_or(0), world.tick()),
        "a counter is out of range");
}

}  // namespace tanks
