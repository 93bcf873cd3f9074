#include <algorithm>

#include <shmup/app/canvas.hpp>

#include "app/render/quads.hpp"

namespace shmup {
namespace {

/// The pieces of a nine-slice panel along one axis: a border, the middle or its tiles, and a border.
class PanelAxis {
public:
    struct Piece {
        float from, to;     ///< In pixels.
        float first, last;  ///< The part of the frame that it shows, as fractions.
    };

    /// `first` and `last` bound the frame's middle, as fractions. `frame` is its length in pixels.
    PanelAxis(float from, float to, float first, float last, float frame, bool tiled)
        : from_(from), to_(to), first_(first), last_(last) {
        const float borders = (first + 1 - last) * frame;
        const float shrunk = frame * (borders > to - from ? (to - from) / borders : 1);
        inner_from_ = from + first * shrunk;
        inner_to_ = std::max(to - (1 - last) * shrunk, inner_from_);
        // Tiles of under a pixel would be too many, and could not be made out.
        tile_ = tiled && (last - first) * frame >= 1 ? (last - first) * frame : inner_to_ - inner_from_;
    }

    /// Visits the pieces, less the tiles that lie outside `view_from` to `view_to`.
    void for_each(float view_from, float view_to, const auto& visit) const {
        visit(Piece{from_, inner_from_, 0, first_});
        if (tile_ > 0) {
            const float skipped = std::max(std::floor((view_from - inner_from_) / tile_), 0.0F);
            const float start = inner_from_ + skipped * tile_;
            const float tiles = std::ceil((std::min(inner_to_, view_to) - start) / tile_);
            const int count = static_cast<int>(std::clamp(tiles, 0.0F, view_to - view_from + 2));
            for (int i = 0; i < count; ++i) {
                const float from = start + static_cast<float>(i) * tile_;
                const float to = std::min(start + static_cast<float>(i + 1) * tile_, inner_to_);
                visit(Piece{from, to, first_, first_ + (last_ - first_) * (to - from) / tile_});
            }
        }
        visit(Piece{inner_to_, to_, last_, 1});
    }

private:
    float from_, to_, first_, last_;
    float inner_from_ = 0, inner_to_ = 0, tile_ = 0;
};

/// The middle slice, as fractions of the frame from its bottom left.
Rect middle_slice(const std::optional<AtlasSprite::Borders>& borders, Vektor2D texels) {
    const Vektor2D third = glm::floor(texels / 3.0F);
    const Vektor2D low = borders ? Vektor2D(borders->left, borders->bottom) : third;
    const Vektor2D high = borders ? Vektor2D(borders->right, borders->top) : third;
    const Vektor2D first = glm::clamp(low / texels, 0.0F, 1.0F);
    return {first, glm::clamp(1.0F - high / texels, first, Vektor2D(1))};
}

}  // namespace

void Canvas::panel(Name look, const Rect& region, const PanelStyle& style) const {
    const detail::LoadedSprite* found = graphics_->sprite(look);
    if (found == nullptr) return rect(region, {.colour = rgb(0xFF00FF)});
    detail::QuadInstance quad =
        sprite_quad(*found, {.frame = style.frame, .tint = style.tint}, style.scale * place_.scale);
    const Vektor2D frame(2 * quad.across.x, 2 * quad.up.y);
    const Rect uv = quad.uv;
    const Rect pixels{glm::round(place_.pixel(region.min)), glm::round(place_.pixel(region.max))};
    if (!detail::shows(place_.clip, pixels) || !is_finite(frame) ||
        !(std::min({frame.x, frame.y, pixels.size().x, pixels.size().y}) > 0))
        return;

    const Rect middle = middle_slice(style.borders ? style.borders : found->layout.borders,
                                     glm::round(glm::abs(uv.size()) * found->texture->size()));
    const PanelAxis columns(pixels.min.x, pixels.max.x, middle.min.x, middle.max.x, frame.x, style.tiled);
    const PanelAxis rows(pixels.min.y, pixels.max.y, middle.min.y, middle.max.y, frame.y, style.tiled);
    const detail::Placement place = place_.standing_at(region.min.y);
    rows.for_each(place.clip.min.y, place.clip.max.y, [&](const PanelAxis::Piece& row) {
        columns.for_each(place.clip.min.x, place.clip.max.x, [&](const PanelAxis::Piece& column) {
            const Rect piece{shared_corner(place, {column.from, row.from}),
                             shared_corner(place, {column.to, row.to})};
            if (!(std::min(piece.size().x, piece.size().y) > 0)) return;
            quad.centre = piece.centre();
            quad.across.x = piece.half_size().x;
            quad.up.y = piece.half_size().y;
            quad.uv = {uv.min + Vektor2D(column.first, row.first) * uv.size(),
                       uv.min + Vektor2D(column.last, row.last) * uv.size()};
            graphics_->list().add(place, detail::Shader::sprite, quad, found->texture);
        });
    });
}

}  // namespace shmup
