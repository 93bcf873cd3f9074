#include <limits>

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using Lifecycle = ProjectileFixture;

TEST_F(Lifecycle, ABulletSitsOutAStepThenMakesItsLifetimeOfMoves) {
    shots.spawn({.speed = 2, .kind = {.lifetime = 3}}, {});
    step();
    EXPECT_TRUE(views()[0].position == Vektor2D(0, 0) && views()[0].previous == Vektor2D(0, 0));
    run(2);
    EXPECT_TRUE(views()[0].age == 2 && views()[0].previous == Vektor2D(2, 0));
    step();
    EXPECT_TRUE(ends.at(0).cause == EndCause::expired && ends[0].bullet.position == Vektor2D(6, 0));
}

TEST_F(Lifecycle, ABulletBornOutsideFliesInAndEndsWhenAllOfItHasLeft) {
    bounds = Rect{{0, 0}, {100, 100}};
    const BulletId id = launch({-300, 50}, {1, 0}, {.shape = Circle{10}});
    run(410);
    EXPECT_TRUE(shots.contains(id));
    step();
    EXPECT_EQ(ends.at(0).cause, EndCause::left);
}

TEST_F(Lifecycle, ABulletThatHeadsAwayFromOutsideIsCulledAfterTheEntryTime) {
    bounds = Rect{{0, 0}, {100, 100}};
    launch({-30, 50}, {-1, 0});
    run(119);
    EXPECT_TRUE(ends.empty());
    EXPECT_EQ(step().bullet_ends.size(), 1);
}

TEST_F(Lifecycle, EverythingCanBeChanged) {
    const BulletId id = launch({.speed = 2});
    run(4);
    const BulletKind tough{.shape = Box{{2, 2}}, .look = "tough", .lifetime = 6, .power = 5};
    EXPECT_FALSE(shots.set_power(id, 3));
    EXPECT_TRUE(shots.set_kind(id, tough) && shots.set_power(id, 3) && shots.set_faction(id, items));
    EXPECT_TRUE(shots.set_owner(id, 8) && shots.set_tag(id, 9) && shots.teleport(id, {50, 50}));
    EXPECT_TRUE(shots.set_velocity(id, {3, 4}) && shots.set_heading(id, 90));
    const Bullet changed = bullet(id);
    EXPECT_TRUE(changed.kind == tough && changed.power == 3 && changed.faction == items && changed.age == 4);
    EXPECT_TRUE(changed.owner == 8 && changed.tag == 9 && views()[0].previous == Vektor2D(50, 50));
    run(2);
    EXPECT_TRUE(near(ends.at(0).bullet.position, {50, 60}));
}

TEST_F(Lifecycle, WhatIsNotFiniteIsRefusedOrPassedBy) {
    const BulletId id = launch({.speed = 1});
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        for (const Shot& shot : {Shot{.speed = bad}, Shot{.angle = bad}, Shot{.kind = {.shape = Circle{bad}}},
                                 Shot{.kind = {.shape = Box{{1, bad}}}}, Shot{.motion = {.turn = bad}},
                                 Shot{.laser = {.length = bad}}}) {
            EXPECT_FALSE(shots.spawn(shot, {}));
        }
        EXPECT_FALSE(shots.spawn({}, {.position = {0, bad}}));
        EXPECT_FALSE(shots.set_velocity(id, {bad, 0}) || shots.teleport(id, {bad, 0}));
        add_target({.shape = Circle{bad}});
        add_target({.shape = Box{{9, bad}}});
        add_target({.shape = Circle{9}, .position = {bad, 0}});
        add_target({.shape = Circle{9}, .move = {0, bad}});
        bounds = Rect{{-bad, -bad}, {bad, bad}};
        run(2);
    }
    EXPECT_TRUE(hits.empty() && bullet(id).position == Vektor2D(4, 0));
}

TEST_F(Lifecycle, ABulletThatOutrunsTheNumbersIsCulled) {
    launch({.motion = {.acceleration = 1e14F}});
    run(10);
    EXPECT_EQ(ends.at(0).cause, EndCause::left);
}

}  // namespace
}  // namespace shmup::test
