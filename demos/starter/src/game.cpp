#include "game.hpp"

#include <shmup/formats.hpp>
using namespace shmup;

namespace {

constexpr float ship_speed = 5, pebble_speed = 2.6F;  // Units a tick.

void break_rock(World& world, Vektor2D position) {
    for (const float angle : {225.0F, 270.0F, 315.0F}) {
        const Vektor2D velocity = from_angle(angle + world.random().real(-15, 15), pebble_speed);
        world.set_velocity(world.spawn("pebble", position + 6.0F * velocity), velocity);
    }
}

}  // namespace

Result<Content> load_content(const FilePath& assets) {
    const auto catalogue = load_actor_table(assets / "actors.toml", {.factions = {"heroes", "invaders"}});
    if (!catalogue) return failure(catalogue.error());
    const auto stage = load_pattern(assets / "stage.pattern");
    if (!stage) return failure(stage.error());
    return Content{*catalogue, *stage};
}

Game::Game(const Content& content, std::uint64_t seed)
    : world({.playfield = {.half_size = {360, 360}}, .seed = seed, .catalogue = content.catalogue}),
      ship(world.spawn("ship", {0, -280})) {
    world.start(content.stage);
}

void Game::step(Input input) {
    world.set_velocity(ship, ship_speed * limited(input.stick()));
    if (input.held(Action::fire)) world.fire(ship);
    for (const Death& death : world.step().deaths) {
        score += death.score;
        if (death.actor.type == "rock") break_rock(world, death.actor.position);
    }
}

int Game::lives() const {
    const Actor* actor = world.find(ship);
    return actor ? static_cast<int>(actor->power) : 0;
}

int Game::wave() const {
    return static_cast<int>(world.scripts().value("wave"));
}
