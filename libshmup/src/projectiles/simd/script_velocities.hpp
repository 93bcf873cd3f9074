#pragma once

#include "projectiles/storage/columns.hpp"
#include "script/internal.hpp"

namespace shmup::detail {

/// Gives each lane of the set its steer's velocity, if its bullet is alive, has the velocity that the script
/// expects, and moves both before and after. Returns the lanes for which it has done so. The set's first lane
/// belongs to `row`, which is at least `spare_rows`, and each later lane to the next row.
LaneSet put_script_velocities(const SteerBlock& steers, LaneSet set, const ColumnPointers& columns, Row row);

}  // namespace shmup::detail
