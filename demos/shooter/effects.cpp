#include <algorithm>

#include "view.hpp"

namespace shooter {
namespace {

Burst shockwave(Vektor2D position, float radius, Colour colour) {
    return Burst::shockwave(position, radius / 60, colour, "shockwave");
}

/// Size 1 is a fireball about 60 units across.
float explosion_size(const Death& death) {
    if (death.actor.faction == heroes) return 2;
    return death.score >= 4000 ? 2.6F : death.score >= 800 ? 1.5F : 1;
}

}  // namespace

void play_music(const Game& game, Audio& audio) {
    if (game.boss_beaten || game.lives == 0) return audio.fade_out_music(45);
    audio.start_music(game.fight.boss ? "boss_music" : "music", {.fade_ticks = game.fight.boss ? 120 : 0});
}

void Effects::react(const Game& game, Audio& audio) {
    audio.set_listener({.view = game.world.playfield().rect(), .stereo_width = 0.6F});
    const WorldEvents& events = game.world.events();
    for (const Volley& volley : events.volleys) {
        if (volley.look == "bolt") audio.play_at("shot", volley.position);
        if (volley.faction == invaders) audio.play_at("enemy_shot", volley.position);
    }
    game.world.projectiles().for_each_laser([&](const LaserView& laser) {
        if (laser.age > 0 && laser.age == laser.laser.warning_ticks) audio.play("laser", {.volume = 0.6F});
    });
    for (const Hit& hit : events.hits) show_hit(hit, audio);
    for (const Graze& graze : events.grazes) {
        particles.spawn(Burst::sparks(graze.point, 4, 3.5F));
        audio.play_at("graze", graze.point);
    }
    for (const Death& death : events.deaths) {
        explode(death.actor.position, explosion_size(death), audio);
        if (death.actor.faction != heroes) continue;
        particles.spawn(shockwave(death.actor.position, 420, cyan));
        audio.play("death", {.priority = 1});
        flash = 0.4F;
    }
    for (const ScriptSignal& signal : events.signals) {
        if (signal.command != "announce" && signal.command != "warn") continue;
        banner = signal.text(0);
        banner_ticks = banner_duration;
        alarm = signal.command == "warn";
        if (alarm) audio.play("warning", {.priority = 1});
    }
    if (game.blast && game.blast->age == 1) {
        particles.spawn(Burst::sparks(game.blast->centre, 70, 22, cyan));
        audio.play("bomb", {.priority = 1});
        flash = 0.45F;
        shake.start(4);
    }
    for (const Actor& wreck : game.world.actors()) {
        if (wreck.type != "wreck" || wreck.age() % 9 != 0) continue;
        explode(particles.random().point_in(Rect::around(wreck.position, {70, 60})), 1.5F, audio);
    }
    for (const Departure& departure : events.departures) {
        if (departure.actor.type != "wreck") continue;
        explode(departure.actor.position, 5, audio);
        flash = 0.9F;
    }
    const Actor* ship = game.world.find(game.ship);
    bank = approach(bank, ship ? ship->velocity.x / full_speed : 0, 0.17F);
}

void Effects::step() {
    particles.step();
    banner_ticks = std::max(banner_ticks - 1, 0);
    flash = approach(flash, 0, 0.025F);
    shake.step();
}

void Effects::explode(Vektor2D position, float size, Audio& audio) {
    const int fireballs = static_cast<int>(size * size);
    particles.spawn({.position = position,
                     .count = fireballs,
                     .speed = 1.6F * (size - 1),
                     .scatter = 18 * (size - 1),
                     .lifetime = 30,
                     .scale = 0.6F + 0.5F * size,
                     .spin = 1,
                     .variety = 0.2F,
                     .fades = false,
                     .look = "explosion"});
    particles.spawn(Burst::sparks(position, 6 + 5 * fireballs, 4 + 2.5F * size, gold));
    particles.spawn(shockwave(position, 48 * size, amber.faded(0.6F)));
    shake.start(2 * (size - 1));
    audio.play_at(size > 2 ? "big_explosion" : "explosion", position,
                  {.pitch = particles.random().real(0.85F, 1.15F)});
}

void Effects::show_hit(const Hit& hit, Audio& audio) {
    if (hit.bullet.faction == heroes) {
        particles.spawn({.position = hit.point,
                         .count = 1,
                         .speed = 0,
                         .scatter = 4,
                         .lifetime = 6,
                         .scale = 0.8F,
                         .spin = 10,
                         .colour = cyan,
                         .look = "flash"});
        audio.play_at("hit", hit.point);
    } else if (hit.bullet.look == "gem" || hit.bullet.look == "mote") {
        particles.spawn(Burst::sparks(hit.point, 1, 3, gold));
        audio.play_at("gem", hit.point);
    } else if (hit.bullet.faction == items) {
        particles.spawn(shockwave(hit.point, 70, mint));
        audio.play("power", {.priority = 1});
    }
}

}  // namespace shooter
