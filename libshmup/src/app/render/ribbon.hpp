#pragma once

#include "app/render/graphics.hpp"

// Draws polylines as unbroken triangle strips (ribbons), so that a translucent one is not darker at its
// joints. Points are in pixels, and each function may change them: it removes repeated ones.

namespace shmup::detail {

void add_ribbon(Graphics& graphics, const Placement& place, std::vector<Vektor2D>& points, const Pen& pen,
                bool closed = false);

/// Draws a sprite stretched along the line, with its front at the last point. Its ends keep their shape.
void add_sprite_strip(Graphics& graphics, const Placement& place, std::vector<Vektor2D>& points,
                      const LoadedSprite& sprite, const SpriteStyle& style, float width);

/// Fills a convex polygon.
void add_polygon(Graphics& graphics, const Placement& place, std::vector<Vektor2D>& points,
                 PackedColour colour);

}  // namespace shmup::detail
