#pragma once

#include <cstdint>
#include <optional>

#include <shmup/ai/pathfinder.hpp>
#include <shmup/base/scratch.hpp>
#include <shmup/math/rect.hpp>

#include "ai/pathfinding/distance_fields.hpp"
#include "ai/pathfinding/nav_grid.hpp"

namespace shmup::detail {

/// A journey whose numbers are finite and not negative.
struct PathRequest {
    Vektor2D from{0, 0}, to{0, 0};
    Vektor2D half_size{0, 0};  ///< Of the body's bounding box.
    bool round = true;         ///< Whether the body is the circle in that box, or the box itself.
};

/// Lets a caller put off a search across a large level. Such a search starts from a landmark near the goal.
struct FarSearch {
    std::optional<Vektor2D> landmark{};  ///< The one that the caller has last waited for. It is updated.
    bool finished =
        false;  ///< Whether that wait has just ended. The landmark is then used even if it is stale.
    bool put_off = false;  ///< Is set, and no waypoint given, if there is a new landmark to wait for.
};

/// How far the body gets in a straight line: `to` itself, or where a wall stops it.
Vektor2D furthest_towards(const Terrain& terrain, const PathRequest& body, Vektor2D from, Vektor2D to);

/// Finds paths for bodies of one size. A copy starts empty, with as much memory reserved.
class Navigator {
public:
    /// Allocates its memory, unless it already has some.
    void reserve(const Terrain& terrain, Vektor2D grid_size) {
        if (built_for_.capacity() == 0) update_grid(terrain, grid_size);
    }
    /// Call this only when the straight line is blocked. It searches the grid for bodies whose half size is
    /// `grid_size`, which need not be this body's. Adds the searches that it starts to `search_count`.
    std::optional<Waypoint> next_waypoint(const Terrain& terrain, const PathRequest& request,
                                          Vektor2D grid_size, std::uint64_t& search_count, FarSearch* far);
    /// Does that share of the search from a landmark to a body, ahead of need. It changes no answer.
    void search_ahead(const Terrain& terrain, Vektor2D grid_size, Vektor2D landmark, Vektor2D body,
                      double share, std::uint64_t& search_count);

private:
    using Node = NavGrid::Node;

    struct GridKey {
        std::uint64_t fingerprint = 0;
        Rect bounds{};
        Vektor2D half_size{0, 0};
        bool operator==(const GridKey&) const = default;
    };

    /// Builds the grid again, unless it was built for this terrain and this size.
    void update_grid(const Terrain& terrain, Vektor2D half_size);
    template <class Cost>
    std::optional<Node> best_node_near(const Terrain& terrain, const PathRequest& request, Vektor2D point,
                                       Cost cost) const;
    std::optional<Node> landmark_for(const Terrain& terrain, const PathRequest& request, Node goal);
    std::optional<Node> open_node_at(Vektor2D point) const;
    Node furthest_in_line(const Terrain& terrain, const PathRequest& request, Node first) const;

    Scratch<GridKey> built_for_;  ///< Holds at most one key. It is a Scratch so that a copy has none.
    Scratch<Rect> walls_;
    NavGrid grid_;
    DistanceFields distances_;
};

}  // namespace shmup::detail
