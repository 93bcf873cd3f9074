#pragma once

#include <span>
#include <string>
#include <vector>

#include <shmup/collision/terrain.hpp>
#include <shmup/formats/level.hpp>

namespace tanks {

using namespace shmup;

inline constexpr float cell_size = 64;
inline constexpr float brick_power = 3;

/// A level with its spawn points. They are all connected, if only through walls that break.
struct Arena {
    Terrain terrain{};
    Terrain cleared{};                     ///< The terrain without the walls that break.
    std::vector<Vektor2D> floor{};         ///< The centres of the free cells.
    std::vector<Vektor2D> starts{};        ///< One for each tank.
    std::vector<Vektor2D> enemy_spawns{};  ///< Where enemies appear.
    std::vector<Error> warnings{};         ///< What the file has and the arena lacks.
};

/// `marks` are the colours that mark each tank's start. Unmarked tanks start in free cells, far apart.
Result<Arena> load_arena(const FilePath& path, std::span<const std::string> marks);

}  // namespace tanks
