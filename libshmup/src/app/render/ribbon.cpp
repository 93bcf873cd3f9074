#include "app/render/ribbon.hpp"

#include <algorithm>

#include <shmup/math/angles.hpp>

#include "app/render/quads.hpp"

namespace shmup::detail {
namespace {

/// Removes repeated points, and returns whether the line is finite and in view.
bool prepare_points(std::vector<Vektor2D>& points, bool closed, const Rect& clip, float reach) {
    if (points.empty() || !std::all_of(points.begin(), points.end(), is_finite)) return false;
    const auto same = [](Vektor2D a, Vektor2D b) { return length_squared(a - b) < 0.01F; };
    points.erase(std::unique(points.begin(), points.end(), same), points.end());
    if (closed && points.size() > 1 && same(points.front(), points.back())) points.pop_back();
    Rect bounds{points[0], points[0]};
    for (const Vektor2D point : points) bounds = bounds.joined({point, point});
    return shows(clip, bounds.grown(reach));
}

/// The direction from a point to the next, or from the last to the first. For a single point it is +x.
Vektor2D direction_after(const std::vector<Vektor2D>& points, std::size_t index) {
    const std::size_t count = points.size();
    return count == 1 ? Vektor2D(1, 0) : unit(points[(index + 1) % count] - points[index % count]);
}

/// The mitre of a joint: the offset to the left that is one unit from both edges. It is shortened at a sharp
/// corner.
Vektor2D mitre_of(Vektor2D way_in, Vektor2D way_out) {
    return turned_left(way_in + way_out) / std::max(1 + glm::dot(way_in, way_out), 0.2F);
}

/// A cut across a strip.
struct CrossSection {
    Vektor2D centre, to_left;
    float along = 0;
};

void join_sections(DrawBatch& batch, const CrossSection& from, const CrossSection& to,
                   const auto& vertex_at) {
    batch.add_face(vertex_at(from, -1.0F), vertex_at(to, -1.0F), vertex_at(to, 1.0F), vertex_at(from, 1.0F));
}

}  // namespace

void add_ribbon(Graphics& graphics, const Placement& place, std::vector<Vektor2D>& points, const Pen& pen,
                bool closed) {
    // The line is shaded as a round dot: each segment stretches the dot's middle, and each end is half of the
    // dot.
    const float width = std::abs(pen.width) * place.scale;
    const float radius = std::max(width, 1.0F) / 2;
    const Paint paint{pen.colour.faded(std::min(width, 1.0F)), {}, pen.glow, pen.additive};
    const QuadInstance dot = box_quad({{radius, radius}, radius}, paint, place.scale);
    const float reach = dot.across.x;
    if (!prepare_points(points, closed, place.clip, reach)) return;

    DrawBatch& batch = graphics.list().batch(place, Shader::ribbon);
    const auto vertex_at = [&](const CrossSection& section, float side) {
        return MeshVertex{section.centre + side * reach * section.to_left,
                          {section.along, side * reach},
                          dot.colour,
                          dot.detail};
    };
    const auto end_at = [&](Vektor2D point, Vektor2D way, std::optional<Vektor2D> other_way, float outwards) {
        if (other_way && glm::dot(way, *other_way) > -0.2F)
            return CrossSection{point, mitre_of(way, *other_way)};
        const CrossSection end{point, turned_left(way)};
        join_sections(batch, end, {point + outwards * reach * way, end.to_left, reach}, vertex_at);
        return end;
    };
    const std::size_t count = points.size();
    closed = closed && count > 2;
    const std::size_t stretches = closed ? count : std::max<std::size_t>(count - 1, 1);
    for (std::size_t i = 0; i < stretches; ++i) {
        const Vektor2D way = direction_after(points, i);
        std::optional<Vektor2D> before, after;
        if (closed || i > 0) before = direction_after(points, i + count - 1);
        if (closed || i + 1 < stretches) after = direction_after(points, i + 1);
        const CrossSection from = end_at(points[i], way, before, -1);
        join_sections(batch, from, end_at(points[(i + 1) % count], way, after, 1), vertex_at);
    }
}

void add_sprite_strip(Graphics& graphics, const Placement& place, std::vector<Vektor2D>& points,
                      const LoadedSprite& sprite, const SpriteStyle& style, float width) {
    const float reach = std::abs(width) * place.scale / 2;
    if (!prepare_points(points, false, place.clip, 2 * reach)) return;
    const QuadInstance frame = sprite_quad(sprite, style, 1);
    const Vektor2D forward = from_angle(90 * std::round(sprite.layout.facing.value_or(0) / 90));
    const float aspect =
        std::abs(glm::dot(sprite.size, turned_left(forward)) / glm::dot(sprite.size, forward));
    const float cap = std::min(aspect / 2, 0.5F);  // The share of the frame that each end takes.

    DrawBatch& batch = graphics.list().batch(place, Shader::strip, sprite.texture);
    const auto vertex_at = [&](const CrossSection& section, float side) {
        const Vektor2D share = (section.along - 0.5F) * forward + 0.5F * side * turned_left(forward);
        return MeshVertex{section.centre + side * reach * section.to_left,
                          frame.uv.centre() + share * frame.uv.size(), frame.colour};
    };
    const std::size_t last = points.size() - 1;
    Vektor2D way = direction_after(points, 0);
    CrossSection behind{points[0] - reach * way, turned_left(way), 0};
    for (std::size_t i = 0; i <= last; ++i) {
        const Vektor2D way_out = i < last ? direction_after(points, i) : way;
        const float share = static_cast<float>(i) / static_cast<float>(std::max<std::size_t>(last, 1));
        const CrossSection section{points[i], mitre_of(way, way_out), cap + share * (1 - 2 * cap)};
        join_sections(batch, behind, section, vertex_at);
        behind = section;
        way = way_out;
    }
    join_sections(batch, behind, {points[last] + reach * way, turned_left(way), 1}, vertex_at);
}

void add_polygon(Graphics& graphics, const Placement& place, std::vector<Vektor2D>& points,
                 PackedColour colour) {
    if (!prepare_points(points, true, place.clip, 1) || points.size() < 3) return;
    const std::size_t count = points.size();
    float area = 0;
    for (std::size_t i = 2; i < count; ++i)
        area += cross_product(points[i - 1] - points[0], points[i] - points[0]);
    if (area < 0) std::reverse(points.begin(), points.end());

    // For anti-aliasing, the polygon is solid to half a pixel inside its edge, and fades out by half a pixel
    // outside.
    const auto corner = [&](std::size_t i, bool inner) {
        const Vektor2D inwards =
            0.5F * mitre_of(direction_after(points, i + count - 1), direction_after(points, i));
        return MeshVertex{.position = points[i % count] + (inner ? inwards : -inwards),
                          .colour = inner ? colour : PackedColour{}};
    };
    DrawBatch& batch = graphics.list().batch(place, Shader::flat);
    const MeshVertex hub = corner(0, true);
    for (std::size_t i = 0; i < count; ++i) {
        const MeshVertex from = corner(i, true), to = corner(i + 1, true);
        batch.add_face(from, to, corner(i + 1, false), corner(i, false));
        if (i > 0 && i + 1 < count) batch.vertices.insert(batch.vertices.end(), {hub, from, to});
    }
}

}  // namespace shmup::detail
