#pragma once

#include <cstdint>
#include <optional>

#include <shmup/ai/pathfinder.hpp>
#include <shmup/base/scratch.hpp>
#include <shmup/math/rect.hpp>

#include "ai/pathfinding/distance_fields.hpp"
#include "ai/pathfinding/nav_grid.hpp"

namespace shmup::detail {

/// How far a round body gets in a straight line: `to` itself, or where a wall stops it.
Vektor2D furthest_towards(const Terrain& terrain, Vektor2D from, Vektor2D to, float radius);

/// Finds paths for bodies of one size. A copy starts empty, with as much memory reserved.
class Navigator {
public:
    /// Allocates its memory, unless it already has some.
    void reserve(const Terrain& terrain, float radius) {
        if (built_for_.capacity() == 0) update_grid(terrain, radius);
    }
    /// Call this only when the straight line is blocked. Adds the searches that it starts to `search_count`.
    std::optional<Waypoint> next_waypoint(const Terrain& terrain, const Journey& journey,
                                          std::uint64_t& search_count);

private:
    using Node = NavGrid::Node;

    struct GridKey {
        std::uint64_t fingerprint = 0;
        Rect bounds{};
        float radius = 0;
        bool operator==(const GridKey&) const = default;
    };

    /// Builds the grid again, unless it was built for this terrain and this radius.
    void update_grid(const Terrain& terrain, float radius);
    template <class Cost>
    std::optional<Node> best_node_near(const Terrain& terrain, Vektor2D point, float radius, Cost cost) const;
    std::optional<Node> landmark_for(const Terrain& terrain, const Journey& journey, Node goal);
    Node furthest_in_line(const Terrain& terrain, const Journey& journey, Node first) const;

    Scratch<GridKey> built_for_;  ///< Holds at most one key. It is a Scratch so that a copy has none.
    Scratch<Rect> walls_;
    NavGrid grid_;
    DistanceFields distances_;
};

}  // namespace shmup::detail
