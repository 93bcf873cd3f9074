#pragma once

#include "app/fake_gamepads.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {

/// The shared window, with no joystick before or after a test.
class Joysticks : public testing::Test {
protected:
    Joysticks() { TearDown(); }

    void TearDown() final {
        fake_pads.clear();
        fake_joysticks.clear();
        for (int player = 0; player < max_players; ++player) app.bindings(player) = default_bindings(player);
        app.set_ticks_per_frame(1);
        for (int count = 0; count < 3; ++count) tick();
    }

    void tick() {
        app.next_frame();
        app.next_tick();
    }

    /// The names of the buttons that a gamepad holds on the next tick.
    std::string held_on(int pad) {
        tick();
        std::string names;
        for (int index = 0; index <= static_cast<int>(PadButton::button_32); ++index) {
            const auto button = static_cast<PadButton>(index);
            if (app.held(button, pad))
                names.append(names.empty() ? "" : " ").append(to_string(button).substr(4));
        }
        return names;
    }

    App& app = shared_app();
};

}  // namespace shmup::test
