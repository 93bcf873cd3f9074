#include <algorithm>
#include <array>

#include <shmup/app/canvas.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/projectiles/projectiles.hpp>

#include "app/render/quads.hpp"
#include "app/render/ribbon.hpp"

namespace shmup {
namespace {

using detail::QuadInstance;
using detail::Shader;

/// What all bullets of one kind and faction look like.
struct BulletStamp {
    const BulletKind* kind = nullptr;
    Faction faction{};
    detail::DrawBatch* batch = nullptr;  ///< Null when they are not drawn.
    const detail::LoadedSprite* animation = nullptr;
    QuadInstance quad{};
    Rect shows_in{};  ///< Where their positions must be, in pixels.
    bool turns = false;
    int age = -1;  ///< Whose frame the quad shows. Neighbours are mostly of one age.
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
            BulletStamp& stamp = stamp_for(bullet);
            const Vektor2D pixel = place_.pixel(bullet.position + lag * (bullet.previous - bullet.position));
            if (stamp.batch == nullptr || !stamp.shows_in.contains(pixel)) continue;
            if (stamp.animation != nullptr && stamp.age != bullet.age) {
                const AtlasSprite& layout = stamp.animation->layout;
                stamp.quad.uv =
                    uv_of(layout.frame_rect(layout.frame_at(bullet.age)), *stamp.animation->texture);
                stamp.age = bullet.age;
            }
            QuadInstance& quad = stamp.batch->quads.emplace_back(stamp.quad);
            quad.centre = stamp.quad.centre + pixel;
            if (!stamp.turns) continue;
            const QuadInstance own = turned(stamp.quad, glm::normalize(bullet.direction));
            quad.centre = own.centre + pixel;
            quad.across = own.across;
            quad.up = own.up;
        }
    }

private:
    BulletStamp& stamp_for(const BulletView& bullet) {
        const std::size_t key = reinterpret_cast<std::uintptr_t>(bullet.kind) / sizeof(BulletKind);
        BulletStamp& stamp = stamps_[(key + 37 * bullet.faction.index()) % stamps_.size()];
        if (stamp.kind != bullet.kind || stamp.faction != bullet.faction)
            stamp = make_stamp(*bullet.kind, bullet.faction);
        return stamp;
    }

    BulletStamp make_stamp(const BulletKind& kind, Faction faction) {
        BulletStamp stamp{&kind, faction};
        if (!style_.factions.contains(faction)) return stamp;
        const detail::LoadedSprite* sprite = outlines_ ? nullptr : graphics_.sprite(kind.look);
        if (sprite != nullptr) {
            stamp.quad = turned(sprite_quad(*sprite, {.tint = style_.tint}, style_.scale * place_.scale),
                                from_angle(-sprite->layout.facing.value_or(0)));
            stamp.turns = sprite->layout.facing.has_value();
            if (sprite->layout.frames > 1) stamp.animation = sprite;
        } else {
            const Colour colour =
                detail::tinted(style_.colour.value_or(faction_colour(faction)), style_.tint);
            const Paint paint = outlines_ ? detail::hitbox_paint(colour, place_)
                                          : Paint{.colour = colour.mixed({1, 1, 1, colour.alpha}, 0.3F),
                                                  .glow = 4 / place_.scale};
            stamp.quad = box_quad(detail::round_box_of(kind.shape, place_.scale), paint, place_.scale);
            stamp.turns = detail::turns_with_owner(kind.shape);
        }
        const float reach = glm::length(glm::abs(stamp.quad.centre) + stamp.quad.reach());
        stamp.shows_in = place_.clip.grown(reach);
        if (std::isfinite(reach)) stamp.batch = batch_for(sprite != nullptr ? sprite->texture : nullptr);
        return stamp;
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
    std::array<BulletStamp, 128> stamps_{};  ///< A cache.
    std::array<detail::DrawBatch*, 64> batches_{};
    std::size_t batch_count_ = 0;
};

/// From the source or the tail, in pixels.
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
        // A faint band shows what it will cover, and a thread that flickers ever brighter shows when.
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
