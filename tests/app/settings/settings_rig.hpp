#pragma once

#include <shmup/app/audio.hpp>
#include <shmup/app/settings_menu.hpp>

#include "app/fake_gamepads.hpp"
#include "app/shared_window.hpp"

namespace shmup::test {

/// A game with a settings scene, in the shared window. Its own music volume is a half.
class Settings : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return app.next_frame() && app.focused(); }));
    }

    void TearDown() override {
        fake_pads.clear();
        fake_joysticks.clear();
        reset_game();
        for (int count = 0; count < 3; ++count) tick();
    }

    void reset_game() {
        for (int player = 0; player < max_players; ++player) app.bindings(player) = default_bindings(player);
        app.set_low_latency(false);
        audio.set_sound_volume(1);
        audio.set_music_volume(0.5F);
    }

    /// Starts the game afresh, and opens its settings.
    Result<void> start(const SettingsOptions& options = {}) {
        reset_game();
        return open(options);
    }

    Result<void> open(const SettingsOptions& options = {}) {
        scenes.clear();
        scenes.push<SettingsScene<>>(settings.emplace(app, audio, SaveFolder(folder.path()), options));
        return settings->load();
    }

    void tick() {
        app.next_frame();
        while (app.next_tick()) scenes.step(app);
    }

    /// Taps keys, by xdotool's names, and runs the scene until it has had them all.
    void tap(const std::string& keys) {
        display().tap(keys + " F9");
        ASSERT_TRUE(eventually([&] {
            app.next_frame();
            app.next_tick();
            if (app.pressed(Key::f9)) return true;
            scenes.step(app);
            return false;
        }));
        tick();
    }

    void tap_pad(std::initializer_list<int> buttons) {
        for (const int button : buttons) {
            fake_pads[0] = resting_pad;
            fake_pads[0].buttons[button] = GLFW_PRESS;
            tick();
            fake_pads[0] = resting_pad;
            tick();
        }
    }

    /// The names of the buttons of an action.
    std::string bound(Action action, int player = 0) {
        std::string names;
        for (const ActionBinding& binding : app.bindings(player).actions) {
            if (binding.action != action) continue;
            for (const Button button : binding.buttons)
                names.append(names.empty() ? "" : " ").append(to_string(button));
        }
        return names;
    }

    std::string saved() const { return contents_of(folder.path() / "settings.toml"); }

    App& app = shared_app();
    Audio audio{{.output = AudioOutput::none}};
    ScratchFolder folder;
    std::optional<SettingsMenu> settings;
    SceneStack<> scenes;
};

}  // namespace shmup::test
