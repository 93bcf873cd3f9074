#pragma once

// The private parts of the collision module that other modules may use. They include only this header.

#include "collision/obstacle.hpp"     // A terrain piece grown by a mover's shape, for the platformer.
#include "collision/round_sweep.hpp"  // The inline sweep of circles, for the projectiles.
