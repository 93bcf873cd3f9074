#pragma once

// The private parts of the platformer module that other modules may use. They include only this header.

#include <optional>

#include <shmup/platformer/controller.hpp>

#include "collision/internal.hpp"

namespace shmup::detail {

/// `step_body` and `hold_body`, which also set `corners` to those of the path of `body.position`. Each axis
/// goes at its unblocked pace until it is stopped: a landing is a diagonal and then a run along the ground.
PlatformEvents step_body(PlatformBody& body, const PlatformIntent& intent, const PlatformTuning& tuning,
                         const Terrain& terrain, PathCorners& corners);
std::optional<Piece> hold_body(PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain,
                               PathCorners& corners);

}  // namespace shmup::detail
