#include "app/render/bullet_painter.hpp"

#include <algorithm>

#include <shmup/math/angles.hpp>

#include "app/render/quads.hpp"

namespace shmup::detail {
namespace {

std::array<float, 4> channels_of(const PackedColour& colour) {
    std::array<float, 4> channels{};
    for (std::size_t i = 0; i < channels.size(); ++i) channels[i] = static_cast<float>(colour[i]) / 255;
    return channels;
}

BulletQuad bullet_quad_of(const QuadInstance& quad, bool turns) {
    return {quad.across,         quad.up,    quad.uv, channels_of(quad.colour), quad.detail,
            turns ? 1.0F : 0.0F, quad.centre};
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
        [&](const BulletInstances& bullets) { add_to_batches(bullets); },
        [&](BulletPicture plain, const OwnLook& own) { return altered(plain, own); });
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
    const AtlasSprite& animation = *look->animation;
    const int frame = animation.frame_at(age);
    const std::int64_t round_start = animation.loop ? age - age % animation.age_at(animation.frames) : 0;
    const bool stays = !animation.loop && frame + 1 == animation.frames;
    const std::int64_t last_age = stays ? unlimited : round_start + animation.age_at(frame + 1) - 1;
    return {look->first_quad + frame, look->reach, static_cast<int>(round_start + animation.age_at(frame)),
            static_cast<int>(std::min<std::int64_t>(last_age, unlimited))};
}

BulletPicture BulletPainter::altered(BulletPicture plain, const OwnLook& own) {
    // A hitbox keeps its true size, and one that is harmless as yet is left out.
    if (outlines_ || !(plain.reach >= 0)) return own.opacity < 1 ? BulletPicture() : plain;
    const auto sizes =
        static_cast<std::uint32_t>(std::min(std::abs(own.scale), 1e3F) * 4099 + own.opacity * 257);
    AlteredQuad& cached =
        altered_[((own.tint + 31 * sizes + 7919 * plain.number) * 0x9E37'79B1U >> 16) % altered_.size()];
    if (cached.plain != plain.number || cached.own != own) {
        std::vector<BulletQuad>& quads = list_.bullet_quads();
        cached = {plain.number, static_cast<std::uint32_t>(quads.size()), own};
        BulletQuad quad = quads[plain.number];
        DrawBatch* const batch = batches_[plain.number - first_quad_];
        for (Vektor2D* part : {&quad.across, &quad.up, &quad.centre}) *part *= own.scale;
        Colour factor = rgb(own.tint);
        if (!batch->texture && own.tint != no_tint) {
            quad.colour =
                channels_of(packed_colour(bullet_paint(tinted(factor, style_.tint), place_).colour));
            factor = {};
        }
        const std::array<float, 4> factors{factor.red, factor.green, factor.blue, 1};
        for (std::size_t i = 0; i < factors.size(); ++i) quad.colour[i] *= factors[i] * own.opacity;
        quads.push_back(quad);
        batches_.push_back(batch);
    }
    return {cached.number, plain.reach * std::abs(own.scale)};
}

BulletLook BulletPainter::make_look(const BulletKind& kind, Faction faction) {
    std::vector<BulletQuad>& quads = list_.bullet_quads();
    BulletLook look{&kind, faction, nullptr, static_cast<std::uint32_t>(quads.size())};
    if (!style_.factions.contains(faction)) return look;
    const LoadedSprite* sprite = outlines_ ? nullptr : graphics_.sprite(kind.look);
    const auto quad_of_frame = [&](int frame) {
        if (sprite != nullptr)
            return turned(
                sprite_quad(*sprite, {.frame = frame, .tint = style_.tint}, style_.scale * place_.scale),
                from_angle(-sprite->layout.facing.value_or(0)));
        const Colour colour = tinted(colour_of_projectile(style_, faction, no_tint), style_.tint);
        const Paint paint = outlines_ ? hitbox_paint(colour, place_) : bullet_paint(colour, place_);
        return box_quad(round_box_of(kind.shape, place_.scale), paint, place_.scale);
    };
    const bool turns = sprite != nullptr ? sprite->layout.facing.has_value() : turns_with_owner(kind.shape);
    const int frames = sprite != nullptr ? sprite->layout.frames : 1;
    float farthest = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const QuadInstance quad = quad_of_frame(frame);
        const float reach = glm::length(glm::abs(quad.centre) + quad.reach());
        if (!std::isfinite(reach)) {
            quads.resize(look.first_quad);
            return look;
        }
        farthest = std::max(farthest, reach);
        quads.push_back(bullet_quad_of(quad, turns));
    }
    look.reach = farthest;
    if (frames > 1) look.animation = &sprite->layout;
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
