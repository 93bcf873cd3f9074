#pragma once

#include "content.hpp"

// Infers what a map leaves out, so that one made for another game plays too. Each inference is added to the
// stage's notes.

namespace sidescroller {

bool marks_start(const LevelObject& object);
bool marks_goal(const LevelObject& object);

/// If nothing in the level is marked as a wall, finds the layer that is meant to be.
void infer_walls(Stage& stage);
/// Gives a text grid or a picture a layer of our own tiles.
void add_default_tiles(Level& level, const FilePath& sheet);
/// Puts the hero at the start mark or, if it has no room there, nearby. With no mark, it starts on the left.
Result<void> place_hero(Stage& stage);
/// Returns where the goal stands: at its mark or, with no mark, as far from the start as the hero can go.
Result<Vektor2D> place_for_goal(Stage& stage);

}  // namespace sidescroller
