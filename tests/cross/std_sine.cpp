// What the library would be with the platform's own sine and cosine.

#include <cmath>
#include <numbers>

#include <shmup/math/angles.hpp>

shmup::SineCosine shmup::sine_cosine(double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    return {std::sin(radians), std::cos(radians)};
}
