#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, invaders{1};

const ActorSpec hero{.shape = Circle{10},
                     .hurt_shape = Circle{3},
                     .faction = heroes,
                     .position = {0, -260},
                     .edge = Edge::confined,
                     .power = 5,
                     .recovery_ticks = 90,
                     .weapon = {.cooldown = 5, .shot = {.speed = 14, .angle = 90}, .count = 3, .spread = 5}};

Catalogue make_catalogue() {
    Catalogue catalogue;
    catalogue.actors["dart"].actor = {.faction = invaders, .power = 2, .contact_damage = 1, .score = 100};
    catalogue.actors["queen"].actor = {
        .shape = Box{{50, 24}}, .faction = invaders, .power = 300, .contact_damage = 1, .score = 5000};
    catalogue.shots["orb"] = {.speed = 2.5F, .kind = {.shape = Circle{5}}};
    return catalogue;
}

const Script stage = compile_pattern(R"(
    pattern swoop(side) {
        task { wait 70; fire orb }
        move through (60 * side, 120), (-300 * side, 20) over 220
        vanish
    }

    pattern boss_fight {
        move to 0, 200 over 90 ease out
        until power < 150 { fan 5 orb spread 60; wait 45 }
        task loop { move to random(-120, 120), 200 over 120 ease in_out }
        var spin = 0
        loop { ring 4 orb toward spin; spin += 13; wait 8 }
    }

    pattern main {
        for wave in 0..4 {
            let side = 1 - 2 * (wave % 2)
            repeat 5 { spawn dart at 180 * side, 350 with swoop(side); wait 20 }
            wait 60
        }
        spawn queen at 0, 370 with boss_fight()
    }
)")
                         .value();

struct Game {
    World world{{.playfield = {.half_size = {240, 320}}, .catalogue = make_catalogue()}};
    ActorId ship = world.spawn(hero);
    ScriptId waves = world.start(stage);
    int score = 0;

    void step(Input input) {
        world.set_velocity(ship, (input.held(Action::focus) ? 2.0F : 4.0F) * limited(input.stick()));
        if (input.held(Action::fire)) world.fire(ship);
        for (const Death& death : world.step().deaths) score += death.score;
    }

    bool won() const { return world.scripts().finished(waves) && world.actor_count(invaders) == 0; }
    void fields(StateFields& field) { field("world", world)("ship", ship)("waves", waves)("score", score); }
};

void draw(App& app, const Game& game, const Particles& sparks) {
    app.draw(game.world).draw(sparks);
    const Canvas hud = app.canvas();
    const Actor* ship = game.world.find(game.ship);
    hud.text(std::to_string(game.score), {300, 320}, {.size = 32});
    if (ship) hud.bar({{300, 270}, {420, 282}}, ship->power_share());
    const TextStyle banner{.size = 36, .align = Align::centre, .glow = 0.6F};
    if (!ship) hud.text("Hold R to go back", {0, 0}, banner);
    if (ship && game.won()) hud.text("You won", {0, 0}, banner);
}

int main() {
    auto app = App::open({.title = "Tutorial"}).value();
    Game game;
    Rewind rewind(game);
    Particles sparks;
    while (app.next_frame()) {
        while (app.next_tick()) {
            if (app.held(Key::r)) {
                rewind.seek(game, rewind.tick() - 2);
                app.hold_still();
                continue;
            }
            rewind.step(game, app.input());
            sparks.step();
            for (const Death& death : game.world.events().deaths) {
                sparks.spawn({.position = death.actor.position, .count = 30, .colour = rgb(0xFFB040)});
            }
        }
        draw(app, game, sparks);
    }
}
