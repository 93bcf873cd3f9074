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
    canvas.polygon(std::array{snapped(bounds.min), snapped({bounds.max.x, bounds.min.y}),
                              snapped(piece.top_right()), snapped(piece.top_left())},
                   paint);
}

}  // namespace

void Canvas::draw(const Terrain& terrain, const TerrainStyle& style) const {
    const Rect region = view().grown(style.edge_width);
    const auto for_each = [&](Solidity solidity, const auto& visit) {
        terrain.for_each_piece(region, [&](const Piece& piece) {
            if (piece.solidity == solidity) visit(interpolated_piece(*this, piece));
        });
    };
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
}

void Canvas::draw_hitboxes(const Terrain& terrain) const {
    terrain.for_each_piece(view(), [&](const Piece& piece) {
        const Colour colour = piece.solidity == Solidity::solid ? rgb(0xB0C4FF, 0.7F) : rgb(0x58D6A0, 0.7F);
        draw_piece(*this, place_, interpolated_piece(*this, piece), detail::hitbox_paint(colour, place_));
    });
}

}  // namespace shmup
