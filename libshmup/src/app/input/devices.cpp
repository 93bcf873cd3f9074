#include "app/input/devices.hpp"

#include <algorithm>
#include <utility>

#include "app/input/system_input.hpp"

namespace shmup::detail {
namespace {

constexpr double first_repeat_seconds = 0.4;
constexpr double later_repeat_seconds = 0.1;

}  // namespace

Devices::Devices(GLFWwindow* window, bool full_screen_keys) : full_screen_keys_(full_screen_keys) {
    listen_to_window(window, *this);
}

void Devices::on_key(Key key, DeviceEvent::Kind kind, bool alt) {
    const bool switches = key == Key::f11 || (key == Key::enter && alt);
    if (full_screen_keys_ && switches && kind != DeviceEvent::Kind::release) {
        if (kind == DeviceEvent::Kind::press) full_screen_request_ = !full_screen_request_;
        return;
    }
    queue_.add({kind, slot_of(key)});
}

void Devices::on_focus(bool focused) {
    if (std::exchange(has_focus_, focused) && !focused) queue_.add({DeviceEvent::Kind::focus_lost});
}

bool Devices::take_full_screen_request() {
    return std::exchange(full_screen_request_, false);
}

void Devices::read_pads(double now) {
    const auto pad_of = [&](int joystick) {
        return std::find_if(pads_.begin(), pads_.end(),
                            [&](const Pad& pad) { return pad.joystick == joystick; });
    };
    for (int joystick = 0; joystick < max_joysticks; ++joystick) {
        JoystickState state;
        const bool present = read_joystick(joystick, state) && state.mapped;
        auto pad = pad_of(joystick);
        if (present && pad == pads_.end()) pad = pad_of(-1);
        if (pad == pads_.end()) continue;
        pad->joystick = present ? joystick : -1;
        if (!present) {
            set_buttons(*pad, {}, now);
            continue;
        }

        const auto& axes = state.axes;
        pad->sticks = {{axes[JoystickState::left_x], -axes[JoystickState::left_y]},
                       {axes[JoystickState::right_x], -axes[JoystickState::right_y]}};
        PadButtons down(state.buttons.to_ulong());
        // An axis is pressed above 0.5 and released below 0.4, so that one resting half way does not flicker.
        const auto set_by_travel = [&](PadButton button, float travel) {
            const auto index = static_cast<std::size_t>(button);
            down[index] = travel > (pad->down[index] ? 0.4F : 0.5F);
        };
        set_by_travel(PadButton::left_trigger, (axes[JoystickState::left_trigger] + 1) / 2);
        set_by_travel(PadButton::right_trigger, (axes[JoystickState::right_trigger] + 1) / 2);
        set_by_travel(PadButton::stick_up, pad->sticks.left.y);
        set_by_travel(PadButton::stick_right, pad->sticks.left.x);
        set_by_travel(PadButton::stick_down, -pad->sticks.left.y);
        set_by_travel(PadButton::stick_left, -pad->sticks.left.x);
        set_buttons(*pad, down, now);
    }
}

void Devices::set_buttons(Pad& pad, PadButtons down, double now) {
    for (int button = 0; button < slots_per_pad; ++button) {
        const int slot = slot_of(static_cast<PadButton>(button), static_cast<int>(&pad - pads_.data()));
        if (down[button] != pad.down[button]) {
            queue_.add({down[button] ? DeviceEvent::Kind::press : DeviceEvent::Kind::release, slot});
            pad.repeats_at[button] = now + first_repeat_seconds;
        } else if (down[button] && now >= pad.repeats_at[button]) {
            queue_.add({DeviceEvent::Kind::repeat, slot});
            pad.repeats_at[button] = now + later_repeat_seconds;
        }
    }
    pad.down = down;
}

}  // namespace shmup::detail
