#pragma once

#include <span>

#include <shmup/projectiles/shot.hpp>
#include <shmup/script/script_events.hpp>

namespace shmup::detail {

/// Gives a shot the properties that a script has set. Returns false if one has a text that means nothing.
bool apply_settings(Shot& shot, std::span<const ScriptSetting> settings);

}  // namespace shmup::detail
