#pragma once

#include "projectiles/storage/state.hpp"

namespace shmup::detail {

/// Before steering: gives back their full speeds to the projectiles that were slowed for their last moves.
void restore_slowed_speeds(ProjectileState& state);

/// After steering: slows those with `Motion::homing_slows` that are turning too widely to reach their goals.
void slow_for_homing(ProjectileState& state);

}  // namespace shmup::detail
