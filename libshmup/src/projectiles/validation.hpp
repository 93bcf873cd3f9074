#pragma once

#include <cmath>

#include <shmup/projectiles/shot.hpp>

// The checks that keep NaN, and numbers whose squares overflow, out of the state.

namespace shmup::detail {

inline constexpr float largest_coordinate = 1e15F;

/// Takes whole turns off a turn of more than four, which leaves at least three. The cost of a sweep grows
/// with its turn, and so does the rounding of its angles.
inline float limited_turn(float degrees) {
    return std::abs(degrees) <= 4 * 360
               ? degrees
               : std::copysign(3 * 360 + std::fmod(std::abs(degrees), 360.0F), degrees);
}

inline bool is_valid(float number) {
    return std::abs(number) <= largest_coordinate;
}

inline bool is_valid(Vektor2D vector) {
    return is_valid(vector.x) && is_valid(vector.y);
}

inline bool is_valid(const BulletPhysics& physics) {
    return physics.restitution >= 0 && physics.restitution <= 1 && physics.friction >= 0 &&
           is_valid(physics.friction);
}

inline bool is_valid(const BulletKind& kind) {
    return is_valid(bounding_radius(kind.shape)) && !std::isnan(kind.damage) && !std::isnan(kind.power) &&
           (!kind.physics || is_valid(*kind.physics));
}

inline bool is_valid(const Motion& motion) {
    return is_valid(motion.acceleration) && is_valid(motion.min_speed) && !std::isnan(motion.max_speed) &&
           is_valid(motion.turn) && is_valid(motion.gravity) && !std::isnan(motion.homing) &&
           !std::isnan(motion.homing_range);
}

inline bool is_valid(const BulletOrbit& orbit) {
    return is_valid(orbit.turn) && is_valid(orbit.radial_speed) && !std::isnan(orbit.radius) &&
           (!orbit.centre || is_valid(*orbit.centre));
}

inline bool is_valid_look(std::uint32_t tint, float scale) {
    return tint <= no_tint && is_valid(scale);
}

inline bool is_valid(const Laser& laser) {
    return is_valid(laser.length) && is_valid(laser.width);
}

}  // namespace shmup::detail
