#pragma once

#include <shmup/projectiles/projectiles.hpp>

#include "projectiles/step.hpp"

namespace shmup::detail {

/// The private part of `Projectiles`: its state, and the memory that its calls work and answer in.
struct ProjectileSystem {
    explicit ProjectileSystem(const ProjectileOptions& options) : state(options) {}

    ProjectileState state;
    StepWorkspace work;
    Scratch<BulletId> fired{64};
    Scratch<BulletInfo> queried, cancelled, reflected;
};

/// Lets the functions of internal.hpp reach the private part.
struct ProjectileAccess {
    static ProjectileSystem& system(Projectiles& projectiles) { return *projectiles.system_; }
    static ProjectileState& state(Projectiles& projectiles) { return projectiles.system_->state; }
    static const ProjectileState& state(const Projectiles& projectiles) { return projectiles.system_->state; }
};

}  // namespace shmup::detail
