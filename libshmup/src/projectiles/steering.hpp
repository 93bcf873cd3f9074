#pragma once

#include "projectiles/simd/steering_kernels.hpp"
#include "projectiles/storage/state.hpp"

namespace shmup::detail {

/// Applies each projectile's `Motion` to its velocity. Those that home must have been given their goals.
void steer_projectiles(ProjectileState& state);

/// For the vector loops. Some projectile must have a motion.
SteeredRows steered_rows(const ProjectileState& state);

/// Makes one change of `Projectiles::set_velocities`. The velocity must be valid, and the row alive.
void change_velocity(BulletStore& store, Row row, const VelocityChange& change);

}  // namespace shmup::detail
