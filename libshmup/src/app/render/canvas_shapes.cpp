#include <algorithm>

#include <shmup/app/canvas.hpp>
#include <shmup/math/angles.hpp>

#include "app/render/quads.hpp"
#include "app/render/ribbon.hpp"

namespace shmup {
namespace {

using detail::QuadInstance;
using detail::Shader;

/// An outline whose empty middle is larger than this is drawn as four sides, which shades fewer pixels.
constexpr float hollow_outline_pixels = 24;

/// Cuts a part out of a quad that `box_quad` made.
QuadInstance part_of_box(QuadInstance quad, const Rect& part) {
    quad.centre = part.centre();
    quad.across = {part.half_size().x, 0};
    quad.up = {0, part.half_size().y};
    quad.uv = part;
    return quad;
}

void add_box(detail::Graphics& graphics, const detail::Placement& place, detail::RoundBox box,
             const Paint& paint, Vektor2D pixel, Vektor2D heading = {1, 0}) {
    const QuadInstance whole = detail::box_quad(box, paint, place.scale);
    const Vektor2D outer = whole.uv.max;
    const Vektor2D hole = 2.0F * box.half_size - outer - 0.3F * whole.detail[2];
    if (!paint.outline || heading != Vektor2D(1, 0) || !(std::min(hole.x, hole.y) > hollow_outline_pixels)) {
        graphics.list().add(place, Shader::shape, moved(turned(whole, heading), pixel));
        return;
    }
    // Cut between pixels, so that none is drawn twice or missed.
    const Rect inner{glm::ceil(pixel - hole) - pixel, glm::floor(pixel + hole) - pixel};
    for (const Rect& side : {Rect{-outer, {outer.x, inner.min.y}}, Rect{{-outer.x, inner.max.y}, outer},
                             Rect{{-outer.x, inner.min.y}, {inner.min.x, inner.max.y}},
                             Rect{{inner.max.x, inner.min.y}, {outer.x, inner.max.y}}})
        graphics.list().add(place, Shader::shape, moved(part_of_box(whole, side), pixel));
}

/// It has hard edges. With `replaces`, it is not blended.
void add_gradient(detail::Graphics& graphics, const detail::Placement& place, const Rect& pixels,
                  detail::PackedColour low, detail::PackedColour high, bool replaces = false) {
    if (!detail::shows(place.clip, pixels)) return;
    graphics.list()
        .batch(place, Shader::flat, {}, replaces || (low[3] == 255 && high[3] == 255))
        .add_face({.position = pixels.min, .colour = low},
                  {.position = {pixels.max.x, pixels.min.y}, .colour = low},
                  {.position = pixels.max, .colour = high},
                  {.position = {pixels.min.x, pixels.max.y}, .colour = high});
}

std::vector<Vektor2D>& pixels_of(detail::Graphics& graphics, const detail::Placement& place,
                                 std::span<const Vektor2D> points) {
    graphics.points.clear();
    for (const Vektor2D point : points) graphics.points.push_back(place.pixel(point));
    return graphics.points;
}

}  // namespace

void Canvas::fill(Colour colour) const {
    const detail::PackedColour packed = detail::packed_colour(colour);
    add_gradient(*graphics_, place_, place_.clip, packed, packed);
}

void Canvas::clear(Colour colour) const {
    const detail::PackedColour packed = detail::packed_colour(colour);
    add_gradient(*graphics_, place_, place_.clip, packed, packed, true);
}

void Canvas::bar(const Rect& region, float share, const Paint& paint) const {
    rect(region, {.colour = paint.colour.faded(0.2F)});
    if (share > 0) rect({region.min, region.min + region.size() * Vektor2D(std::min(share, 1.0F), 1)}, paint);
}

void Canvas::gradient(const Rect& region, Colour bottom, Colour top) const {
    add_gradient(*graphics_, place_, {place_.pixel(region.min), place_.pixel(region.max)},
                 detail::packed_colour(bottom), detail::packed_colour(top));
}

void Canvas::rect(const Rect& region, const Paint& paint, float corner_radius) const {
    Rect pixels{place_.pixel(region.min), place_.pixel(region.max)};
    if (!(pixels.size().x >= 0 && pixels.size().y >= 0)) return;
    const detail::Placement place = place_.standing_at(region.min.y);
    if (!paint.outline && paint.glow == 0 && corner_radius == 0) {
        const Vektor2D corner = glm::round(pixels.min);
        if (pixels.size().x == 0 || pixels.size().y == 0) return;
        pixels = {corner, glm::max(glm::round(pixels.max), corner + 1.0F)};
        if (place.rotated()) {
            // Its edges then cross pixels, where anti-aliasing would leave a seam between neighbours.
            const detail::PackedColour packed = detail::packed_colour(paint.colour, paint.additive);
            return add_gradient(*graphics_, place, pixels, packed, packed);
        }
    }
    add_box(*graphics_, place, {pixels.half_size(), corner_radius * place_.scale}, paint, pixels.centre());
}

void Canvas::circle(Vektor2D centre, float radius, const Paint& paint) const {
    const float pixels = std::abs(radius) * place_.scale;
    add_box(*graphics_, place_.standing_at(centre.y - std::abs(radius)), {{pixels, pixels}, pixels}, paint,
            place_.pixel(centre));
}

void Canvas::shape(const Collider& collider, const Paint& paint) const {
    add_box(*graphics_, place_.sorts_by_y ? place_.standing_at(bounds_of(collider).min.y) : place_,
            detail::round_box_of(collider.shape, place_.scale), paint, place_.pixel(collider.position),
            from_angle(detail::turns_with_owner(collider.shape) ? collider.angle : 0));
}

void Canvas::polygon(std::span<const Vektor2D> corners, const Paint& paint) const {
    std::vector<Vektor2D>& points = pixels_of(*graphics_, place_, corners);
    if (!paint.outline)
        add_polygon(*graphics_, place_, points, detail::packed_colour(paint.colour, paint.additive));
    if (paint.outline || paint.glow > 0) {
        const float width = paint.outline.value_or(1 / place_.scale);
        add_ribbon(*graphics_, place_, points, {paint.colour, width, paint.glow, paint.additive}, true);
    }
}

void Canvas::line(Vektor2D from, Vektor2D to, const Pen& pen) const {
    const float width = std::abs(pen.width) * place_.scale;
    const float radius = std::max(width, 1.0F) / 2;
    const float half_length = glm::distance(from, to) * place_.scale / 2;
    add_box(*graphics_, place_, {{half_length + radius, radius}, radius},
            {pen.colour.faded(std::min(width, 1.0F)), {}, pen.glow, pen.additive},
            place_.pixel(0.5F * (from + to)), from == to ? Vektor2D(1, 0) : unit(to - from));
}

void Canvas::path(std::span<const Vektor2D> points, const Pen& pen) const {
    add_ribbon(*graphics_, place_, pixels_of(*graphics_, place_, points), pen);
}

void Canvas::arc(Vektor2D centre, float radius, float from, float sweep, const Pen& pen) const {
    if (!std::isfinite(radius * sweep)) return;
    sweep = std::clamp(sweep, -360.0F, 360.0F);
    // Enough chords to stay within a tenth of a pixel.
    const float chords = std::ceil(std::abs(sweep) / 50 * std::sqrt(std::abs(radius) * place_.scale));
    const int count = static_cast<int>(std::min(chords, 512.0F)) + 1;
    graphics_->points.clear();
    for (int i = 0; i <= count; ++i) {
        const float angle = from + sweep * static_cast<float>(i) / static_cast<float>(count);
        graphics_->points.push_back(place_.pixel(centre + from_angle(angle, radius)));
    }
    add_ribbon(*graphics_, place_, graphics_->points, pen, std::abs(sweep) == 360);
}

}  // namespace shmup
