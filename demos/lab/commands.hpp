#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <shmup/base/version.hpp>

#include "scene.hpp"

// The commands that play a pattern against a ship.

namespace lab {

inline constexpr std::int64_t usual_length = 30 * shmup::ticks_per_second;
inline constexpr std::int64_t greatest_length = 3600 * shmup::ticks_per_second;

struct DodgeRequest {
    PatternSource source{};
    SceneOptions options{};
    std::int64_t ticks = usual_length;
    std::string record{};
};

/// JSON: the way that the search found, or how far it came. Progress goes to standard error.
shmup::Result<void> print_dodge(const DodgeRequest& request);

struct ViewRequest {
    PatternSource source{};
    SceneOptions options{};
    std::int64_t length = usual_length;   ///< Of the timeline.
    std::optional<std::int64_t> ticks{};  ///< After which the window closes.
    std::string replay{};
    std::string atlas{};
    std::string screenshot{};
    bool hitboxes = false;
};

/// Runs the window until it is closed, then prints where it stood as JSON.
shmup::Result<void> view(ViewRequest request);

}  // namespace lab
