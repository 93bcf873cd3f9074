#include <algorithm>

#include <shmup/collision/contact.hpp>
#include <shmup/collision/screen.hpp>
#include <shmup/math/angles.hpp>

namespace shmup {
namespace {

std::pair<float, float> projection_range(Vektor2D axis, Vektor2D origin, const Quad& quad) {
    const auto scale = [&](std::size_t corner) { return projection_scale(quad[corner] - origin, axis); };
    return std::minmax({scale(0), scale(1), scale(2), scale(3)});
}

// Tries each edge's direction, which suffices for rectangles, and its normal, which other quads need.
bool an_edge_separates(const Quad& edged, const Quad& other) {
    for (std::size_t corner = 0; corner < edged.size(); ++corner) {
        const Vektor2D edge = between(edged[corner], edged[(corner + 1) % edged.size()]);
        for (const Vektor2D axis : {edge, turned_left(edge)}) {
            const auto [own_low, own_high] = projection_range(axis, edged[corner], edged);
            const auto [low, high] = projection_range(axis, edged[corner], other);
            if (low > own_high || high < own_low) return true;
        }
    }
    return false;
}

}  // namespace

Quad corners_of(const Rect& region) {
    return {region.min, {region.max.x, region.min.y}, region.max, {region.min.x, region.max.y}};
}

Quad corners_of(const RotatedBox& box, Vektor2D position, float angle) {
    Quad quad = corners_of(Rect::around({0, 0}, box.half_size));
    for (Vektor2D& corner : quad) corner = position + rotated(corner, angle);
    return quad;
}

bool inside_screen(Vektor2D point, const Quad& screen) {
    const Vektor2D offset = between(screen[0], point);
    const auto within = [&](Vektor2D edge) {
        const float scale = projection_scale(offset, edge);
        return scale >= 0 && scale <= 1;
    };
    return within(between(screen[0], screen[1])) && within(between(screen[0], screen[3]));
}

bool inside_screen(const Quad& quad, const Quad& screen) {
    const bool finite =
        std::all_of(quad.begin(), quad.end(), [](Vektor2D corner) { return is_finite(corner); });
    return finite && !an_edge_separates(quad, screen) && !an_edge_separates(screen, quad);
}

bool inside_screen(const Collider& collider, const Rect& screen) {
    if (screen.contains(collider.position)) return true;
    if (!screen.touches(bounds_of(collider))) return false;
    if (const auto* box = std::get_if<RotatedBox>(&collider.shape)) {
        return inside_screen(corners_of(*box, collider.position, collider.angle), corners_of(screen));
    }
    return overlaps(collider, collider_of(screen));
}

}  // namespace shmup
