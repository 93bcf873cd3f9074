#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <shmup/world/world.hpp>

// Reads docs/cookbook.md, for its test and for the program that draws its pictures.

namespace shmup::test {

struct Recipe {
    std::string picture{};  ///< The path of its PNG file.
    std::int64_t tick = 0;  ///< The tick that the picture shows.
    Script script{};
};

struct Cookbook {
    Catalogue catalogue{};
    std::vector<Recipe> recipes{};

    /// The lab's scene, with an emitter that runs the recipe and a ship that nothing hits.
    World scene_of(const Recipe& recipe) const;
};

Result<Cookbook> load_cookbook();

}  // namespace shmup::test
