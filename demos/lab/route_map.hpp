#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hazards.hpp"

namespace lab {

/// A grid of the places where the ship can be, with a layer for each coming tick that holds each cell's gap
/// to the nearest hazard. Dynamic programming, from the last tick back to the first, finds the route whose
/// narrowest gap is widest.
class RouteMap {
public:
    /// Wider gaps than this are all equally good.
    static constexpr float max_gap = 8;

    /// Clears all ticks, and lays the grid so that the ship is on a cell. Cells are at most 2 units apart, or
    /// 1 if `fine`. Routes never exceed `speed`, and a higher speed needs more clearance from hazards.
    void start(const PatternScene& scene, float speed, bool fine);
    /// The most ticks that fit its memory limit.
    int max_ticks() const;
    void add_tick(std::span<const Hazard> hazards);

    /// Returns the ship's position after each tick, as near to `home` as the gaps allow. If every route is
    /// hit, it returns one of those that last longest.
    std::vector<shmup::Vektor2D> best_route(shmup::Vektor2D home);

private:
    /// The gap at each cell, in units of `gap_step`. 0 means a hit.
    using Layer = std::vector<std::uint8_t>;

    void mark(Layer& layer, const Segment& edge, float radius) const;
    void spread(const Layer& gaps, const Layer& from, Layer& to);
    int ticks_survived();
    shmup::Vektor2D place_of(int cell) const;

    float ship_radius_ = 0;
    float ship_speed_ = 0;
    float spacing_ = 0;
    /// The width of a border of blocked cells. It equals the longest move, so that no move needs a bounds
    /// check.
    int border_ = 0;
    int columns_ = 0;
    int rows_ = 0;
    shmup::Vektor2D origin_{0, 0};
    int start_cell_ = 0;
    std::vector<int> moves_;  ///< The moves of one tick, as differences between cell indices.
    Layer open_;
    Layer clipped_;
    Layer widened_;
    std::vector<Layer> layers_;
    int ticks_ = 0;
};

}  // namespace lab
