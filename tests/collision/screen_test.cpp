#include <cmath>

#include <gtest/gtest.h>

#include <shmup/collision/contact.hpp>
#include <shmup/collision/screen.hpp>
#include <shmup/math/random.hpp>

namespace shmup {
namespace {

const Rect classic_screen{{-400, -300}, {400, 300}};

bool shows(const Quad& quad) {
    return inside_screen(quad, corners_of(classic_screen));
}

Quad diamond_at(Vektor2D centre) {
    return {centre + Vektor2D(30, 0), centre + Vektor2D(0, 30), centre - Vektor2D(30, 0),
            centre - Vektor2D(0, 30)};
}

TEST(InsideScreen, ABoxWithOneCornerIn) {
    for (const Vektor2D mirror : {Vektor2D(1, 1), Vektor2D(-1, 1), Vektor2D(1, -1), Vektor2D(-1, -1)}) {
        EXPECT_TRUE(shows(corners_of(Rect::around(mirror * Vektor2D(410, -310), {20, 20}))));
    }
}

TEST(InsideScreen, ABarWithNoCornerIn) {
    EXPECT_TRUE(shows(corners_of({{-500, -10}, {500, 10}})));
}

TEST(InsideScreen, TouchingCounts) {
    EXPECT_TRUE(shows(corners_of({{400, 0}, {440, 40}})));
    EXPECT_FALSE(shows(corners_of({{401, 0}, {441, 40}})));
}

TEST(InsideScreen, ADiamondByACorner) {
    EXPECT_TRUE(shows(diamond_at({410, 310})));
    EXPECT_FALSE(shows(diamond_at({420, 320})));
    EXPECT_FALSE(shows(diamond_at({NAN, 0})));
}

TEST(InsideScreen, AQuadThatIsNoRectangle) {
    EXPECT_FALSE(shows({Vektor2D(300, 360), {500, 260}, {600, 260}, {400, 360}}));
    EXPECT_TRUE(shows({Vektor2D(300, 340), {500, 240}, {600, 240}, {400, 340}}));
}

TEST(InsideScreen, ProjectionAgreesWithOverlap) {
    Random random(1);
    const auto any_box = [&] {
        Collider box{RotatedBox{random.point_in({{1, 1}, {60, 60}})}};
        box.position = random.point_in({{-80, -80}, {80, 80}});
        box.angle = random.real(0, 360);
        return box;
    };
    const auto quad_of = [](const Collider& box) {
        return corners_of(std::get<RotatedBox>(box.shape), box.position, box.angle);
    };
    const Rect upright{{-40, -30}, {40, 30}};
    for (int round = 0; round < 3000; ++round) {
        const Collider screen = any_box();
        const Collider box = any_box();
        ASSERT_EQ(inside_screen(quad_of(box), quad_of(screen)), overlaps(box, screen)) << round;
        ASSERT_EQ(inside_screen(box.position, quad_of(screen)), overlaps({Point{}, box.position}, screen))
            << round;
        for (const Collider& shown : {box, Collider{Capsule{30, 5}, box.position, box.angle}}) {
            ASSERT_EQ(inside_screen(shown, upright), overlaps(shown, collider_of(upright))) << round;
        }
    }
}

}  // namespace
}  // namespace shmup
