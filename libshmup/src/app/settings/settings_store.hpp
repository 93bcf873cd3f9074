#pragma once

#include <shmup/app/menu.hpp>

#include "app/settings/settings_file.hpp"

namespace shmup::detail {

/// Keeps what the player has chosen, in the file and in effect. It knows nothing of the menu.
class SettingsStore {
public:
    SettingsStore(App& app, Audio& audio, Result<SaveFolder> folder);

    /// A saved choice that one of `extras` lacks is an error, though all else is applied.
    Result<void> load(const std::vector<MenuItem>& extras);
    Result<void> save();

    const SystemSettings& system() const { return system_; }
    /// The index of the saved choice, or else the item's own.
    int choice_in(const MenuItem& extra) const;

    void choose(SystemSetting setting, int value);
    void choose(const MenuItem& extra, int choice);
    void choose(const ControlChange& change);
    void choose_gamepad(int player, int gamepad);
    void choose_dead_zone(int player, int percent);
    void restore_system(const std::vector<MenuItem>& extras);
    void restore_controls();
    /// Takes the screen's present mode for no choice of the player's.
    void overlook_screen_mode() { full_screen_ = app_.full_screen(); }

private:
    void apply_controls(int player);

    App& app_;
    SystemSettings system_;
    std::array<Bindings, max_players> default_bindings_;
    FilePath path_;
    TomlSaveFile file_;
    ChosenSettings chosen_;
    ChosenSettings saved_;
    bool full_screen_;  ///< As it was last chosen or seen, so that a switch by F11 is noticed.
};

}  // namespace shmup::detail
