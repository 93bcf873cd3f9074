#include <algorithm>
#include <cmath>
#include <cstdint>

#include <shmup/math/angles.hpp>

namespace shmup {
namespace {

constexpr double radians_per_degree = 3.14159265358979323846 / 180;

// Taylor series, for at most an eighth of a turn.
SineCosine small_sine_cosine(double x) {
    const double s = x * x;
    const double odd =
        1 + s * (-1.0 / 6 +
                 s * (1.0 / 120 + s * (-1.0 / 5040 +
                                       s * (1.0 / 362880 + s * (-1.0 / 39916800 + s * (1.0 / 6227020800))))));
    const double even =
        1 + s * (-1.0 / 2 +
                 s * (1.0 / 24 +
                      s * (-1.0 / 720 + s * (1.0 / 40320 + s * (-1.0 / 3628800 + s * (1.0 / 479001600))))));
    return {x * odd, even};
}

// Taylor series, in degrees, for slopes of at most a sixteenth of a turn.
double small_arctangent(double slope) {
    constexpr std::array<double, 14> terms = {1.0 / 27, 1.0 / 25, 1.0 / 23, 1.0 / 21, 1.0 / 19,
                                              1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9,
                                              1.0 / 7,  1.0 / 5,  1.0 / 3,  1.0};
    double sum = 0;
    for (const double term : terms) sum = term - slope * slope * sum;
    return slope * sum / radians_per_degree;
}

// Converting to float can round an angle just above -180 to -180, which is outside the range.
float narrowed_angle(double degrees) {
    const auto narrow = static_cast<float>(degrees);
    return narrow == -180 ? 180 : narrow;
}

}  // namespace

SineCosine sine_cosine(double degrees) {
    if (!(std::abs(degrees) < 1e9)) degrees = wrapped_angle(degrees);
    const auto quarters = static_cast<std::int32_t>(degrees * (1.0 / 90) + (degrees < 0 ? -0.5 : 0.5));
    const SineCosine rest = small_sine_cosine((degrees - 90.0 * quarters) * radians_per_degree);
    // Subtracting from 0, unlike negating, never makes a -0.
    switch (quarters & 3) {
        case 0: return rest;
        case 1: return {rest.cosine, 0 - rest.sine};
        case 2: return {0 - rest.sine, 0 - rest.cosine};
        default: return {0 - rest.cosine, rest.sine};
    }
}

double arctangent(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    const double slope = std::min(across, up) / std::max(across, up);
    if (std::isnan(slope) || std::isnan(x) || std::isnan(y)) return 0;
    constexpr double sixteenth_turn_slope = 0.41421356237309503;
    double angle = slope > sixteenth_turn_slope ? 45 + small_arctangent((slope - 1) / (slope + 1))
                                                : small_arctangent(slope);
    if (up > across) angle = 90 - angle;
    if (x < 0) angle = 180 - angle;
    return y < 0 && angle < 180 ? 0 - angle : angle;
}

double wrapped_angle(double degrees) {
    if (degrees > -180 && degrees <= 180) return degrees;
    if (!std::isfinite(degrees)) return 0;
    const double rest = std::fmod(degrees, 360.0);  // Exact, so the same everywhere.
    if (rest > 180) return rest - 360;
    return rest <= -180 ? rest + 360 : rest + 0.0;
}

float wrapped_angle(float degrees) {
    return narrowed_angle(wrapped_angle(static_cast<double>(degrees)));
}

Vektor2D from_angle(float degrees, float length) {
    const SineCosine turn = sine_cosine(degrees);
    return {static_cast<float>(turn.cosine * length), static_cast<float>(turn.sine * length)};
}

float angle_of(Vektor2D vector) {
    return narrowed_angle(arctangent(vector.y, vector.x));
}

float angle_between(Vektor2D from, Vektor2D to) {
    const glm::dvec2 a(from);
    const glm::dvec2 b(to);
    return narrowed_angle(arctangent(a.x * b.y - a.y * b.x, glm::dot(a, b)));
}

Vektor2D rotated(Vektor2D point, float degrees, Vektor2D pivot) {
    const SineCosine turn = sine_cosine(degrees);
    const glm::dvec2 arm = glm::dvec2(point) - glm::dvec2(pivot);
    return {static_cast<float>(pivot.x + (arm.x * turn.cosine - arm.y * turn.sine)),
            static_cast<float>(pivot.y + (arm.x * turn.sine + arm.y * turn.cosine))};
}

float approach_angle(float from, float goal, float step) {
    return from + approach(0.0F, wrapped_angle(goal - from), step);
}

}  // namespace shmup
