#include <cmath>

#include <shmup/ai/sight.hpp>
#include <shmup/math/angles.hpp>

namespace shmup {

std::optional<Vektor2D> interception(Vektor2D from, float shot_speed, Vektor2D target,
                                     Vektor2D target_velocity) {
    // Solves |offset + velocity t| = speed t for the least t >= 0. This form of the quadratic formula also
    // works when the two speeds are equal.
    const glm::dvec2 offset = glm::dvec2(target) - glm::dvec2(from);
    const glm::dvec2 velocity(target_velocity);
    const double distance_squared = glm::dot(offset, offset);
    if (distance_squared == 0) return target;
    const double receding = glm::dot(offset, velocity);
    const double advantage = double{shot_speed} * shot_speed - glm::dot(velocity, velocity);
    const double discriminant = receding * receding + advantage * distance_squared;
    if (!(discriminant >= 0)) return std::nullopt;
    const double divisor = std::sqrt(discriminant) - receding;
    if (!(divisor > 0)) return std::nullopt;
    const Vektor2D point(glm::dvec2(target) + velocity * (distance_squared / divisor));
    return is_finite(point) ? std::optional(point) : std::nullopt;
}

float leading_angle(Vektor2D from, float shot_speed, Vektor2D target, Vektor2D target_velocity) {
    const Vektor2D line =
        between(from, interception(from, shot_speed, target, target_velocity).value_or(target));
    return is_finite(line) ? angle_of(line) : 0;
}

}  // namespace shmup
