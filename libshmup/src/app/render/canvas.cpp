#include <algorithm>
#include <array>

#include <shmup/app/canvas.hpp>

#include "app/render/graphics.hpp"

namespace shmup {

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

Canvas::Canvas(detail::Graphics& graphics, const Camera& camera) : graphics_(&graphics) {
    const Rect& area = graphics.picture_area;
    const Vektor2D density = graphics.picture_size / area.size();
    const Rect viewport = camera.viewport.value_or(graphics.screen);
    const Rect pixels{(viewport.min - area.min) * density, (viewport.max - area.min) * density};
    const float scale = camera.zoom * density.x;
    if (is_finite(pixels.size()) && is_finite(camera.centre) && std::isfinite(scale) && scale > 0) {
        const auto whole = [&](Vektor2D pixel) {
            return glm::clamp(glm::round(pixel), Vektor2D(0, 0), graphics.picture_size);
        };
        place_ = {camera.centre, pixels.centre(), scale, {whole(pixels.min), whole(pixels.max)}};
    }
}

Canvas Canvas::on_layer(int layer) const {
    Canvas other = *this;
    other.place_.layer = layer;
    return other;
}

Canvas Canvas::through(const Camera& camera) const {
    return Canvas(*graphics_, camera).on_layer(place_.layer);
}

Rect Canvas::view() const {
    return {place_.point(place_.clip.min), place_.point(place_.clip.max)};
}

Vektor2D Canvas::to_screen(Vektor2D point) const {
    return graphics_->picture_area.min +
           place_.pixel(point) * graphics_->picture_area.size() / graphics_->picture_size;
}

Vektor2D Canvas::from_screen(Vektor2D point) const {
    return place_.point((point - graphics_->picture_area.min) * graphics_->picture_size /
                        graphics_->picture_area.size());
}

Vektor2D Canvas::interpolated(Vektor2D previous, Vektor2D current) const {
    return current + (1 - graphics_->interpolation) * (previous - current);
}

}  // namespace shmup
