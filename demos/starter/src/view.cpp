#include "view.hpp"

#include <cmath>
#include <string>
using namespace shmup;

void View::step(const Game& game, Audio& audio) {
    const WorldEvents& events = game.world.events();
    for (const Volley& volley : events.volleys) {
        if (volley.shooter == game.ship) audio.play("shot");
    }
    for (const Wound& wound : events.wounds) {
        particles_.spawn(Burst::sparks(wound.point, 4, 4, rgb(0xFFE0A0)));
        if (wound.victim.id == game.ship) {
            audio.play("hurt");
            shake_.start(12);
        }
    }
    for (const Death& death : events.deaths) {
        const float size = death.actor.type == "pebble" ? 0.4F : 1;
        particles_.explode({.position = death.actor.position, .scale = size});
        audio.play("explosion", {.volume = size, .pan = death.actor.position.x / 360});
    }
    particles_.step();
    shake_.step();
}

void View::draw(App& app, const Game& game, bool shakes) const {
    const auto ticks = static_cast<float>(game.world.tick());
    draw_sky(app.canvas(), ticks);

    Camera camera = app.camera_on(game.world);
    if (shakes) camera.centre += shake_.offset();
    const Canvas field = app.canvas(camera);
    // The ship blinks while nothing can hurt it.
    field.draw(game.world,
               [](const Actor& actor, ActorDrawing&) { return actor.invulnerable_ticks % 8 < 4; });
    field.draw(particles_);

    const Canvas hud = app.canvas();
    hud.text(std::to_string(game.score), {-340, 330}, {.size = 28});
    hud.text("Wave " + std::to_string(game.wave()), {0, 330}, {.align = Align::centre});
    for (int life = 0; life < game.lives(); ++life) {
        hud.sprite("ship", {330 - 32 * life, 330}, {.scale = {0.55F, 0.55F}});
    }
}

void draw_sky(const Canvas& canvas, float ticks) {
    canvas.gradient(canvas.view(), rgb(0x141A38), rgb(0x05060F));
    Random random(1);
    for (int star = 0; star < 120; ++star) {
        const float x = random.real(-360, 360);
        const float start = random.real(0, 720);
        const float nearness = random.real(0.2F, 1);
        const float y = 360 - std::fmod(start + nearness * ticks, 720.0F);
        canvas.circle({x, y}, 0.5F + nearness, {rgb(0xB0C4FF, 0.7F * nearness)});
    }
}
