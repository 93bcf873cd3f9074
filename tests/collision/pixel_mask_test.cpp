#include <cmath>

#include <gtest/gtest.h>

#include <shmup/collision/pixel_mask.hpp>
#include <shmup/math/random.hpp>

namespace shmup {
namespace {

PixelMask speckled_mask(Random& random) {
    const int width = random.integer(0, 150);
    PixelMask mask(width, random.integer(1, 8));
    for (int row = 0; row < mask.height(); ++row) {
        for (int column = 0; column < width; ++column) mask.set_opaque(column, row, random.chance(0.07));
    }
    return mask;
}

Vektor2D centre_for_top_left(const PixelMask& mask, int x, int y) {
    return Vektor2D(x, y) + 0.5F * Vektor2D(mask.width(), -mask.height());
}

TEST(PixelMask, RowsCountFromTheTop) {
    PixelMask tall(1, 3);
    tall.set_opaque(0, 0);
    PixelMask dot(1, 1);
    dot.set_opaque(0, 0);
    EXPECT_TRUE(overlaps(tall, {0, 0}, dot, {0, 1}));
    EXPECT_FALSE(overlaps(tall, {0, 0}, dot, {0, -1}));
    EXPECT_FALSE(overlaps(tall, {0, 0}, dot, {NAN, 1}));
    EXPECT_FALSE(overlaps(tall, {0, 0}, dot, {1e30F, 1}));
}

TEST(PixelMask, AgreesWithTestingEveryPixel) {
    Random random(1);
    int overlapping = 0;
    for (int round = 0; round < 1000; ++round) {
        const PixelMask a = speckled_mask(random);
        const PixelMask b = speckled_mask(random);
        const int right = random.integer(-100, 100);
        const int down = random.integer(-5, 5);
        bool expected = false;
        for (int row = 0; row < a.height(); ++row) {
            for (int column = 0; column < a.width(); ++column) {
                expected = expected || (a.opaque(column, row) && b.opaque(column - right, row - down));
            }
        }
        const Vektor2D a_centre = centre_for_top_left(a, 0, 0);
        const Vektor2D b_centre = centre_for_top_left(b, right, -down);
        ASSERT_EQ(overlaps(a, a_centre, b, b_centre), expected) << round;
        ASSERT_EQ(overlaps(b, b_centre, a, a_centre), expected) << round;
        overlapping += expected ? 1 : 0;
    }
    EXPECT_GT(overlapping, 50);
}

}  // namespace
}  // namespace shmup
