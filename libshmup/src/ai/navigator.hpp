#pragma once

#include <cstdint>
#include <optional>

#include <shmup/ai/pathfinder.hpp>
#include <shmup/base/scratch.hpp>
#include <shmup/math/rect.hpp>

#include "ai/lattice.hpp"
#include "ai/searches.hpp"

namespace shmup::detail {

/// How far a round body gets in a straight line: `to` itself, or where a wall stops it.
Vektor2D furthest_towards(const Terrain& terrain, Vektor2D from, Vektor2D to, float radius);

/// Finds the ways for bodies of one size. A copy holds nothing, but is as roomy.
class Navigator {
public:
    /// Takes its memory, unless it has some.
    void reserve(const Terrain& terrain, float radius) {
        if (surveyed_.capacity() == 0) survey(terrain, radius);
    }
    /// For a journey with no straight way. Adds the searches that it starts to `search_count`.
    std::optional<Waypoint> next_waypoint(const Terrain& terrain, const Journey& journey,
                                          std::uint64_t& search_count);

private:
    using Node = Lattice::Node;

    struct Survey {
        std::uint64_t fingerprint = 0;
        Rect bounds{};
        float radius = 0;
        bool operator==(const Survey&) const = default;
    };

    /// Makes it fit the terrain and the radius, unless it already does.
    void survey(const Terrain& terrain, float radius);
    template <class Cost>
    std::optional<Node> best_node_near(const Terrain& terrain, Vektor2D point, float radius, Cost cost) const;
    std::optional<Node> landmark_for(const Terrain& terrain, const Journey& journey, Node goal);
    Node furthest_in_line(const Terrain& terrain, const Journey& journey, Node first) const;

    Scratch<Survey> surveyed_;  ///< At most one; a copy has none.
    Scratch<Rect> walls_;
    Lattice lattice_;
    Searches searches_;
};

}  // namespace shmup::detail
