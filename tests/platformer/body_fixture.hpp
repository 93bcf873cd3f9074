#pragma once

#include <algorithm>
#include <vector>

#include <shmup/platformer/controller.hpp>

#include "support/near.hpp"

namespace shmup::test {

inline constexpr PlatformIntent idle{}, left{.walk = -1}, right{.walk = 1};
inline constexpr PlatformIntent jump{.jump = true, .hold_jump = true}, hold{.hold_jump = true};

inline PieceSpec solid(Vektor2D min, Vektor2D max, Slope slope = {}) {
    return {.bounds = {min, max}, .slope = slope};
}

inline PieceSpec one_way(Vektor2D min, Vektor2D max, Slope slope = {}) {
    return {.bounds = {min, max}, .solidity = Solidity::one_way, .slope = slope};
}

inline PieceSpec ladder(Vektor2D min, Vektor2D max) {
    return {.bounds = {min, max}, .solidity = Solidity::ladder};
}

/// One body in one terrain, and all that has happened to it.
struct BodyFixture {
    struct Logged : PlatformEvent {
        int tick = 0;
    };

    Terrain terrain;
    PlatformBody body;
    PlatformTuning tuning = modern_tuning;
    int tick = 0;
    std::vector<Logged> log{};

    BodyFixture& play(const PlatformIntent& intent, int ticks = 1) {
        for (const int last = tick + ticks; tick < last;) {
            ++tick;
            terrain.step();
            for (const PlatformEvent& event : step_body(body, intent, tuning, terrain))
                log.push_back({event, tick});
        }
        return *this;
    }

    int count(Condition condition) const {
        return static_cast<int>(std::count_if(
            log.begin(), log.end(), [&](const Logged& event) { return event.condition == condition; }));
    }

    /// The first event with that condition. Its tick is 0 if there was none.
    Logged first(Condition condition) const {
        for (const Logged& event : log) {
            if (event.condition == condition) return event;
        }
        return {};
    }
};

}  // namespace shmup::test
