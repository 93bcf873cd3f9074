#pragma once

#include "world/world_state.hpp"

// An actor's public `angle` is a float that is never wrapped, so after hours of spinning it is too coarse to
// add a tick's turn to. The world keeps a double beside it, which counts for as long as it rounds to the
// public value: a game that sets `angle` thereby overrides it. Shapes, shots and parts take their directions
// from the double.

namespace shmup::detail {

inline double exact_angle_of(const Actor& actor) {
    return exact_angle(actor.angle, record_of(actor).exact_angle);
}

inline double exact_mount_angle_of(const Actor& part) {
    return exact_angle(part.mount.angle, extras_of(part).exact_mount_angle);
}

/// Small angles are added as floats, which is what a game that adds to `angle` itself gets.
inline double sum_of_angles(double first, double second) {
    const bool small = std::abs(first) < largest_small_angle && std::abs(second) < largest_small_angle &&
                       std::abs(first + second) < largest_small_angle;
    return small ? static_cast<float>(first) + static_cast<float>(second) : first + second;
}

inline void store_angle(double degrees, float& angle, double& exact) {
    angle = static_cast<float>(degrees);
    exact = angle == degrees || !std::isfinite(angle) ? 0 : degrees;
}

inline void set_angle(Actor& actor, double degrees) {
    store_angle(degrees, actor.angle, record_of(actor).exact_angle);
}

inline void add_to_angle(Actor& actor, float turn) {
    if (turn != 0) set_angle(actor, sum_of_angles(exact_angle_of(actor), turn));
}

inline void add_to_mount_angle(Actor& part, float turn) {
    store_angle(sum_of_angles(exact_mount_angle_of(part), turn), part.mount.angle,
                extras_of(part).exact_mount_angle);
}

}  // namespace shmup::detail
