#include <cmath>

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

class Grenades : public ProjectileFixture {
protected:
    BulletId toss(Vektor2D position, Vektor2D velocity, BulletPhysics physics = {},
                  const Motion& motion = {.gravity = {0, -0.25F}}, const Shape& shape = Circle{4}) {
        const BulletId id = launch(position, velocity, {.shape = shape, .physics = physics});
        shots.set_motion(id, motion);
        return id;
    }
    void build(std::vector<PieceSpec> boxes) { terrain = Terrain(TerrainSpec{.boxes = std::move(boxes)}); }
    void run_with_terrain(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            terrain.step();
            step();
        }
    }
    bool rests_at(BulletId id, Vektor2D place) {
        const Bullet before = bullet(id);
        const std::size_t events = walls.size();
        run(100);
        return near(before.position, place) && bullet(id).position == before.position &&
               bullet(id).velocity == Vektor2D(0, 0) && walls.size() == events;
    }

    const Rect ground{{-1000, -50}, {1000, 0}};
};

TEST_F(Grenades, LoseSpeedIntoAWallByRestitutionAndAlongItByFriction) {
    build_walls({ground});
    const BulletId id = toss({0, 8}, {6, -8}, {.restitution = 0.5F, .friction = 0.25F}, {});
    step();
    // The wall changes its speed from -8 to 4, and a quarter of that is 3.
    EXPECT_EQ(bullet(id).velocity, Vektor2D(3, 4));
    EXPECT_EQ(bullet(id).position, Vektor2D(4.5F, 6));
    ASSERT_EQ(walls.size(), 1);
    EXPECT_TRUE(walls[0].bounced && walls[0].time == 0.5F && walls[0].bullet.velocity == Vektor2D(6, -8));
    EXPECT_EQ(bullet(id).bounces, 1);
}

TEST_F(Grenades, AreNeverTurnedBackByFriction) {
    build_walls({ground});
    const BulletId id = toss({0, 8}, {6, -8}, {.restitution = 0.5F, .friction = 100}, {});
    step();
    EXPECT_EQ(bullet(id).velocity, Vektor2D(0, 4));
}

TEST_F(Grenades, RiseToTheSquareOfTheirRestitutionWheneverInATickTheyLand) {
    build_walls({ground});
    for (const float restitution : {0.5F, 0.75F, 1.0F}) {
        for (float height = 100; height < 107; ++height) {
            const BulletId id = toss({0, 4 + height}, {0, 0}, {.restitution = restitution});
            while (bullet(id).bounces == 0) step();
            float top = 0;
            for (; bullet(id).bounces == 1; step()) top = std::max(top, bullet(id).position.y - 4);
            EXPECT_NEAR(top, restitution * restitution * height, 0.06F);
            shots.clear();
        }
    }
}

TEST_F(Grenades, ComeToRestAfterAFewBouncesAtAnyScale) {
    for (const float unit : {1.0F / 32, 1.0F, 64.0F}) {
        build_walls({{unit * ground.min, unit * ground.max}});
        walls.clear();
        // It lands at 7, and rebounds at 3.5, 1.75 and 0.875. The next would be under two ticks of gravity.
        const BulletId id =
            toss({0, unit * 102}, {0, 0}, {}, {.gravity = {0, unit * -0.25F}}, Circle{unit * 4});
        run(100);
        EXPECT_EQ(walls.size(), 4);
        EXPECT_TRUE(rests_at(id, {0, unit * 4}));
        shots.clear();
    }
}

TEST_F(Grenades, SkidToAStopOverTilesAndKeepTheirHeading) {
    terrain = grid_from_rows({"########################################"}, 8);
    const BulletId id = toss({300, 12}, {-5, 0}, {.friction = 0.25F});
    run(80);
    // It loses a sixteenth on each tick: 4.9375 + 4.875 + ... + 0.0625 = 197.5.
    EXPECT_TRUE(rests_at(id, {102.5F, 12}));
    EXPECT_TRUE(walls.empty());
    EXPECT_EQ(bullet(id).heading, Vektor2D(-1, 0));
    EXPECT_EQ(views().at(0).previous, bullet(id).position);
}

TEST_F(Grenades, HoldOnASlopeNoSteeperThanTheirFriction) {
    build({{.bounds = {{0, 0}, {400, 200}}, .slope = {0, 1}}});
    const Vektor2D place = Vektor2D(300, 150) + 4.0F * unit({-1, 2});
    const BulletId holds = toss(place, {0, 0}, {.friction = 0.5F});
    const BulletId slips = toss(place, {0, 0}, {.friction = 0.4F});
    run(100);
    // Gravity gives 0.25 / sqrt(5) a tick, and friction takes four fifths of that.
    EXPECT_TRUE(near(bullet(slips).velocity, {-2, -1}));
    EXPECT_TRUE(rests_at(holds, place));
    EXPECT_TRUE(walls.empty());
}

TEST_F(Grenades, SettleInAGrooveOrACornerWithoutFriction) {
    for (const float depth : {20.0F, 100.0F, 500.0F}) {
        build({{.bounds = {{-100, 0}, {0, depth}}, .slope = {1, 0}},
               {.bounds = {{0, 0}, {100, depth}}, .slope = {0, 1}}});
        const BulletId id = toss({-5, 60}, {0, 0}, {.friction = 0});
        run(2500);
        EXPECT_TRUE(rests_at(id, {0, 4 * glm::length(Vektor2D(100, depth)) / 100})) << depth;
        shots.clear();
    }
    build({{.bounds = {{-100, 0}, {0, 100}}}, {.bounds = {{0, 0}, {100, 100}}, .slope = {0, 1}}});
    const BulletId id = toss({50, 70}, {0, 0}, {.friction = 0});
    run(300);
    EXPECT_TRUE(rests_at(id, {4, 4 + 4 * std::sqrt(2.0F)}));
}

TEST_F(Grenades, FallWhenTheirFloorGoes) {
    build_walls({ground, {{-20, 90}, {20, 100}}});
    const BulletId id = toss({0, 120}, {0, 0});
    run(100);
    EXPECT_TRUE(rests_at(id, {0, 104}));
    terrain.remove(terrain.box_id(1));
    run(100);
    EXPECT_TRUE(rests_at(id, {0, 4}));
}

TEST_F(Grenades, RideAMovingPieceForAsLongAsItGoesOn) {
    for (const Solidity solidity : {Solidity::solid, Solidity::one_way}) {
        for (const Vektor2D velocity : {Vektor2D(1.3F, 0), Vektor2D(0.7F, 0.9F), Vektor2D(-0.3F, -1.1F)}) {
            build({});
            const PieceId lift = terrain.spawn({.bounds = {{-90, -10}, {90, 0.3F}}, .solidity = solidity});
            terrain.set_velocity(lift, velocity);
            const BulletId id = toss({0, 10}, {0, 0});
            run_with_terrain(100);
            const Vektor2D seat = bullet(id).position - terrain.find(lift)->top_left();
            walls.clear();
            run_with_terrain(3000);
            EXPECT_EQ(bullet(id).velocity, velocity);
            EXPECT_NEAR(bullet(id).position.y, terrain.find(lift)->bounds.max.y + 4, 0.005F);
            EXPECT_NEAR(bullet(id).position.x, terrain.find(lift)->bounds.min.x + seat.x, 0.1F);
            EXPECT_TRUE(walls.empty());
            shots.clear();
        }
    }
}

TEST_F(Grenades, AreKnockedOnAndThenPushedByAPiece) {
    build_walls({ground});
    const BulletId id = toss({0, 4}, {0, 0});
    const PieceId ram = terrain.spawn({.bounds = {{-30, 0}, {-10, 20}}});
    terrain.set_velocity(ram, {2, 0});
    while (walls.empty()) run_with_terrain(1);
    EXPECT_NEAR(bullet(id).velocity.x, 3, 0.1F);
    run_with_terrain(200);
    EXPECT_TRUE(near(bullet(id).position, {terrain.find(ram)->bounds.max.x + 4, 4}));
    EXPECT_LE(walls.size(), 3);
}

TEST_F(Grenades, RollToAStopSeenFromAbove) {
    build_walls({{{34, -50}, {50, 50}}});
    const BulletId id = toss({0, 0}, {4.25F, 0}, {}, {.acceleration = -0.25F});
    run(40);
    // 4 + 3.75 + ... + 1.5 is 30.25, so it meets the wall at 1.5, with a sixth of that tick left. It comes
    // back by 0.125, 0.5 and 0.25.
    EXPECT_EQ(walls.size(), 1);
    EXPECT_TRUE(rests_at(id, {29.125F, 0}));
}

TEST_F(Grenades, RiseThroughAOneWayPlatformAndLandOnIt) {
    build({{.bounds = ground}, {.bounds = {{-50, 40}, {50, 44}}, .solidity = Solidity::one_way, .tag = 7}});
    const BulletId lands = toss({0, 10}, {0, 7});
    const BulletId falls = toss({0, 10}, {0, 7}, {.lands_on_one_way = false});
    const BulletId too_low = toss({0, 10}, {0, 4.1F});
    const BulletId fast = toss({0, 500}, {0, -5000}, {.restitution = 0});
    run(200);
    EXPECT_TRUE(walls.at(0).bullet.id == fast && walls[0].piece_tag == 7 && near(walls[0].point, {0, 44}));
    EXPECT_TRUE(rests_at(lands, {0, 48}) && rests_at(fast, {0, 48}));
    EXPECT_TRUE(rests_at(falls, {0, 4}) && rests_at(too_low, {0, 4}));
}

TEST_F(Grenades, StayOnAOneWayBridgeOverItsCrest) {
    build({{.bounds = {{-50, -10}, {0, 0}}, .solidity = Solidity::one_way},
           {.bounds = {{0, -50}, {50, 0}}, .solidity = Solidity::one_way, .slope = {1, 0}},
           {.bounds = {{50, -60}, {900, -50}}, .solidity = Solidity::one_way}});
    const BulletId id = toss({-2, 4}, {0.6F, 0});
    run(200);
    EXPECT_GT(bullet(id).position.x, 50);
    EXPECT_TRUE(rests_at(id, {bullet(id).position.x, -46}));
}

TEST_F(Grenades, SlideFurtherOnIceAndGoWithAConveyor) {
    build({{.bounds = ground, .grip = 0.5F}, {.bounds = ground.moved({0, 100}), .surface_speed = -2}});
    const BulletId carried = toss({0, 104}, {0, 0}), on_ice = toss({0, 4}, {5, 0});
    run(80);
    EXPECT_EQ(bullet(on_ice).velocity, Vektor2D(2.5F, 0));
    EXPECT_EQ(bullet(carried).velocity, Vektor2D(-2, 0));
}

TEST_F(Grenades, StopBouncingOffTheWallAtTheEndOfAConveyor) {
    build({{.bounds = ground, .surface_speed = 4}, {.bounds = {{50, 0}, {60, 50}}}});
    for (const float friction : {0.25F, 1.0F, 5.0F, 100.0F}) {
        const BulletId id = toss({0, 4}, {0, 0}, {.friction = friction});
        run(300);
        EXPECT_TRUE(rests_at(id, {46, 4})) << friction;
    }
}

TEST_F(Grenades, KeepALongHitboxLevel) {
    build_walls({ground});
    const BulletId id = toss({0, 50}, {0, 0}, {}, {.gravity = {0, -0.25F}}, Capsule{10, 2});
    run(100);
    EXPECT_TRUE(rests_at(id, {0, 2}));
}

TEST_F(Grenades, SayWhereTheyAreWhenTheFuseEnds) {
    build_walls({ground});
    launch({.kind = {.shape = Circle{4}, .lifetime = 120, .physics = BulletPhysics{}},
            .motion = {.gravity = {0, -0.25F}}},
           {.position = {30, 60}});
    run(119);
    EXPECT_TRUE(ends.empty());
    ASSERT_EQ(step().bullet_ends.size(), 1);
    EXPECT_TRUE(ends[0].cause == EndCause::expired && near(ends[0].bullet.position, {30, 4}));
}

TEST_F(Grenades, HitAndAreShotDownWhereTheyLie) {
    build_walls({ground});
    const BulletId mine = toss({0, 4}, {0, 0});
    add_target({.shape = Circle{2}, .position = {-20, 9}, .move = {30, 0}});
    const Shot fragile{.kind = {.shape = Circle{4}, .power = 1, .physics = BulletPhysics{}},
                       .motion = {.gravity = {0, -2}}};
    const BulletId shot_down = shots.spawn(fragile, {invaders, {200, 4}});
    shots.spawn({shots.add_kind({.shape = Point{}}), heroes, {160, 7.9F}, {40.5F, 0}});
    run(2);
    ASSERT_EQ(ends.size(), 3);
    EXPECT_TRUE(ends[0].bullet.id == mine && near(ends[0].bullet.position, {0, 4}));
    EXPECT_TRUE(ends[1].bullet.id == shot_down && near(ends[1].bullet.position, {200, 4}));
}

TEST_F(Grenades, HitWhatPassesWhileTheyLieInASharpCornerFarFromTheOrigin) {
    TerrainGrid grid{.columns = 2, .rows = 1, .cell_size = {24, 72}, .origin = {-32744, 32624}};
    grid.set(0, 0);
    grid.set(1, 0, {.slope = {0, 1}});
    terrain = grid;
    toss({-32717, 32642.4863F}, {0, 0}, {}, {.gravity = {0, -4}}, Circle{3});
    add_target({.shape = Circle{2}, .position = {-32717, 32660}, .move = {0, -30}});
    EXPECT_EQ(step().hits.size(), 1);
}

TEST_F(Grenades, WaitWhileFrozenOrFadingIn) {
    build_walls({ground});
    const Shot shot{
        .speed = 3, .kind = {.physics = BulletPhysics{}}, .motion = {.gravity = {0, -1}}, .spawn_delay = 5};
    const BulletId id = launch(shot, {.position = {0, 50}});
    run(5);
    shots.set_frozen(heroes, true);
    run(5);
    EXPECT_EQ(bullet(id).position, Vektor2D(0, 50));
    shots.set_frozen(heroes, false);
    step();
    EXPECT_EQ(bullet(id).position, Vektor2D(3, 49));
}

TEST_F(Grenades, EndWhenAPieceCrushesThem) {
    build_walls({ground});
    toss({0, 4}, {0, 0});
    terrain.set_velocity(terrain.spawn({.bounds = {{-50, 20}, {50, 60}}}), {0, -1});
    run_with_terrain(30);
    ASSERT_EQ(ends.size(), 1);
    EXPECT_TRUE(ends[0].cause == EndCause::wall && std::abs(ends[0].bullet.position.x) < 1);
    EXPECT_LE(walls.size(), 4);  // The piece first knocks it into the floor and back.
}

TEST_F(Grenades, EndWhenAPieceCrushesThemIntoAGroove) {
    build({{.bounds = {{-50, -50}, {0, 0}}, .slope = {1, 0}},
           {.bounds = {{0, -50}, {50, 0}}, .slope = {0, 1}}});
    toss({0, -40}, {0, 0});
    run(50);
    walls.clear();
    terrain.set_velocity(terrain.spawn({.bounds = {{-3, 0}, {3, 60}}}), {0, -6});
    run_with_terrain(7);
    ASSERT_EQ(ends.size(), 1);
    EXPECT_TRUE(ends[0].cause == EndCause::wall && near(ends[0].bullet.position, {0, -44.34F}));
    EXPECT_LE(walls.size(), 8);
}

TEST_F(Grenades, WithImpossibleNumbersAreRefused) {
    for (const BulletPhysics physics : {BulletPhysics{.restitution = -0.1F},
                                        BulletPhysics{.restitution = 1.1F}, BulletPhysics{.restitution = NAN},
                                        BulletPhysics{.friction = -1}, BulletPhysics{.friction = INFINITY}})
        EXPECT_FALSE(shots.spawn({.kind = {.physics = physics}}, {}));
}

TEST_F(Grenades, AreNoLasers) {
    build_walls({ground});
    const Shot shot{.speed = 5,
                    .angle = -90,
                    .kind = {.bounces = 1, .physics = BulletPhysics{}},
                    .laser = {.type = LaserType::curved}};
    const BulletId id = launch(shot, {.position = {0, 20}});
    run(10);
    EXPECT_TRUE(near(bullet(id).velocity, {0, 5}));
}

}  // namespace
}  // namespace shmup::test
