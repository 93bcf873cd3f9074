#include <algorithm>
#include <cmath>

#include "formats/level/wall_painter.hpp"

// Terrain has only pieces with upright sides, whose top and underside may slope. A polygon is cut by a
// vertical line through each corner. Between two cuts its edges are straight from side to side, and each
// pair of them, counted from the bottom, bounds one piece.

namespace shmup::detail {
namespace {

/// An edge's heights at the two sides of an upright slice.
struct Crossing {
    float left = 0;
    float right = 0;
};

float height_on_edge(Vektor2D a, Vektor2D b, float x) {
    return x == b.x ? b.y : a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
}

struct Slice {
    float left = 0;
    float right = 0;
    Crossing bottom{};
    Crossing top{};
};

PieceSpec piece_of_slice(const Slice& slice, const Tile& wall) {
    const float lowest = std::min(slice.bottom.left, slice.bottom.right);
    const float highest = std::max(slice.top.left, slice.top.right);
    const float height = highest - lowest;
    const auto share = [&](float y) { return std::clamp((y - lowest) / height, 0.0F, 1.0F); };
    PieceSpec piece = piece_of({{slice.left, lowest}, {slice.right, highest}}, wall);
    piece.slope = height > 0 ? Slope{share(slice.top.left), share(slice.top.right), share(slice.bottom.left),
                                     share(slice.bottom.right)}
                             : Slope{};
    return piece;
}

std::vector<Slice> slices_of(const std::vector<Vektor2D>& corners, const FileSpot& spot) {
    spot.count_memory(corners.size() * corners.size() / 4);
    std::vector<float> cuts(corners.size());
    std::transform(corners.begin(), corners.end(), cuts.begin(), [](Vektor2D corner) { return corner.x; });
    std::sort(cuts.begin(), cuts.end());
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

    std::vector<Slice> slices;
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        const float left = cuts[cut - 1];
        const float right = cuts[cut];
        std::vector<Crossing> crossings;
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vektor2D a = corners[index];
            const Vektor2D b = corners[(index + 1) % corners.size()];
            if (std::min(a.x, b.x) > left || std::max(a.x, b.x) < right) continue;
            crossings.push_back({height_on_edge(a, b, left), height_on_edge(a, b, right)});
        }
        std::stable_sort(crossings.begin(), crossings.end(),
                         [](Crossing a, Crossing b) { return a.left + a.right < b.left + b.right; });
        spot.count_memory(crossings.size() * sizeof(Slice));
        for (std::size_t index = 1; index < crossings.size(); index += 2)
            slices.push_back({left, right, crossings[index - 1], crossings[index]});
    }
    return slices;
}

/// A hill that was drawn without snapping never has an exactly level underside. If all of it nearly is, this
/// makes it so.
void level_underside(std::vector<Slice>& slices) {
    if (slices.empty()) return;
    const float width = slices.back().right - slices.front().left;
    const bool tilted = std::any_of(slices.begin(), slices.end(), [&](const Slice& slice) {
        const float run = slice.right - slice.left;
        return std::abs(slice.bottom.left - slice.bottom.right) > 0.05F * run && run > 0.02F * width;
    });
    if (tilted) return;
    for (Slice& slice : slices)
        slice.bottom.left = slice.bottom.right = std::min(slice.bottom.left, slice.bottom.right);
}

std::vector<PieceSpec> pieces_along(const std::vector<Vektor2D>& line, const Tile& wall) {
    std::vector<PieceSpec> pieces;
    for (std::size_t index = 1; index < line.size(); ++index) {
        Vektor2D a = line[index - 1];
        Vektor2D b = line[index];
        if (a.x > b.x) std::swap(a, b);
        if (a.x == b.x && wall.solidity == Solidity::one_way) continue;
        const float bottom = std::min(a.y, b.y);
        pieces.push_back(piece_of_slice({a.x, b.x, {bottom, bottom}, {a.y, b.y}}, wall));
        if (a.x == b.x) pieces.back().slope = {};
    }
    return pieces;
}

}  // namespace

std::vector<PieceSpec> pieces_of_outline(WallOutline outline, const std::vector<Vektor2D>& corners,
                                         const Tile& wall, const FileSpot& spot) {
    if (!std::all_of(corners.begin(), corners.end(), [](Vektor2D corner) { return is_finite(corner); }))
        spot.refuse("the wall is too large for this cell size");
    if (outline == WallOutline::box)
        return {piece_of({glm::min(corners[0], corners[2]), glm::max(corners[0], corners[2])}, wall)};
    if (outline == WallOutline::line) return pieces_along(corners, wall);
    std::vector<Slice> slices = slices_of(corners, spot);
    if (outline == WallOutline::hill) level_underside(slices);
    std::vector<PieceSpec> pieces(slices.size());
    std::transform(slices.begin(), slices.end(), pieces.begin(),
                   [&](const Slice& slice) { return piece_of_slice(slice, wall); });
    return pieces;
}

}  // namespace shmup::detail
