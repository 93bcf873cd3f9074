#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <shmup/math/vektor2d.hpp>

namespace shmup {

class Terrain;

namespace detail {
struct PathfinderAccess;
}

/// A request for a path.
struct Journey {
    Vektor2D from{0, 0};
    Vektor2D to{0, 0};
    float radius = 0;
    /// For a body that is an upright box. Unless this is zero, it is used in place of `radius`.
    Vektor2D half_size{0, 0};
    /// Set this when bodies come in dozens of sizes, so that they share searches. The search is then for a
    /// standard size up to a quarter larger, and the body takes a gap that is narrower than that only if
    /// there is no other way.
    bool round_up_size = false;
};

/// The end of one straight stretch of a path.
struct Waypoint {
    Vektor2D position{0, 0};
    bool last = false;  ///< It is the goal, or as near as the body can come to a goal beside a wall.

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

/// Pathfinding round the solid pieces of a terrain. All bodies of one size with one goal share a search.
/// Paths ignore moving pieces and other bodies.
///
/// It is a cache and not state: no answer depends on what was asked before, so it lists no fields. It notices
/// broken walls, restored worlds and other terrains by itself. A copy starts empty, with as much memory
/// reserved as its original, and assigning to one changes nothing. Use it from one thread at a time.
class Pathfinder {
public:
    Pathfinder();
    Pathfinder(const Pathfinder& other);
    Pathfinder(Pathfinder&& other) noexcept;
    Pathfinder& operator=(const Pathfinder& other);
    Pathfinder& operator=(Pathfinder&& other) noexcept;
    ~Pathfinder();

    /// Allocates the memory that searches for bodies of this radius need, so that they allocate nothing while
    /// the walls stay as they are.
    void reserve(const Terrain& terrain, float radius);
    /// The same for the body that a journey describes. Its ends do not matter.
    void reserve_for(const Terrain& terrain, const Journey& journey);

    /// Where to walk next, in a straight line. Ask again from there. Gives nothing when there is no path.
    std::optional<Waypoint> next_waypoint(const Terrain& terrain, const Journey& journey);

    /// Every waypoint, in order, for drawing or planning. Empty when there is no way.
    std::vector<Vektor2D> path(const Terrain& terrain, const Journey& journey);

    /// How many searches were run, as opposed to shared: for profiling.
    std::uint64_t searches() const;

private:
    friend struct detail::PathfinderAccess;
    struct Cache;

    Cache& cache();

    std::unique_ptr<Cache> cache_;
};

}  // namespace shmup
