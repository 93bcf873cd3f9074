#include "view.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace shooter {
namespace {

/// Keeps the scroll small enough for a float. Every backdrop repeats exactly after this long.
constexpr int scroll_loop_ticks = 96'000;

struct Scenery {
    Name look;
    float scroll_speed;
    Vektor2D planet;
    float planet_scale;
};

/// There is one for each sector.
constexpr std::array<Scenery, 4> sceneries{{{{}, 0, {150, -190}, 1.3F},
                                            {"station", 1.5F, {110, 150}, 0.8F},
                                            {"asteroids", 0.9F, {-90, 190}, 0.35F},
                                            {"fortress", 2.5F, {30, 60}, 0.7F}}};

void draw_exhaust_and_shield(const Canvas& field, const Actor& ship, Vektor2D position) {
    field.sprite("exhaust", position - Vektor2D(0, 30), {.age = ship.age()});
    const float left = std::min(static_cast<float>(ship.invulnerable_ticks) / 60, 1.0F);
    if (left > 0) field.sprite("shield", position, {.tint = Colour().faded(left)});
}

/// Draws an arrow for a grunt that has turned round below the screen and is coming back.
void warn_from_behind(const Canvas& field, const Actor& enemy) {
    const float depth = -field_half_size.y - enemy.position.y;
    if (depth < 0 || depth > 420 || enemy.position.y <= enemy.previous_position().y) return;
    const Vektor2D tip(enemy.position.x, 34 - field_half_size.y);
    const Pen pen{.colour = amber.faded(enemy.age() / 8 % 2 == 0 ? 1 : 0.5F), .width = 3, .glow = 6};
    for (const Vektor2D at : {tip, tip - Vektor2D(0, 11)}) {
        field.path(std::array{at + Vektor2D(-14, -11), at, at + Vektor2D(14, -11)}, pen);
    }
}

void draw_actors(const Canvas& field, const Game& game, const Effects& effects) {
    field.draw_actors(game.world, [&](const Actor& actor, ActorDrawing& drawing) {
        drawing.style.tint = {};
        drawing.style.flash =
            cyan.mixed({}, 0.6F).faded(drawing.style.flash.alpha * (actor.score < 4000 ? 0.7F : 0.2F));
        if (actor.id() == game.ship) {
            if (game.focused) drawing.style.tint = slate.mixed({}, 0.3F);  // Makes the hitbox stand out.
            drawing.style.frame = static_cast<int>(2.5F + 2 * effects.bank);
            draw_exhaust_and_shield(field, actor, drawing.position);
        }
        if (actor.type == "wreck") drawing.style.flash = amber.faded(static_cast<float>(actor.age()) / 200);
        if (actor.type == "grunt") warn_from_behind(field, actor);
        return true;
    });
}

void draw_blast(const Canvas& field, const Blast& blast) {
    const float left = 1 - static_cast<float>(blast.age) / Blast::duration;
    field.sprite("shockwave", blast.centre,
                 {.scale = Vektor2D(blast.radius() / 60), .tint = cyan.faded(left)});
    field.post_process(ShaderEffect::shockwave(blast.centre, blast.radius(), 110, 26 * left));
}

}  // namespace

void draw_space(const Canvas& field, std::int64_t ticks, double sector) {
    const double nearest = std::round(sector);
    const Scenery& scenery =
        sceneries[static_cast<std::size_t>(std::fmod(std::abs(nearest), sceneries.size()))];
    const float warp = 2 * static_cast<float>(std::abs(sector - nearest));
    const Colour fading = Colour().faded(std::max(1 - 1.5F * warp, 0.0F));
    const auto now = static_cast<float>(ticks % scroll_loop_ticks);
    const Vektor2D scroll = field.interpolated({0, 1 - now}, {0, -now});
    const Vektor2D rush(0, std::copysign(1200 * warp * warp, static_cast<float>(nearest - sector)));

    field.backdrop("nebula", {.position = 0.2F * scroll + 0.4F * rush});
    field.backdrop("stars", {.position = 0.5F * scroll + 0.8F * rush});
    field.sprite("planet", scenery.planet + 0.5F * rush,
                 {.scale = Vektor2D(scenery.planet_scale), .tint = fading});
    if (scenery.look) {
        field.backdrop(scenery.look,
                       {.position = scenery.scroll_speed * scroll + rush, .repeat_x = false, .tint = fading});
    }
    Random streaks(1);
    for (int i = 0; warp > 0 && i < 40; ++i) {
        const Vektor2D start = streaks.point_in(Rect::around({0, 0}, field_half_size));
        const Vektor2D head(start.x,
                            320 - std::fmod(start.y + 320 - streaks.real(14, 30) * scroll.y, 900.0F));
        field.line(head, head + Vektor2D(0, 240 * warp),
                   {.colour = cyan.faded(0.35F * warp), .additive = true});
    }
}

void draw_field(App& app, const Game& game, const Effects& effects, bool hitboxes) {
    Camera camera = app.camera_on(game.world, field_space);
    camera.centre += effects.shake.offset();
    const Canvas field = app.canvas(camera);
    const Projectiles& projectiles = game.world.projectiles();

    draw_space(field, game.world.tick(), game.world.scripts().value("sector"));
    if (game.fight.boss) field.fill(ink.faded(0.4F));
    field.draw(projectiles, {.factions = heroes});
    draw_actors(field, game, effects);
    field.draw(effects.particles);
    field.draw(projectiles, {.factions = items});
    if (game.blast) draw_blast(field, *game.blast);
    field.post_process(ShaderEffect::bloom(0.9F, 0.55F, 18));
    if (effects.flash > 0) field.fill(Colour().faded(effects.flash));
    // No effect blurs or moves an enemy's bullet, and nothing but the hitbox ever covers one.
    field.draw(projectiles, {.factions = invaders, .colour = hostile});
    if (const Actor* ship = game.world.find(game.ship); ship && game.focused) {
        const Vektor2D position = field.interpolated(*ship);
        field.sprite("focus_ring", position, {.angle = 2 * static_cast<float>(ship->age())});
        field.sprite("hitbox", position);
    }
    if (hitboxes) field.draw_hitboxes(game.world);
}

}  // namespace shooter
