#pragma once

#include <optional>

#include <shmup/app/canvas.hpp>

namespace shmup::detail {

/// Turns the pointer into one player's aim, and decides whether it or their stick is aiming: the one that
/// was used last. Positions are in screen units.
class MouseAim {
public:
    /// What `set_origin` gives lasts through the next frame, whose ticks run before it is drawn.
    void start_frame() { frames_left_ = frames_left_ > 0 ? frames_left_ - 1 : 0; }
    void set_origin(const Canvas& field, Vektor2D origin, int player);
    bool serves(int player) const { return frames_left_ > 0 && player == player_; }

    /// Notes what the player is doing. Calling it twice with the same values changes nothing.
    void observe(Vektor2D pointer, bool clicked, bool stick_aims);
    bool aiming() const { return aiming_; }
    /// A unit vector in the canvas's world, or zero where the pointer is on the origin.
    Vektor2D direction(Vektor2D pointer) const;

private:
    int player_ = 0;
    int frames_left_ = 0;
    Vektor2D origin_{0, 0};
    Vektor2D screen_x_{1, 0}, screen_y_{0, 1};  ///< The screen's axes, in the world.
    std::optional<Vektor2D> resting_at_;        ///< Where the pointer lay when it was last not aiming.
    bool aiming_ = false;
};

}  // namespace shmup::detail
