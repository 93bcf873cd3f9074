#pragma once

#include <string>

#include <shmup/timeline/saved_game.hpp>

namespace shmup::test {

/// Saves a copy of the game that `spoil` has changed, and returns why it does not load, or nothing.
template <class Game, class Spoil>
std::string refusal_of(Game game, Spoil spoil) {
    Game spoilt = game;
    spoil(spoilt);
    const Result<void> loaded = SavedGame(spoilt).restore(game);
    return loaded ? "" : loaded.error().cause;
}

}  // namespace shmup::test
