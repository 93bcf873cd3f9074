#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include <shmup/app/bindings.hpp>

namespace shmup::detail {

/// Every button of every device has a slot: keys, then the mouse, then each gamepad.
inline constexpr int key_slots = static_cast<int>(Key::pause) + 1;
inline constexpr int first_pad_slot = key_slots + 3;
inline constexpr int slots_per_pad = static_cast<int>(PadButton::stick_left) + 1;
inline constexpr int button_slots = first_pad_slot + max_players * slots_per_pad;

using ButtonSet = std::bitset<button_slots>;

int slot_of(Button button, int pad = 0);
Button button_in(int slot);
bool contains(const ButtonSet& set, Button button, std::optional<int> pad);

struct DeviceEvent {
    enum class Kind : std::uint8_t { press, repeat, release, letter, wheel };
    Kind kind = Kind::press;
    int slot = 0;
    char32_t letter = 0;
    float notches = 0;
};

/// What the devices did during one tick or one frame.
struct DeviceReport {
    ButtonSet down, pressed, repeated, released;
    std::string typed;
    float wheel = 0;

    /// A tap is held for its tick, even if it was over before the tick began.
    ButtonSet held() const { return down | pressed; }
    void apply(const DeviceEvent& event);
    /// Forgets all but what is down.
    void start_anew();
};

/// Deals events out to ticks, which do not come in step with frames.
class ButtonQueue {
public:
    ButtonQueue() { waiting_.reserve(most_waiting); }

    void start_frame() { frame_.start_anew(); }
    void add(const DeviceEvent& event);
    /// Takes the waiting events, up to the one that starts a second tap.
    void start_tick();
    /// For when no tick will come: the taps would be stale by the time one did.
    void drop_waiting();

    const DeviceReport& frame() const { return frame_; }
    const DeviceReport& tick() const { return tick_; }

private:
    static constexpr std::size_t most_waiting = 1024;

    std::vector<DeviceEvent> waiting_;
    DeviceReport frame_, tick_;
};

struct PadSticks {
    Vektor2D left{0, 0};
    Vektor2D right{0, 0};
};

Input bound_input(const Bindings& bindings, const DeviceReport& report, const PadSticks& sticks);

}  // namespace shmup::detail
