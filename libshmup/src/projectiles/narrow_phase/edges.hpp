#pragma once

#include "projectiles/narrow_phase/wall_bounces.hpp"

// How a projectile whose kind has `edges` moves at the sides of the playfield. Nothing here changes the
// state.

namespace shmup::detail {

/// A projectile's centre reaches a side of the playfield.
struct EdgeMeeting {
    float time = 0;                           ///< A share of the whole tick.
    Vektor2D position{0, 0}, velocity{0, 0};  ///< From before a bounce or a wrap.
    Vektor2D normal{0, 0};                    ///< Into the playfield.
    AtEdge action = AtEdge::leaves;
};

using LegVisitor = FunctionRef<void(const Leg& leg, float angle, const LegEnd* end)>;

/// As `for_each_leg`, for a projectile whose kind has edges, with or without terrain. A leg may also end in a
/// bounce or a wrap at a side, which `visit` sees as `LegEnd::Outcome::leaves`. It tells `meet` of each
/// meeting with a side, in order, and returns the sum of the jumps that wraps have made.
Vektor2D for_each_leg_with_edges(const ProjectileState& state, const StepScene& scene, Row row,
                                 const Shape& shape, Vektor2D start, float turn, LegVisitor visit,
                                 FunctionRef<void(const EdgeMeeting&)> meet);

/// Whether a projectile whose kind has edges is kept, although that extent of it is outside the bounds.
bool lives_on_outside(const ProjectileState& state, Row row, const Rect& extent, const Rect& bounds);

}  // namespace shmup::detail
