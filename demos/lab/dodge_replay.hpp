#pragma once

#include <shmup/timeline/replay.hpp>

#include "dodge_search.hpp"

// A dodge path is saved as a replay of its scene, with the scene's options in the replay's header.

namespace lab {

shmup::ReplayHeader header_of(const Pattern& pattern, const SceneOptions& options);
shmup::Result<SceneOptions> options_of(const shmup::ReplayHeader& header);

/// Records the path as a replay of the scene that it was found in.
shmup::Replay replay_of(const DodgePath& dodge_path, const Pattern& pattern, const SceneOptions& options);

}  // namespace lab
