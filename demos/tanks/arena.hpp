#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include <shmup/collision/terrain.hpp>
#include <shmup/formats/level.hpp>

namespace tanks {

using shmup::Vektor2D;

inline constexpr float cell_size = 64;
inline constexpr float brick_power = 3;

/// A level, with a place for everyone. All its places are joined, if only through walls that break.
struct Arena {
    shmup::Terrain terrain{};
    shmup::Terrain cleared{};               ///< Without the walls that break.
    std::vector<Vektor2D> floor{};          ///< The centres of the free cells.
    std::vector<Vektor2D> starts{};         ///< One for each tank.
    std::vector<Vektor2D> lairs{};          ///< Where enemies appear.
    std::set<std::string> unknown_types{};  ///< Of the level's objects.
};

/// `marks` are the colours that mark each tank's start. Those that the level lacks get free cells, far apart.
shmup::Result<Arena> load_arena(const shmup::FilePath& path, std::span<const std::string> marks);

}  // namespace tanks
