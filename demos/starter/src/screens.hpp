#pragma once

// The title, the play, and the menus that lie over it.

#include <string>

#include <shmup/app.hpp>

#include "game.hpp"

/// What the screens share.
struct Shared {
    shmup::App& app;
    shmup::Audio& audio;
    shmup::SettingsMenu& settings;
    Content content;
    shmup::TomlSaveFile scores;
    int best = 0;
    std::string warning{};  ///< Why the best score was not loaded or saved. The title shows it.
};

using Screens = shmup::SceneStack<Shared>;

/// Loads the best score, and opens the title.
Screens first_screens(Shared& shared);
