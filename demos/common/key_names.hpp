#pragma once

#include <string>
#include <vector>

#include <shmup/app/bindings.hpp>

// Words for the hints on screen, which follow what the player has chosen in the settings.

namespace demo {

/// The first few of the buttons that are not a gamepad's, such as "Z or Space".
inline std::string key_names(const std::vector<shmup::Button>& buttons, int most = 1) {
    std::string text;
    for (const shmup::Button button : buttons) {
        if (std::holds_alternative<shmup::PadButton>(button) || most-- <= 0) continue;
        text.append(text.empty() ? "" : " or ").append(button_label(button));
    }
    return text.empty() ? "no key" : text;
}

inline std::string key_names(const shmup::Bindings& bindings, shmup::Action action, int most = 1) {
    std::vector<shmup::Button> buttons;
    for (const shmup::ActionBinding& binding : bindings.actions) {
        if (binding.action == action)
            buttons.insert(buttons.end(), binding.buttons.begin(), binding.buttons.end());
    }
    return key_names(buttons, most);
}

inline std::string key_names(const shmup::Directions& stick) {
    return key_names(stick.up) + ", " + key_names(stick.down) + ", " + key_names(stick.left) + ", " +
           key_names(stick.right);
}

}  // namespace demo
