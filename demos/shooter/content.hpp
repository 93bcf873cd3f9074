#pragma once

#include <memory>
#include <string>
#include <vector>

#include <shmup/formats/file.hpp>
#include <shmup/world/catalogue.hpp>

namespace shooter {

inline constexpr shmup::Faction heroes{0}, invaders{1}, items{2};

/// A part of the boss fight.
struct Phase {
    std::string title{};
    shmup::Script attack{};  ///< Started again whenever it ends.
    float ends_at = 0;       ///< The share of the boss's power that is then left.
    int pods = 0;            ///< That orbit the boss until it ends.
};

/// How the command line changes the game.
struct Setup {
    bool boss_only = false;
    bool endless = false;  ///< The stage starts over after each victory.
    /// A pattern or BulletML file to be the boss's only attack. It implies `boss_only`.
    std::string pattern{};
};

/// What the files say. It never changes, so every copy of a game shares it.
struct Content {
    shmup::Catalogue catalogue{};
    shmup::Script stage{};
    shmup::Script regroup{};  ///< Brings the boss back to its post between two attacks.
    std::vector<Phase> phases{};
    Setup setup{};
};

shmup::Result<std::shared_ptr<const Content>> load_content(const shmup::FilePath& assets, Setup setup = {});

}  // namespace shooter
