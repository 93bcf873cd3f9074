#include <algorithm>
#include <cassert>

#include "app/app_parts.hpp"
#include "app/input/gamepad_mappings.hpp"

namespace shmup {

Input App::input(int player) const {
    if (player < 0 || player >= max_players) return {};
    const Bindings& bound = parts_->bindings[player];
    Input input = bound_input(bound, parts_->snapshot(), parts_->devices.sticks(bound.pad.value_or(-1)));
    detail::MouseAim& mouse_aim = parts_->devices.queue().mouse_aim();
    if (!mouse_aim.serves(player)) return input;
    const bool clicked =
        pressed(MouseButton::left) || pressed(MouseButton::right) || pressed(MouseButton::middle);
    mouse_aim.observe(parts_->mouse, clicked, input.aim() != Vektor2D(0, 0));
    if (mouse_aim.aiming()) input.set_aim(mouse_aim.direction(parts_->mouse));
    return input;
}

bool App::aim_with_mouse(const Canvas& field, Vektor2D origin, int player) {
    if (player < 0 || player >= max_players) return false;
    detail::MouseAim& mouse_aim = parts_->devices.queue().mouse_aim();
    mouse_aim.set_origin(field, origin, player);
    input(player);  // This notes which device is in use.
    return mouse_aim.aiming();
}

bool App::held(Button button, std::optional<int> pad) const {
    parts_->window->claim(button);
    return detail::contains(parts_->snapshot().held(), button, pad);
}

bool App::pressed(Button button, std::optional<int> pad) const {
    parts_->window->claim(button);
    return detail::contains(parts_->snapshot().pressed, button, pad);
}

bool App::released(Button button, std::optional<int> pad) const {
    parts_->window->claim(button);
    return detail::contains(parts_->snapshot().released, button, pad);
}

bool App::repeated(Button button, std::optional<int> pad) const {
    parts_->window->claim(button);
    return detail::contains(parts_->snapshot().repeated, button, pad);
}

std::optional<Button> App::any_pressed() const {
    const detail::ButtonSet& pressed_now = parts_->snapshot().pressed;
    for (int slot = 0; slot < detail::button_slots; ++slot)
        if (pressed_now[slot]) return detail::button_in(slot);
    return std::nullopt;
}

std::string_view App::typed() const {
    return parts_->snapshot().typed;
}

float App::wheel() const {
    return parts_->snapshot().wheel;
}

Vektor2D App::mouse(const Camera& camera) const {
    return Canvas(parts_->graphics, camera).from_screen(parts_->mouse);
}

bool App::pad_connected(int pad) const {
    return parts_->devices.connected(pad);
}

bool App::interrupted(int player) const {
    const detail::Interruptions& lost = parts_->snapshot().interruptions;
    const int pad = player >= 0 && player < max_players ? parts_->bindings[player].pad.value_or(-1) : -1;
    return lost[detail::focus_interruption] || (pad >= 0 && pad < max_players && lost[pad]);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it needs an open window
Result<void> App::load_gamepad_mappings(const FilePath& path) {
    return detail::load_gamepad_mappings(path);
}

Bindings& App::bindings(int player) {
    assert(player >= 0 && player < max_players);
    return parts_->bindings[std::clamp(player, 0, max_players - 1)];
}

}  // namespace shmup
