#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <shmup/collision/terrain.hpp>
#include <shmup/math/random.hpp>

namespace shmup::test {

inline Terrain terrain_from_rows(const std::vector<std::string_view>& rows) {
    return Terrain({.grid = grid_from_rows(rows, 64)});
}

inline Shape shape_for_terrain(Random& random, float size) {
    const Vektor2D half = random.point_in({{0.1F * size, 0.1F * size}, {size, size}});
    const std::array<Shape, 6> shapes{Point{},          Circle{half.x},          Box{half},
                                      RotatedBox{half}, Capsule{half.x, half.y}, Capsule{half.x, 0}};
    return shapes[random.integer(0, 5)];
}

}  // namespace shmup::test
