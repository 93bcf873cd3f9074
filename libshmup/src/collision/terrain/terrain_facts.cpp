#include "collision/terrain/terrain_facts.hpp"

#include "collision/terrain/terrain_geometry.hpp"
#include "collision/terrain/terrain_sweep.hpp"

namespace shmup::detail {

float sweep_margin(const Terrain& terrain, float magnitude) {
    return TerrainSweep::margin_within(terrain, magnitude);
}

bool may_break(const Terrain& terrain) {
    if (terrain.empty()) return false;
    const TerrainSweep::Parts parts = TerrainSweep::parts_of(terrain);
    return parts.geometry->has_breakable() || parts.spawned->size() > 0;
}

}  // namespace shmup::detail
