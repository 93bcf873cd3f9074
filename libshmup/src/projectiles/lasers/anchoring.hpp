#pragma once

#include "projectiles/state.hpp"

namespace shmup::detail {

/// Moves and turns an attached laser to where its owner ends the tick. The row must still be where the tick
/// found it.
void follow_owner(BulletStore& store, Row row, LaserBody& body, const Target& owner);

}  // namespace shmup::detail
