#include "world/actors/occlusion.hpp"

#include <algorithm>

#include <shmup/collision/screen.hpp>
#include <shmup/math/angles.hpp>

#include "world/box_tree.hpp"

namespace shmup::detail {
namespace {

using Offset = glm::dvec2;

constexpr std::size_t most_shared_occluders = 4;
constexpr int most_pieces_joined = 256;

float largest_coordinate_of(const Rect& region) {
    return std::max({-region.min.x, -region.min.y, region.max.x, region.max.y});
}

// Positive when `b` lies anticlockwise of `a`.
double turn_between(Offset a, Offset b) {
    return a.x * b.y - a.y * b.x;
}

// The corners of a region as offsets from an eye outside it, with the rightmost first and the leftmost last.
std::array<Offset, 4> corners_seen_from(Vektor2D eye, const Rect& region) {
    std::array<Offset, 4> corners{};
    const Quad quad = corners_of(region);
    std::transform(quad.begin(), quad.end(), corners.begin(),
                   [&](Vektor2D corner) { return Offset(corner) - Offset(eye); });
    for (Offset& corner : corners) {
        if (turn_between(corner, corners.front()) > 0) std::swap(corner, corners.front());
    }
    for (Offset& corner : std::span(corners).subspan(1)) {
        if (turn_between(corners.back(), corner) > 0) std::swap(corner, corners.back());
    }
    return corners;
}

// Of a slope, this is the box under its higher half.
Rect solid_box_in(const Piece& piece) {
    if (piece.slope == Slope()) return piece.bounds;
    Rect box = piece.bounds;
    (piece.slope.left < piece.slope.right ? box.min.x : box.max.x) = box.centre().x;
    box.max.y = 0.5F * (piece.top_left().y + piece.top_right().y);
    const float low_left = piece.bottom_left().y, low_right = piece.bottom_right().y;
    box.min.y =
        std::max(0.5F * (low_left + low_right), box.min.x == piece.bounds.min.x ? low_left : low_right);
    if (box.min.y <= box.max.y) return box;
    // A thin slanted beam holds no box, but only its own middle.
    const Vektor2D middle(piece.bounds.centre().x, 0.5F * (0.5F * (low_left + low_right) + box.max.y));
    return {middle, middle};
}

// Lengthens a solid box both ways along one axis, over the solid pieces that continue it at its full width.
Rect lengthened(const Terrain& terrain, Rect wall, int axis) {
    const int across = 1 - axis;
    for (int joined = 0; joined < most_pieces_joined; ++joined) {
        const Rect before = wall;
        for (const float end : {before.min[axis], before.max[axis]}) {
            Vektor2D probe = before.centre();
            probe[axis] = end;
            terrain.for_each_piece({probe, probe}, [&](const Piece& piece) {
                const Rect& box = piece.bounds;
                const bool as_wide =
                    box.min[across] <= wall.min[across] && box.max[across] >= wall.max[across];
                if (piece.solidity != Solidity::solid || piece.slope != Slope() || !as_wide) return;
                wall.min[axis] = std::min(wall.min[axis], box.min[axis]);
                wall.max[axis] = std::max(wall.max[axis], box.max[axis]);
            });
        }
        // The wall outside a grid would go on for ever.
        if (wall == before || wall.size()[axis] > terrain.bounds().size()[axis]) break;
    }
    return wall;
}

}  // namespace

OcclusionCuller::OcclusionCuller(const Terrain& terrain, const Eye& eye, const Rect& targets,
                                 Scratch<Rect>& occluders)
    : terrain_(terrain),
      eye_(eye),
      occluders_(occluders),
      margin_(0x1p-16F *
              largest_coordinate_of(targets.joined(terrain.bounds()).joined({eye.position, eye.position}))) {
    for (const Rect& occluder : occluders) cast_shadow(occluder);
}

bool OcclusionCuller::may_see(const Rect& region) const {
    return region.contains(eye_.position) ||
           (!inside_wall_ && in_field_of_view(region) && !in_shadow(region));
}

bool OcclusionCuller::sees(Vektor2D target) {
    if (!may_see({target, target})) return false;
    if (shmup::sees(terrain_, eye_.sight, eye_.position, eye_.angle, target)) return true;
    if (const auto wall = terrain_.ray(eye_.position, target)) {
        const int along_face = std::abs(wall->normal.x) > std::abs(wall->normal.y) ? 1 : 0;
        if (occluders_.size() == most_shared_occluders) occluders_.erase(occluders_.begin());
        cast_shadow(occluders_.emplace_back(lengthened(terrain_, solid_box_in(wall->piece), along_face)));
    }
    return false;
}

bool OcclusionCuller::in_field_of_view(const Rect& region) const {
    const SightSpec& sight = eye_.sight;
    if (sight.range && std::sqrt(distance_squared_to(region, eye_.position)) > *sight.range) return false;
    if (!(sight.cone < 360)) return true;
    const std::array<Offset, 4> corners = corners_seen_from(eye_.position, region);
    const double right = arctangent(corners.front().y, corners.front().x);
    const double width = std::abs(wrapped_angle(arctangent(corners.back().y, corners.back().x) - right));
    constexpr double spare_degrees = 0.1;
    return std::abs(wrapped_angle(right + width / 2 - eye_.angle)) <=
           (sight.cone + width) / 2 + spare_degrees;
}

// Goes from the region's rightmost direction to its leftmost, from one shadow that it lies behind to the
// next.
bool OcclusionCuller::in_shadow(const Rect& region) const {
    const std::span<const Shadow> shadows(shadows_.data(), std::min(shadows_cast_, shadows_.size()));
    if (shadows.empty()) return false;
    const std::array<Offset, 4> corners = corners_seen_from(eye_.position, region);
    const double nearest = distance_squared_to(region, eye_.position);
    const auto lies_behind = [&](const Shadow& shadow) {
        const auto beyond_segment = [&](Offset corner) {
            return turn_between(corner - shadow.right, shadow.left - shadow.right) > 0;
        };
        return nearest > std::max(glm::dot(shadow.right, shadow.right), glm::dot(shadow.left, shadow.left)) ||
               std::all_of(corners.begin(), corners.end(), beyond_segment);
    };
    Offset covered_to = corners.front();
    for (std::size_t step = 0; step < shadows.size(); ++step) {
        const auto next = std::find_if(shadows.begin(), shadows.end(), [&](const Shadow& shadow) {
            return turn_between(shadow.right, covered_to) >= 0 && turn_between(covered_to, shadow.left) > 0 &&
                   lies_behind(shadow);
        });
        if (next == shadows.end()) return false;
        if (turn_between(corners.back(), next->left) >= 0) return true;
        covered_to = next->left;
    }
    return false;
}

void OcclusionCuller::cast_shadow(const Rect& occluder) {
    const Rect core = occluder.grown(-margin_);
    if (!(core.min.x < core.max.x && core.min.y < core.max.y)) return;
    if (core.contains(eye_.position)) {
        inside_wall_ = true;
        return;
    }
    const std::array<Offset, 4> corners = corners_seen_from(eye_.position, core);
    shadows_[shadows_cast_++ % shadows_.size()] = {corners.front(), corners.back()};
}

}  // namespace shmup::detail
