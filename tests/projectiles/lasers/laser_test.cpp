#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

class Lasers : public ProjectileFixture {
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

TEST_F(Lasers, NoTargetCrossesTheNewestOrOldestPartOfATrailUnharmed) {
    launch({.speed = 40, .laser = {.type = LaserType::curved, .width = 2, .trail_ticks = 3}});
    run(3);
    // In this step the head goes from 120 to 160, and the tail from 0 to 40. Each target crosses halfway
    // through.
    for (const float x : {5.0F, 35.0F, 125.0F, 155.0F}) add_target({.position = {x, -50}, .move = {0, 100}});
    ASSERT_EQ(step().hits.size(), 2);
    EXPECT_TRUE(targets[1].power == 0 && targets[2].power == 0);
}

TEST_F(Lasers, ATargetThatCrossesAheadOfTheHeadAndComesBackBehindItIsHit) {
    launch({.speed = 40, .laser = {.type = LaserType::curved, .width = 2}});
    const std::array<TimedPose, 4> swerve{
        {{0, {35, -10}}, {0.25F, {35, 10}}, {0.5F, {5, 10}}, {1, {5, -10}}}};
    add_target({.shape = Point{}, .position = {35, -10}, .move = {-30, 0}, .path = swerve});
    ASSERT_EQ(step().hits.size(), 1U);
    EXPECT_NEAR(hits[0].time, 0.725, 1e-3);
}

TEST_F(Lasers, ACurvedOnesPointsFollowAHeadThatAWallPushes) {
    const Shot shot{.speed = 1, .angle = 90, .laser = {.type = LaserType::curved, .width = 2}};
    build_walls({});
    ASSERT_TRUE(terrain.set_velocity(terrain.spawn({.bounds = {{-20, -50}, {-2, 50}}}), {5, 0}));
    terrain.step();
    const BulletId id = launch(shot);
    EXPECT_NEAR(bullet(id).position.x, 4, 0.01);
    EXPECT_EQ(points().at(0), bullet(id).position);

    shots.set_frozen(heroes, true);
    terrain.step();
    step();
    EXPECT_NEAR(bullet(id).position.x, 9, 0.01);
    EXPECT_EQ(points().at(0), bullet(id).position);
}

TEST_F(Lasers, KeepTheirOwnBodiesAsOthersComeAndGo) {
    shots = Projectiles({.max_lasers = 8});
    std::vector<BulletId> living;
    for (int count = 1; count < 100; ++count) {
        const float length = static_cast<float>(count);
        living.push_back(shots.spawn({.laser = {.type = LaserType::straight, .length = length}}, {}));
        if (living.size() == 8) {
            EXPECT_TRUE(shots.remove(living[count % 7]));
            living.erase(living.begin() + count % 7);
        }
        if (count % 9 == 0) step();
        std::vector<BulletId> seen;
        shots.for_each_laser([&](const LaserView& view) { seen.push_back(view.id); });
        ASSERT_EQ(seen, living);
        for (const BulletId id : living) ASSERT_EQ(bullet(id).laser.length, id.bits());
    }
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

}  // namespace
}  // namespace shmup::test
