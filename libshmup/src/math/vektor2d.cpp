#include <shmup/math/vektor2d.hpp>

namespace shmup {
namespace {

constexpr float snapping_steps = 1.001F;

}  // namespace

// These work in double, where the square of any float neither overflows nor vanishes.

Vektor2D unit(Vektor2D vector) {
    const glm::dvec2 wide(vector);
    const double size = glm::length(wide);
    return size > 0 && std::isfinite(size) ? Vektor2D(wide / size) : Vektor2D(0, 0);
}

Vektor2D limited(Vektor2D vector, float length) {
    return glm::length(glm::dvec2(vector)) <= length ? vector : length * unit(vector);
}

float projection_scale(Vektor2D vector, Vektor2D axis) {
    const glm::dvec2 wide(axis);
    const double square = glm::dot(wide, wide);
    return square > 0 ? static_cast<float>(glm::dot(glm::dvec2(vector), wide) / square) : 0;
}

Vektor2D approach(Vektor2D from, Vektor2D goal, float step) {
    const Vektor2D way = between(from, goal);
    return glm::length(way) <= step * snapping_steps ? goal : from + step * unit(way);
}

float approach(float from, float goal, float step) {
    if (std::abs(goal - from) <= step * snapping_steps) return goal;
    return goal > from ? from + step : from - step;
}

}  // namespace shmup
