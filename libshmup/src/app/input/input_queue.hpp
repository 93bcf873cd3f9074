#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include <shmup/app/bindings.hpp>

#include "app/input/mouse_aim.hpp"

namespace shmup::detail {

/// Every button of every device has a slot: keys, then the mouse, then each gamepad.
inline constexpr int key_slots = static_cast<int>(Key::pause) + 1;
inline constexpr int first_pad_slot = key_slots + 3;
inline constexpr int slots_per_pad = static_cast<int>(PadButton::button_32) + 1;
inline constexpr int button_slots = first_pad_slot + max_players * slots_per_pad;

using ButtonSet = std::bitset<button_slots>;

/// The loss of each gamepad has a slot of its own, and after them the loss of the focus.
inline constexpr int focus_interruption = max_players;
using Interruptions = std::bitset<focus_interruption + 1>;

int slot_of(Button button, int pad = 0);
Button button_in(int slot);
bool contains(const ButtonSet& set, Button button, std::optional<int> pad);

struct DeviceEvent {
    enum class Kind : std::uint8_t { press, repeat, release, letter, wheel, interruption };
    Kind kind = Kind::press;
    int slot = 0;
    char32_t letter = 0;
    float notches = 0;
};

/// What the devices did during one tick or one frame.
struct DeviceSnapshot {
    ButtonSet down, pressed, repeated, released;
    std::string typed;
    float wheel = 0;
    Interruptions interruptions;

    /// A tap counts as held during its tick, even if it was over before the tick began.
    ButtonSet held() const { return down | pressed; }
    void apply(const DeviceEvent& event);
    /// Clears everything except which buttons are down.
    void clear_events();
};

/// Hands device events to ticks. Events arrive once a frame, but a frame may have no tick or several, so they
/// wait here. A tick takes them in order until one would start a second tap, so no tap is lost or merged with
/// another.
class InputQueue {
public:
    InputQueue() { waiting_.reserve(max_waiting); }

    void start_frame();
    void add(const DeviceEvent& event);
    /// Takes the waiting events, up to the one that starts a second tap.
    void start_tick();
    /// Discards the waiting events. Call it while ticks are stopped, or old taps would act when they resume.
    /// Interruptions are kept for the next tick.
    void drop_waiting();
    /// Discards one that `drop_waiting` has kept, since what was lost is back.
    void forget_interruption(int slot) { kept_.reset(slot); }

    const DeviceSnapshot& frame() const { return frame_; }
    const DeviceSnapshot& tick() const { return tick_; }
    MouseAim& mouse_aim() { return mouse_aim_; }

private:
    static constexpr std::size_t max_waiting = 1024;

    std::vector<DeviceEvent> waiting_;
    Interruptions kept_;
    DeviceSnapshot frame_, tick_;
    MouseAim mouse_aim_;
};

struct PadSticks {
    Vektor2D left{0, 0};
    Vektor2D right{0, 0};
};

/// Applies one player's bindings to what the devices did. It is defined in bindings.cpp.
Input bound_input(const Bindings& bindings, const DeviceSnapshot& snapshot, const PadSticks& sticks);

}  // namespace shmup::detail
