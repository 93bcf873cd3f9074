#include "projectiles/narrow_phase/walls_in_motion.hpp"

#include <algorithm>

#include <shmup/collision/contact.hpp>

namespace shmup::detail {
namespace {

// Somewhat more than the rounding of a contact or a ray between these points.
float tolerance_at(Vektor2D from, Vektor2D to) {
    return 4e-6F * std::max({std::abs(from.x), std::abs(from.y), std::abs(to.x), std::abs(to.y)});
}

}  // namespace

float share_along(Vektor2D from, Vektor2D to, Vektor2D point) {
    const float squared = length_squared(to - from);
    return squared > 0 ? std::clamp(glm::dot(point - from, to - from) / squared, 0.0F, 1.0F) : 0;
}

WallsInMotion::WallsInMotion(const Terrain& terrain, const Rect& region) : terrain_(terrain) {
    if (terrain.spawned().empty()) return;
    terrain.for_each_moved(region, [&](const Piece& piece) {
        if (piece.solidity == Solidity::solid)
            longest_move_ = std::max(longest_move_, glm::length(piece.move));
    });
}

std::optional<TerrainContact> WallsInMotion::ray(Vektor2D from, Vektor2D to, float time) const {
    if (longest_move_ == 0 || time >= 1) return terrain_.ray(from, to);
    // A point that sets out at that time, and flies so fast that the walls hardly move before it has arrived.
    constexpr float haste = 4096;
    std::optional<TerrainContact> wall =
        terrain_.sweep({Point{}, from}, haste * (to - from), {.duration = 1 - time});
    if (wall) wall->time *= haste;
    return wall && wall->time <= 1 ? wall : std::nullopt;
}

bool WallsInMotion::sees(Vektor2D from, Vektor2D to, float time) const {
    const std::optional<TerrainContact> wall = ray(from, to, time);
    return !wall || (wall->depth == 0 && glm::distance(wall->position, to) <= tolerance_at(from, to));
}

// It looks from several points of the segment towards the nearest point of the collider.
bool WallsInMotion::reaches(Vektor2D from, Vektor2D to, float radius, const Collider& other, Vektor2D hint,
                            float time) const {
    const float tolerance = tolerance_at(from, to) + 1e-3F * radius;
    const auto reaches_from = [&](float share) {
        const Vektor2D point = from + share * (to - from);
        const Separation gap = separation({Point{}, point}, other);
        return gap.distance <= 0 ||
               (gap.distance <= radius + tolerance && sees(point, point - gap.distance * gap.normal, time));
    };
    if (reaches_from(share_along(from, to, hint)) || overlaps(capsule_between(from, to, 0), other))
        return true;
    if (from == to) return false;

    constexpr int steps = 8;
    const Vektor2D extent = (bounding_radius(other.shape) + radius) * unit(to - from);
    const float first = share_along(from, to, other.position - extent);
    const float last = share_along(from, to, other.position + extent);
    for (int step = 0; step <= steps; ++step) {
        if (reaches_from(first + (last - first) * static_cast<float>(step) / steps)) return true;
    }
    return false;
}

}  // namespace shmup::detail
