#include <algorithm>
#include <array>

#include <shmup/app/canvas.hpp>
#include <shmup/collision/terrain.hpp>

#include "app/render/quads.hpp"

namespace shmup {
namespace {

/// The piece at its interpolated position.
Piece interpolated_piece(const Canvas& canvas, Piece piece) {
    piece.bounds = piece.bounds.moved(canvas.interpolated(-piece.move, {0, 0}));
    return piece;
}

/// Snaps to whole pixels, as plain rectangles do, so that slopes meet them without a seam.
void draw_piece(const Canvas& canvas, const detail::Placement& place, const Piece& piece,
                const Paint& paint) {
    const auto snapped = [&](Vektor2D point) { return place.point(glm::round(place.pixel(point))); };
    const Rect& bounds = piece.bounds;
    if (piece.slope == Slope{}) {
        canvas.rect(paint.outline ? Rect{snapped(bounds.min), snapped(bounds.max)} : bounds, paint);
        return;
    }
    canvas.polygon(std::array{snapped(piece.bottom_left()), snapped(piece.bottom_right()),
                              snapped(piece.top_right()), snapped(piece.top_left())},
                   paint);
}

/// Two rails, and rungs that are about square and divide the piece evenly, so that stacked pieces match.
void draw_ladder(const Canvas& canvas, const Rect& bounds, const TerrainStyle& style) {
    const Pen pen{style.ladder, style.edge_width};
    const Vektor2D size = bounds.size();
    const float left = bounds.min.x + 0.2F * size.x, right = bounds.max.x - 0.2F * size.x;
    for (const float x : {left, right}) canvas.line({x, bounds.min.y}, {x, bounds.max.y}, pen);
    const float rungs = std::clamp(std::round(2 * size.y / std::max(size.x, 1e-3F)), 1.0F, 1000.0F);
    for (int rung = 0; rung < static_cast<int>(rungs); ++rung) {
        const float y = bounds.min.y + size.y * (static_cast<float>(rung) + 0.5F) / rungs;
        canvas.line({left, y}, {right, y}, pen);
    }
}

/// Marks the top of ice with a band, and that of a conveyor with arrowheads.
void draw_surface(const Canvas& canvas, const Piece& piece, const TerrainStyle& style) {
    const Vektor2D left = piece.top_left(), along = piece.top_right() - left;
    const float width = style.edge_width;
    if (piece.grip < 1) canvas.line(left, left + along, {style.ice, 2 * width});
    if (piece.surface_speed == 0 || !(width > 0)) return;
    const float arrows = std::clamp(std::round(along.x / (8 * width)), 1.0F, 1000.0F);
    const float ahead = piece.surface_speed > 0 ? width : -width;
    for (int arrow = 0; arrow < static_cast<int>(arrows); ++arrow) {
        const Vektor2D tip =
            left + along * (static_cast<float>(arrow) + 0.5F) / arrows + Vektor2D(ahead, -3 * width);
        for (const float side : {-1.5F, 1.5F})
            canvas.line(tip, tip + Vektor2D(-2 * ahead, side * width), {style.conveyor, width});
    }
}

}  // namespace

void Canvas::draw(const Terrain& terrain, const TerrainStyle& style) const {
    if (place_.sorts_by_y) {
        // The fills must cover the outlines, whichever piece stands lower.
        Canvas unsorted = *this;
        unsorted.place_.sorts_by_y = false;
        return unsorted.draw(terrain, style);
    }
    const Rect region = view().grown(style.edge_width);
    const auto for_each = [&](Solidity solidity, const auto& visit) {
        terrain.for_each_piece(region, [&](const Piece& piece) {
            if (piece.solidity == solidity) visit(interpolated_piece(*this, piece));
        });
    };
    for_each(Solidity::ladder, [&](const Piece& piece) { draw_ladder(*this, piece.bounds, style); });
    for_each(Solidity::one_way, [&](const Piece& piece) {
        draw_piece(*this, place_, piece, {.colour = style.one_way.faded(0.2F)});
        line(piece.top_left(), piece.top_right(), {style.one_way, style.edge_width});
    });
    // Outlines are drawn first, so that the fills cover every edge that lies between two solids.
    for_each(Solidity::solid, [&](const Piece& piece) {
        draw_piece(*this, place_, piece, {.colour = style.edge, .outline = 2 * style.edge_width});
    });
    for_each(Solidity::solid, [&](const Piece& piece) {
        draw_piece(*this, place_, piece,
                   {.colour = piece.power == unbreakable ? style.fill : style.breakable_fill});
    });
    terrain.for_each_piece(region, [&](const Piece& piece) {
        if (piece.grip < 1 || piece.surface_speed != 0)
            draw_surface(*this, interpolated_piece(*this, piece), style);
    });
}

void Canvas::draw_hitboxes(const Terrain& terrain) const {
    terrain.for_each_piece(view(), [&](const Piece& piece) {
        const Colour colour = piece.solidity == Solidity::solid ? rgb(0xB0C4FF, 0.7F) : rgb(0x58D6A0, 0.7F);
        draw_piece(*this, place_, interpolated_piece(*this, piece), detail::hitbox_paint(colour, place_));
    });
}

}  // namespace shmup
