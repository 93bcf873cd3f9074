#pragma once

#include <array>
#include <cstdint>

#include "app/input/system_input.hpp"

namespace shmup::detail {

/// A reading in the layout of a gamepad. Its buttons are numbered as `PadButton`s.
struct PadReading {
    std::uint64_t buttons = 0;
    std::array<float, 6> axes{0, 0, 0, 0, -1, -1};  ///< See `JoystickState::Axis`.
};

/// How likely a joystick with no mapping is to be a game controller. Systems also list keyboards, mice,
/// touchpads, sensors and lights as joysticks.
enum class JoystickKind : std::uint8_t { other_device, doubtful, controller };
JoystickKind kind_of_joystick(const JoystickState& state);

/// Makes a gamepad of a joystick that has no mapping, as docs/gamepads.md describes.
class DefaultLayout {
public:
    explicit DefaultLayout(const JoystickState& first);

    /// `now` is in seconds.
    PadReading apply(const JoystickState& state, double now);

private:
    enum class Role : std::uint8_t { unknown, stick, trigger, hat };

    struct Axis {
        Role role = Role::unknown;
        float steady_value = 2;  ///< Where it has lain since `steady_since`.
        double steady_since = 0;
        bool was_trigger = false;
    };

    void learn_axis(int index, float value, double now);

    std::array<Axis, JoystickState::max_axes> axes_{};
    std::bitset<JoystickState::max_buttons> first_buttons_;
    /// These are ignored, since a wheel or a throttle may have switches that are always down.
    std::bitset<JoystickState::max_buttons> never_released_;
    bool settled_ = false;  ///< Whether a button has changed, which shows that the readings are real.
};

}  // namespace shmup::detail
