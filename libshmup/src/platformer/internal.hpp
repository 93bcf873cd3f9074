#pragma once

// The private parts of the platformer module that other modules may use. They include only this header.

#include <limits>
#include <optional>

#include <shmup/platformer/controller.hpp>

#include "collision/internal.hpp"

namespace shmup::detail {

/// The least and the greatest x to which a body may go by its own move. One that is beyond them goes no
/// further out.
struct SideLimits {
    float left = -std::numeric_limits<float>::infinity();
    float right = std::numeric_limits<float>::infinity();
};

/// `step_body` and `hold_body`, which also set `corners` to those of the path of `body.position`. Each axis
/// goes at its unblocked pace until it is stopped: a landing is a diagonal and then a run along the ground.
PlatformEvents step_body(PlatformBody& body, const PlatformIntent& intent, const PlatformTuning& tuning,
                         const Terrain& terrain, PathCorners& corners, SideLimits limits = {});
std::optional<Piece> hold_body(PlatformBody& body, const PlatformTuning& tuning, const Terrain& terrain,
                               PathCorners& corners);

}  // namespace shmup::detail
