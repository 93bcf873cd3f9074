#pragma once

#include <algorithm>

#include "projectiles/narrow_phase/rebounds.hpp"
#include "projectiles/step_scene.hpp"

// How a projectile moves among walls. Nothing here changes the state.

namespace shmup::detail {

/// A bullet that bounces so often in one tick is wedged, or absurdly fast. It drops the rest of that move.
/// So does one that is put out of walls so often, because they leave it no room.
inline constexpr int most_legs = 64;

/// A straight part of a projectile's move: up to its first bounce, or from one bounce to the next.
struct Leg {
    Vektor2D start{0, 0}, velocity{0, 0};
    Vektor2D move{0, 0};  ///< As far as it would go in the rest of the tick, with no wall in the way.
    float time = 0;       ///< The share of the tick at which it starts.
    float share = 1;      ///< The share of `move` that it makes before a wall.
    int bounces = 0;      ///< Those made before it, in this tick.
    float turn = 0;       ///< The degrees that its shape turns by along `move`, ending at its heading.
    bool starts_in_wall = false;
};

/// What takes the place of a leg after `most_legs`, so that the rest of the tick is still swept.
inline Leg standing_still(Leg leg) {
    leg.move = {0, 0};
    leg.starts_in_wall = true;  // If it is in one, it must hit nothing through it.
    return leg;
}

/// The wall at the end of a leg.
struct LegEnd {
    enum class Outcome : std::uint8_t {
        bounces,
        stops,
        /// This is no bounce. It started in the wall and is heading out, so it is put outside; or it has
        /// physics, and the wall only bears it.
        leaves,
    };

    const TerrainContact& wall;
    float time = 0;  ///< A share of the whole tick.
    Outcome outcome = Outcome::stops;
    Leg next{};  ///< Unless it stops.
};

/// Where moving walls leave a projectile that makes no move of its own, because it is new or frozen.
Vektor2D pushed_by_walls(const ProjectileState& state, const StepScene& scene, Row row, const Shape& shape,
                         Vektor2D start);

/// One projectile's meetings with walls, in one tick.
class WallTracer {
public:
    WallTracer(const ProjectileState& state, Row row) : state_(state), row_(row) {
        if (state.has_physics(row)) rebounds_.emplace(state, row);
    }

    std::optional<TerrainContact> first_wall(const Terrain& terrain, const Shape& shape, const Leg& leg,
                                             float angle) const {
        return rebounds_ ? rebounds_->first_wall(terrain, leg.start, leg.move, 1 - leg.time)
                         : terrain.sweep({shape, leg.start, angle}, leg.move, {.duration = 1 - leg.time});
    }
    /// What it does at the wall that ends its leg.
    LegEnd meet(const Terrain& terrain, const Leg& leg, const TerrainContact& wall);
    void note_side() {
        if (rebounds_) rebounds_->wake();
    }

private:
    const ProjectileState& state_;
    Row row_;
    std::optional<Rebounds> rebounds_;
};

/// Follows a move from `start`, and calls `visit(leg, angle of the shape, end)` for each of its legs in turn.
/// The end is null for a leg that meets no wall. Walls meet the shape at its heading, whatever its `turn`.
template <class Visit>
void for_each_leg(const ProjectileState& state, const Terrain& terrain, Row row, const Shape& shape,
                  Vektor2D start, float turn, Visit visit) {
    Leg leg{.start = start,
            .velocity = state.store.velocity(row),
            .move = state.store.velocity(row),
            .turn = turn};
    WallTracer walls(state, row);
    for (int count = 0; count < most_legs; ++count) {
        const float angle = state.shape_angle(row, leg.velocity);
        const auto wall = walls.first_wall(terrain, shape, leg, angle);
        if (!wall) return visit(leg, angle, nullptr);
        leg.share = wall->time;
        leg.starts_in_wall = wall->depth > 0;
        const LegEnd end = walls.meet(terrain, leg, *wall);
        visit(leg, angle, &end);
        if (end.outcome == LegEnd::Outcome::stops) return;
        leg = end.next;
    }
    visit(standing_still(leg), state.shape_angle(row, leg.velocity), nullptr);
}

}  // namespace shmup::detail
