#pragma once

#include <span>

#include <shmup/collision/terrain.hpp>

#include "collision/terrain/path_corners.hpp"

namespace shmup::detail {

/// `Terrain::slide`, which also sets `corners` unless that is null. A body that is blocked head-on arrives
/// early and waits there.
Slide slide_body(const Terrain& terrain, const Collider& mover, Vektor2D move,
                 std::span<const Collider> bodies, PathCorners* corners);

/// `Terrain::push`, which also sets `corners` unless that is null. The body waits until a piece reaches it.
Slide push_body(const Terrain& terrain, const Collider& body, PathCorners* corners);

/// Whether turning about its centre, from its own angle to `angle`, would take the body's long axis through
/// a solid and out into the open beyond, as across a pillar or a fence. A corner or an end that only digs
/// into a wall does not count, because the next slide pushes the body out again. Angles are not wrapped.
bool turns_through_solid(const Terrain& terrain, const Collider& body, float angle);

}  // namespace shmup::detail
