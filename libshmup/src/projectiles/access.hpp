#pragma once

#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/state.hpp"

namespace shmup::detail {

struct ProjectileAccess {
    static ProjectileSystem& system(const Projectiles& projectiles) { return *projectiles.system_; }
    static ProjectileState& state(Projectiles& projectiles);
    static BulletStore& store(Projectiles& projectiles) { return state(projectiles).store; }
};

/// One change of `Projectiles::set_velocities`, with a usable velocity, for a row that is alive.
void change_velocity(BulletStore& store, Row row, const VelocityChange& change);

}  // namespace shmup::detail
