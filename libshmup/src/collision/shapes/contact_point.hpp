#pragma once

#include "collision/shapes/rounded_polygon.hpp"

namespace shmup::detail {

/// Where two shapes touch, given the contact's normal, which points from `other` to `mover`. For two flat
/// faces it is the middle of the part that they share. It lies on the mover's outline if `on_mover`, and on
/// the other's if not, which differs only when the shapes overlap.
DVec2 contact_point(const RoundedPolygon& mover, DVec2 mover_centre, const RoundedPolygon& other,
                    DVec2 other_centre, DVec2 normal, bool on_mover);

}  // namespace shmup::detail
