#pragma once

#include "app/render/graphics.hpp"
#include "collision/internal.hpp"

// Builds the quads of sprites and shapes. Each is made once, about the origin and pointing along +x, and may
// then be put in many places.

namespace shmup::detail {

/// A box with round corners, in pixels. Circles and capsules are such boxes.
struct RoundBox {
    Vektor2D half_size{0, 0};
    float radius = 0;
};

/// `scale` is the number of pixels for each unit.
QuadInstance box_quad(RoundBox box, const Paint& paint, float scale);
RoundBox round_box_of(const Shape& shape, float scale);
inline bool turns_with_owner(const Shape& shape) {
    return shape_geometry(shape).follows_angle;
}

/// The texture coordinates of a part's bottom-left and top-right corners.
Rect uv_of(const PixelRect& part, const Texture& texture);
/// The quad is not rotated, whatever the style's angle.
QuadInstance sprite_quad(const LoadedSprite& sprite, const SpriteStyle& style, float scale);

/// The vector, rotated so that +x lies along `heading`, whose length is 1.
inline Vektor2D turned(Vektor2D vector, Vektor2D heading) {
    return vector.x * heading + vector.y * turned_left(heading);
}

inline QuadInstance turned(QuadInstance quad, Vektor2D heading) {
    for (Vektor2D* part : {&quad.centre, &quad.across, &quad.up}) *part = turned(*part, heading);
    return quad;
}

inline QuadInstance moved(QuadInstance quad, Vektor2D move) {
    quad.centre += move;
    return quad;
}

/// Rounds to an eighth of a pixel. Sums of such values are exact, so quads that share an edge leave no crack.
inline Vektor2D on_fine_grid(Vektor2D pixel) {
    return glm::round(8.0F * pixel) / 8.0F;
}

/// Rounds to a whole pixel. Halves are common, so ties are put beside them, where rounding errors rarely
/// decide. The bullets' vertex shader rounds alike.
inline Vektor2D nearest_pixel(Vektor2D pixel) {
    return glm::floor(pixel + 0.51F);
}

/// Where to put a corner that neighbouring quads share.
inline Vektor2D shared_corner(const Placement& place, Vektor2D pixel) {
    return place.whole_pixels ? nearest_pixel(pixel) : on_fine_grid(pixel);
}

/// The outline of a hitbox, which is 1.5 pixels wide at every zoom.
inline Paint hitbox_paint(Colour colour, const Placement& place) {
    return {.colour = colour, .outline = 1.5F / place.scale};
}

inline Colour tinted(Colour colour, Colour tint) {
    return {colour.red * tint.red, colour.green * tint.green, colour.blue * tint.blue,
            colour.alpha * tint.alpha};
}

}  // namespace shmup::detail
