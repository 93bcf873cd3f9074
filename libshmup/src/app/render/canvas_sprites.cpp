#include <algorithm>

#include <shmup/app/canvas.hpp>
#include <shmup/math/angles.hpp>

#include "app/render/quads.hpp"

namespace shmup {
namespace {

/// The copies of a backdrop that show along one axis.
struct BackdropRun {
    float start = 0, size = 0;
    int count = 1;

    BackdropRun(float one_start, float one_size, float least_size, bool repeats, float view_start,
                float view_end)
        : start(one_start), size(one_size) {
        if (!repeats) return;
        size = std::max(size, least_size);
        start = view_start + std::fmod(one_start - view_start, size);
        if (start > view_start) start -= size;
        count = static_cast<int>(std::ceil((view_end - start) / size));
    }

    float edge(int index) const { return start + static_cast<float>(index) * size; }
};

}  // namespace

void Canvas::sprite(Name look, Vektor2D position, const SpriteStyle& style) const {
    const detail::LoadedSprite* sprite = graphics_->sprite(look);
    if (sprite == nullptr) {
        rect(Rect::around(position, Vektor2D(10 / place_.scale)), {.colour = rgb(0xFF00FF)});
        return;
    }
    detail::QuadInstance quad = sprite_quad(*sprite, style, place_.scale);
    if (style.angle) quad = turned(quad, from_angle(*style.angle - sprite->layout.facing.value_or(0)));
    quad = moved(quad, place_.pixel(position));
    if (place_.whole_pixels) quad.centre = detail::nearest_pixel(quad.centre - quad.reach()) + quad.reach();
    graphics_->list().add(place_.standing_at(position.y), detail::Shader::sprite, quad, sprite->texture);
}

std::optional<Vektor2D> Canvas::sprite_size(Name look) const {
    const detail::LoadedSprite* sprite = graphics_->sprite(look);
    return sprite != nullptr ? std::optional(sprite->size) : std::nullopt;
}

void Canvas::backdrop(Name look, const BackdropStyle& style) const {
    const Vektor2D position = style.position + (1.0F - style.parallax) * place_.centre;
    const detail::LoadedSprite* found = graphics_->sprite(look);
    if (found == nullptr) {
        sprite(look, view().centre());
        return;
    }
    detail::QuadInstance quad =
        sprite_quad(*found, {.frame = style.frame, .tint = style.tint}, style.scale * place_.scale);
    const Vektor2D size(2 * quad.across.x, 2 * quad.up.y);
    const Vektor2D corner = place_.pixel(position) + quad.centre - 0.5F * size;
    if (!is_finite(corner) || !(std::min(size.x, size.y) > 0)) return;

    const Rect& clip = place_.clip;
    // Smaller copies would be too many, and could not be made out.
    const float least = place_.whole_pixels ? 2 : 4;
    const BackdropRun columns(corner.x, size.x, least, style.repeat_x, clip.min.x, clip.max.x);
    const BackdropRun rows(corner.y, size.y, least, style.repeat_y, clip.min.y, clip.max.y);
    const bool opaque = found->texture->opaque() && quad.colour[3] == 255;
    detail::DrawBatch& batch =
        graphics_->list().batch(place_, detail::Shader::sprite, found->texture, opaque);
    for (int row = 0; row < rows.count; ++row) {
        for (int column = 0; column < columns.count; ++column) {
            const Rect copy{shared_corner(place_, {columns.edge(column), rows.edge(row)}),
                            shared_corner(place_, {columns.edge(column + 1), rows.edge(row + 1)})};
            quad.centre = copy.centre();
            quad.across.x = copy.half_size().x;
            quad.up.y = copy.half_size().y;
            if (clip.touches(copy)) batch.quads.push_back(quad);
        }
    }
}

}  // namespace shmup
