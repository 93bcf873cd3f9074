#include <algorithm>
#include <cmath>
#include <limits>

#include <shmup/math/angles.hpp>

#include "script/program.hpp"

namespace shmup::detail {
namespace {

// The result has the divisor's sign, so that `angle % 360` is never negative.
double floored_modulo(double left, double right) {
    const double rest = std::fmod(left, right);
    return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
}

double number_of(bool truth) {
    return truth ? 1 : 0;
}

// The next four use only arithmetic that IEEE 754 defines to the bit, which `std::pow` does not.

constexpr double log_of_two = 0.6931471805599453;

/// The logarithm to base 2, from the series of ln((1 + z) / (1 - z)) for a mantissa near 1.
double binary_logarithm(double positive) {
    int exponent = 0;
    double mantissa = std::frexp(positive, &exponent);
    if (mantissa < 0.707) {
        mantissa *= 2;
        --exponent;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int odd = 23; odd > 0; odd -= 2) series = series * z * z + 1.0 / odd;
    return exponent + 2 * z * series / log_of_two;
}

double power_of_two(double exponent) {
    exponent = std::clamp(exponent, -2000.0, 2000.0);
    const double whole = std::round(exponent);
    const double rest = (exponent - whole) * log_of_two;
    double series = 1;
    for (int term = 14; term > 0; --term) series = 1 + series * rest / term;
    return std::ldexp(series, static_cast<int>(whole));
}

/// By repeated squaring, so that it is exact whenever a double can hold the result.
double whole_power(double base, int exponent) {
    double result = 1;
    for (int left = std::abs(exponent); left > 0; left /= 2, base *= base) {
        if (left % 2 == 1) result *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

double raised(double base, double exponent) {
    const bool whole = exponent == std::floor(exponent);
    if (whole && std::abs(exponent) <= 1024) return whole_power(base, static_cast<int>(exponent));
    if (exponent == 0.5) return std::sqrt(base);
    if (base == 0) return exponent > 0 ? 0 : std::numeric_limits<double>::infinity();
    if (base < 0 && !whole) return std::numeric_limits<double>::quiet_NaN();
    const double size = power_of_two(exponent * binary_logarithm(std::abs(base)));
    return base < 0 && std::fmod(exponent, 2) != 0 ? -size : size;
}

double colour_byte(double share) {
    return std::round(255 * std::clamp(share, 0.0, 1.0));
}

/// The full colour at an angle of the colour wheel, as 0xRRGGBB.
double colour_of_hue(double degrees) {
    double colour = 0;
    for (const double primary : {0.0, 120.0, 240.0})
        colour = 256 * colour + colour_byte(2 - std::abs(wrapped_angle(degrees - primary)) / 60);
    return colour;
}

}  // namespace

double compute(Unary function, double value) {
    switch (function) {
        case Unary::negate: return 0 - value;
        case Unary::logical_not: return number_of(value == 0);
        case Unary::truth: return number_of(value != 0);
        case Unary::sine: return sine(value);
        case Unary::cosine: return cosine(value);
        case Unary::tangent: return sine(value) / cosine(value);
        case Unary::root: return std::sqrt(value);
        case Unary::magnitude: return std::abs(value);
        case Unary::floor: return std::floor(value);
        case Unary::ceil: return std::ceil(value);
        case Unary::round: return std::round(value);
        case Unary::truncate: return std::trunc(value);
        case Unary::sign: return number_of(value > 0) - number_of(value < 0);
        case Unary::wrap: return wrapped_angle(value);
        case Unary::colour_byte: return colour_byte(value);
        case Unary::hue: return colour_of_hue(value);
    }
    return value;
}

double compute(Binary function, double left, double right) {
    switch (function) {
        case Binary::add: return left + right;
        case Binary::subtract: return left - right;
        case Binary::multiply: return left * right;
        case Binary::divide: return left / right;
        case Binary::modulo: return floored_modulo(left, right);
        case Binary::min: return std::min(left, right);
        case Binary::max: return std::max(left, right);
        case Binary::arctangent: return arctangent(left, right);
        case Binary::equal: return number_of(left == right);
        case Binary::unequal: return number_of(left != right);
        case Binary::less: return number_of(left < right);
        case Binary::at_most: return number_of(left <= right);
        case Binary::more: return number_of(left > right);
        case Binary::at_least: return number_of(left >= right);
        case Binary::power: return raised(left, right);
        case Binary::remainder: return std::fmod(left, right);
    }
    return left;
}

}  // namespace shmup::detail
