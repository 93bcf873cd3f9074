// Nothing says what an unknown joystick's axes are, so each gets a role from where it rests: a stick's rests
// at the centre, and a trigger's or a pedal's at -1. An axis with neither role is ignored, so none can hold a
// direction by itself. The first readings may be the driver's and not the device's, or be taken while a stick
// is pushed. So the roles of all but the first two axes follow the readings until a button changes, and an
// axis that lies still at the centre is always a stick's. A trigger may be held there too, so one that
// comes back to lie at -1 is a trigger again.

#include "app/input/default_layout.hpp"

#include <algorithm>
#include <cmath>

#include "base/internal.hpp"

namespace shmup::detail {
namespace {

constexpr float axis_centre_band = 0.25F, axis_jitter = 0.02F;
constexpr double axis_rest_seconds = 0.3, trigger_rest_seconds = 2;
constexpr int named_axes = 6;

/// The order of most USB pads, arcade sticks and adapters, whose seventh and eighth buttons are triggers.
constexpr std::array usual_button_order{
    PadButton::south,       PadButton::east,         PadButton::west,         PadButton::north,
    PadButton::left_bumper, PadButton::right_bumper, PadButton::left_trigger, PadButton::right_trigger,
    PadButton::back,        PadButton::start,        PadButton::left_thumb,   PadButton::right_thumb,
    PadButton::guide};
/// An Xbox pad has no buttons for its triggers, and its eleven are in `PadButton`'s own order.
constexpr int xbox_button_count = 11;

static_assert(static_cast<int>(PadButton::button_32) - static_cast<int>(PadButton::button_14) + 1 ==
              JoystickState::max_buttons - std::ssize(usual_button_order));

int pad_button_for(int button, bool xbox) {
    const int extra = button - static_cast<int>(usual_button_order.size());
    if (extra >= 0) return static_cast<int>(PadButton::button_14) + extra;
    return xbox ? button : static_cast<int>(usual_button_order[button]);
}

/// Chromium gives a hat as one axis: eight steps clockwise from up at -1, and more than 1 when it is centred.
int hat_in_axis(float value) {
    constexpr std::array<std::uint8_t, 8> hats{1, 3, 2, 6, 4, 12, 8, 9};
    const float step = std::round((value + 1) * 3.5F);
    return step >= 0 && step < 8 ? hats[static_cast<std::size_t>(step)] : 0;
}

}  // namespace

JoystickKind kind_of_joystick(const JoystickState& state) {
    const std::string name = lower_case(state.name);
    for (const char* word : {"keyboard", "mouse", "touchpad", "trackpad", "touchscreen", "tablet", "stylus",
                             "consumer control", "system control", "sensor", "accelerometer", " led "}) {
        if (name.find(word) != std::string::npos) return JoystickKind::other_device;
    }
    if (state.button_count == 0) return JoystickKind::other_device;
    const bool has_stick = state.axis_count >= 2 &&
                           std::min(std::abs(state.axes[0]), std::abs(state.axes[1])) < axis_centre_band;
    return has_stick || state.hat_count > 0 ? JoystickKind::controller : JoystickKind::doubtful;
}

DefaultLayout::DefaultLayout(const JoystickState& first)
    : first_buttons_(first.buttons), never_released_(first.buttons) {
    for (int index = 0; index < 2; ++index) {
        if (std::abs(first.axes[index]) < axis_centre_band) axes_[index].role = Role::stick;
    }
}

void DefaultLayout::learn_axis(int index, float value, double now) {
    Axis& axis = axes_[index];
    if (value > 1.1F) axis.role = Role::hat;
    if (axis.role == Role::hat) return;
    if (std::abs(value - axis.steady_value) > axis_jitter) {
        axis.steady_value = value;
        axis.steady_since = now;
    }
    const bool follows = index >= 2 && !settled_;
    const bool is_back = axis.was_trigger && now - axis.steady_since >= trigger_rest_seconds;
    if (value < -0.9F && (follows || is_back)) {
        axis.role = Role::trigger;
        axis.was_trigger = true;
    }
    if (std::abs(value) < axis_centre_band && (follows || now - axis.steady_since >= axis_rest_seconds))
        axis.role = Role::stick;
}

PadReading DefaultLayout::apply(const JoystickState& state, double now) {
    PadReading pad;
    int hat = state.hat, triggers = 0, aiming_axes = 0;
    std::array<float, 2> aim{};
    for (int index = 0; index < std::min(state.axis_count, JoystickState::max_axes); ++index) {
        const float value = state.axes[index];
        learn_axis(index, value, now);
        const Role role = axes_[index].role;
        if (role == Role::hat) hat |= hat_in_axis(value);
        if (index >= named_axes) continue;
        // A trigger is pressed only past the centre, where it may yet turn out to be a stick at rest.
        if (role == Role::trigger && triggers < 2)
            pad.axes[JoystickState::left_trigger + triggers++] = value - axis_centre_band;
        if (role != Role::stick) continue;
        if (index < 2) {
            pad.axes[index] = value;
        } else {
            // The right stick has the last two, since many pads put a spare axis first.
            aim = {aim[1], value};
            ++aiming_axes;
        }
    }
    if (aiming_axes >= 2) std::copy(aim.begin(), aim.end(), pad.axes.begin() + JoystickState::right_x);
    settled_ = settled_ || state.buttons != first_buttons_;
    never_released_ &= state.buttons;

    const bool xbox = triggers == 2 && state.button_count <= xbox_button_count;
    for (int button = 0; button < JoystickState::max_buttons; ++button) {
        if (state.buttons[button] && !never_released_[button])
            pad.buttons |= std::uint64_t{1} << pad_button_for(button, xbox);
    }
    // Both a hat's bits and the direction pad's buttons go up, right, down, left.
    pad.buttons |= static_cast<std::uint64_t>(hat & 15) << static_cast<int>(PadButton::up);
    return pad;
}

}  // namespace shmup::detail
