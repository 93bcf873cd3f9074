#pragma once

#include <vector>

#include <shmup/math/random.hpp>

#include "projectiles/fixture.hpp"

// For checking sweeps against many small steps.

namespace shmup::test {

inline Shape random_shape(Random& random, float most) {
    const Vektor2D size = random.point_in({{0.5F, 0.5F}, {most, 0.4F * most}});
    const std::array<Shape, 4> shapes{Circle{size.y}, Box{size}, RotatedBox{size}, Capsule{size.x, size.y}};
    return shapes[random.integer(0, 3)];
}

/// One to three stretches, each of which moves and turns by up to so much.
inline std::vector<TimedPose> random_path(Random& random, Vektor2D start, float move, float turn) {
    std::vector<TimedPose> path{{0, start, random.real(-180, 180)}};
    const int stretches = random.integer(1, 3);
    for (int stretch = 1; stretch <= stretches; ++stretch) {
        const TimedPose last = path.back();
        path.push_back({stretch == stretches ? 1 : last.time + random.real(0.1F, 0.45F),
                        last.position + random.point_in({{-move, -move}, {move, move}}),
                        last.angle + random.real(-turn, turn)});
    }
    return path;
}

inline Collider collider_along(const Shape& shape, std::span<const TimedPose> path, float time) {
    while (path.size() > 2 && path[1].time < time) path = path.subspan(1);
    const float share = (time - path[0].time) / (path[1].time - path[0].time);
    return {shape, glm::mix(path[0].position, path[1].position, share),
            glm::mix(path[0].angle, path[1].angle, share)};
}

inline Target target_along(std::span<const TimedPose> path, const Shape& shape) {
    return {.faction = invaders,
            .shape = shape,
            .position = path.front().position,
            .move = path.back().position - path.front().position,
            .angle = path.back().angle,
            .power = 1e6F,
            .path = path};
}

}  // namespace shmup::test
