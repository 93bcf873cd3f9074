#pragma once

#include <cmath>

#include <shmup/projectiles/shot.hpp>

// What keeps NaN, and numbers whose squares overflow, out of the state.

namespace shmup::detail {

inline constexpr float largest_coordinate = 1e15F;

inline bool usable(float number) {
    return std::abs(number) <= largest_coordinate;
}
inline bool usable(Vektor2D vector) {
    return usable(vector.x) && usable(vector.y);
}

bool usable(const BulletKind& kind);
bool usable(const Motion& motion);
bool usable(const Laser& laser);

}  // namespace shmup::detail
