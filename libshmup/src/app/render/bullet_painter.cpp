#include "app/render/bullet_painter.hpp"

#include <algorithm>

#include <shmup/math/angles.hpp>

#include "app/render/quads.hpp"

namespace shmup::detail {
namespace {

BulletQuad bullet_quad_of(const QuadInstance& quad, bool turns) {
    BulletQuad shared{quad.across, quad.up, quad.uv, {}, quad.detail, turns ? 1.0F : 0.0F, quad.centre};
    for (std::size_t i = 0; i < shared.colour.size(); ++i)
        shared.colour[i] = static_cast<float>(quad.colour[i]) / 255;
    return shared;
}

}  // namespace

BulletPainter::BulletPainter(Graphics& graphics, const Placement& place, const BulletStyle& style,
                             bool outlines)
    : graphics_(graphics),
      list_(graphics.list()),
      place_(place),
      style_(style),
      outlines_(outlines),
      looks_(graphics.bullet_looks),
      batches_(graphics.bullet_batches),
      first_quad_(list_.bullet_quads().size()) {
    looks_.clear();
    batches_.clear();
}

void BulletPainter::add(const Projectiles& projectiles) {
    read_bullet_instances(
        projectiles, {place_.centre, place_.origin, place_.scale, place_.clip, 1 - graphics_.interpolation},
        [&](const BulletKind& kind, Faction faction, int age) { return picture_of(kind, faction, age); },
        [&](const BulletInstances& bullets) { add_to_batches(bullets); });
}

void BulletPainter::add_to_batches(const BulletInstances& bullets) {
    const auto batch_of = [&](std::size_t index) { return batches_[bullets.picture[index] - first_quad_]; };
    for (std::size_t first = 0; first < bullets.count;) {
        std::size_t end = one_batch_ ? bullets.count : first + 1;
        while (end < bullets.count && batch_of(end) == batch_of(first)) ++end;
        batch_of(first)->bullets.append(bullets, first, end);
        first = end;
    }
}

BulletPicture BulletPainter::picture_of(const BulletKind& kind, Faction faction, int age) {
    auto look = std::partition_point(looks_.begin(), looks_.end(), [&](const BulletLook& other) {
        return other.kind < &kind || (other.kind == &kind && other.faction < faction);
    });
    if (look == looks_.end() || look->kind != &kind || look->faction != faction)
        look = looks_.insert(look, make_look(kind, faction));
    if (look->animation == nullptr) return {look->first_quad, look->reach};
    const int ticks = std::max(look->animation->ticks_per_frame, 1);
    const int first_age = age - age % ticks;
    return {look->first_quad + look->animation->frame_at(age), look->reach, first_age,
            first_age + std::min(ticks - 1, unlimited - first_age)};
}

BulletLook BulletPainter::make_look(const BulletKind& kind, Faction faction) {
    std::vector<BulletQuad>& quads = list_.bullet_quads();
    BulletLook look{&kind, faction, nullptr, static_cast<std::uint32_t>(quads.size())};
    if (!style_.factions.contains(faction)) return look;
    const LoadedSprite* sprite = outlines_ ? nullptr : graphics_.sprite(kind.look);
    QuadInstance quad;
    if (sprite != nullptr) {
        quad = turned(sprite_quad(*sprite, {.tint = style_.tint}, style_.scale * place_.scale),
                      from_angle(-sprite->layout.facing.value_or(0)));
    } else {
        const Colour colour = tinted(style_.colour.value_or(faction_colour(faction)), style_.tint);
        const Paint paint = outlines_ ? hitbox_paint(colour, place_)
                                      : Paint{.colour = colour.mixed({1, 1, 1, colour.alpha}, 0.3F),
                                              .glow = 4 / place_.scale};
        quad = box_quad(round_box_of(kind.shape, place_.scale), paint, place_.scale);
    }
    const float reach = glm::length(glm::abs(quad.centre) + quad.reach());
    if (!std::isfinite(reach)) return look;
    look.reach = reach;

    const bool turns = sprite != nullptr ? sprite->layout.facing.has_value() : turns_with_owner(kind.shape);
    quads.push_back(bullet_quad_of(quad, turns));
    if (sprite != nullptr && sprite->layout.frames > 1) {
        look.animation = &sprite->layout;
        for (int frame = 1; frame < sprite->layout.frames; ++frame) {
            quad.uv = uv_of(sprite->layout.frame_rect(frame), *sprite->texture);
            quads.push_back(bullet_quad_of(quad, turns));
        }
    }
    DrawBatch* const batch = batch_for(sprite != nullptr ? sprite->texture : nullptr);
    batches_.resize(quads.size() - first_quad_, batch);
    one_batch_ = one_batch_ && batch == batches_[0];
    return look;
}

DrawBatch* BulletPainter::batch_for(const SharedTexture& texture) {
    const auto found = std::find_if(batches_.begin(), batches_.end(),
                                    [&](const DrawBatch* batch) { return batch->texture == texture; });
    if (found != batches_.end()) return *found;
    return &list_.batch(place_, texture ? Shader::bullet_sprite : Shader::bullet_shape, texture);
}

}  // namespace shmup::detail
