#include "app/input/mouse_aim.hpp"

namespace shmup::detail {
namespace {

constexpr float mouse_jog = 4;  // A knock on the desk moves the pointer less than this.

}  // namespace

void MouseAim::set_origin(const Canvas& field, Vektor2D origin, int player) {
    player_ = player;
    frames_left_ = 2;
    origin_ = field.to_screen(origin);
    // Long axes keep their directions exact far from the world's origin.
    constexpr float axis = 1024;
    screen_x_ = field.from_screen({axis, 0}) - field.from_screen({0, 0});
    screen_y_ = field.from_screen({0, axis}) - field.from_screen({0, 0});
}

void MouseAim::observe(Vektor2D pointer, bool clicked, bool stick_aims) {
    if (stick_aims || !resting_at_) resting_at_ = pointer;
    aiming_ = !stick_aims && (aiming_ || clicked || glm::distance(pointer, *resting_at_) > mouse_jog);
}

Vektor2D MouseAim::direction(Vektor2D pointer) const {
    const Vektor2D offset = pointer - origin_;
    if (glm::length(offset) < 0.5F) return {0, 0};
    return unit(offset.x * screen_x_ + offset.y * screen_y_);
}

}  // namespace shmup::detail
