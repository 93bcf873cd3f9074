#pragma once

#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/bullet_store.hpp"

// For scripts, which look at and steer thousands of bullets in a tick.

namespace shmup::detail {

struct ProjectileAccess {
    static BulletStore& store(Projectiles& projectiles);
};

/// One change of `Projectiles::set_velocities`, with a usable velocity, for a row that is alive.
void change_velocity(BulletStore& store, Row row, const VelocityChange& change);

}  // namespace shmup::detail
