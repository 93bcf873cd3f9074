#pragma once

#include "content.hpp"

// For maps that were not made for this game. Each guess is added to the stage's notes.

namespace sidescroller {

bool marks_start(const LevelObject& object);
bool marks_goal(const LevelObject& object);

/// If nothing in the level is marked as a wall, finds the layer that is meant to be.
void guess_walls(Stage& stage);
/// Gives a text grid or a picture a layer of our own tiles.
void dress(Level& level, const FilePath& sheet);
/// Puts the hero at the start mark or, if it has no room there, nearby. With no mark, on the left.
Result<void> place_hero(Stage& stage);
/// Where the goal stands: at its mark or, with none, as far from the start as the hero can go.
Result<Vektor2D> place_for_goal(Stage& stage);

}  // namespace sidescroller
