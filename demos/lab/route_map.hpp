#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hazards.hpp"

namespace lab {

/// Every place that a ship can be on each of the coming ticks, as a lattice, with how clear each place is.
/// Among all routes on the lattice it finds one whose narrowest gap is widest.
class RouteMap {
public:
    /// Wider gaps than this are all equally good.
    static constexpr float ample_gap = 8;

    /// Forgets all ticks, and lays the lattice through the ship's place. Places lie at most 2 units apart, or
    /// 1 in a `fine` one. Routes keep to `speed`; the higher it is, the wider a berth they must give.
    void start(const PatternScene& scene, float speed, bool fine);
    /// The most ticks that fit its memory limit.
    int max_ticks() const;
    void add_tick(std::span<const Hazard> hazards);

    /// The ship's place after each tick, keeping as near to `home` as the gaps allow. If no route lasts,
    /// one of those that last longest.
    std::vector<shmup::Vektor2D> best_route(shmup::Vektor2D home);

private:
    /// A gap for each place, in steps of `gap_step`. 0 is a hit.
    using Layer = std::vector<std::uint8_t>;

    void mark(Layer& layer, const Segment& edge, float radius) const;
    void spread(const Layer& gaps, const Layer& from, Layer& to);
    int ticks_survived();
    shmup::Vektor2D place_of(int cell) const;

    float ship_radius_ = 0;
    float ship_speed_ = 0;
    float spacing_ = 0;
    int border_ = 0;  ///< Of closed cells, as wide as the longest move, so that no move needs a check.
    int columns_ = 0;
    int rows_ = 0;
    shmup::Vektor2D origin_{0, 0};
    int start_cell_ = 0;
    std::vector<int> moves_;  ///< Differences between cells' numbers.
    Layer open_;
    Layer clipped_;
    Layer widened_;
    std::vector<Layer> layers_;
    int ticks_ = 0;
};

}  // namespace lab
