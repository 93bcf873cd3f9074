#include <algorithm>
#include <cmath>

#include <shmup/math/angles.hpp>

#include "collision/shapes/shape_geometry.hpp"
#include "collision/terrain/obstacle.hpp"
#include "collision/terrain/sliding.hpp"

// A turning body is reduced to its long axis: two spokes from its centre. A spoke has passed through a solid
// when the solid lies across it and its tip is in the open. If that happens at all, it happens at the end of
// the turn, or as the spoke points at a corner of a piece or at its nearest point, so only those are tried.

namespace shmup::detail {
namespace {

struct Spoke {
    Vektor2D centre;
    float length;
    double angle;  // Degrees, before the turn.

    Vektor2D tip_at(double degrees) const {
        return centre + from_angle(static_cast<float>(wrapped_angle(degrees)), length);
    }
};

bool is_in_the_open(const Terrain& terrain, Vektor2D point) {
    return !terrain.overlaps({.position = point});
}

bool spoke_passes_through(const Terrain& terrain, const Spoke& spoke, double turn) {
    const Vektor2D last_tip = spoke.tip_at(spoke.angle + turn);
    bool through = terrain.ray(spoke.centre, last_tip) && is_in_the_open(terrain, last_tip);

    const auto try_point = [&](DVec2 point) {
        const DVec2 way = point - DVec2(spoke.centre);
        if (through || glm::length(way) >= spoke.length) return;
        const double bearing = arctangent(way.y, way.x);
        const double ahead = wrapped_angle(turn > 0 ? bearing - spoke.angle : spoke.angle - bearing);
        const bool passed = (ahead > 0 ? ahead : ahead + 360) < std::abs(turn);
        through = passed && is_in_the_open(terrain, spoke.tip_at(bearing));
    };
    const RoundedPolygon point_polygon(Collider{});
    terrain.for_each_piece(Rect::around(spoke.centre, Vektor2D(spoke.length)), [&](const Piece& piece) {
        if (through || piece.solidity != Solidity::solid) return;
        const Obstacle outline(piece, point_polygon, 0);
        for (const Obstacle::Side& side : outline.sides()) try_point(side.start);
        const Obstacle::Nearest nearest = outline.nearest(spoke.centre);
        try_point(DVec2(spoke.centre) - nearest.distance * nearest.normal);
    });
    // A body that starts across a solid may turn, since that may be its way out.
    return through && !terrain.ray(spoke.centre, spoke.tip_at(spoke.angle));
}

}  // namespace

bool turns_through_solid(const Terrain& terrain, const Collider& body, float angle) {
    const double turn = double{angle} - body.angle;
    if (turn == 0 || !std::isfinite(turn) || terrain.empty() || !follows_angle(body.shape)) return false;
    const ShapeGeometry geometry = shape_geometry(body.shape);
    const Vektor2D half_size = geometry.half_size + geometry.radius;
    // The spokes stop a little short of the body's ends, so that an end may brush past a corner.
    const float length = std::max(half_size.x, half_size.y) - 0.25F * std::min(half_size.x, half_size.y);
    if (!is_finite(body.position + length)) return false;
    const double axis = body.angle + (half_size.y > half_size.x ? 90.0 : 0.0);
    return spoke_passes_through(terrain, {body.position, length, axis}, turn) ||
           spoke_passes_through(terrain, {body.position, length, axis + 180}, turn);
}

}  // namespace shmup::detail
