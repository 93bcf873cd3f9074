#include <shmup/app/canvas.hpp>
#include <shmup/formats/level_sprites.hpp>
#include <shmup/math/angles.hpp>

#include "app/render/quads.hpp"

namespace shmup {
namespace {

/// Draws the sprites of one layer.
class LayerPainter {
public:
    LayerPainter(detail::Graphics& graphics, const detail::Placement& place, const Level& level,
                 std::optional<Vektor2D> cell = {})
        : graphics_(graphics),
          place_(place),
          level_(level),
          cell_(cell.value_or(level.terrain.grid.cell_size)) {}

    void add(const LevelSprite& sprite) {
        const Vektor2D heading = from_angle(sprite.angle);
        const Vektor2D half_size =
            0.5F * sprite.size * Vektor2D(sprite.flip_x ? -1 : 1, sprite.flip_y ? -1 : 1);
        detail::QuadInstance quad =
            turned(detail::QuadInstance{.across = {half_size.x, 0}, .up = {0, half_size.y}}, heading);
        if (heading.x * heading.y == 0) {
            const Rect pixels{corner_pixel(sprite.position - quad.reach()),
                              corner_pixel(sprite.position + quad.reach())};
            // Over an odd number of whole pixels, an edge between texels may fall on a pixel's centre, where
            // rounding would choose a different texel as the camera moves.
            quad.centre = pixels.centre() + (place_.whole_pixels ? 1.0F / 128 : 0);
            quad.across = glm::sign(quad.across) * pixels.half_size();
            quad.up = glm::sign(quad.up) * pixels.half_size();
        } else {
            quad = {place_.pixel(sprite.position), quad.across * place_.scale, quad.up * place_.scale};
        }

        if (!find_texture(sprite.picture)) {
            quad.colour = detail::packed_colour(rgb(0xFF00FF));
            quad.detail = {1, 1, 0, -1, 0};
            graphics_.list().add(place_, detail::Shader::shape, quad);
            return;
        }
        const Pixel tint = sprite.tint;
        quad.colour = detail::packed_colour(
            rgb(tint.red << 16 | tint.green << 8 | tint.blue, static_cast<float>(tint.alpha) / 255));
        quad.uv = uv_of(sprite.rect, *texture_);
        graphics_.list().add(place_, detail::Shader::sprite, quad, texture_);
    }

private:
    /// Neighbouring tiles compute a shared corner with different rounding errors, which would leave a seam.
    /// Snapping it to a whole number of cells from the first corner gives both the same value.
    Vektor2D corner_pixel(Vektor2D corner) {
        if (!first_corner_) first_corner_ = corner;
        const Vektor2D counted = *first_corner_ + glm::round((corner - *first_corner_) / cell_) * cell_;
        for (const int axis : {0, 1})
            if (std::abs(counted[axis] - corner[axis]) * place_.scale < 0.1F) corner[axis] = counted[axis];
        return shared_corner(place_, place_.pixel(corner));
    }

    bool find_texture(std::size_t picture) {
        if (picture >= level_.pictures.size()) return false;
        if (picture_ != picture) {
            const auto found = graphics_.level_pictures.find(level_.pictures[picture].path.text());
            texture_ = found == graphics_.level_pictures.end() ? nullptr : found->second;
            picture_ = picture;
        }
        return texture_ != nullptr;
    }

    detail::Graphics& graphics_;
    const detail::Placement& place_;
    const Level& level_;
    Vektor2D cell_;
    std::optional<Vektor2D> first_corner_;
    std::optional<std::size_t> picture_;
    detail::SharedTexture texture_;
};

}  // namespace

void Canvas::draw(const Level& level, std::int64_t tick) const {
    for (std::size_t layer = 0; layer < level.layers.size(); ++layer) draw_layer(level, layer, tick);
}

void Canvas::draw_layer(const Level& level, std::size_t layer, std::int64_t tick) const {
    if (layer >= level.layers.size()) return;
    // Parallax is measured from the view's centre, which rounding the clip must not shift.
    const Rect seen = view();
    const Rect region =
        Rect::around(place_.centre, glm::max(seen.max - place_.centre, place_.centre - seen.min));
    LayerPainter painter(*graphics_, place_, level, level.layers[layer].cell_size);
    for_each_sprite(level, layer, region, tick, [&](const LevelSprite& sprite) { painter.add(sprite); });
}

void Canvas::draw_object(const Level& level, const LevelObject& object, Vektor2D position,
                         std::int64_t tick) const {
    std::optional<LevelSprite> sprite = sprite_of(level, object, tick);
    if (!sprite) return;
    sprite->position += position - object.position;
    const detail::Placement place = place_.standing_at(sprite->position.y - sprite->size.y / 2);
    LayerPainter(*graphics_, place, level).add(*sprite);
}

}  // namespace shmup
