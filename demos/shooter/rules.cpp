#include "rules.hpp"

#include <algorithm>
#include <utility>

#include <shmup/collision/contact.hpp>
#include <shmup/math/angles.hpp>

namespace shooter {
namespace {

constexpr Vektor2D launch_point{0, -260};
constexpr int relaunch_ticks = 70;
constexpr int ticks_to_game_over = 100;
constexpr int ticks_to_victory = 330;
constexpr int bombs_per_life = 3;
constexpr int bomb_safety_ticks = 150;
constexpr float blast_damage = 60;  // Dealt on each tick.
constexpr float armour = 0.6F;      // The share of damage that the boss takes while it has parts.
constexpr Motion pulled_in{.acceleration = 0.6F, .min_speed = 5, .max_speed = 13, .homing = 180};

WorldOptions world_options(const Content& content, std::uint64_t seed) {
    WorldOptions options{.playfield = {.half_size = field_half_size, .margin = 40},
                         .seed = seed,
                         .catalogue = content.catalogue,
                         .stage_faction = invaders,
                         .max_actors = 256};
    options.factions.set_pickups(items, heroes);
    return options;
}

}  // namespace

Game::Game(std::shared_ptr<const Content> loaded, std::uint64_t seed)
    : content(std::move(loaded)),
      world(world_options(*content, seed)),
      options(content->setup.boss_only ? max_options : 0) {
    launch_ship();
    world.start(content->stage);
}

void Game::step(Input input) {
    if (world.find(ship)) {
        fly(input);
        arrange_options();
        pull_items();
    } else if (++ticks_without_ship >= relaunch_ticks && lives > 0) {
        launch_ship();
    }
    if (blast) spread_blast();
    if (boss_beaten && ++ticks_since_boss >= ticks_to_victory && content->setup.endless) start_over();

    world.scripts().set_value("enemies", static_cast<double>(world.actor_count(invaders)));
    const auto hit_rule = [this](Hit& hit) {
        if (actor_of(hit.target) == fight.boss && world.find_part(fight.boss)) hit.damage *= armour;
        return hit.point.y < field_half_size.y;  // Nothing is shot down before it is seen.
    };
    const WorldEvents& events = world.step({.hit = hit_rule});

    for (const Hit& hit : events.hits) {
        if (hit.bullet.faction == items) collect(hit.bullet.look);
    }
    grazes += static_cast<int>(events.grazes.size());
    score += 20 * static_cast<std::int64_t>(events.grazes.size());
    for (const Death& death : events.deaths) count_death(death);
    for (const ScriptSignal& signal : events.signals) {
        if (signal.command == "summon_boss") fight.begin(world);
    }
    if (fight.step(world, *content)) {
        cancel_bullets();
        drop("gem", world.find(fight.boss)->position, 14);
        drop("power", world.find(fight.boss)->position);
    }
}

demo::Status Game::status() const {
    if (lives == 0 && ticks_without_ship >= ticks_to_game_over) return {score, demo::Outcome::lost};
    if (lives > 0 && ticks_since_boss >= ticks_to_victory) return {score, demo::Outcome::won};
    return {score};
}

void Game::fields(StateFields& field) {
    field("world", world)("ship", ship)("fight", fight)("blast", blast)("score", score)("lives", lives);
    field("bombs", bombs)("options", options)("grazes", grazes)("gems", gems)("focused", focused);
    field("boss_beaten", boss_beaten)("ticks_without_ship", ticks_without_ship);
    field("ticks_since_boss", ticks_since_boss);
    if (!field.loading()) return;
    using demo::is_count;
    field.check(hash_of(world.catalogue()) == hash_of(content->catalogue), "its actors are not this game's");
    field.check(is_count(fight.phase, std::ssize(content->phases) - 1), "the boss has no such phase");
    field.check(is_count(lives, max_stock) && is_count(bombs, max_stock) && is_count(options, max_options) &&
                    is_count(score, std::int64_t{1} << 60) && is_count(grazes) && is_count(gems),
                "its score or stock is out of range");
    field.check(is_count(ticks_without_ship) && is_count(ticks_since_boss) && is_count(fight.rest_ticks) &&
                    (!blast || is_count(blast->age, Blast::duration)),
                "a timer is out of range");
}

void Game::launch_ship() {
    ship = world.spawn("ship", launch_point);
    bombs = std::max(bombs, bombs_per_life);
    ticks_without_ship = 0;
}

void Game::start_over() {
    fight = {};
    boss_beaten = false;
    ticks_since_boss = 0;
    if (Actor* self = world.find(ship)) self->invulnerable_ticks = bomb_safety_ticks;
    world.start(content->stage);
}

void Game::fly(Input input) {
    Actor& self = *world.find(ship);
    focused = input.held(Action::focus);
    self.velocity = limited(input.stick()) * (focused ? focus_speed : full_speed);
    if (boss_beaten) return;

    for (const Actor& gun : world.actors()) {
        if (gun.faction == heroes && input.held(Action::fire)) world.fire(gun.id());
    }
    if (input.pressed(Action::special) && bombs > 0 && !blast) {
        --bombs;
        blast = Blast{.centre = self.position};
        self.invulnerable_ticks = std::max(self.invulnerable_ticks, bomb_safety_ticks);
    }
}

/// The options trail the ship in a wide arc. With focus held, they gather ahead of it.
void Game::arrange_options() {
    int placed = 0;
    for (Actor& option : world.actors()) {
        if (option.mount.parent != ship) continue;
        const float side = static_cast<float>(placed++) - 0.5F * static_cast<float>(options - 1);
        const Vektor2D post = focused ? from_angle(90 - 30 * side, 42) : from_angle(-90 + 54 * side, 44);
        option.mount.offset = approach(option.mount.offset, post, 7);
        option.mount.angle = focused ? 0 : -5 * side;
    }
    if (placed < options) {
        ActorSpec option = world.catalogue().actors.at("option").actor;
        option.mount.parent = ship;
        world.spawn(option);
    }
}

void Game::pull_items() {
    const Vektor2D position = world.find(ship)->position;
    Selection near{.factions = items, .region = Collider{Circle{focused ? 90.0F : 50.0F}, position}};
    if (position.y > collection_line || blast || boss_beaten) near.region.reset();
    for (const BulletInfo& item : world.projectiles().query(near)) {
        world.projectiles().set_motion(item.id, pulled_in);
    }
}

void Game::spread_blast() {
    const Collider reach{Circle{blast->radius()}, blast->centre};
    cancel_bullets(reach);
    for (const Actor& enemy : world.actors()) {
        if (enemy.faction == invaders && world.playfield().rect().contains(enemy.position) &&
            overlaps(reach, enemy.hurt_collider())) {
            world.damage(enemy.id(), blast_damage, ship);
        }
    }
    if (++blast->age > Blast::duration) blast.reset();
}

void Game::count_death(const Death& death) {
    const Vektor2D position = death.actor.position;
    if (death.actor.id == ship) {
        --lives;
        world.projectiles().cancel({.factions = invaders});
        if (options > 0) drop("power", {position.x / 2, 100});
        options = std::max(options - 1, 0);
        return;
    }
    score += death.score;
    drop("gem", position, std::min(1 + death.score / 250, 30));
    for (const Name prize : {"power", "bomb", "life"}) {
        if (death.actor.tag == prize.bits()) drop(prize, position);
    }
    if (death.actor.type == "carrier" || death.actor.type == "flagship") cancel_bullets();
    if (death.actor.id == fight.boss) {
        boss_beaten = true;
        score += 10'000 * lives + 2'000 * bombs;
        cancel_bullets();
        world.spawn("wreck", position);
        if (Actor* self = world.find(ship)) self->invulnerable_ticks = unlimited;
    }
}

void Game::collect(Name item) {
    if (item == "gem") score += 100 + 2 * gems++ + grazes;
    if (item == "mote") score += 10;
    if (item == "power" && options == max_options) score += 2'000;
    if (item == "power") options = std::min(options + 1, max_options);
    if (item == "bomb") bombs = std::min(bombs + 1, max_stock);
    if (item == "life") lives = std::min(lives + 1, max_stock);
}

void Game::drop(Name item, Vektor2D position, int count) {
    const Rect reachable = world.playfield().rect().grown(-20);
    const Rect scatter = Rect::around(position, Vektor2D(static_cast<float>(std::min(8 * (count - 1), 70))));
    for (int i = 0; i < count; ++i) {
        const Vektor2D place = glm::clamp(world.random().point_in(scatter), reachable.min, reachable.max);
        world.projectiles().spawn(world.catalogue().shots.at(item), {.faction = items, .position = place});
    }
}

/// Turns enemy bullets into motes, which are small point items that fly to the ship.
void Game::cancel_bullets(const std::optional<Collider>& region) {
    const Shot& mote = world.catalogue().shots.at("mote");
    for (const BulletInfo& bullet : world.projectiles().cancel({.factions = invaders, .region = region})) {
        world.projectiles().spawn(mote, {.faction = items, .position = bullet.position});
    }
}

}  // namespace shooter
