#pragma once

#include <concepts>

#include <shmup/math/vektor2d.hpp>

// Angles are degrees, anticlockwise from +x. Unlike <cmath>'s, these functions give the same bits on
// every platform. An angle that is not finite counts as 0.

namespace shmup {

struct SineCosine {
    double sine = 0;
    double cosine = 1;
};

/// The error is under 1e-12, and the results are exact at multiples of 90.
SineCosine sine_cosine(double degrees);

inline double sine(double degrees) {
    return sine_cosine(degrees).sine;
}
inline double cosine(double degrees) {
    return sine_cosine(degrees).cosine;
}
inline float sine(float degrees) {
    return static_cast<float>(sine_cosine(degrees).sine);
}
inline float cosine(float degrees) {
    return static_cast<float>(sine_cosine(degrees).cosine);
}
template <std::integral Whole>
double sine(Whole degrees) {
    return sine(static_cast<double>(degrees));
}
template <std::integral Whole>
double cosine(Whole degrees) {
    return cosine(static_cast<double>(degrees));
}

/// The angle of the vector (x, y), in (-180, 180], within 1e-10. 0 for the zero vector.
double arctangent(double y, double x);

/// The same direction, in (-180, 180].
double wrapped_angle(double degrees);
float wrapped_angle(float degrees);
template <std::integral Whole>
double wrapped_angle(Whole degrees) {
    return wrapped_angle(static_cast<double>(degrees));
}

/// The vector of that length that points at that angle.
Vektor2D from_angle(float degrees, float length = 1);

/// In (-180, 180]; 0 for the zero vector.
float angle_of(Vektor2D vector);

/// The turn that takes the direction of `from` to that of `to`, in (-180, 180].
float angle_between(Vektor2D from, Vektor2D to);

Vektor2D rotated(Vektor2D point, float degrees, Vektor2D pivot = {0, 0});

/// One step towards `goal`, the shorter way round. The result is not wrapped.
float approach_angle(float from, float goal, float step);

}  // namespace shmup
