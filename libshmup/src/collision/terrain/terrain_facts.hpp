#pragma once

#include <shmup/collision/terrain.hpp>

// What other modules need to know of a terrain to save work.

namespace shmup::detail {

/// No piece that is further than this from a mover has a part in its sweep, if none of the mover's
/// coordinates and sizes is larger than `magnitude`. The terrain must not be empty.
float sweep_margin(const Terrain& terrain, float magnitude);

/// False only if damage can break none of its pieces.
bool may_break(const Terrain& terrain);

}  // namespace shmup::detail
