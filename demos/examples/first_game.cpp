#include <shmup/shmup.hpp>
using namespace shmup;

constexpr Faction heroes{0}, invaders{1};

struct Game {
    World world{{.playfield = {.half_size = {240, 320}}, .seed = 1}};
    ActorId ship = world.spawn({.shape = Circle{8},
                                .faction = heroes,
                                .position = {0, -260},
                                .edge = Edge::confined,
                                .weapon = {.cooldown = 6, .shot = {.speed = 12, .angle = 90}}});
    Script dive = compile_moves("E030D020F020").value();
    int score = 0;

    void step(Input input) {
        world.set_velocity(ship, 4.0F * input.stick());
        if (input.held(Action::fire)) world.fire(ship);
        if (world.tick() % 40 == 0) {
            const Vektor2D start{world.random().real(-200, 120), 350};
            world.spawn(
                {.faction = invaders, .position = start, .contact_damage = 1, .score = 50, .script = dive});
        }
        for (const Death& death : world.step().deaths) score += death.score;
    }
};

int main() {
    auto app = App::open({.title = "First game"}).value();
    Game game, saved;
    while (app.next_frame()) {
        while (app.next_tick()) {
            if (app.pressed(Key::f5)) saved = game;  // a save state
            if (app.pressed(Key::f9)) game = saved;  // and a rewind
            game.step(app.input());
        }
        app.draw(game.world);
        app.canvas().text(std::to_string(game.score), {-400, 300});
    }
}
