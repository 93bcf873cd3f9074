#include "projectiles/range.hpp"

namespace shmup::test {
namespace {

using Steering = Range;

TEST_F(Steering, AcceleratesFromRestAlongItsAngleUpToItsLimit) {
    const BulletId id = launch({.angle = 90, .motion = {.acceleration = 1, .max_speed = 3}});
    run(5);
    EXPECT_TRUE(near(bullet(id).position, {0, 1 + 2 + 3 + 3 + 3}));
}

TEST_F(Steering, BrakesToRestAndKeepsItsHeading) {
    const BulletId id = launch({.speed = 3, .angle = 180, .motion = {.acceleration = -1}});
    run(9);
    EXPECT_TRUE(near(bullet(id).position, {-3, 0}));
    EXPECT_TRUE(near(views()[0].direction, {-1, 0}));
}

TEST_F(Steering, CurvesRoundACircle) {
    const BulletId id = launch({.speed = 5, .motion = {.turn = 6}});
    run(15);
    EXPECT_TRUE(near(bullet(id).velocity, {0, 5}));
    run(45);
    EXPECT_TRUE(near(bullet(id).position, {0, 0}));
}

TEST_F(Steering, FallsOnlyAfterItsDelayAndForItsDuration) {
    const BulletId id = launch({.speed = 2, .motion = {.gravity = {0, -1}, .delay = 3, .duration = 2}});
    run(3);
    EXPECT_TRUE(near(bullet(id).position, {6, 0}));
    run(4);
    EXPECT_TRUE(near(bullet(id).position, {14, -7}));
}

TEST_F(Steering, HomesOnTheNearestLivingEnemyAtItsRate) {
    add_target({.position = {0, -20}}, heroes);
    add_target({.position = {0, -30}, .power = 0});
    add_target({.position = {0, -40}, .hittable = false});
    add_target({.position = {0, -900}});
    add_target({.shape = Circle{8}, .position = {0, 200}});
    const BulletId id = launch({.speed = 4, .motion = {.homing = 10}});
    step();
    EXPECT_NEAR(angle_of(bullet(id).velocity), 10, 0.01);
    run(80);
    EXPECT_EQ(hits.at(0).target.index, 4);
}

TEST_F(Steering, AnItemIsPulledInOnlyWithinRange) {
    shots.factions().set(items, heroes, Response::report);
    add_target({.shape = Circle{4}, .position = {100, 0}}, heroes);
    const BulletId item =
        launch({.speed = 5, .angle = 180, .motion = {.homing = 180, .homing_range = 50}}, {items});
    run(2);
    EXPECT_TRUE(near(bullet(item).position, {-10, 0}));
    shots.set_motion(item, {.min_speed = 20, .homing = 180});
    run(6);
    EXPECT_EQ(hits.at(0).response, Response::report);
    EXPECT_FALSE(shots.contains(item));
}

class Lasers : public Range {
protected:
    std::vector<Vektor2D> points() {
        std::vector<Vektor2D> found;
        shots.for_each_laser([&](const LaserView& view) {
            found.assign(view.points.begin(), view.points.end());
            previous.assign(view.previous_points.begin(), view.previous_points.end());
            warning = view.warning;
        });
        return found;
    }

    std::vector<Vektor2D> previous;
    bool warning = false;
};

TEST_F(Lasers, AStraightOneWarnsThenHitsAllInItEachTickThenEnds) {
    for (const float x : {50.0F, 90.0F, 110.0F}) add_target({.position = {x, 3}, .power = 100});
    launch(
        {.kind = {.lifetime = 5}, .laser = {.type = LaserType::straight, .length = 100, .warning_ticks = 3}});
    run(3);
    EXPECT_TRUE(near(points().at(1), {100, 0}));
    EXPECT_TRUE(warning && hits.empty() && views().empty());
    EXPECT_EQ(step().hits.size(), 2);
    points();
    EXPECT_FALSE(warning);
    run(5);
    EXPECT_TRUE(targets[0].power == 98 && targets[2].power == 100);
    EXPECT_TRUE(shots.laser_count() == 0 && ends.at(0).cause == EndCause::expired);
}

TEST_F(Lasers, HitsComeAtTheIntervalAndGrazeOnce) {
    add_target({.graze_shape = Circle{20}, .position = {50, 0}, .power = 100});
    launch({.laser = {.type = LaserType::straight, .hit_interval = 10}});
    run(20);
    EXPECT_EQ(hits.size(), 2);
    EXPECT_EQ(step().hits.size(), 1);
    EXPECT_EQ(grazes.size(), 1);
}

TEST_F(Lasers, NoTargetCrossesOneUnharmed) {
    launch({.laser = {.type = LaserType::straight, .width = 1}});
    add_target({.position = {300, -500}, .move = {0, 1000}});
    EXPECT_EQ(step().hits.size(), 1);
}

TEST_F(Lasers, AWallCutsOneShort) {
    build_walls({{{60, -5}, {70, 5}}});
    add_target({.position = {90, 0}});
    launch({.kind = {.damage = 2}, .laser = {.type = LaserType::straight}});
    EXPECT_TRUE(near(points().at(1), {60, 0}));
    EXPECT_TRUE(near(previous.at(1), {60, 0}));
    step();
    EXPECT_TRUE(hits.empty() && walls.at(0).damage == 2 && shots.laser_count() == 1);
}

TEST_F(Lasers, OneMayStopAtTheFirstTarget) {
    for (const float x : {200.0F, 100.0F}) add_target({.shape = Circle{10}, .position = {x, 0}, .power = 2});
    launch({.laser = {.type = LaserType::straight, .stops_at_target = true}});
    step();
    EXPECT_TRUE(near(points().at(1), {87, 0}));
    run(2);
    EXPECT_TRUE(targets[0].power == 1 && targets[1].power == 0);
}

TEST_F(Lasers, AnAttachedOneFollowsItsOwnerAndEndsWithIt) {
    add_target({.key = 9, .hittable = false}, heroes);
    launch({.motion = {.turn = 45}, .laser = {.type = LaserType::straight, .length = 100, .attached = true}},
           {.position = {10, 0}, .owner = 9});
    targets[0].move = {5, 0};
    targets[0].angle = 90;
    run(2);
    EXPECT_TRUE(near(points().at(0), {10, 10}));
    EXPECT_TRUE(near(points().at(1), {-90, 10}));
    EXPECT_TRUE(near(previous.at(0), {5, 10}));
    targets[0].power = 0;
    step();
    EXPECT_EQ(ends.at(0).cause, EndCause::owner_gone);
}

TEST_F(Lasers, ACurvedOneHurtsAlongItsTrailOnly) {
    launch({.speed = 10,
            .motion = {.turn = 90, .delay = 5, .duration = 1},
            .laser = {.type = LaserType::curved, .width = 2, .trail_ticks = 6}});
    run(8);
    const std::vector<Vektor2D> trail = points();
    ASSERT_EQ(trail.size(), 7);
    EXPECT_TRUE(near(trail.front(), {50, 30}) && near(trail.back(), {20, 0}) &&
                near(previous.front(), {50, 20}));
    for (const Vektor2D at : {Vektor2D(10, 0), Vektor2D(40, 10), Vektor2D(40, 0), Vektor2D(50, 38)}) {
        add_target({.position = at});
    }
    step();
    ASSERT_EQ(hits.size(), 2);
    EXPECT_TRUE(hits[0].target.index == 2 && hits[1].target.index == 3);
}

TEST_F(Lasers, ACurvedOneDrainsIntoAWall) {
    build_walls({{{49, -50}, {70, 50}}});
    launch({.speed = 10, .laser = {.type = LaserType::curved, .trail_ticks = 3}});
    run(7);
    EXPECT_TRUE(near(points().at(0), {45, 0}) && near(points().back(), {40, 0}));
    step();
    EXPECT_TRUE(walls.size() == 1 && ends.at(0).cause == EndCause::wall && shots.laser_count() == 0);
}

TEST_F(Lasers, ACurvedOneIsCulledOnlyWhenItsTailHasLeft) {
    bounds = Rect{{-50, -50}, {50, 50}};
    launch({.speed = 10, .laser = {.type = LaserType::curved, .trail_ticks = 4}});
    run(9);
    EXPECT_EQ(shots.laser_count(), 1);
    EXPECT_EQ(step().bullet_ends.size(), 1);
}

using Selections = Range;

TEST_F(Selections, TakeByFactionRegionOrId) {
    const BulletId own = shots.spawn({}, {heroes, {0, 0}});
    const BulletId edge = shots.spawn({.tag = 4}, {invaders, {53, 0}});
    const BulletId beyond = shots.spawn({}, {invaders, {40, 40}});
    const BulletId beam = shots.spawn({.laser = {.type = LaserType::straight}}, {invaders, {-500, 0}});
    const Collider blast{Circle{50}};
    EXPECT_EQ(shots.query({}).size(), 4);
    EXPECT_EQ(shots.query({.region = blast, .lasers = false}).size(), 2);
    EXPECT_TRUE(shots.query({.factions = invaders, .id = own}).empty());

    const auto cancelled = shots.cancel({.factions = invaders, .region = blast});
    for (const BulletInfo& gone : cancelled) shots.spawn({}, {items, gone.position});
    ASSERT_EQ(cancelled.size(), 2);
    EXPECT_TRUE(cancelled[0].id == edge && cancelled[0].tag == 4 && cancelled[1].id == beam);
    EXPECT_TRUE(shots.contains(own) && shots.contains(beyond) && !shots.contains(edge));
    EXPECT_EQ(shots.cancel({.id = beyond}).size(), 1);
    EXPECT_TRUE(shots.cancel({.id = beyond}).empty());
}

TEST_F(Selections, AReflectedBulletGoesBackOnTheOtherSide) {
    add_target({.shape = Circle{5}});
    const BulletId id = launch({.speed = 10}, {invaders});
    run(5);
    const auto turned = shots.reflect({.factions = invaders}, heroes, 3);
    EXPECT_TRUE(turned.size() == 1 && turned[0].id == id && turned[0].velocity == Vektor2D(-10, 0));
    run(5);
    EXPECT_EQ(hits.at(0).bullet.owner, 3);
}

}  // namespace
}  // namespace shmup::test
