#pragma once

#include <span>

#include <shmup/projectiles/shot.hpp>
#include <shmup/script/script_events.hpp>

namespace shmup::detail {

/// Gives a shot the properties that a script has set. Places are measured from `origin`. Returns false if a
/// value means nothing for its property.
bool apply_settings(Shot& shot, std::span<const ScriptSetting> settings, Vektor2D origin);

}  // namespace shmup::detail
