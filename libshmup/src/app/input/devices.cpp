#include "app/input/devices.hpp"

#include <utility>

#include <shmup/formats/program_folder.hpp>

#include "app/input/gamepad_mappings.hpp"
#include "app/input/system_input.hpp"

namespace shmup::detail {

Devices::Devices(GLFWwindow* window, bool full_screen_keys) : full_screen_keys_(full_screen_keys) {
    listen_to_window(window, *this);
    // A file that is missing or has a bad line must not keep the game from starting.
    if (const Result<FilePath> folder = program_folder())
        static_cast<void>(load_gamepad_mappings(*folder / "gamecontrollerdb.txt"));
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
    if (std::exchange(has_focus_, focused) && !focused)
        queue_.add({DeviceEvent::Kind::interruption, focus_interruption});
    if (focused) queue_.forget_interruption(focus_interruption);
}

bool Devices::take_full_screen_request() {
    return std::exchange(full_screen_request_, false);
}

}  // namespace shmup::detail
