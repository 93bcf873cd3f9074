#pragma once

#include "projectiles/event_log.hpp"
#include "projectiles/narrow_phase/sweeps.hpp"

// The stages of a step that begin and end projectiles' lives, other than by a contact.

namespace shmup::detail {

/// Adds the events of the projectiles that their scripts have ended since the last step.
void report_vanished(ProjectileState& state, ProjectileEventLog& events);

/// New projectiles sit out a step, but moving walls push them, straight lasers follow their owners and are
/// cut by walls, and those within the bounds count as having entered.
void place_new_projectiles(const NarrowPhase& narrow);
/// The same for one that is waiting out its spawn delay.
void place_waiting_projectile(const NarrowPhase& narrow, Row row);

/// Ages every projectile that is not frozen by one tick.
void advance_clock(ProjectileState& state);

/// Ends those of these rows, which are in order, that have left the bounds.
void cull(ProjectileState& state, const StepScene& scene, std::span<const Row> maybe_outside,
          ProjectileEventLog& events);

/// Ends the projectiles whose lifetime is over. `expired` is working memory.
void expire(ProjectileState& state, Scratch<Row>& expired, ProjectileEventLog& events);

}  // namespace shmup::detail
