#include "app/settings/settings_file.hpp"

#include <algorithm>

#include "base/internal.hpp"

namespace shmup::detail {
namespace {

std::string control_key(Control control) {
    constexpr auto named =
        std::to_array<std::string_view>({"left", "right", "down", "up", "aim_left", "aim_right", "aim_down",
                                         "aim_up", "fire", "jump", "special", "focus"});
    if (control < std::ssize(named)) return std::string(named[control]);
    const int custom = control - control_of(custom_action(0));
    return custom >= 0 ? std::string("custom_").append(std::to_string(custom))
                       : std::string("action_").append(std::to_string(control - first_action_control));
}

std::string player_key(int player) {
    return std::string("player_").append(std::to_string(player + 1));
}

std::optional<int> optional_integer(const TomlTable& table, std::string_view key, int low, int high) {
    const int value = table.integer(key, low, low, high);
    return table.has(key) ? std::optional(value) : std::nullopt;
}

std::vector<Button> read_buttons(const TomlTable& table, const std::string& key) {
    const bool single = table.type_of(key) == TomlTable::Type::text;
    std::vector<Button> buttons;
    for (const std::string& name : single ? std::vector{table.text(key)} : table.texts(key)) {
        const std::optional<Button> button = find_button(lower_case(name));
        if (!button) {
            table.refuse(key, in_quotes(name).append(" is no button: they have names such as 'z', 'digit_1', "
                                                     "'left_shift', 'mouse_left' and 'pad_south'"));
            break;
        }
        if (std::find(buttons.begin(), buttons.end(), *button) == buttons.end()) buttons.push_back(*button);
    }
    return buttons;
}

ChosenControls read_controls(const TomlTable& table) {
    ChosenControls controls{.gamepad = optional_integer(table, "gamepad", 0, max_players),
                            .dead_zone = optional_integer(table, "dead_zone", 0, 90)};
    for (Control control = 0; control < control_count; ++control) {
        const std::string key = control_key(control);
        std::vector<Button> buttons = read_buttons(table, key);
        if (table.has(key)) controls.buttons[control] = std::move(buttons);
    }
    return controls;
}

void write_controls(const ChosenControls& controls, TomlWriter table) {
    if (controls.gamepad) table.integer("gamepad", *controls.gamepad);
    if (controls.dead_zone) table.integer("dead_zone", *controls.dead_zone);
    for (const auto& [control, buttons] : controls.buttons) {
        std::vector<std::string> names;
        for (const Button button : buttons) names.push_back(to_string(button));
        table.texts(control_key(control), names);
    }
}

}  // namespace

ChosenSettings read_settings(const TomlTable& file) {
    ChosenSettings settings;
    for (const SystemSettingSpec& spec : system_setting_specs) {
        const int value = spec.high == 1 ? static_cast<int>(file.flag(spec.key))
                                         : file.integer(spec.key, spec.low, spec.low, spec.high);
        if (spec.setting == SystemSetting::rotation && value % 90 != 0)
            file.refuse(spec.key, "'rotation' must be 0, 90, 180 or 270");
        if (file.has(spec.key)) settings.system[spec.setting] = value;
    }
    const TomlTable game = file.table("game");
    for (const std::string& label : game.keys()) settings.extras[label] = game.text(label);
    for (int player = 0; player < max_players; ++player)
        settings.players[player] = read_controls(file.table(player_key(player)));
    return settings;
}

void write_settings(const ChosenSettings& settings, TomlWriter& file) {
    for (const SystemSettingSpec& spec : system_setting_specs) {
        const auto found = settings.system.find(spec.setting);
        if (found == settings.system.end()) continue;
        if (spec.high == 1) {
            file.flag(spec.key, found->second != 0);
        } else {
            file.integer(spec.key, found->second);
        }
    }
    for (const auto& [label, choice] : settings.extras) file.table("game").text(label, choice);
    for (int player = 0; player < max_players; ++player) {
        if (settings.players[player] != ChosenControls{})
            write_controls(settings.players[player], file.table(player_key(player)));
    }
}

}  // namespace shmup::detail
