#include "app/render/quads.hpp"

#include <algorithm>

namespace shmup::detail {

QuadInstance box_quad(RoundBox box, const Paint& paint, float scale) {
    Colour colour = paint.colour;
    float half_line = -1;
    if (paint.outline) {
        const float width = std::abs(*paint.outline) * scale;
        colour.alpha *= std::min(width, 1.0F);
        half_line = std::max(width, 1.0F) / 2;
    }
    const float glow = std::max(0.0F, paint.glow * scale);
    const Vektor2D reach = box.half_size + std::max(half_line, 0.0F) + std::max(glow, 0.5F);
    const float radius = std::min({std::max(0.0F, box.radius), box.half_size.x, box.half_size.y});
    return {.across = {reach.x, 0},
            .up = {0, reach.y},
            .uv = {-reach, reach},
            .colour = packed_colour(colour, paint.additive),
            .detail = {box.half_size.x, box.half_size.y, radius, half_line, glow}};
}

RoundBox round_box_of(const Shape& shape, float scale) {
    // Whatever its size, a shape shows at least a pixel on each side of its centre.
    const ShapeGeometry geometry = shape_geometry(shape);
    const Vektor2D box = geometry.half_size * scale;
    const bool sharp = geometry.radius == 0 && box.y > 0;
    const float radius = sharp ? 0 : std::max(geometry.radius * scale, 1.0F);
    return {glm::max(box + radius, 1.0F), radius};
}

Rect uv_of(const PixelRect& part, const Texture& texture) {
    return {Vektor2D(part.x, part.y + part.height) / texture.size(),
            Vektor2D(part.x + part.width, part.y) / texture.size()};
}

QuadInstance sprite_quad(const LoadedSprite& sprite, const SpriteStyle& style, float scale) {
    const AtlasSprite& layout = sprite.layout;
    const std::int64_t age = layout.age_at(style.frame) + style.age;
    const LoadedFrame& frame = sprite.frames[layout.frame_at(age)];
    const Vektor2D size = frame.size * style.scale * scale;
    const float flash = std::min(std::max(0.0F, style.flash.alpha), 1.0F);
    const float light = flash * std::min(std::max(0.0F, style.tint.alpha), 1.0F);
    const Colour rest = tinted(style.tint, {1 - flash, 1 - flash, 1 - flash, 1});
    return {.centre = (0.5F - frame.origin) * size,
            .across = {size.x / 2, 0},
            .up = {0, size.y / 2},
            .uv = frame.uv,
            .colour = packed_colour(rest, style.additive.value_or(layout.additive)),
            .detail = {style.flash.red * light, style.flash.green * light, style.flash.blue * light}};
}

}  // namespace shmup::detail
