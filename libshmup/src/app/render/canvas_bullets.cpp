#include <algorithm>

#include <shmup/app/canvas.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "app/render/bullet_painter.hpp"
#include "app/render/quads.hpp"
#include "app/render/ribbon.hpp"

namespace shmup {
namespace {

/// A laser's interpolated points in pixels, starting from its source or its tail.
std::vector<Vektor2D>& laser_line(detail::Graphics& graphics, const detail::Placement& place,
                                  const LaserView& laser) {
    std::vector<Vektor2D>& points = graphics.points;
    points.clear();
    for (std::size_t i = 0; i < laser.points.size(); ++i) {
        const Vektor2D before = i < laser.previous_points.size() ? laser.previous_points[i] : laser.points[i];
        points.push_back(place.pixel(glm::mix(before, laser.points[i], graphics.interpolation)));
    }
    if (laser.laser.type == LaserType::curved) std::reverse(points.begin(), points.end());
    return points;
}

void add_laser(detail::Graphics& graphics, const detail::Placement& place, const LaserView& laser,
               const BulletStyle& style) {
    std::vector<Vektor2D>& points = laser_line(graphics, place, laser);
    const float width = std::max(std::abs(laser.scale * laser.laser.width), 2 / place.scale);
    const detail::LoadedSprite* sprite = graphics.sprite(laser.kind->look);
    const Colour shade = style.tint.faded(laser.opacity), tint = detail::tinted(shade, rgb(laser.tint));
    const Colour colour =
        detail::tinted(detail::colour_of_projectile(style, laser.faction, laser.tint), shade);
    const Colour white{1, 1, 1, colour.alpha};
    if (laser.warning) {
        // A faint band shows where the beam will be, and a thin line flickers brighter as the warning runs
        // out.
        const float progress =
            static_cast<float>(laser.age) / static_cast<float>(std::max(laser.laser.warning_ticks, 1));
        const float flicker = laser.age / 3 % 2 == 0 ? 1 : 0.7F;
        if (sprite != nullptr)
            add_sprite_strip(graphics, place, points, *sprite, {.tint = tint.faded(0.08F + 0.14F * progress)},
                             2 * width);
        else
            add_ribbon(graphics, place, points, {colour.faded(0.08F + 0.14F * progress), width});
        const Colour thread = sprite != nullptr ? white : colour.mixed(white, 0.4F);
        add_ribbon(graphics, place, points,
                   {thread.faded((0.5F + 0.5F * progress) * flicker), 1.5F / place.scale});
    } else if (sprite != nullptr) {
        add_sprite_strip(graphics, place, points, *sprite, {.age = laser.age, .tint = tint}, 2 * width);
    } else {
        add_ribbon(graphics, place, points, {colour, width, 0.6F * width + 3 / place.scale});
        add_ribbon(graphics, place, points, {white, 0.4F * width, 0.3F * width});
    }
}

}  // namespace

void Canvas::draw(const Projectiles& projectiles, const BulletStyle& style) const {
    draw(projectiles, style, {});
}

void Canvas::draw(const Projectiles& projectiles, const BulletStyle& style, BulletRule rule) const {
    projectiles.for_each_laser([&](const LaserView& laser) {
        if (style.factions.contains(laser.faction)) add_laser(*graphics_, place_, laser, style);
    });
    if (rule) return draw_by_rule(projectiles, style, rule);
    detail::BulletPainter(*graphics_, place_, style, false).add(projectiles);
}

void Canvas::draw_hitboxes(const Projectiles& projectiles) const {
    const Colour colour = rgb(0x60FF60);
    projectiles.for_each_laser([&](const LaserView& laser) {
        if (laser.warning || laser.opacity < 1) return;
        add_ribbon(*graphics_, place_, laser_line(*graphics_, place_, laser),
                   {colour.faded(0.55F), std::max(laser.laser.width, 2 / place_.scale)});
    });
    detail::BulletPainter(*graphics_, place_, {.colour = colour}, true).add(projectiles);
}

}  // namespace shmup
