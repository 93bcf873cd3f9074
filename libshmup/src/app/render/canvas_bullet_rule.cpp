#include <shmup/app/canvas.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "app/render/bullet_painter.hpp"
#include "app/render/quads.hpp"

// Draws bullets one by one, as a rule restyles them. With a rule that changes nothing, the picture is the
// `BulletPainter`'s, except that bullets of different textures overlap in order of age.

namespace shmup {
namespace {

void draw_bullet_as_shape(detail::Graphics& graphics, const detail::Placement& place,
                          const BulletView& bullet, const BulletDrawing& drawing) {
    const SpriteStyle& style = drawing.style;
    Colour colour = drawing.colour.mixed(style.flash, style.flash.alpha);
    colour.alpha = drawing.colour.alpha;
    Paint paint = detail::bullet_paint(detail::tinted(colour, style.tint), place);
    paint.additive = style.additive.value_or(false);
    detail::QuadInstance quad =
        box_quad(detail::round_box_of(bullet.kind->shape, place.scale), paint, place.scale);
    quad.across *= style.scale.x;
    quad.up *= style.scale.y;
    quad = turned(quad, from_angle(style.angle.value_or(0)));
    graphics.list().add(place, detail::Shader::shape, moved(quad, place.pixel(drawing.position)));
}

BulletDrawing drawing_of_bullet(const detail::Graphics& graphics, const BulletView& bullet,
                                const BulletStyle& style) {
    BulletDrawing drawing{
        .look = bullet.kind->look,
        .position = bullet.position + (1 - graphics.interpolation) * (bullet.previous - bullet.position),
        .style = {.scale = Vektor2D(bullet.scale),
                  .age = bullet.age,
                  .tint = style.tint.faded(bullet.opacity)},
        .colour = detail::colour_of_projectile(style, bullet.faction, bullet.tint)};
    const detail::LoadedSprite* sprite = graphics.sprite(drawing.look);
    if (sprite != nullptr) {
        drawing.style.scale *= style.scale;
        drawing.style.tint = detail::tinted(drawing.style.tint, rgb(bullet.tint));
    }
    if (sprite != nullptr ? sprite->layout.facing.has_value() : detail::turns_with_owner(bullet.kind->shape))
        drawing.style.angle = angle_of(bullet.direction);
    return drawing;
}

}  // namespace

void Canvas::draw_by_rule(const Projectiles& projectiles, const BulletStyle& style, BulletRule rule) const {
    projectiles.read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) {
            if (!style.factions.contains(bullet.faction)) continue;
            BulletDrawing drawing = drawing_of_bullet(*graphics_, bullet, style);
            drawing.layer = place_.layer;
            if (!rule(bullet, drawing)) continue;
            const Canvas canvas = on_layer(drawing.layer);
            if (graphics_->sprite(drawing.look) != nullptr)
                canvas.sprite(drawing.look, drawing.position, drawing.style);
            else
                draw_bullet_as_shape(*graphics_, canvas.place_, bullet, drawing);
        }
    });
}

}  // namespace shmup
