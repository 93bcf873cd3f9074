// Replaces the library's sine and cosine with the platform's, to show that the cross test notices.

#include <cmath>
#include <numbers>

#include <shmup/math/angles.hpp>

shmup::SineCosine shmup::sine_cosine(double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    return {std::sin(radians), std::cos(radians)};
}
