#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <shmup/base/function_ref.hpp>

#include "scene.hpp"

namespace lab {

struct Gap {
    float width = 0;  ///< From the ship's edge to a hazard's.
    std::int64_t tick = 0;
    shmup::Vektor2D ship{0, 0};
};

/// A flight, as it went in a copy of the scene.
struct Way {
    std::vector<shmup::Input> inputs{};
    std::vector<shmup::Vektor2D> places{};  ///< At every tick, from 0.
    std::optional<Gap> narrowest{};         ///< None when nothing was fired.
    std::vector<shmup::Error> faults{};     ///< Of scripts on the way, each line once.
};

/// Flies the inputs in a scene that is at tick 0.
Way follow(PatternScene scene, std::vector<shmup::Input> inputs);

struct Finding {
    /// If false, the way is the longest that the search found, and all that it tried were hit by the tick
    /// after.
    bool through = false;
    Way way{};  ///< Nothing hits the ship on it.
};

/// Is told each tick from which the search sets out, and the furthest that it has come. False ends the
/// search.
using Progress = shmup::FunctionRef<bool(std::int64_t tick, std::int64_t furthest)>;

/// Searches for a way that lasts `ticks`, or until the pattern is spent. Nothing, if `progress` ended it.
std::optional<Finding> find_way(const PatternScene& start, std::int64_t ticks, Progress progress = {});

/// The way as a replay of the scene that it was found in.
shmup::Replay replay_of(const Way& way, const Pattern& pattern, const SceneOptions& options);

}  // namespace lab
