// Tells whether something has got beyond a wall, without knowing its path: it has, if there is no way round
// the walls that is as short as the way that it can have gone.
#pragma once

#include "tick.hpp"

namespace shmup::test {

/// Whether a point has walls on all sides, as it has within a piece or on the seam between two.
bool is_buried(const Tick& tick, Vec point, double time);

/// Whether a point needs more than `reach` to get from one place to the other among the walls that stand
/// still. It is never so for one that starts in a wall.
bool beyond_still_walls(const Tick& tick, Vec from, Vec to, double reach);

/// A moving wall that the point cannot have got round, going from one place to the other in the tick.
const Wall* beyond_moving_wall(const Tick& tick, Vec from, Vec to, double reach);

}  // namespace shmup::test
