#pragma once

#include <map>
#include <optional>

#include <shmup/app/toml_save_file.hpp>

#include "app/settings/rebinding.hpp"
#include "app/settings/system_settings.hpp"

namespace shmup::detail {

inline constexpr int settings_version = 1;

/// What one player has changed.
struct ChosenControls {
    std::optional<int> gamepad{};    ///< From 1; 0 is none.
    std::optional<int> dead_zone{};  ///< In percent.
    std::map<Control, std::vector<Button>> buttons{};

    bool operator==(const ChosenControls&) const = default;
};

/// All that settings.toml holds, which docs/formats/settings.md describes. What this game has no use for is
/// kept too.
struct ChosenSettings {
    std::map<SystemSetting, int> system{};
    std::map<std::string, std::string> extras{};  ///< A choice for each label.
    std::array<ChosenControls, max_players> players{};

    bool operator==(const ChosenSettings&) const = default;
};

ChosenSettings read_settings(const TomlTable& file);
void write_settings(const ChosenSettings& settings, TomlWriter& file);

}  // namespace shmup::detail
