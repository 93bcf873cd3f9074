#pragma once

#include <cstdint>
#include <optional>

#include <shmup/base/fields.hpp>
#include <shmup/math/rect.hpp>

namespace shmup {

/// Keeps a view on a moving point: a playfield, through `World::follow`, or a camera. It starts on the point,
/// with no glide. One that moves a playfield is state, so list it in the game's `fields`.
struct CameraFollower {
    /// The half size of a box within which the point moves without moving the view.
    Vektor2D dead_zone{0, 0};
    /// How far the view comes to lead the point. It gains that lead as the point travels, and keeps it when
    /// the point stops.
    Vektor2D look_ahead{0, 0};
    float share = 0.1F;  ///< Of the remaining way, that the view goes in each tick.

    /// What it keeps between ticks.
    struct Progress {
        bool started = false;
        Vektor2D anchor{0, 0};  ///< The dead zone's centre.
        Vektor2D lead{0, 0};
        Vektor2D centre{0, 0};
        Vektor2D previous_centre{0, 0};
        std::int64_t level_changes = 0;  ///< Of the world whose playfield it last moved.
        void fields(StateFields& field);
    } progress{};

    /// Runs one tick for a view of that half size, which stays inside the level. Along an axis on which the
    /// level is the smaller, the view stands still in its middle. A point that is not finite moves nothing.
    void follow(Vektor2D point, Vektor2D half_size, const std::optional<Rect>& level = {});
    /// Makes the next `follow` start on its point again, as after a teleport.
    void cut() { progress.started = false; }

    /// The view's centre after the last tick and before it, to interpolate between.
    Vektor2D centre() const { return progress.centre; }
    Vektor2D previous_centre() const { return progress.previous_centre; }

    void fields(StateFields& field);
};

}  // namespace shmup
