#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

class Orbits : public ProjectileFixture {
protected:
    void expect_at(BulletId id, Vektor2D position) const {
        EXPECT_LT(glm::distance(bullet(id).position, position), 1e-3F)
            << bullet(id).position.x << ", " << bullet(id).position.y;
    }
    /// A shot that has opened out to a radius of 50 round target 1, and is at an angle of 100.
    BulletId satellite() {
        add_target({.key = 1, .position = {10, 0}}, heroes);
        const BulletId id =
            launch({.orbit = BulletOrbit{.turn = 10, .radial_speed = 9, .radius = 50, .attached = true}},
                   {.position = {10, 0}, .owner = 1});
        run(10);
        return id;
    }
};

TEST_F(Orbits, OpenAlongTheHeadingAndDoNotDrift) {
    const BulletId id = launch({.speed = 77,
                                .angle = 30,
                                .kind = {.lifetime = 9999},
                                .motion = {.gravity = {0, -1}},
                                .orbit = BulletOrbit{.turn = 2.5F, .radial_speed = 4, .radius = 90}},
                               {.position = {500, 300}});
    run(10);
    expect_at(id, Vektor2D(500, 300) + from_angle(55, 40));
    run(4990);
    expect_at(id, Vektor2D(500, 300) + from_angle(30 + 2.5F * 5000, 90));
}

TEST_F(Orbits, TwoBouncesThatUndoEachOtherStillRelease) {
    build_walls({{{-100, 5}, {100, 9}}, {{-100, -9}, {100, -5}}});
    const BulletId id = launch({.angle = 90,
                                .kind = {.shape = Point{}, .bounces = 9},
                                .orbit = BulletOrbit{.turn = 0, .radial_speed = 20, .radius = 200}});
    ASSERT_EQ(step().walls.size(), 2U);
    EXPECT_FALSE(bullet(id).orbit);
}

TEST_F(Orbits, ACurvedLaserThatAWallHasStoppedDoesNotJumpWithItsTarget) {
    build_walls({{{20, -100}, {30, 100}}});
    add_target({.key = 1}, heroes);
    const BulletId id =
        launch({.laser = {.type = LaserType::curved, .width = 2},
                .orbit = BulletOrbit{.turn = 0, .radial_speed = 30, .radius = 200, .attached = true}},
               {.owner = 1});
    ASSERT_EQ(step().walls.size(), 1U);
    targets[0].position = {-300, 0};
    step();
    expect_at(id, {19, 0});
}

TEST_F(Orbits, StartFromWhereABulletIsAndCloseIn) {
    const BulletId id = launch({0, 60}, {0, 0});
    EXPECT_TRUE(shots.set_orbit(
        id, BulletOrbit{.turn = -9, .radial_speed = 2, .radius = 0, .centre = Vektor2D(0, 10)}));
    run(10);
    expect_at(id, {30, 10});
    run(30);
    expect_at(id, {0, 10});
}

TEST_F(Orbits, ARingStaysEvenRoundAnOwnerThatMoves) {
    add_target({.key = 1, .move = {7, 1}}, heroes);
    Weapon ring{
        .muzzle = {5, 0},
        .shot = {.spawn_delay = 3, .orbit = BulletOrbit{.turn = 3, .radial_speed = 2, .attached = true}},
        .count = 4,
        .spread = 90};
    const auto fired = shots.fire(ring, {.angle = 135, .owner = 1});
    run(1 + 3 + 10);
    for (int index = 0; index < 4; ++index)
        expect_at(fired[index], targets[0].position + from_angle(90.0F * static_cast<float>(index) + 30, 20));
}

TEST_F(Orbits, AreSweptButATeleportOfTheCentreIsNot) {
    const BulletId id = satellite();
    add_target({.shape = Circle{20}, .position = {200, 45}});
    targets[0].position.x = 400;
    run(1);
    expect_at(id, Vektor2D(400, 0) + from_angle(110, 50));
    EXPECT_TRUE(hits.empty());
    targets[0].move.x = -400;
    run(1);
    EXPECT_EQ(hits.size(), 1U);
}

TEST_F(Orbits, SweepTheTurnOfALongBullet) {
    // It circles so closely that it spins on the spot, from 135 degrees to 225.
    const BulletId id = launch({0.01F, 0}, {0, 0}, {.shape = Capsule{40, 1}});
    shots.set_orbit(id, BulletOrbit{.turn = 90, .centre = Vektor2D(0, 0)});
    add_target({.shape = Circle{1}, .position = {-35, 0}});
    run(1);
    EXPECT_TRUE(hits.empty());
    run(1);
    EXPECT_EQ(hits.size(), 1U);
}

TEST_F(Orbits, ReleaseAlongTheLastMoveWhenTheTargetDies) {
    const BulletId id = satellite();
    const Bullet before = bullet(id);
    EXPECT_EQ(before.orbit->target, 1U);
    targets[0].power = 0;
    run(5);
    EXPECT_FALSE(bullet(id).orbit);
    expect_at(id, before.position + 5.0F * before.velocity);
}

TEST_F(Orbits, EndWithAnyOtherChangeOfCourse) {
    const BulletId id = satellite();
    const Projectiles orbiting = shots;
    for (int change = 0; change < 4; ++change) {
        shots = orbiting;
        if (change == 0) shots.set_velocity(id, {1, 2});
        if (change == 1) shots.teleport(id, {300, 0});
        if (change == 2) shots.reflect({}, items);
        if (change == 3) shots.set_orbit(id, std::nullopt);
        const Bullet before = bullet(id);
        EXPECT_FALSE(before.orbit);
        run(3);
        expect_at(id, before.position + 3.0F * before.velocity);
    }
}

TEST_F(Orbits, GiveWayToTheMotionAfterTheirDuration) {
    const BulletId id =
        launch({.motion = {.min_speed = 30}, .orbit = BulletOrbit{.radial_speed = 2, .duration = 5}});
    run(3);
    EXPECT_EQ(bullet(id).orbit->duration, 2);
    run(3);
    expect_at(id, {40, 0});
}

TEST_F(Orbits, StandStillWhileFrozenAndGoOnFromThere) {
    const BulletId id = satellite();
    const Vektor2D place = bullet(id).position;
    shots.set_frozen(heroes, true);
    run(5);
    expect_at(id, place);
    shots.set_frozen(heroes, false);
    run(1);
    expect_at(id, Vektor2D(10, 0) + from_angle(110, 50));
}

TEST_F(Orbits, RefuseWhatIsNoNumberAndAttachedLasers) {
    const BulletOrbit bad{.turn = std::numeric_limits<float>::quiet_NaN()};
    EXPECT_FALSE(shots.spawn({.orbit = bad}, {}));
    EXPECT_FALSE(shots.set_orbit(shots.spawn({}, {}), bad));
    EXPECT_FALSE(shots.set_orbit(shots.spawn({.laser = {.type = LaserType::straight, .attached = true}}, {}),
                                 BulletOrbit()));
}

}  // namespace
}  // namespace shmup::test
