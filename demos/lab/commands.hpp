#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <shmup/base/version.hpp>

#include "scene.hpp"

// The commands that play a pattern against a ship.

namespace lab {

inline constexpr std::int64_t default_length = 30 * shmup::ticks_per_second;
inline constexpr std::int64_t max_length = 3600 * shmup::ticks_per_second;

struct DodgeRequest {
    PatternSource source{};
    SceneOptions options{};
    std::int64_t ticks = default_length;
    std::string record{};
};

/// Prints, as JSON, the path that the search found, or how far it came. Progress goes to standard error.
shmup::Result<void> print_dodge(const DodgeRequest& request);

struct ViewRequest {
    PatternSource source{};
    SceneOptions options{};
    std::int64_t length = default_length;  ///< The length of the timeline, in ticks.
    std::optional<std::int64_t> ticks{};   ///< The window closes after this many ticks.
    std::string replay{};
    std::string atlas{};
    std::string screenshot{};
    bool hitboxes = false;
};

/// Runs the window until it is closed, then prints the scene's last state as JSON.
shmup::Result<void> view(ViewRequest request);

}  // namespace lab
