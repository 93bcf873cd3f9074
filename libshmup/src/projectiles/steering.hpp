#pragma once

#include "projectiles/homing.hpp"

namespace shmup::detail {

/// Applies each projectile's `Motion` to its velocity. The bullets that can be shot down are kept in the same
/// records, so the same pass lists their rows in `shootable`, in order.
void steer_projectiles(ProjectileState& state, HomingSearch& homing, Scratch<Row>& shootable);

/// Makes one change of `Projectiles::set_velocities`. The velocity must be valid, and the row alive.
void change_velocity(BulletStore& store, Row row, const VelocityChange& change);

}  // namespace shmup::detail
