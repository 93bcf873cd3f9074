#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <shmup/base/result.hpp>
#include <shmup/math/vektor2d.hpp>

#include "level_file.hpp"

// The commands that print a report about a script or a file on standard output.

namespace lab {

struct MovesRequest {
    std::string moves{};
    std::int64_t ticks = 600;
};

/// Prints, as CSV, where the move string has taken an actor after each tick.
shmup::Result<void> print_moves(const MovesRequest& request);

struct ShotsRequest {
    std::string file{};
    std::int64_t ticks = 600;
    double rank = 0.5;
    std::uint64_t seed = 1;
    std::optional<double> pinned_random{};
    std::optional<shmup::Vektor2D> target{};
};

/// Prints CSV with a row for each shot. The emitter starts at the origin, at rest and facing down, and
/// nothing is culled or hit. A script's fault ends the list, and is returned as the error.
shmup::Result<void> print_shots(const ShotsRequest& request);

struct LevelRequest {
    std::string file{};
    LevelFlags flags{};
};

/// Prints the level's cells, walls, layers and objects as JSON.
shmup::Result<void> print_level(const LevelRequest& request);

}  // namespace lab
