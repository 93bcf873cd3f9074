// No part of a laser hits through a wall.

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

class LasersAndWalls : public ProjectileFixture {
protected:
    std::vector<std::size_t> targets_hit(int ticks = 1) {
        run(ticks);
        std::vector<std::size_t> indices;
        for (std::size_t index = 0; index < targets.size(); ++index) {
            if (targets[index].power <= 0) indices.push_back(index);
        }
        return indices;
    }

    static constexpr Laser wide{.type = LaserType::straight, .length = 500, .width = 60};
};

using Indices = std::vector<std::size_t>;

TEST_F(LasersAndWalls, AWideBeamStaysInItsCorridor) {
    build_walls(
        {{{100, -14}, {104, 14}}, {{-14, -14}, {-10, 14}}, {{-14, 10}, {104, 14}}, {{-14, -14}, {104, -10}}});
    for (const Vektor2D place : {Vektor2D(110, 0), {-20, 0}, {50, 20}, {50, -20}, {50, 7}, {-7, 0}})
        add_target({.shape = Circle{3}, .graze_shape = Circle{4}, .position = place});
    for (const float turn : {0.0F, 70.0F}) {
        launch({.motion = {.turn = turn}, .laser = wide});
        EXPECT_EQ(targets_hit(6), (Indices{4, 5}));
    }
    for (const Graze& graze : grazes) EXPECT_GE(graze.target.index, 4);
}

TEST_F(LasersAndWalls, ABeamsSideHitsWhatSticksOutFromBehindAWall) {
    build_walls({{{0, 10}, {100, 12}}});
    add_target({.shape = Capsule{30, 2}, .position = {85, 20}});
    launch({.laser = wide});
    EXPECT_EQ(targets_hit(), Indices{0});
}

TEST_F(LasersAndWalls, ABeamDoesNotStopAtATargetThatAWallShields) {
    build_walls({{{0, 10}, {200, 12}}});
    add_target({.shape = Circle{3}, .position = {100, 20}});
    add_target({.shape = Circle{3}, .position = {400, 0}});
    launch({.laser = {.type = LaserType::straight, .width = 60, .stops_at_target = true}});
    EXPECT_EQ(targets_hit(), Indices{1});
}

TEST_F(LasersAndWalls, ABeamThatIsCarriedPastAPillarHitsOnlyOutsideItsShadow) {
    build_walls({{{100, 20}, {110, 40}}, {{100, 70}, {110, 200}}});
    for (const float y : {10.0F, 30.0F, 55.0F, 90.0F}) add_target({.shape = Circle{1}, .position = {200, y}});
    add_target({.key = 9, .hittable = false}, heroes);
    launch({.laser = {.type = LaserType::straight, .width = 2, .attached = true}}, {.owner = 9});
    targets.back().move = {0, 60};
    EXPECT_EQ(targets_hit(), (Indices{0, 2}));
    targets[2].power = 1;
    targets.back().position.y = 45;
    EXPECT_EQ(targets_hit(), (Indices{0, 2})) << "it ends this move behind a pillar";
}

TEST_F(LasersAndWalls, AMovingWallShieldsATargetThatMovesWithIt) {
    terrain = Terrain(TerrainSpec());
    terrain.set_velocity(terrain.spawn({{{100, -50}, {104, 50}}}), {30, 0});
    add_target({.shape = Circle{3}, .position = {115, 0}, .move = {30, 0}});
    launch({.laser = {.type = LaserType::straight}});
    terrain.step();
    EXPECT_EQ(targets_hit(), Indices{});
}

TEST_F(LasersAndWalls, ACurvedOnesTrailDoesNotCutThroughAWallBetweenItsBounces) {
    // The head goes down, bounces off the floor and comes up again, round a sealed box.
    build_walls({{{-200, -70}, {200, -52}},
                 {{40, -8}, {60, -6}},
                 {{40, 6}, {60, 8}},
                 {{40, -8}, {42, 8}},
                 {{58, -8}, {60, 8}}});
    add_target({.shape = Circle{3}, .position = {50, 0}});
    add_target({.shape = Circle{3}, .position = {20, 0}});
    launch({.speed = 141.42F,
            .angle = -45,
            .kind = {.bounces = 1},
            .laser = {.type = LaserType::curved, .width = 4}});
    EXPECT_EQ(targets_hit(3), Indices{1});
}

TEST_F(LasersAndWalls, ACurvedOneThatIsWidenedDoesNotReachThroughAWall) {
    build_walls({{{-100, 5}, {30, 7}}});
    const BulletId id = launch({.speed = 20, .laser = {.type = LaserType::curved, .width = 2}});
    run(5);
    shots.set_laser(id, {.type = LaserType::curved, .width = 40});
    for (const float y : {12.0F, -12.0F}) add_target({.shape = Circle{1}, .position = {5, y}});
    EXPECT_EQ(targets_hit(), Indices{1});
}

TEST_F(LasersAndWalls, ACurvedOneHitsWhatComesOutOfAWallBesideItAtThatMoment) {
    build_walls({{{-100, 5}, {30, 20}}});
    const BulletId id = launch({.speed = 20, .laser = {.type = LaserType::curved, .width = 2}});
    run(5);
    shots.set_laser(id, {.type = LaserType::curved, .width = 18});
    add_target({.shape = Point{}, .position = {10, 12}, .move = {0, -10}});
    ASSERT_EQ(step().hits.size(), 1U);
    EXPECT_NEAR(hits[0].time, 0.7, 1e-3);
}

TEST_F(LasersAndWalls, ACurvedOneThatIsStoppedAtOnceStillHurts) {
    build_walls({{{5, -100}, {30, 100}}});
    launch({.speed = 20, .laser = {.type = LaserType::curved, .width = 10}});
    add_target({.shape = Point{}, .position = {-2, 20}, .move = {0, -40}});
    EXPECT_EQ(step().hits.size(), 1U);
}

TEST_F(LasersAndWalls, ATipThatRunsAlongAThinWallHitsWhatIsBehindItAtItsEnd) {
    build_walls({{{100, 0}, {100.5F, 60}}});
    add_target({.shape = Box{{16, 26}}, .position = {116.5F, 14}});
    launch({.speed = 0,
            .angle = 45,
            .motion = {.turn = -60},
            .laser = {.type = LaserType::straight, .length = 300, .width = 1}});
    ASSERT_EQ(step().hits.size(), 1U);
    EXPECT_NEAR(hits[0].time, 0.75, 0.01);
}

// The hits of a beam's first move. The first target is its owner, and stands still until then.
std::vector<Hit> hits_of_beam(const Laser& laser, const Shooter& shooter, std::vector<Target> targets,
                              Vektor2D move, const Terrain* terrain) {
    Projectiles shots;
    shots.spawn({.laser = laser}, shooter);
    shots.step({.targets = targets, .terrain = terrain});
    targets[0].move = move;
    const std::span<const Hit> hits = shots.step({.targets = targets, .terrain = terrain}).hits;
    return {hits.begin(), hits.end()};
}

constexpr Laser thin_attached_beam{.type = LaserType::straight, .length = 200, .width = 2, .attached = true};

TEST(MovingBeams, OneWhoseMuzzleEndsInAWallHitsFromWhereItWasBefore) {
    const Terrain terrain({.boxes = {{.bounds = {{10, 30}, {20, 99}}}}});
    const std::vector<Target> targets{
        {.key = 1}, {.key = 2, .faction = Faction{1}, .shape = Circle{2}, .position = {230, 10}}};
    const std::vector<Hit> hits =
        hits_of_beam(thin_attached_beam, {.position = {50, 0}, .owner = 1}, targets, {0, 40}, &terrain);
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].time, 7.0 / 40, 0.01);
}

TEST(MovingBeams, OneThatAWallCutsOnlyLaterHitsAtItsFullLengthFirst) {
    const Terrain terrain({.boxes = {{.bounds = {{100, 30}, {120, 99}}}}});
    const std::vector<Target> targets{
        {.key = 1},
        {.key = 2, .faction = Faction{1}, .shape = Capsule{50, 1}, .position = {130, 15}, .angle = -15}};
    const std::vector<Hit> hits = hits_of_beam(thin_attached_beam, {.owner = 1}, targets, {0, 40}, &terrain);
    ASSERT_EQ(hits.size(), 1);
    EXPECT_LT(hits[0].time, 0.1F);
}

TEST(MovingBeams, OneThatStopsAtATargetHurtsItFarFromTheOrigin) {
    const std::vector<Target> targets{
        {.key = 1}, {.key = 2, .faction = Faction{1}, .shape = Box{{8, 8}}, .position = {1e6F + 40, 0}}};
    const Laser laser{.type = LaserType::straight, .length = 100, .stops_at_target = true};
    EXPECT_EQ(hits_of_beam(laser, {.position = {1e6F, 0}}, targets, {0, 0}, nullptr).size(), 1);
}

TEST(MovingBeams, OneThatStopsAtATargetHurtsItAtOnceHoweverShallowTheirAngle) {
    const Laser laser{.type = LaserType::straight, .length = 200, .width = 4, .stops_at_target = true};
    for (int round = 0; round < 80; ++round) {
        const Vektor2D source(0, round % 2 == 0 ? 1e6F : 32768);
        const float turn = round % 4 < 2 ? 0 : 0.1F, angle = 0.8F + 0.02F * static_cast<float>(round);
        std::vector<Target> targets{
            {.key = 1, .faction = invaders, .shape = Box{{40, 3}}, .position = source + Vektor2D(60, 6)}};
        Projectiles shots;
        shots.spawn({.motion = {.turn = turn}, .laser = laser}, {.position = source, .angle = angle});
        shots.step({.targets = targets});
        const std::span<const Hit> hits = shots.step({.targets = targets}).hits;
        ASSERT_EQ(hits.size(), 1) << round;
        EXPECT_TRUE(turn == 0 || hits[0].time == 0) << round;
    }
}

TEST(MovingBeams, ACurvedOneHitsWhatFollowsItsHeadFromTouchingIt) {
    Projectiles shots;
    shots.spawn({.speed = 30, .laser = {.type = LaserType::curved, .width = 4}}, {});
    shots.step();
    std::vector<Target> targets{
        {.key = 1, .faction = Faction{1}, .shape = Circle{8}, .position = {-10, 0}, .move = {5, 0}}};
    EXPECT_EQ(shots.step({.targets = targets}).hits.size(), 1);
}

}  // namespace
}  // namespace shmup::test
