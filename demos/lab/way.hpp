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

/// A flight on which nothing hits the ship. It has been played through a copy of the scene.
struct Way {
    /// If false, this is the longest flight that the search found, and all that it tried were hit by the
    /// tick after.
    bool through = false;
    std::vector<shmup::Input> inputs{};
    std::vector<shmup::Vektor2D> places{};  ///< At every tick, from 0.
    std::optional<Gap> narrowest{};         ///< None when nothing was fired.
};

/// Searches for a way that lasts `ticks`, or until the pattern is spent. `progress` is told each tick from
/// which the search sets out, and the furthest that it has come.
Way find_way(const PatternScene& start, std::int64_t ticks,
             shmup::FunctionRef<void(std::int64_t tick, std::int64_t furthest)> progress = {});

/// The way as a replay of the scene that it was found in.
shmup::Replay replay_of(const Way& way, const Pattern& pattern, const SceneOptions& options);

}  // namespace lab
