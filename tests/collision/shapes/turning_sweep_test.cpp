#include <array>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include <shmup/collision/contact.hpp>
#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>

#include "collision/internal.hpp"
#include "support/near.hpp"

namespace shmup {
namespace {

using detail::ShapeMotion;
using detail::sweep_turning;
using Poses = std::vector<TimedPose>;

Shape any_shape_or_bar(Random& random) {
    const Vektor2D size = random.point_in({{0.5F, 0.5F}, {20, 20}});
    const std::array<Shape, 7> shapes = {Point{},
                                         Circle{size.x},
                                         Box{size},
                                         RotatedBox{size},
                                         Capsule{40, 0},
                                         Capsule{size.x, size.y / 2},
                                         RotatedBox{{0.1F, 3 * size.y}}};
    return shapes[random.integer(0, 6)];
}

ShapeMotion any_motion(Random& random, Vektor2D near_to) {
    ShapeMotion motion{any_shape_or_bar(random)};
    motion.pivot = near_to + random.point_in({{-60, -60}, {60, 60}});
    if (random.chance(0.7)) motion.move = random.point_in({{-60, -60}, {60, 60}});
    motion.angle = random.real(-400, 400);
    const float most = random.chance(0.5) ? 20.0F : 800.0F;
    if (random.chance(0.8)) motion.turn = random.real(-most, most);
    if (random.chance(0.4)) motion.offset = random.point_in({{-30, -30}, {30, 30}});
    return motion;
}

Poses any_path(Random& random) {
    Poses path(static_cast<std::size_t>(random.integer(1, 4)));
    float time = 0;
    for (TimedPose& pose : path) {
        pose.time = time;
        pose.position = random.point_in({{-70, -70}, {70, 70}});
        pose.angle = random.real(-200, 200);
        time += random.real(0.05F, 0.33F);
    }
    return path;
}

float gap_between(const ShapeMotion& a, const ShapeMotion& b, double time) {
    return separation(collider_at(a, time), collider_at(b, time)).distance;
}

bool holds(const Rect& outer, const Rect& inner) {
    return outer.contains(inner.min) && outer.contains(inner.max);
}

TEST(TurningSweep, AgreesWithSmallStepsNearAndFarFromTheOrigin) {
    Random random(1);
    int hits = 0;
    for (int round = 0; round < 2500; ++round) {
        const Vektor2D place = round % 4 == 0 ? Vektor2D(30'000, -20'000) : Vektor2D(0, 0);
        const float tolerance = round % 4 == 0 ? 0.04F : 1e-3F;
        const ShapeMotion a = any_motion(random, place);
        const ShapeMotion b = any_motion(random, place);
        const double start = round % 3 == 0 ? random.fraction() : 0;
        const std::optional<Contact> contact = sweep_turning(a, b, start);
        if (gap_between(a, b, start) < -tolerance) {
            ASSERT_EQ(contact.value().time, static_cast<float>(start)) << round;
            continue;
        }
        const double end = contact ? contact->time : 1;
        for (int step = 0; step <= 200; ++step)
            ASSERT_GT(gap_between(a, b, start + (end - start) * step / 200), -tolerance) << round;
        if (!contact) continue;
        ++hits;
        ASSERT_NEAR(gap_between(a, b, end), 0, tolerance) << round;
        ASSERT_LT(separation({Point{}, contact->point}, collider_at(a, end)).distance, 2 * tolerance)
            << round;
        ASSERT_LT(separation({Point{}, contact->point}, collider_at(b, end)).distance, 2 * tolerance)
            << round;
    }
    EXPECT_GT(hits, 300);
}

TEST(TurningSweep, ABeamWithNoWidthMeetsAPointAtItsBearing) {
    Random random(2);
    for (int round = 0; round < 2000; ++round) {
        const float turn = random.real(1, 1000) * (round % 2 == 0 ? 1.0F : -1.0F);
        const ShapeMotion beam{Capsule{500, 0}, {0, 0}, {0, 0}, random.real(-180, 180), turn, {500, 0}};
        const float share = random.real(0.01F, std::min(0.99F, 355 / std::abs(turn)));
        const float distance = round % 3 == 0 ? 2 : random.real(2, 999);
        const Vektor2D target = from_angle(static_cast<float>(beam.angle) + share * turn, distance);
        const std::optional<Contact> contact = sweep_turning(beam, {Point{}, target});
        ASSERT_TRUE(contact) << round;
        ASSERT_NEAR(contact->time * turn, share * turn, 0.03) << round;
    }
}

TEST(TurningSweep, NothingSlipsBetweenTwoTicks) {
    for (int degrees = 3; degrees < 180; degrees += 3) {
        const auto angle = static_cast<float>(degrees);
        const Poses target{{0, Vektor2D(900, 700) + from_angle(angle, 300)}};
        const auto tick = [&](float from) {
            return sweep_paths(Capsule{400, 0}, Poses{{0, {900, 700}, from}, {1, {900, 700}, from + 3}},
                               Point{}, target);
        };
        EXPECT_TRUE(tick(angle - 3) || tick(angle)) << degrees;
    }
}

TEST(TurningSweep, ANearMissIsAMissHoweverLongItLasts) {
    const ShapeMotion bar{Capsule{100, 2}, {0, 0}, {0, 0}, 10, 3600};
    EXPECT_FALSE(sweep_turning(bar, {Box{{50, 50}}, {152.001F, 0}}));
    EXPECT_TRUE(sweep_turning(bar, {Box{{50, 50}}, {151.999F, 0}}));

    // The first circle rests on the beam's round source, and the second lies inside the ring that the box
    // sweeps.
    const ShapeMotion beam{Capsule{500, 4}, {0, 0}, {0, 0}, -80, 160, {500, 0}};
    EXPECT_FALSE(sweep_turning(beam, {Circle{6}, {-10, 0}}));
    const ShapeMotion orbiting{RotatedBox{{10, 30}}, {0, 0}, {0, 0}, 0, 3600, {60, 0}};
    EXPECT_FALSE(sweep_turning(orbiting, {Circle{49.999F}}));
}

TEST(TurningSweep, SurfaceContactCountsOnlyWhenClosing) {
    const ShapeMotion ball{Circle{3}, {50, 5}};
    EXPECT_FALSE(sweep_turning({Capsule{100, 2}, {0, 0}, {0, 0}, 0, -90}, ball));
    const std::optional<Contact> contact = sweep_turning({Capsule{100, 2}, {0, 0}, {0, 0}, 0, 90}, ball);
    ASSERT_TRUE(contact);
    EXPECT_EQ(contact->time, 0);
    EXPECT_TRUE(test::near(contact->point, {50, 2}));
    EXPECT_TRUE(test::near(contact->normal, {0, -1}));
}

TEST(TurningSweep, EndsForAnySpinAndMeetsNothingThatIsNotFinite) {
    EXPECT_TRUE(sweep_turning({Capsule{100, 0}, {0, 0}, {0, 0}, 0, 1e30}, {Point{}, {0, 500}, {0, -500}}));
    EXPECT_FALSE(sweep_turning({Capsule{100, 0}, {0, 0}, {0, 0}, 0, 1e30}, {Point{}, {0, 101}}));
    for (const float bad : {NAN, INFINITY}) {
        EXPECT_FALSE(sweep_turning({Capsule{bad, 0}, {0, 0}, {0, 0}, 0, 90}, {Circle{5}}));
        EXPECT_FALSE(sweep_turning({Capsule{9, 0}, {0, 0}, {bad, 0}, 0, 90}, {Circle{5}}));
        EXPECT_FALSE(sweep_paths(Circle{5}, Poses{{bad}}, Circle{5}, Poses{{0}}));
    }
    EXPECT_FALSE(sweep_paths(Circle{5}, {}, Circle{5}, Poses{{0}}));
}

TEST(TurningSweep, BoundsHoldEveryPose) {
    Random random(3);
    for (int round = 0; round < 500; ++round) {
        const ShapeMotion motion = any_motion(random, {0, 0});
        const Rect bounds = bounds_along(motion).grown(1e-4F);
        const Poses path = any_path(random);
        const Rect path_bounds = detail::bounds_along(motion.shape, path).grown(1e-4F);
        for (int step = 0; step <= 64; ++step) {
            ASSERT_TRUE(holds(bounds, bounds_of(collider_at(motion, step / 64.0)))) << round;
            const TimedPose pose = detail::pose_at(path, static_cast<float>(step) / 64);
            ASSERT_TRUE(holds(path_bounds, bounds_of({motion.shape, pose.position, pose.angle}))) << round;
        }
    }
}

TEST(PathSweep, IsThePlainSweepWhileNothingTurns) {
    Random random(4);
    int hits = 0;
    for (int round = 0; round < 2000; ++round) {
        const Collider a = collider_at(any_motion(random, {0, 0}), 0);
        const Collider b = collider_at(any_motion(random, {0, 0}), 0);
        const Vektor2D end = b.position + random.point_in({{-30, -30}, {30, 30}});
        const float end_angle = detail::follows_angle(a.shape) ? a.angle : a.angle + 70;
        const auto expected = sweep(a, end - a.position, b);
        const auto found = sweep_paths(a.shape, Poses{{0, a.position, a.angle}, {1, end, end_angle}}, b.shape,
                                       Poses{{0, b.position, b.angle}});
        ASSERT_EQ(found.has_value(), expected.has_value()) << round;
        if (!found) continue;
        ++hits;
        ASSERT_EQ(found->time, expected->time);
        ASSERT_EQ(found->point, expected->point);
        ASSERT_EQ(found->normal, expected->normal);
    }
    EXPECT_GT(hits, 500);
}

TEST(PathSweep, AgreesWithSmallSteps) {
    Random random(5);
    int hits = 0;
    for (int round = 0; round < 1000; ++round) {
        const Shape a = any_shape_or_bar(random);
        const Shape b = any_shape_or_bar(random);
        const Poses a_path = any_path(random);
        const Poses b_path = any_path(random);
        const auto gap_at = [&](float time) {
            const TimedPose p = detail::pose_at(a_path, time), q = detail::pose_at(b_path, time);
            return separation({a, p.position, p.angle}, {b, q.position, q.angle}).distance;
        };
        const std::optional<Contact> contact = sweep_paths(a, a_path, b, b_path);
        if (gap_at(0) < 0) {
            ASSERT_EQ(contact.value().time, 0) << round;
            continue;
        }
        const float end = contact ? contact->time : 1;
        for (int step = 0; step <= 200; ++step)
            ASSERT_GT(gap_at(end * static_cast<float>(step) / 200), -0.01) << round;
        if (!contact) continue;
        ++hits;
        ASSERT_NEAR(gap_at(end), 0, 0.01) << round;
    }
    EXPECT_GT(hits, 200);
}

TEST(PathSweep, SweepsAJumpBetweenTwoPosesOfOneTime) {
    const Poses path{{0, {-10, 0}}, {0.5F, {-10, 0}}, {0.5F, {10, 0}}};
    EXPECT_EQ(sweep_paths(Point{}, path, Circle{1}, Poses{{0}}).value().time, 0.5F);
}

}  // namespace
}  // namespace shmup
