#include "app/input/gamepads.hpp"

#include <algorithm>

namespace shmup::detail {
namespace {

constexpr double first_repeat_seconds = 0.4;
constexpr double later_repeat_seconds = 0.1;

PadReading mapped_reading(const JoystickState& state) {
    PadReading reading{state.buttons.to_ullong()};
    std::copy_n(state.axes.begin(), reading.axes.size(), reading.axes.begin());
    return reading;
}

}  // namespace

void Gamepads::poll(InputQueue& queue, double now) {
    for (int index = 0; index < max_joysticks; ++index) {
        Joystick& joystick = joysticks_[index];
        if (JoystickState state; read_joystick(index, state)) {
            update(joystick, state, now);
        } else if (joystick.present) {
            if (joystick.used && joystick.pad >= 0)
                queue.add({DeviceEvent::Kind::interruption, joystick.pad});
            joystick = {};
        }
    }
    for (Joystick& joystick : joysticks_) {
        if (joystick.kind != JoystickKind::other_device && !joystick.keeps_pad) choose_pad(joystick);
    }
    for (int pad = 0; pad < max_players; ++pad) {
        const Joystick* holder = holder_of(pad);
        if (holder != nullptr) queue.forget_interruption(pad);
        report_buttons(queue, pad, holder != nullptr ? holder->down : PadButtons(), now);
    }
}

void Gamepads::update(Joystick& joystick, const JoystickState& state, double now) {
    if (state.mapped) {
        joystick.layout.reset();
        joystick.name.clear();
        joystick.kind = JoystickKind::controller;
    } else if (!joystick.layout || joystick.name != state.name) {
        joystick.layout.emplace(state);
        joystick.name = state.name;
        joystick.kind = kind_of_joystick(state);
    }
    const PadReading reading = joystick.layout ? joystick.layout->apply(state, now) : mapped_reading(state);
    const auto& axes = reading.axes;
    joystick.sticks = {{axes[JoystickState::left_x], -axes[JoystickState::left_y]},
                       {axes[JoystickState::right_x], -axes[JoystickState::right_y]}};

    PadButtons down(reading.buttons);
    // An axis is pressed above 0.5 and released below 0.4, so that one resting half way does not flicker.
    const auto press_by_travel = [&](PadButton button, float travel) {
        const auto index = static_cast<std::size_t>(button);
        if (travel > (joystick.down[index] ? 0.4F : 0.5F)) down.set(index);
    };
    press_by_travel(PadButton::left_trigger, (axes[JoystickState::left_trigger] + 1) / 2);
    press_by_travel(PadButton::right_trigger, (axes[JoystickState::right_trigger] + 1) / 2);
    press_by_travel(PadButton::stick_up, joystick.sticks.left.y);
    press_by_travel(PadButton::stick_right, joystick.sticks.left.x);
    press_by_travel(PadButton::stick_down, -joystick.sticks.left.y);
    press_by_travel(PadButton::stick_left, -joystick.sticks.left.x);
    // A switch of an unknown device may always be down, so its first reading is no use of it.
    if ((joystick.present || state.mapped) && (down & ~joystick.down).any()) joystick.used = true;
    joystick.down = down;
    joystick.present = true;
}

const Gamepads::Joystick* Gamepads::holder_of(int pad) const {
    for (const Joystick& joystick : joysticks_) {
        if (pad >= 0 && joystick.pad == pad) return &joystick;
    }
    return nullptr;
}

void Gamepads::choose_pad(Joystick& joystick) {
    const bool known = !joystick.layout || joystick.used;
    if (!known && (joystick.pad >= 0 || joystick.kind == JoystickKind::doubtful)) return;
    for (int pad = 0; pad < max_players; ++pad) {
        const Joystick* holder = holder_of(pad);
        if (holder != nullptr && holder != &joystick) {
            const bool twins = joystick.layout && holder->name == joystick.name;
            if (!known || holder->keeps_pad || twins) continue;
            joysticks_[holder - joysticks_.data()].pad = -1;
        }
        joystick.pad = pad;
        joystick.keeps_pad = known;
        return;
    }
}

void Gamepads::report_buttons(InputQueue& queue, int pad, PadButtons down, double now) {
    Reported& reported = reported_[pad];
    if (down.none() && reported.down.none()) return;
    for (int button = 0; button < slots_per_pad; ++button) {
        const int slot = slot_of(static_cast<PadButton>(button), pad);
        if (down[button] != reported.down[button]) {
            queue.add({down[button] ? DeviceEvent::Kind::press : DeviceEvent::Kind::release, slot});
            reported.repeats_at[button] = now + first_repeat_seconds;
        } else if (down[button] && now >= reported.repeats_at[button]) {
            queue.add({DeviceEvent::Kind::repeat, slot});
            reported.repeats_at[button] = now + later_repeat_seconds;
        }
    }
    reported.down = down;
}

}  // namespace shmup::detail
