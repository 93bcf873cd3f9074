#pragma once

// The rules. They know nothing of windows or sound, and a copy of a Game is a save state.

#include <cstdint>

#include <shmup/formats/file.hpp>
#include <shmup/input.hpp>
#include <shmup/world.hpp>

/// What the rules read from the assets.
struct Content {
    shmup::Catalogue catalogue;
    shmup::Script stage;
};

shmup::Result<Content> load_content(const shmup::FilePath& assets);

struct Game {
    shmup::World world;
    shmup::ActorId ship;
    int score = 0;

    Game(const Content& content, std::uint64_t seed);

    /// Plays one tick, of which there are 60 a second.
    void step(shmup::Input input);

    int lives() const;
    int wave() const;

    /// Lists the state, for hashes, replays and saved games.
    void fields(shmup::StateFields& field) { field("world", world)("ship", ship)("score", score); }
};
