#pragma once

#include "projectiles/event_log.hpp"
#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// The living target that a laser is attached to. Null if it is not an attached laser, or its owner has gone.
const Target* attached_to(const ProjectileState& state, const StepScene& scene, Row row);

/// Ends the attached lasers whose owners have died or gone.
void end_orphaned_lasers(ProjectileState& state, const StepScene& scene, ProjectileEventLog& events);

/// Moves and turns an attached laser to where its owner ends the tick. The row must still be where the tick
/// found it. Returns the owner's turn since the last step, the short way round, or nothing if it has been
/// mirrored.
std::optional<float> follow_owner(BulletStore& store, Row row, LaserBody& body, const Target& owner);

/// The path along which an owner carries its lasers, in `poses`. It is empty if the owner only shifts.
/// Outside a world, an owner with no `Target::path` makes the `turn` that `follow_owner` gave at a steady
/// rate.
std::span<const TimedPose> path_of_owner(const StepScene& scene, const Target& owner, float turn,
                                         Scratch<TimedPose>& poses);

}  // namespace shmup::detail
