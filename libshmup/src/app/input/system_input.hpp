#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>

#include <shmup/app/buttons.hpp>

// What input needs of the system. The folders `desktop` and `web` each define these functions.

struct GLFWwindow;

namespace shmup::detail {

class Devices;

/// Has the window's keys, text, mouse buttons, wheel and focus reported to `devices` from now on.
void listen_to_window(GLFWwindow* window, Devices& devices);

/// The character that the key types in the player's layout. Empty for other keys, and with no window.
std::string character_of(Key key);

inline constexpr int max_joysticks = 16;

/// One reading of a gamepad, an arcade stick, or anything else that the system lists as a joystick.
struct JoystickState {
    static constexpr int max_buttons = 32, max_axes = 16;
    /// The axes of a joystick that is mapped.
    enum Axis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };
    /// The bits of `hat`.
    enum Hat : std::uint8_t { hat_up = 1, hat_right = 2, hat_down = 4, hat_left = 8 };

    /// Whether the system knows its layout. Its buttons are then `PadButton`'s first 15 and its axes those of
    /// `Axis`, and nothing after `axes` is filled in.
    bool mapped = false;
    std::bitset<max_buttons> buttons{};
    std::array<float, max_axes> axes{};  ///< From -1, which is left, up or a trigger at rest, to 1.
    int button_count = 0, axis_count = 0, hat_count = 0;  ///< How many it has, which may be more than fit.
    std::uint8_t hat = 0;                                 ///< The directions that any of its hats holds.
    const char* name = "";                                ///< It lasts until the next reading.
};

/// Fills in a new `state`. False if nothing is connected as that joystick, which is 0 to `max_joysticks` - 1.
bool read_joystick(int joystick, JoystickState& state);

/// Takes lines of a gamecontrollerdb.txt, which are valid and each end in "\n", and applies them to the
/// joysticks that are connected too. A browser has mappings of its own, and ignores these.
void add_joystick_mappings(const std::string& lines);

}  // namespace shmup::detail
