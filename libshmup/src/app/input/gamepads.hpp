#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>

#include "app/input/default_layout.hpp"
#include "app/input/input_queue.hpp"

namespace shmup::detail {

/// Numbers the system's joysticks as gamepads, and turns their readings into events.
///
/// Each takes the lowest free number. A joystick with no mapping might be no controller at all, so until it
/// is used, it gives its number up to one that is known to be. Two of one model keep their order, as the
/// sticks of an arcade cabinet must.
class Gamepads {
public:
    /// `now` is in seconds. It may be called many times a frame.
    void poll(InputQueue& queue, double now);

    bool connected(int pad) const { return holder_of(pad) != nullptr; }
    PadSticks sticks(int pad) const { return connected(pad) ? holder_of(pad)->sticks : PadSticks{}; }

private:
    using PadButtons = std::bitset<slots_per_pad>;

    struct Joystick {
        bool present = false;
        bool used = false;                    ///< Whether anything has been pressed since its first reading.
        std::optional<DefaultLayout> layout;  ///< Empty while it has a mapping, and so is `name`.
        std::string name;
        JoystickKind kind = JoystickKind::other_device;
        int pad = -1;
        bool keeps_pad = false;
        PadSticks sticks;
        PadButtons down;
    };

    /// What the queue has been told of one gamepad.
    struct Reported {
        PadButtons down;
        std::array<double, slots_per_pad> repeats_at{};
    };

    static void update(Joystick& joystick, const JoystickState& state, double now);
    const Joystick* holder_of(int pad) const;
    void choose_pad(Joystick& joystick);
    void report_buttons(InputQueue& queue, int pad, PadButtons down, double now);

    std::array<Joystick, max_joysticks> joysticks_;
    std::array<Reported, max_players> reported_;
};

}  // namespace shmup::detail
