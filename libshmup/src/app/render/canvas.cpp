#include <algorithm>
#include <array>

#include <shmup/app/canvas.hpp>
#include <shmup/math/angles.hpp>

#include "app/render/quads.hpp"

namespace shmup {
namespace {

Vektor2D after_rotation(const detail::Placement& place, Vektor2D pixel) {
    return place.rotated() ? place.origin + detail::turned(pixel - place.origin, place.turn) : pixel;
}

Vektor2D before_rotation(const detail::Placement& place, Vektor2D pixel) {
    const Vektor2D back(place.turn.x, -place.turn.y);
    return place.rotated() ? place.origin + detail::turned(pixel - place.origin, back) : pixel;
}

}  // namespace

Camera Camera::framing(const Rect& region, const Rect& space) {
    const Vektor2D room = space.size() / region.size();
    const float zoom = std::min(room.x, room.y);
    if (!(zoom > 0) || !std::isfinite(zoom)) return {region.centre(), 1, space};
    return {region.centre(), zoom, Rect::around(space.centre(), zoom * region.half_size())};
}

Colour faction_colour(Faction faction) {
    static constexpr std::array<std::uint32_t, 8> hues{0x3FD8FF, 0xFF4F8B, 0xFFD23F, 0x6BF07A,
                                                       0xB184FF, 0xFF8F3A, 0x4F7DFF, 0xE8F0F8};
    const int round = faction.index() / 8;
    return rgb(hues[faction.index() % 8]).mixed(rgb(hues[(faction.index() + round) % 8]), 0.4F);
}

Canvas::Canvas(detail::Graphics& graphics, const Camera& camera, int target) : graphics_(&graphics) {
    const detail::Surface& surface = graphics.surface(target);
    const Rect& area = surface.area;
    const Vektor2D density = surface.pixels / area.size();
    const Rect viewport = camera.viewport.value_or(surface.screen);
    const Rect pixels{(viewport.min - area.min) * density, (viewport.max - area.min) * density};
    const float scale = camera.zoom * density.x;
    place_.target = target;
    if (!is_finite(pixels.size()) || !is_finite(camera.centre) || !is_finite({scale, camera.angle}) ||
        scale <= 0)
        return;

    const auto whole = [&](Vektor2D pixel) {
        return glm::clamp(glm::round(pixel), Vektor2D(0, 0), surface.pixels);
    };
    place_.centre = camera.centre;
    place_.origin = pixels.centre();
    place_.scale = scale;
    place_.clip = place_.viewport = {whole(pixels.min), whole(pixels.max)};
    place_.whole_pixels = surface.whole_pixels;
    if (surface.whole_pixels) {
        // The camera moves by whole pixels, so that a still world keeps its pattern of pixels.
        place_.centre = detail::nearest_pixel(camera.centre * scale) / scale;
        place_.origin = glm::floor(place_.origin);
    }
    if (camera.angle == 0) return;
    place_.turn = from_angle(-camera.angle);
    const Vektor2D half = place_.viewport.half_size(), turn = glm::abs(place_.turn);
    place_.clip = Rect::around(before_rotation(place_, place_.viewport.centre()),
                               turn.x * half + turn.y * Vektor2D(half.y, half.x));
}

Canvas Canvas::on_layer(int layer) const {
    Canvas other = *this;
    other.place_.layer = layer;
    return other;
}

Canvas Canvas::through(const Camera& camera) const {
    Canvas other(*graphics_, camera, place_.target);
    other.place_.layer = place_.layer;
    other.place_.effect = place_.effect;
    other.place_.sorts_by_y = place_.sorts_by_y;
    other.place_.sort_y = place_.sort_y;
    return other;
}

Canvas Canvas::sorted_by_y(std::optional<float> y) const {
    Canvas other = *this;
    other.place_.sorts_by_y = true;
    other.place_.sort_y = y;
    return other;
}

Rect Canvas::view() const {
    return {place_.point(place_.clip.min), place_.point(place_.clip.max)};
}

Vektor2D Canvas::to_screen(Vektor2D point) const {
    const detail::Surface& surface = graphics_->surface(place_.target);
    return surface.area.min +
           after_rotation(place_, place_.pixel(point)) * surface.area.size() / surface.pixels;
}

Vektor2D Canvas::from_screen(Vektor2D point) const {
    const detail::Surface& surface = graphics_->surface(place_.target);
    return place_.point(
        before_rotation(place_, (point - surface.area.min) * surface.pixels / surface.area.size()));
}

Vektor2D Canvas::interpolated(Vektor2D previous, Vektor2D current) const {
    return current + (1 - graphics_->interpolation) * (previous - current);
}

}  // namespace shmup
