#pragma once

#include <memory>
#include <string>
#include <vector>

#include <shmup/formats/file.hpp>
#include <shmup/world/catalogue.hpp>

namespace shooter {

using namespace shmup;

inline constexpr Faction heroes{0}, invaders{1}, items{2};

/// One phase of the boss fight.
struct Phase {
    std::string title{};
    Script attack{};    ///< It is started again whenever it ends.
    float ends_at = 0;  ///< The phase ends when the boss has this share of its health left.
    int pods = 0;       ///< How many pods orbit the boss during the phase.

    void fields(StateFields& field) { field("attack", attack); }
};

/// How the command line changes the game.
struct Setup {
    bool boss_only = false;
    bool endless = false;  ///< The stage starts over after each victory.
    /// A pattern or BulletML file to be the boss's only attack. It implies `boss_only`.
    std::string pattern{};
};

/// Everything that is loaded from files. It never changes, so every copy of a game shares it.
struct Content {
    Catalogue catalogue{};
    Script stage{};
    Script regroup{};  ///< Brings the boss back to its post between two attacks.
    std::vector<Phase> phases{};
    Setup setup{};

    /// Lists the scripts that a saved game may name.
    void fields(StateFields& field) { field("stage", stage)("regroup", regroup)("phases", phases); }
};

Result<std::shared_ptr<const Content>> load_content(const FilePath& assets, Setup setup = {});

}  // namespace shooter
