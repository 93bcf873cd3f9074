#include <cmath>

#include <gtest/gtest.h>

#include <shmup/math/random.hpp>

#include "platformer/body_fixture.hpp"
#include "platformer/internal.hpp"

namespace shmup::test {
namespace {

using detail::PathCorners;

PathCorners step_with_path(BodyFixture& walker, const PlatformIntent& intent) {
    PathCorners corners;
    walker.terrain.step();
    detail::step_body(walker.body, intent, walker.tuning, walker.terrain, corners);
    return corners;
}

Vektor2D place_on_path(Vektor2D start, const PathCorners& corners, Vektor2D end, float time) {
    std::vector<TimedPose> path{{0, start}};
    for (const detail::PathCorner& corner : corners.all()) path.push_back({corner.time, corner.position});
    path.push_back({1, end});
    return detail::pose_at(path, time).position;
}

TEST(BodyPath, AMoveThatMeetsNothingHasNoCorners) {
    BodyFixture walker{Terrain({.boxes = {solid({-500, -32}, {500, 0})}}), {}};
    for (int tick = 0; tick < 30; ++tick)
        EXPECT_TRUE(step_with_path(walker, {.walk = 1, .jump = tick == 10, .hold_jump = true}).empty())
            << tick;
}

TEST(BodyPath, ALandingIsADiagonalAndThenARun) {
    BodyFixture walker{Terrain({.boxes = {solid({-500, -32}, {500, 0})}}),
                       {.position = {0, 2.75F}, .velocity = {4, -11}}};
    const PathCorners corners = step_with_path(walker, right);
    ASSERT_EQ(corners.all().size(), 1U);
    EXPECT_FLOAT_EQ(corners.all()[0].time, 0.25F);
    EXPECT_TRUE(near(corners.all()[0].position, {1, 0}));
}

TEST(BodyPath, ALandingOnASlopeTouchesDownOnTheSlope) {
    BodyFixture walker{Terrain({.boxes = {solid({-100, -100}, {100, 100}, {1, 0})}}),
                       {.position = {12, 3.5F}, .velocity = {4, -11}}};
    const PathCorners corners = step_with_path(walker, right);
    ASSERT_EQ(corners.all().size(), 1U);
    EXPECT_TRUE(near(corners.all()[0].position, {14, -2}));
}

TEST(BodyPath, AFallOntoASteepSlopeTurnsAlongIt) {
    BodyFixture walker{Terrain({.boxes = {solid({-25, -100}, {25, 100}, {1, 0})}}),
                       {.position = {12, 5.5F}, .velocity = {0, -11}}};
    const PathCorners corners = step_with_path(walker, idle);
    EXPECT_TRUE(near(walker.body.position, {13.375F, -5.5F}));
    ASSERT_EQ(corners.all().size(), 1U);
    EXPECT_TRUE(near(corners.all()[0].position, {12, 0}));
}

TEST(BodyPath, AWallStopsOneAxisEarly) {
    BodyFixture walker{Terrain({.boxes = {solid({13, -500}, {50, 500})}}), {.velocity = {4, -11}}};
    const PathCorners corners = step_with_path(walker, right);
    ASSERT_EQ(corners.all().size(), 1U);
    EXPECT_TRUE(near(corners.all()[0].position, {1, -2.75F}));
}

TEST(BodyPath, APushedBodyWaitsForThePiece) {
    BodyFixture walker{Terrain({.boxes = {solid({-500, -32}, {500, 0})}}), {}};
    walker.play(idle);
    walker.terrain.set_velocity(walker.terrain.spawn(solid({-50, 0}, {-18, 50})), {8, 0});
    walker.terrain.step();
    PathCorners corners;
    detail::hold_body(walker.body, walker.tuning, walker.terrain, corners);
    ASSERT_EQ(corners.all().size(), 1U);
    EXPECT_NEAR(corners.all()[0].time, 0.75, 1e-4);
    EXPECT_TRUE(near(corners.all()[0].position, {0, 0}));
}

TEST(BodyPath, AWalkOverHillsKeepsToTheGroundAndChangesNoResult) {
    const Terrain hills(grid_from_rows({R"(       /#\            )",  //
                                        R"(  /\  /###\ /#\/\     )",  //
                                        R"(######################)"},
                                       32));
    Random random(1);
    int corner_count = 0;
    for (int round = 0; round < 40; ++round) {
        const PlatformIntent intent = round % 2 == 0 ? right : left;
        BodyFixture walker{hills, {.position = {round % 2 == 0 ? 20 : 680, 32}}};
        walker.tuning.walk_speed = random.real(3, 20);
        BodyFixture unrecorded = walker;
        while (std::abs(walker.body.position.x - 350) < 335) {
            const Vektor2D start = walker.body.position;
            const PathCorners corners = step_with_path(walker, intent);
            ASSERT_EQ(hash_of(walker.body), hash_of(unrecorded.play(intent).body));
            corner_count += static_cast<int>(corners.all().size());
            for (const float time : {0.2F, 0.4F, 0.6F, 0.8F}) {
                const Vektor2D place = place_on_path(start, corners, walker.body.position, time);
                ASSERT_TRUE(fits({.position = place + Vektor2D(0, 0.02F)}, hills)) << round << ' ' << place.x;
                ASSERT_FALSE(fits({.position = place - Vektor2D(0, 0.02F)}, hills))
                    << round << ' ' << place.x;
            }
        }
    }
    EXPECT_GT(corner_count, 400);
    EXPECT_LT(corner_count, 700);
}

}  // namespace
}  // namespace shmup::test
