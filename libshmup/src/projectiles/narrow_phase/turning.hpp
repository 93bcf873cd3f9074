#pragma once

#include "projectiles/storage/state.hpp"

namespace shmup::detail {

/// Puts `state.script_turns` in the order that `steered_turn` needs.
void sort_script_turns(ProjectileState& state);

/// The degrees by which its orbit, or its `Motion` and its scripts, have turned a projectile for this step,
/// not wrapped. Call it after steering, and before the projectile bounces or follows an owner. It is only for
/// lasers, and for bullets whose shapes turn.
float steered_turn(const ProjectileState& state, Row row);

/// The same for a bullet's shape, which is 0 if turning does not change what that covers.
inline float turn_of_shape(const ProjectileState& state, Row row, const StoredKind& kind) {
    return kind.upright ? 0 : steered_turn(state, row);
}

}  // namespace shmup::detail
