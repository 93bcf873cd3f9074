#pragma once

#include <cmath>
#include <ostream>

#include <gtest/gtest.h>

#include <shmup/base/result.hpp>
#include <shmup/math/vektor2d.hpp>

namespace glm {

inline std::ostream& operator<<(std::ostream& out, const vec2& vector) {
    return out << '(' << vector.x << ", " << vector.y << ')';
}

}  // namespace glm

namespace shmup::test {

/// Compares two vectors, axis by axis: `EXPECT_TRUE(near(position, {0, -400}));`
inline testing::AssertionResult near(Vektor2D actual, Vektor2D expected, float tolerance = 0.01F) {
    if (std::abs(actual.x - expected.x) <= tolerance && std::abs(actual.y - expected.y) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << actual << " is not within " << tolerance << " of " << expected;
}

/// `ASSERT_TRUE(succeeded(result));` prints the error if the result has one.
template <class T>
testing::AssertionResult succeeded(const Result<T>& result) {
    return result ? testing::AssertionSuccess() : testing::AssertionFailure() << to_string(result.error());
}

}  // namespace shmup::test
