#include <cmath>
#include <limits>
#include <numbers>

#include <gtest/gtest.h>

#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "support/near.hpp"

namespace shmup {
namespace {

using test::near;

constexpr double radians = std::numbers::pi / 180;

TEST(Vektor2D, ProductsAndProjection) {
    EXPECT_EQ(between({1, 2}, {4, 6}), Vektor2D(3, 4));
    EXPECT_EQ(cross_product({1, 0}, {0, 2}), 2);
    EXPECT_EQ(projection_scale({3, 7}, {6, 0}), 0.5F);
    EXPECT_EQ(projection_scale({3, 7}, {0, 0}), 0);
    EXPECT_EQ(reflected({3, -4}, {0, 10}), Vektor2D(3, 4));
}

TEST(Vektor2D, UnitSurvivesZeroAndExtremes) {
    EXPECT_EQ(unit({0, 0}), Vektor2D(0, 0));
    EXPECT_EQ(unit({NAN, 1}), Vektor2D(0, 0));
    for (const float scale : {1e-30F, 1.0F, 1e30F})
        EXPECT_TRUE(near(unit(scale * Vektor2D(3, 4)), {0.6F, 0.8F}, 1e-6F));
}

TEST(Vektor2D, ApproachArrivesInTheExactNumberOfSteps) {
    Vektor2D position(1.5F, 0);
    for (int step = 0; step < 9; ++step) position = approach(position, {2.5F, 0}, 0.1F);
    EXPECT_LT(position.x, 2.45F);
    EXPECT_EQ(approach(position, {2.5F, 0}, 0.1F), Vektor2D(2.5F, 0));
    EXPECT_EQ(approach(5.0F, -5.0F, 2), 3);
}

TEST(Angles, MayBeWholeNumbers) {
    EXPECT_EQ(sine(90), 1);
    EXPECT_EQ(cosine(std::int64_t{540}), -1);
    EXPECT_EQ(wrapped_angle(400U), 40);
}

TEST(Angles, AreExactAtQuarterTurns) {
    const std::array<Vektor2D, 4> directions = {Vektor2D(1, 0), {0, 1}, {-1, 0}, {0, -1}};
    for (int quarters = -400; quarters <= 400; ++quarters) {
        const float degrees = 90.0F * static_cast<float>(quarters);
        ASSERT_EQ(Vektor2D(cosine(degrees), sine(degrees)), directions[quarters & 3]);
        ASSERT_EQ(angle_of(directions[quarters & 3]), wrapped_angle(degrees));
    }
    EXPECT_EQ(sine(90e12 + 90), 1);
}

TEST(Angles, AgreeWithTheStandardLibrary) {
    Random random(1);
    for (int round = 0; round < 50000; ++round) {
        const double degrees = random.real(-4000, 4000);
        ASSERT_NEAR(sine(degrees), std::sin(degrees * radians), 1e-12);
        ASSERT_NEAR(cosine(degrees), std::cos(degrees * radians), 1e-12);
        const glm::dvec2 point = random.point_in({{-10, -10}, {10, 10}});
        ASSERT_NEAR(arctangent(point.y, point.x), std::atan2(point.y, point.x) / radians, 1e-10);
    }
}

TEST(Angles, NeverGiveNaN) {
    for (const double bad : {double{NAN}, double{INFINITY}}) {
        EXPECT_EQ(cosine(bad), 1);
        EXPECT_EQ(wrapped_angle(bad), 0);
        EXPECT_EQ(arctangent(bad, bad), 0);
    }
    EXPECT_EQ(arctangent(NAN, 1), 0);
    EXPECT_EQ(arctangent(1, NAN), 0);
    EXPECT_EQ(angle_of({0, 0}), 0);
}

TEST(Angles, TurnAnticlockwiseAndTheShorterWay) {
    EXPECT_EQ(rotated({3, 1}, 90, {1, 1}), Vektor2D(1, 3));
    EXPECT_EQ(angle_between({0, 2}, {5, 0}), -90);
    EXPECT_EQ(angle_of({-1, -1e-20F}), 180);
    EXPECT_EQ(wrapped_angle(-540.0F), 180);
    EXPECT_EQ(approach_angle(170, -170, 15), 185);
    EXPECT_EQ(approach_angle(185, -170, 15), 190);
}

TEST(Random, GivesSplitMix64sSequence) {
    Random random(1234567);
    EXPECT_EQ(random.bits(), 6457827717110365317U);
    EXPECT_EQ(random.bits(), 3203168211198807973U);
}

TEST(Random, IntegersCoverTheirRangeEvenly) {
    Random random(1);
    std::array<int, 5> counts{};
    for (int draw = 0; draw < 10000; ++draw) ++counts.at(random.integer(-2, 2) + 2);
    for (const int count : counts) EXPECT_NEAR(count, 2000, 150);
    const int any = random.integer(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    EXPECT_NE(any, random.integer(std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

TEST(Vektor2D, ALimitShortensOnlyWhatIsLonger) {
    EXPECT_EQ(limited({0.25F, 0.5F}), Vektor2D(0.25F, 0.5F));
    EXPECT_EQ(limited({-30, 40}, 5), Vektor2D(-3, 4));
}

}  // namespace
}  // namespace shmup
