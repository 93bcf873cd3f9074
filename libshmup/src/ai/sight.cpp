#include <cmath>

#include <shmup/ai/sight.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/math/angles.hpp>

namespace shmup {

bool sees(const Terrain& terrain, const SightSpec& sight, Vektor2D eye, float angle, Vektor2D target) {
    const Vektor2D line = between(eye, target);
    if (!is_finite(line)) return false;
    if (line == Vektor2D(0, 0)) return true;
    if (sight.range && glm::length(line) > *sight.range) return false;
    if (sight.cone < 360 && 2 * std::abs(wrapped_angle(angle_of(line) - angle)) > sight.cone) return false;
    return terrain.sees(eye, target);
}

void SightSpec::fields(StateFields& field) {
    field("range", range)("cone", cone);
}

}  // namespace shmup
