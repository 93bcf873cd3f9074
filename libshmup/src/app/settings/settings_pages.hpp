#pragma once

#include <functional>

#include <shmup/app/settings_menu.hpp>

#include "app/settings/settings_store.hpp"

namespace shmup {

/// The state of a `SettingsMenu`. Its rows are made afresh on each tick from the values in effect, so they
/// show a change that was made elsewhere too.
struct SettingsMenu::Pages {
    /// An item, and what is done when it is chosen or gets the choice with that index.
    struct Row {
        MenuItem item;
        std::function<void(int)> act;
    };
    struct LabelledControl {
        detail::Control control = 0;
        std::string label;
    };
    /// The wait for a button to bind.
    struct Capture {
        detail::Control control = 0;
        int ticks_left = 0;
    };

    Pages(App& its_app, Audio& its_audio, Result<SaveFolder> folder, SettingsOptions given);

    // These are in settings_menu.cpp.
    std::string word(const std::string& text) const;
    void add_row(MenuItem item, std::function<void(int)> act);
    void add_number_row(MenuItem item, const std::vector<int>& values, int present,
                        const std::function<std::string(int)>& text, const std::function<void(int)>& choose);
    void add_main_rows();
    void make_rows();
    void turn_to(bool to_controls);
    void step_rows();
    void save();

    // These are in controls_page.cpp.
    void list_controls();
    std::string bound_text(int whose, detail::Control control) const;
    void add_gamepad_rows();
    void add_control_rows();
    void step_capture();
    void bind(detail::Control control, Button button);

    App& app;
    Audio& audio;
    SettingsOptions options;
    detail::SettingsStore store;
    std::vector<LabelledControl> controls;

    std::vector<Row> rows;
    Menu menu;
    bool on_controls = false;
    bool leaving = false;
    int player = 0;
    bool on_gamepad = false;  ///< Whether the controls page shows the gamepad, and not the keyboard.
    std::optional<Capture> capture;
    std::optional<Button> just_bound;  ///< The menu waits for its release, or it would repeat as a move.
    std::string hint;                  ///< What the last binding did to others.
    std::string fault;                 ///< The last error from the file.
};

}  // namespace shmup
