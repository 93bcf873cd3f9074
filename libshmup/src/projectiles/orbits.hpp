#pragma once

#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// Gives a projectile a valid orbit. If it is `just_fired`, an attached one starts from its owner's position.
void start_orbit(ProjectileState& state, Row row, BulletOrbit orbit, bool just_fired);

/// Sets the velocity of each projectile in orbit for this step's move, and releases those whose orbits are
/// over. Adds the rows whose velocities it has set to `steered`.
void steer_orbiters(ProjectileState& state, const StepScene& scene, Scratch<Row>& steered);

}  // namespace shmup::detail
