#pragma once

#include "rules.hpp"

namespace shooter {

/// Plays from what is on the screen: it sees positions and velocities, and nothing of the scripts.
Input bot_input(const Game& game);

}  // namespace shooter
