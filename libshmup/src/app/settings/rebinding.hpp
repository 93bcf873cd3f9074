#pragma once

#include <span>
#include <string>
#include <vector>

#include <shmup/app/bindings.hpp>

namespace shmup::detail {

/// One thing that buttons are bound to. 0 to 3 are the stick's left, right, down and up, 4 to 7 are the
/// aim's, and the 32 actions follow.
using Control = int;
inline constexpr Control first_aim_control = 4;
inline constexpr Control first_action_control = 8;
inline constexpr Control control_count = first_action_control + 32;

constexpr Control control_of(Action action) {
    return first_action_control + static_cast<int>(action) % 32;
}

/// Each button once, though several of the bindings' entries may have the action.
std::vector<Button> buttons_of(const Bindings& bindings, Control control);
void set_buttons(Bindings& bindings, Control control, const std::vector<Button>& buttons);

/// The keyboard and the mouse count as one device, which all players share.
inline bool on_pad(Button button) {
    return std::holds_alternative<PadButton>(button);
}
std::vector<Button> on_device(std::vector<Button> buttons, bool pad);

struct ControlChange {
    int player = 0;
    Control control = 0;
    std::vector<Button> buttons{};
};

/// Makes `button` the control's only one on its device, and takes it from any of `others` that has it. One
/// that would be left with none gets the control's old buttons instead. The first change is the control's
/// own.
std::vector<ControlChange> rebind(std::span<const Bindings> players, std::span<const Control> others,
                                  int player, Control control, Button button);

}  // namespace shmup::detail
