#pragma once

#include <span>

#include <shmup/projectiles/projectiles.hpp>
#include <shmup/script/script_events.hpp>

namespace shmup::detail {

/// Does what `Projectiles::set_velocities` does, and points those that come to rest.
void steer_bullets(std::span<const ScriptSteer> steers, Projectiles& projectiles);

}  // namespace shmup::detail
