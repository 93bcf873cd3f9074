#pragma once

#include "app/input/gamepads.hpp"
#include "app/input/input_queue.hpp"

struct GLFWwindow;

namespace shmup::detail {

/// Turns a window's keys and mouse, and the gamepads, into events. Keys come by callback, since
/// polling misses a tap that is shorter than a frame.
class Devices {
public:
    Devices(GLFWwindow* window, bool full_screen_keys);
    Devices(const Devices&) = delete;
    Devices& operator=(const Devices&) = delete;

    /// `alt` says whether an Alt key is down.
    void on_key(Key key, DeviceEvent::Kind kind, bool alt);
    void on_focus(bool focused);
    /// Polls the gamepads. `now` is in seconds. It may be called many times a frame.
    void read_pads(double now) { pads_.poll(queue_, now); }
    /// Whether a key has asked to switch full screen since the last call.
    bool take_full_screen_request();

    InputQueue& queue() { return queue_; }
    bool connected(int pad) const { return pads_.connected(pad); }
    PadSticks sticks(int pad) const { return pads_.sticks(pad); }

private:
    InputQueue queue_;
    Gamepads pads_;
    bool full_screen_keys_;
    bool full_screen_request_ = false;
    bool has_focus_ = false;
};

}  // namespace shmup::detail
