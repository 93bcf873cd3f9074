#pragma once

#include <map>
#include <utility>
#include <vector>

#include "content.hpp"

namespace sidescroller {

/// Roll one way for some ticks, perhaps starting with a jump or a drop, and then another way.
struct Plan {
    enum class Start { roll, jump, drop } start = Start::roll;
    float first = 0;
    int ticks = 0;
    float then = 0;

    PlatformIntent at(int tick) const {
        return {.walk = tick < ticks ? first : then,
                .jump = tick == 0 && start == Start::jump,
                .hold_jump = true,
                .drop = tick == 0 && start == Start::drop};
    }
};

/// The places that the hero can reach from a stage's start, found by trying moves with the controller
/// alone. It knows nothing of enemies, and takes a platform to be everywhere along its way at once.
class Routes {
public:
    using Cell = std::pair<int, int>;
    static Cell cell_of(Vektor2D soles);

    explicit Routes(const Stage& stage);

    /// An estimate, which is large where no route is known.
    float ticks_to_goal(Vektor2D soles) const;
    /// The safe place on firm ground that is furthest from the start.
    Vektor2D furthest() const { return furthest_; }

private:
    struct Place {
        Vektor2D soles{0, 0};
        float ticks_to_goal = 0;
        /// Each place from which a move leads here, and the ticks that the move takes.
        std::vector<std::pair<std::size_t, float>> ways_in{};
    };

    std::size_t place_at(Vektor2D soles);
    void try_move(std::size_t from, const Plan& plan, const Stage& stage, const Terrain& floors);
    void spread_from_goal();
    float straight_line_estimate(Vektor2D soles) const;

    Rect goal_;
    Vektor2D furthest_;
    std::vector<Place> places_;
    std::map<Cell, std::size_t> index_;
};

}  // namespace sidescroller
