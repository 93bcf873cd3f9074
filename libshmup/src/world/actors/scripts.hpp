#pragma once

#include "world/world_state.hpp"

namespace shmup::detail {

/// Starts the actor's `script`, and stops the one that this field held before.
void start_own_script(WorldState& world, Actor& actor, const ScriptArguments& arguments);

}  // namespace shmup::detail
