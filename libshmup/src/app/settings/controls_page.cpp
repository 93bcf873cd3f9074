#include <algorithm>
#include <cmath>

#include "app/settings/settings_pages.hpp"

namespace shmup {
namespace {

constexpr int capture_ticks = 300;

/// The left stick always moves the player, so it cannot be bound to anything.
bool is_stick_direction(Button button) {
    const auto* pad = std::get_if<PadButton>(&button);
    return pad != nullptr && *pad >= PadButton::stick_up && *pad <= PadButton::stick_left;
}

}  // namespace

void SettingsMenu::Pages::list_controls() {
    const auto add = [&](detail::Control control, const std::string& label) {
        if (!word(label).empty()) controls.push_back({control, label});
    };
    constexpr std::array up_down_left_right{3, 2, 0, 1};
    for (const int way : up_down_left_right) add(way, options.stick[way]);
    for (const int way : up_down_left_right) add(detail::first_aim_control + way, options.aim[way]);
    for (const SettingsOptions::ActionLabel& action : options.actions)
        add(detail::control_of(action.action), action.label);
}

std::string SettingsMenu::Pages::bound_text(int whose, detail::Control control) const {
    std::string text;
    for (const Button button :
         detail::on_device(detail::buttons_of(app.bindings(whose), control), on_gamepad)) {
        const std::string label = button_label(button);
        text.append(text.empty() ? "" : ", ")
            .append(word(on_gamepad ? label.substr(label.find(' ') + 1) : label));
    }
    return text.empty() ? word("None") : text;
}

void SettingsMenu::Pages::add_gamepad_rows() {
    const Bindings& bindings = app.bindings(player);
    int pads = std::max(options.players, 2);
    for (int pad = pads; pad < max_players; ++pad) pads = app.pad_connected(pad) ? pad + 1 : pads;
    const int gamepad = std::clamp(bindings.pad.value_or(-1), -1, max_players - 1) + 1;
    const auto pad_text = [&](int number) {
        if (number == 0) return std::string("None");
        return std::to_string(number).append(app.pad_connected(number - 1) ? "" : word(" (unplugged)"));
    };
    add_number_row({"Gamepad"}, detail::steps_and(gamepad, pads, 1), gamepad, pad_text,
                   [this](int number) { store.choose_gamepad(player, number); });

    const int dead_zone = std::clamp(static_cast<int>(std::lround(100 * bindings.dead_zone)), 0, 90);
    add_number_row(
        {.label = "Dead zone", .wraps = false}, detail::steps_and(dead_zone, 50, 5), dead_zone,
        [](int percent) { return std::to_string(percent).append("%"); },
        [this](int percent) { store.choose_dead_zone(player, percent); });
}

void SettingsMenu::Pages::add_control_rows() {
    if (options.players > 1) {
        add_number_row(
            {"Player"}, detail::steps_and(player, options.players - 1, 1), player,
            [](int index) { return std::to_string(index + 1); }, [this](int index) { player = index; });
    }
    add_row({.label = "Device", .choices = {"Keyboard", "Gamepad"}, .choice = on_gamepad ? 1 : 0},
            [this](int index) { on_gamepad = index == 1; });
    if (on_gamepad) add_gamepad_rows();
    for (const LabelledControl& listed : controls) {
        const bool waits = capture && capture->control == listed.control;
        const std::string prompt = word(on_gamepad ? "Press a button" : "Press a key");
        add_row({.label = listed.label, .detail = waits ? prompt : bound_text(player, listed.control)},
                [this, &listed](int) {
                    capture = Capture{listed.control, capture_ticks};
                    hint = word("To cancel, press Escape or wait");
                });
    }
    add_row({"Restore defaults"}, [this](int) { store.restore_controls(); });
    add_row({"Back"}, [this](int) { turn_to(false); });
}

void SettingsMenu::Pages::step_capture() {
    const std::optional<Button> button = app.any_pressed();
    const bool fits = button && detail::on_pad(*button) == on_gamepad && !is_stick_direction(*button);
    const bool cancels =
        app.pressed(Key::escape) || (!fits && menu_input(app).back) || --capture->ticks_left == 0;
    if (!fits && !cancels) return;

    hint.clear();
    if (!cancels &&
        std::find(options.reserved.begin(), options.reserved.end(), *button) != options.reserved.end()) {
        hint = word("Reserved").append(": ").append(word(button_label(*button)));
    } else if (!cancels) {
        bind(capture->control, *button);
        save();
    }
    capture.reset();
    just_bound = button;
    audio.play(options.sound);
}

void SettingsMenu::Pages::bind(detail::Control control, Button button) {
    std::vector<Bindings> players(options.players);
    for (int index = 0; index < options.players; ++index) players[index] = app.bindings(index);
    std::vector<detail::Control> listed;
    for (const LabelledControl& other : controls) listed.push_back(other.control);

    for (const detail::ControlChange& change : detail::rebind(players, listed, player, control, button)) {
        store.choose(change);
        if (change.player == player && change.control == control) continue;
        const auto index = std::find(listed.begin(), listed.end(), change.control) - listed.begin();
        if (!hint.empty()) hint.append("\n");
        if (change.player != player)
            hint.append(word("Player")).append(" ").append(std::to_string(change.player + 1)).append(", ");
        hint.append(word(controls[index].label))
            .append(": ")
            .append(bound_text(change.player, change.control));
    }
}

}  // namespace shmup
