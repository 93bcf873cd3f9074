#pragma once

#include <optional>

#include <shmup/math/rect.hpp>

namespace shmup {

/// What part of a world shows, and where on the screen. The default camera shows screen units as they are.
struct Camera {
    Vektor2D centre{0, 0};  ///< The world's point in the middle of the viewport.
    float zoom = 1;         ///< Screen units to a world unit.
    /// In screen units; nothing is drawn outside it. Default: the whole screen.
    std::optional<Rect> viewport{};
    /// Rotates the camera about its centre, in degrees anticlockwise, so the world appears turned clockwise.
    float angle = 0;

    /// Shows all of `region` and nothing else, as large as fits in the middle of `space`, a part of the
    /// screen.
    static Camera framing(const Rect& region, const Rect& space);
};

}  // namespace shmup
