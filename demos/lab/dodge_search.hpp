#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <shmup/base/function_ref.hpp>

#include "scene.hpp"

namespace lab {

struct Gap {
    float width = 0;  ///< The distance from the ship's edge to a hazard's.
    std::int64_t tick = 0;
    shmup::Vektor2D ship{0, 0};
};

/// A flight of the ship through a pattern, as it went in a copy of the scene.
struct DodgePath {
    std::vector<shmup::Input> inputs{};
    std::vector<shmup::Vektor2D> places{};  ///< The ship's position at every tick, from 0.
    std::optional<Gap> narrowest{};         ///< Empty when nothing was fired.
    std::vector<shmup::Error> faults{};     ///< The faults of scripts during the flight, one for each line.
};

/// Flies the inputs in a scene that is at tick 0.
DodgePath follow(PatternScene scene, std::vector<shmup::Input> inputs);

struct DodgeResult {
    /// If this is false, the path is the longest that the search found, and every path that it tried was hit
    /// by the following tick.
    bool found = false;
    DodgePath dodge_path{};  ///< Nothing hits the ship on this path.
};

/// Is called with each tick from which the search plans, and the furthest tick that it has reached. It
/// returns false to cancel the search.
using Progress = shmup::FunctionRef<bool(std::int64_t tick, std::int64_t furthest)>;

/// Searches for a path that lasts `ticks`, or until the pattern is over. Returns nothing if `progress`
/// cancels it.
std::optional<DodgeResult> find_dodge_path(const PatternScene& start, std::int64_t ticks,
                                           Progress progress = {});

}  // namespace lab
