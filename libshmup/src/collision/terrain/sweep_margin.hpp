#pragma once

#include <shmup/collision/terrain.hpp>

namespace shmup::detail {

/// No piece that is further than this from a mover has a part in its sweep, if none of the mover's
/// coordinates and sizes is larger than `magnitude`. The terrain must not be empty.
float sweep_margin(const Terrain& terrain, float magnitude);

}  // namespace shmup::detail
