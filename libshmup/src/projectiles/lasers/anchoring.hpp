#pragma once

#include "projectiles/event_log.hpp"
#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// The living target that a laser is attached to. Null if it is not an attached laser, or its owner has gone.
const Target* attached_to(const ProjectileState& state, const StepScene& scene, Row row);

/// Ends the attached lasers whose owners have died or gone.
void end_orphaned_lasers(ProjectileState& state, const StepScene& scene, ProjectileEventLog& events);

/// Moves and turns an attached laser to where its owner ends the tick. The row must still be where the tick
/// found it.
void follow_owner(BulletStore& store, Row row, LaserBody& body, const Target& owner);

}  // namespace shmup::detail
