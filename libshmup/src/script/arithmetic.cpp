#include <algorithm>
#include <cmath>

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
        case Binary::remainder: return std::fmod(left, right);
    }
    return left;
}

}  // namespace shmup::detail
