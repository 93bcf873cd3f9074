#pragma once

#include <shmup/ai/pathfinder.hpp>

#include "ai/pathfinding/navigator.hpp"

namespace shmup::detail {

/// What a mind needs of a `Pathfinder` to spread a search over several ticks.
struct PathfinderAccess {
    /// As `Pathfinder::next_waypoint`. With `far`, it may put the search off.
    static std::optional<Waypoint> next_waypoint(Pathfinder& paths, const Terrain& terrain,
                                                 const Journey& journey, FarSearch* far);
    /// Does that share, from 0 to 1, of a search that was put off.
    static void search_ahead(Pathfinder& paths, const Terrain& terrain, const Journey& journey,
                             Vektor2D landmark, double share);
};

}  // namespace shmup::detail
