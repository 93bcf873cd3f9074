#include <algorithm>

#include <shmup/app/app.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/world/world.hpp>

#include "app/render/quads.hpp"

namespace shmup {
namespace {

constexpr int hurt_flash_ticks = 5;

ActorDrawing drawing_of(const Actor& actor, float interpolation) {
    const float lag = 1 - interpolation;
    const int flash_left = hurt_flash_ticks - std::min(actor.ticks_since_hurt(), hurt_flash_ticks);
    const bool blinks_out = actor.invulnerable_ticks > 0 && actor.age() / 4 % 2 == 1;
    ActorDrawing drawing{
        .look = actor.look,
        .position = actor.position + lag * (actor.previous_position() - actor.position),
        .style = {.angle = actor.angle + lag * wrapped_angle(actor.previous_angle() - actor.angle),
                  .frame = actor.frame(),
                  .tint = {1, 1, 1, blinks_out ? 0.4F : 1},
                  .flash = {1, 1, 1, 0.7F * static_cast<float>(flash_left) / hurt_flash_ticks}},
        .colour = faction_colour(actor.faction)};
    if (actor.upright()) drawing.style.angle.reset();
    if (actor.mirrored()) (actor.upright() ? drawing.style.scale.x : drawing.style.scale.y) = -1;
    return drawing;
}

void draw_as_shape(const Canvas& canvas, const Actor& actor, const ActorDrawing& drawing, float pixel) {
    const SpriteStyle& style = drawing.style;
    Colour colour = drawing.colour.mixed(style.flash, style.flash.alpha);
    colour.alpha = drawing.colour.alpha;
    colour = detail::tinted(colour, style.tint);
    const Collider collider{actor.shape, drawing.position, style.angle.value_or(actor.angle)};
    canvas.shape(collider, {.colour = colour.faded(0.3F + style.flash.alpha)});
    canvas.shape(collider, {.colour = colour, .outline = 2 * pixel, .glow = 6 * pixel});
    if (actor.weapon.muzzle == Vektor2D(0, 0)) return;
    const Vektor2D barrel =
        rotated(actor.weapon.muzzle * Vektor2D(1, actor.mirrored() ? -1 : 1), collider.angle);
    canvas.line(collider.position, collider.position + barrel, {.colour = colour, .width = 4 * pixel});
}

}  // namespace

Vektor2D Canvas::interpolated(const Actor& actor) const {
    return interpolated(actor.previous_position(), actor.position);
}

void Canvas::draw(const World& world, ActorRule rule) const {
    draw(world, rule, {});
}

void Canvas::draw(const World& world, ActorRule rule, BulletRule bullet_rule) const {
    draw(world.terrain());
    draw_actors(world, rule);
    draw(world.projectiles(), {}, bullet_rule);
}

void Canvas::draw_actors(const World& world, ActorRule rule) const {
    for (const Actor& actor : world.actors()) {
        ActorDrawing drawing = drawing_of(actor, graphics_->interpolation);
        drawing.layer = place_.layer;
        if (rule && !rule(actor, drawing)) continue;
        Canvas canvas = on_layer(drawing.layer);
        if (place_.sorts_by_y)
            canvas.place_ = canvas.place_.standing_at(bounds_of({actor.shape, drawing.position}).min.y);
        if (graphics_->sprite(drawing.look) != nullptr)
            canvas.sprite(drawing.look, drawing.position, drawing.style);
        else
            draw_as_shape(canvas, actor, drawing, 1 / place_.scale);
    }
}

void Canvas::draw_hitboxes(const World& world) const {
    draw_hitboxes(world.terrain());
    for (const Actor& actor : world.actors()) {
        const ActorDrawing drawing = drawing_of(actor, graphics_->interpolation);
        const auto outline = [&](const Shape& form, Colour colour) {
            shape({form, drawing.position, drawing.style.angle.value_or(0)}, hitbox_paint(colour, place_));
        };
        if (actor.graze_shape) outline(*actor.graze_shape, rgb(0xFFE040));
        if (actor.hurt_shape || !actor.hittable) outline(actor.shape, rgb(0xFFFFFF));
        if (actor.hittable) outline(actor.hurt_shape.value_or(actor.shape), rgb(0xFF4040));
    }
    draw_hitboxes(world.projectiles());
}

Camera App::camera_on(const World& world, std::optional<Rect> space) const {
    const Playfield& playfield = world.playfield();
    Camera camera = Camera::framing(Rect::around({0, 0}, playfield.half_size), space.value_or(screen()));
    camera.centre = interpolated(playfield.centre - playfield.scroll, playfield.centre);
    return camera;
}

Canvas App::draw(const World& world, ActorRule rule) {
    return draw(world, rule, {});
}

Canvas App::draw(const World& world, ActorRule rule, BulletRule bullet_rule) {
    const Camera camera = camera_on(world);
    const Canvas field = canvas(camera);
    field.draw(world, rule, bullet_rule);
    canvas().rect(camera.viewport.value_or(screen()).grown(1), {.colour = rgb(0x34406A), .outline = 2});
    if (const std::optional<ScriptFault>& fault = world.last_fault()) {
        canvas().on_layer(1000).text(
            to_string(error_of(*fault)), screen().min + 8.0F,
            {.size = 16, .colour = rgb(0xFF7070), .anchor = Anchor::bottom, .wrap = screen().size().x - 16});
    }
    return field;
}

}  // namespace shmup
