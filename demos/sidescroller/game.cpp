#include "game.hpp"

#include <algorithm>
#include <utility>

#include <shmup/math/angles.hpp>

namespace sidescroller {
namespace {

constexpr int pause_ticks = 90;  // The wait after a death, and after a goal.
constexpr float rolling_spin = 9.5F, flying_spin = 29.5F;
constexpr float stomp_damage = 4, stomp_bounce = 12;
constexpr Vektor2D knock_back{7, 9};
constexpr float spawn_margin = 128, despawn_margin = 900;

/// The hero hurts what it comes down on, and is hurt by what it touches in any other way.
bool touch_rule(Touch& touch) {
    if (touch.response != Response::damage) return true;
    if (touch.attacker.faction != heroes) return touch.normal.y > -0.5F;
    touch.damage = stomp_damage;
    return touch.normal.y >= 0.5F;
}

}  // namespace

Game::Game(Stages all_stages, std::uint64_t seed, int first_stage)
    : stages(std::move(all_stages)), stage_number(first_stage) {
    start_stage(seed);
}

void Game::start_stage(std::uint64_t seed) {
    world = World({.playfield = {.half_size = stage().view_half_size},
                   .seed = seed,
                   .terrain = stage().walls,
                   .factions = FactionTable().set_pickups(items, heroes),
                   .max_actors = 512,
                   .max_platforms = static_cast<int>(stage().movers.size()),
                   .projectiles = {.max_bullets = 256, .max_lasers = 0, .max_kinds = 16},
                   .scripts = {.max_scripts = 256, .max_commands = 256}});
    for (const Mover& mover : stage().movers) world.spawn_platform(mover.piece, mover.moves, mover.stride);
    spawn_states_.assign(stage().spawns.size(), SpawnState::waiting);
    checkpoint = stage().hero.position;
    spawn_hero();
}

void Game::spawn_hero() {
    hero = world.spawn(stage().hero.type, checkpoint);
    if (const Actor* alien = world.find(hero)) follow(*alien, 1);
    world.playfield().centre += std::exchange(world.playfield().scroll, {0, 0});
    world.projectiles().cancel({.factions = invaders});
    enter(Phase::playing);
    stream_actors();
}

void Game::enter(Phase next) {
    phase = next;
    phase_ticks = 0;
}

void Game::step(Input input) {
    world.playfield().scroll = {0, 0};
    if (Actor* alien = world.find(hero)) steer(*alien, input);
    const WorldEvents& events = world.step({.touch = [](Touch& touch) { return touch_rule(touch); }});
    for (const Touch& touch : events.touches) {
        if (Actor* alien = world.find(hero)) handle_touch(*alien, touch);
    }
    if (Actor* alien = world.find(hero)) apply_hazards(*alien, events);
    for (const Death& death : events.deaths) {
        score += death.score;
        if (death.actor.id != hero)
            spawn_states_[static_cast<std::size_t>(death.actor.tag)] = SpawnState::gone;
    }
    if (phase == Phase::playing && world.find(hero) == nullptr) {
        --lives;
        enter(Phase::dying);
    }
    stream_actors();

    if (++phase_ticks != pause_ticks) return;
    if (phase == Phase::dying && lives > 0) {
        spawn_hero();
    } else if (phase == Phase::dying) {
        enter(Phase::lost);
    } else if (phase == Phase::cleared && (endless || stage_number + 1 < static_cast<int>(stages->size()))) {
        stage_number = (stage_number + 1) % static_cast<int>(stages->size());
        start_stage(world.random().bits());
    } else if (phase == Phase::cleared) {
        enter(Phase::won);
    }
}

void Game::steer(Actor& alien, Input input) {
    alien.intent = platform_intent(input);
    const float spin = alien.body().standing() ? rolling_spin : flying_spin;
    wheel_angle = wrapped_angle(wheel_angle - alien.intent.walk * spin);
    world.face(hero, {alien.intent.walk, 0});
    if (input.held(Action::fire)) world.fire(hero);
    follow(alien, 0.07F);
}

void Game::handle_touch(Actor& alien, const Touch& touch) {
    if (touch.attacker.id == hero) {
        alien.velocity.y = stomp_bounce;
    } else if (touch.attacker.faction == invaders) {
        alien.velocity = knock_back * Vektor2D(touch.attacker.position.x < alien.position.x ? 1 : -1, 1);
    } else if (Actor* item = world.find(touch.attacker.id); item != nullptr && item->type == "checkpoint") {
        checkpoint =
            item->position + Vektor2D(0, bounds_of({item->shape}).min.y + 0.5F * alien.body().size.y);
    } else if (item != nullptr && item->type == "goal") {
        score += item->score;
        world.remove(hero);
        enter(Phase::cleared);
    } else if (item != nullptr) {
        if (item->type == "heart") alien.power = stage().hero.type.actor.power;
        item->power = 0;
    }
}

void Game::apply_hazards(Actor& alien, const WorldEvents& events) {
    for (const ActorCondition& event : events.conditions) {
        Actor* actor = world.find(event.actor.id);
        if (actor != nullptr && event.condition == Condition::crushed) actor->power = 0;
    }
    if (bounds_of(alien.collider()).max.y < stage().level.bounds().min.y) alien.power = 0;

    const Collider before{alien.hurt_collider().shape, alien.previous_position()};
    if (const auto hazard = stage().hazards.sweep(before, between(before.position, alien.position))) {
        const auto damage = static_cast<float>(hazard->piece.tag);
        if (damage >= stage().hero.type.actor.power)
            alien.power = 0;  // Lava kills even an invulnerable hero.
        if (world.damage(hero, damage) && hazard->normal.y >= 0) alien.velocity.y = stomp_bounce;
    }
}

void Game::stream_actors() {
    const Rect view = world.playfield().rect();
    for (const Actor& actor : world.actors()) {
        if (actor.id() == hero || view.grown(despawn_margin).contains(actor.position)) continue;
        const auto spawn = static_cast<std::size_t>(actor.tag);
        const bool home_in_view = view.grown(spawn_margin).contains(stage().spawns[spawn].position);
        spawn_states_[spawn] = home_in_view ? SpawnState::gone : SpawnState::waiting;
        world.remove(actor.id());
    }
    const Rect spawn_region = view.grown(spawn_margin);
    for (std::size_t index = 0; index < spawn_states_.size(); ++index) {
        const Placement& placement = stage().spawns[index];
        if (spawn_states_[index] != SpawnState::waiting || !spawn_region.contains(placement.position))
            continue;
        Actor* actor = world.find(world.spawn(placement.type, placement.position));
        if (actor == nullptr) return;
        actor->tag = index;
        actor->weapon.ticks_to_ready = world.random().integer(0, 120);
        spawn_states_[index] = SpawnState::present;
    }
}

void Game::follow(const Actor& alien, float share) {
    Rect level = stage().level.bounds();
    // A level that is lower than the view has sky above it.
    level.max.y = std::max(level.max.y, level.min.y + 2 * stage().view_half_size.y);
    const Vektor2D ahead = alien.position + Vektor2D(facing_of(alien) * 170, 30);
    world.playfield().follow(stage().classic ? level.centre() : ahead, level, share);
}

demo::Status Game::status() const {
    if (phase == Phase::won) return {score, demo::Outcome::won};
    return {score, phase == Phase::lost ? demo::Outcome::lost : demo::Outcome::running};
}

void Game::fields(StateFields& field) {
    field("stage", stage_number);
    // Each stage's world has capacities of its own, which a load keeps.
    if (field.check(demo::is_count(stage_number, std::ssize(*stages) - 1), "there is no such stage"))
        start_stage(0);
    field("world", world)("hero", hero)("phase", phase)("phase_ticks", phase_ticks);
    field("checkpoint", checkpoint)("lives", lives)("score", score);
    field("endless", endless)("wheel_angle", wheel_angle)("spawn_states", spawn_states_);
    if (field.loading()) check_loaded(field);
}

void Game::check_loaded(StateFields& field) const {
    using demo::is_count;
    const std::size_t spawns = stage().spawns.size();
    field.check(spawn_states_.size() == spawns, "its spawns are not this stage's");
    for (const Actor& actor : world.actors()) field.check(actor.tag < spawns, "an actor has no spawn");
    for (const Piece& piece : world.terrain().spawned())
        field.check(piece.tag < stage().movers.size(), "a platform is not this stage's");
    field.check(phase <= Phase::lost && is_count(phase_ticks), "there is no such phase");
    field.check(is_count(lives, 99) && is_count(score), "its score or lives are out of range");
    field.check(stage().level.bounds().grown(1e5F).contains(checkpoint),
                "its checkpoint is outside the stage");
}

}  // namespace sidescroller
