#include <algorithm>
#include <array>

#include <shmup/app/canvas.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "app/render/quads.hpp"
#include "app/render/ribbon.hpp"

// Draws projectiles. There may be tens of thousands of bullets but few kinds, so the quad for each kind and
// faction is built once, and each bullet only copies and moves it.

namespace shmup {
namespace {

using detail::QuadInstance;
using detail::Shader;

/// What all bullets of one kind and faction look like.
struct CachedBulletQuad {
    const BulletKind* kind = nullptr;
    Faction faction{};
    detail::DrawBatch* batch = nullptr;  ///< Null when these bullets are not drawn.
    const detail::LoadedSprite* animation = nullptr;
    QuadInstance quad{};
    Rect shows_in{};  ///< A bullet is visible when its position is in this region of pixels.
    bool turns = false;
    int age = -1;  ///< The age whose frame the quad shows. Consecutive bullets mostly have the same age.
};

/// Sorts bullets into a batch for each texture. With `outlines`, it draws their hitboxes instead.
class BulletPainter {
public:
    BulletPainter(detail::Graphics& graphics, const detail::Placement& place, const BulletStyle& style,
                  bool outlines)
        : graphics_(graphics), place_(place), style_(style), outlines_(outlines) {}

    void add(std::span<const BulletView> bullets) {
        const float lag = 1 - graphics_.interpolation;
        for (const BulletView& bullet : bullets) {
            CachedBulletQuad& cached = cached_quad_for(bullet);
            const Vektor2D pixel = place_.pixel(bullet.position + lag * (bullet.previous - bullet.position));
            if (cached.batch == nullptr || !cached.shows_in.contains(pixel)) continue;
            if (cached.animation != nullptr && cached.age != bullet.age) {
                const AtlasSprite& layout = cached.animation->layout;
                cached.quad.uv =
                    uv_of(layout.frame_rect(layout.frame_at(bullet.age)), *cached.animation->texture);
                cached.age = bullet.age;
            }
            QuadInstance& quad = cached.batch->quads.emplace_back(cached.quad);
            quad.centre = cached.quad.centre + pixel;
            if (!cached.turns) continue;
            const QuadInstance own = turned(cached.quad, glm::normalize(bullet.direction));
            quad.centre = own.centre + pixel;
            quad.across = own.across;
            quad.up = own.up;
        }
    }

private:
    CachedBulletQuad& cached_quad_for(const BulletView& bullet) {
        const std::size_t key = reinterpret_cast<std::uintptr_t>(bullet.kind) / sizeof(BulletKind);
        CachedBulletQuad& cached = cache_[(key + 37 * bullet.faction.index()) % cache_.size()];
        if (cached.kind != bullet.kind || cached.faction != bullet.faction)
            cached = make_cached_quad(*bullet.kind, bullet.faction);
        return cached;
    }

    CachedBulletQuad make_cached_quad(const BulletKind& kind, Faction faction) {
        CachedBulletQuad cached{&kind, faction};
        if (!style_.factions.contains(faction)) return cached;
        const detail::LoadedSprite* sprite = outlines_ ? nullptr : graphics_.sprite(kind.look);
        if (sprite != nullptr) {
            cached.quad = turned(sprite_quad(*sprite, {.tint = style_.tint}, style_.scale * place_.scale),
                                 from_angle(-sprite->layout.facing.value_or(0)));
            cached.turns = sprite->layout.facing.has_value();
            if (sprite->layout.frames > 1) cached.animation = sprite;
        } else {
            const Colour colour =
                detail::tinted(style_.colour.value_or(faction_colour(faction)), style_.tint);
            const Paint paint = outlines_ ? detail::hitbox_paint(colour, place_)
                                          : Paint{.colour = colour.mixed({1, 1, 1, colour.alpha}, 0.3F),
                                                  .glow = 4 / place_.scale};
            cached.quad = box_quad(detail::round_box_of(kind.shape, place_.scale), paint, place_.scale);
            cached.turns = detail::turns_with_owner(kind.shape);
        }
        const float reach = glm::length(glm::abs(cached.quad.centre) + cached.quad.reach());
        cached.shows_in = place_.clip.grown(reach);
        if (std::isfinite(reach)) cached.batch = batch_for(sprite != nullptr ? sprite->texture : nullptr);
        return cached;
    }

    detail::DrawBatch* batch_for(const detail::SharedTexture& texture) {
        for (detail::DrawBatch* batch : std::span(batches_).first(batch_count_))
            if (batch->texture == texture) return batch;
        detail::DrawBatch* batch =
            &graphics_.list().batch(place_, texture ? Shader::sprite : Shader::shape, texture);
        if (batch_count_ < batches_.size()) batches_[batch_count_++] = batch;
        return batch;
    }

    detail::Graphics& graphics_;
    detail::Placement place_;
    BulletStyle style_;
    bool outlines_;
    std::array<CachedBulletQuad, 128> cache_{};  ///< A direct-mapped cache, by kind and faction.
    std::array<detail::DrawBatch*, 64> batches_{};
    std::size_t batch_count_ = 0;
};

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
    const float width = std::max(std::abs(laser.laser.width), 2 / place.scale);
    const detail::LoadedSprite* sprite = graphics.sprite(laser.kind->look);
    const Colour colour = detail::tinted(style.colour.value_or(faction_colour(laser.faction)), style.tint);
    const Colour white{1, 1, 1, colour.alpha};
    if (laser.warning) {
        // A faint band shows where the beam will be, and a thin line flickers brighter as the warning runs
        // out.
        const float progress =
            static_cast<float>(laser.age) / static_cast<float>(std::max(laser.laser.warning_ticks, 1));
        const float flicker = laser.age / 3 % 2 == 0 ? 1 : 0.7F;
        if (sprite != nullptr)
            add_sprite_strip(graphics, place, points, *sprite,
                             {.tint = style.tint.faded(0.08F + 0.14F * progress)}, 2 * width);
        else
            add_ribbon(graphics, place, points, {colour.faded(0.08F + 0.14F * progress), width});
        const Colour thread = sprite != nullptr ? white : colour.mixed(white, 0.4F);
        add_ribbon(graphics, place, points,
                   {thread.faded((0.5F + 0.5F * progress) * flicker), 1.5F / place.scale});
    } else if (sprite != nullptr) {
        add_sprite_strip(graphics, place, points, *sprite, {.age = laser.age, .tint = style.tint}, 2 * width);
    } else {
        add_ribbon(graphics, place, points, {colour, width, 0.6F * width + 3 / place.scale});
        add_ribbon(graphics, place, points, {white, 0.4F * width, 0.3F * width});
    }
}

}  // namespace

void Canvas::draw(const Projectiles& projectiles, const BulletStyle& style) const {
    projectiles.for_each_laser([&](const LaserView& laser) {
        if (style.factions.contains(laser.faction)) add_laser(*graphics_, place_, laser, style);
    });
    BulletPainter painter(*graphics_, place_, style, false);
    projectiles.read_bullets([&](std::span<const BulletView> bullets) { painter.add(bullets); });
}

void Canvas::draw_hitboxes(const Projectiles& projectiles) const {
    const Colour colour = rgb(0x60FF60);
    projectiles.for_each_laser([&](const LaserView& laser) {
        if (laser.warning) return;
        add_ribbon(*graphics_, place_, laser_line(*graphics_, place_, laser),
                   {colour.faded(0.55F), std::max(laser.laser.width, 2 / place_.scale)});
    });
    BulletPainter painter(*graphics_, place_, {.colour = colour}, true);
    projectiles.read_bullets([&](std::span<const BulletView> bullets) { painter.add(bullets); });
}

}  // namespace shmup
