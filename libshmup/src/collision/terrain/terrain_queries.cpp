#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <shmup/collision/terrain.hpp>

#include "collision/terrain/terrain_sweep.hpp"

namespace shmup {
namespace {

using detail::DVec2;

Vektor2D off_wall(Vektor2D velocity, Vektor2D normal) {
    return glm::dot(velocity, normal) < 0 ? reflected(velocity, normal) : velocity;
}

}  // namespace

Vektor2D bounced(Vektor2D velocity, const TerrainContact& contact) {
    const Vektor2D before = velocity - contact.piece.move;
    const Vektor2D after = off_wall(off_wall(before, contact.normal), contact.second_normal);
    const bool wedged = glm::dot(after, contact.normal) < 0;
    return (wedged ? -before : after) + contact.piece.move;
}

std::optional<TerrainContact> Terrain::sweep(const Collider& mover, Vektor2D move,
                                             SweepOptions options) const {
    if (empty()) return std::nullopt;
    return detail::TerrainSweep(*this, mover, move, options).first_contact();
}

std::optional<TerrainContact> Terrain::ray(Vektor2D from, Vektor2D to) const {
    if (empty()) return std::nullopt;
    return detail::TerrainSweep(*this, {.position = from}, DVec2(to) - DVec2(from), {}).first_contact();
}

bool Terrain::sees(Vektor2D from, Vektor2D to) const {
    if (!is_finite(from) || !is_finite(to)) return false;
    if (empty()) return true;
    if (std::tie(to.x, to.y) < std::tie(from.x, from.y)) std::swap(from, to);
    return !detail::TerrainSweep(*this, {.position = from}, DVec2(to) - DVec2(from), {}).blocks_sight(to);
}

bool Terrain::overlaps(const Collider& collider) const {
    const Rect region = bounds_of(collider);
    if (empty() || !is_finite(region.size())) return false;
    const detail::RoundedPolygon polygon(collider);
    bool touches = false;
    for_each_piece(region, [&](const Piece& piece) {
        if (touches || piece.solidity != Solidity::solid) return;
        touches = detail::Obstacle(piece, polygon, 0).nearest(collider.position).distance <= 0;
    });
    return touches;
}

}  // namespace shmup
