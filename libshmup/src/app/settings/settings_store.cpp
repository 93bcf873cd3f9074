#include "app/settings/settings_store.hpp"

#include <algorithm>

#include "base/internal.hpp"

namespace shmup::detail {
namespace {

constexpr std::string_view settings_file_name = "settings.toml";

}  // namespace

SettingsStore::SettingsStore(App& app, Audio& audio, Result<SaveFolder> folder)
    : app_(app),
      system_(app, audio),
      path_(folder ? folder->path() / settings_file_name : FilePath()),
      file_(std::move(folder), settings_file_name, settings_version),
      full_screen_(app.full_screen()) {
    for (int player = 0; player < max_players; ++player) default_bindings_[player] = app.bindings(player);
}

Result<void> SettingsStore::load(const std::vector<MenuItem>& extras) {
    const Result<ChosenSettings> read = file_.load(read_settings);
    if (!read) {
        saved_ = {};
        return failure(read.error());
    }
    restore_controls();
    for (const auto& [setting, value] : chosen_.system) {
        if (!read->system.contains(setting)) system_.restore(setting);
    }
    chosen_ = saved_ = *read;
    for (const auto& [setting, value] : chosen_.system) system_.set(setting, value);
    for (int player = 0; player < max_players; ++player) apply_controls(player);
    full_screen_ = app_.full_screen();

    // A later version of the game may drop a choice, which must not cost the player all their other settings.
    for (const MenuItem& extra : extras) {
        const auto found = chosen_.extras.find(extra.label);
        if (found == chosen_.extras.end() || found->second == extra.choices[choice_in(extra)]) continue;
        std::string cause = in_quotes(extra.label).append(" cannot be ").append(in_quotes(found->second));
        cause.append(". Its choices are:");
        for (const std::string& choice : extra.choices) cause.append(" ").append(in_quotes(choice));
        return failure({cause, path_.text()});
    }
    return {};
}

Result<void> SettingsStore::save() {
    if (app_.full_screen() != full_screen_) choose(SystemSetting::full_screen, app_.full_screen() ? 1 : 0);
    if (chosen_ == saved_) return {};
    Result<void> written = file_.save([&](TomlWriter& file) { write_settings(chosen_, file); });
    if (written) saved_ = chosen_;
    return written;
}

int SettingsStore::choice_in(const MenuItem& extra) const {
    const auto saved = chosen_.extras.find(extra.label);
    if (saved == chosen_.extras.end()) return extra.choice;
    const auto found = std::find(extra.choices.begin(), extra.choices.end(), saved->second);
    return found == extra.choices.end() ? extra.choice : static_cast<int>(found - extra.choices.begin());
}

void SettingsStore::choose(SystemSetting setting, int value) {
    chosen_.system[setting] = value;
    system_.set(setting, value);
    if (setting == SystemSetting::full_screen) full_screen_ = app_.full_screen();
    // A window of a chosen scale turns with the screen, and must fit its monitor.
    const auto scale = chosen_.system.find(SystemSetting::window_scale);
    if (scale != chosen_.system.end() &&
        (setting == SystemSetting::rotation || setting == SystemSetting::monitor))
        system_.set(scale->first, scale->second);
}

void SettingsStore::choose(const MenuItem& extra, int choice) {
    chosen_.extras[extra.label] = extra.choices[choice];
}

void SettingsStore::choose(const ControlChange& change) {
    chosen_.players[change.player].buttons[change.control] = change.buttons;
    apply_controls(change.player);
}

void SettingsStore::choose_gamepad(int player, int gamepad) {
    chosen_.players[player].gamepad = gamepad;
    apply_controls(player);
}

void SettingsStore::choose_dead_zone(int player, int percent) {
    chosen_.players[player].dead_zone = percent;
    apply_controls(player);
}

void SettingsStore::apply_controls(int player) {
    const ChosenControls& controls = chosen_.players[player];
    Bindings& bindings = app_.bindings(player);
    if (controls.gamepad)
        bindings.pad = *controls.gamepad > 0 ? std::optional(*controls.gamepad - 1) : std::nullopt;
    if (controls.dead_zone) bindings.dead_zone = static_cast<float>(*controls.dead_zone) / 100;
    for (const auto& [control, buttons] : controls.buttons) set_buttons(bindings, control, buttons);
}

void SettingsStore::restore_system(const std::vector<MenuItem>& extras) {
    for (const auto& [setting, value] : chosen_.system) system_.restore(setting);
    chosen_.system.clear();
    for (const MenuItem& extra : extras) chosen_.extras.erase(extra.label);
    full_screen_ = app_.full_screen();
}

void SettingsStore::restore_controls() {
    for (int player = 0; player < max_players; ++player) {
        if (chosen_.players[player] != ChosenControls{}) app_.bindings(player) = default_bindings_[player];
    }
    chosen_.players = {};
}

}  // namespace shmup::detail
