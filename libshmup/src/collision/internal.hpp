#pragma once

// The private parts of the collision module that other modules may use. They include only this header.

#include "collision/shapes/path_sweep.hpp"      // Poses and bounds along a path.
#include "collision/shapes/round_sweep.hpp"     // The inline sweep of circles, for the projectiles.
#include "collision/shapes/shape_geometry.hpp"  // Any shape as a rounded box.
#include "collision/shapes/turning_sweep.hpp"   // The sweep of shapes that turn, about any pivot.
#include "collision/terrain/obstacle.hpp"       // A piece grown by a mover's shape, for the platformer.
#include "collision/terrain/piece_drivers.hpp"  // Which pieces World's scripts move.
#include "collision/terrain/sliding.hpp"        // Slides and pushes that give their paths.
#include "collision/terrain/terrain_facts.hpp"  // What lets the projectiles and the world skip work.
#include "collision/terrain/tile_bounces.hpp"   // The commonest bounces in closed form, for the projectiles.
