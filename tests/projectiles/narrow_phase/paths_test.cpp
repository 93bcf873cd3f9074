// Targets that have paths, and bullets that turn or bounce while they are targets themselves.

#include <limits>

#include "projectiles/narrow_phase/substeps.hpp"

namespace shmup::test {
namespace {

using Paths = ProjectileFixture;

TEST_F(Paths, ATargetIsMetAtItsCornerAndNotAlongItsChord) {
    const std::array<TimedPose, 3> path{{{0, {0, 0}}, {0.5F, {0, 100}}, {1, {100, 100}}}};
    for (const Shot& shot : {Shot{}, Shot{.laser = {.type = LaserType::straight, .length = 9}},
                             Shot{.laser = {.type = LaserType::curved}}}) {
        targets.clear();
        shots.clear();
        shots.spawn(shot, {heroes, {50, 50}});
        const BulletId at_corner = launch(shot, {heroes, {0, 100}});
        add_target(target_along(path, Circle{2})).graze_shape = Circle{12};
        const ProjectileEvents& events = step();
        ASSERT_TRUE(events.hits.size() == 1 && events.grazes.size() == 1);
        EXPECT_TRUE(events.hits[0].bullet.id == at_corner && events.grazes[0].bullet.id == at_corner);
        EXPECT_NEAR(events.hits[0].time, 0.475, 0.006);
        EXPECT_NEAR(events.grazes[0].time, 0.425, 0.006);
    }
}

TEST_F(Paths, AnInstantMoveIsSweptAndAPathThatIsNotFiniteIsPassedBy) {
    launch({0, 0}, {0, 0}, {.pierces = unlimited});
    const std::array<TimedPose, 2> instant{{{0.5F, {-50, 0}}, {0.5F, {50, 0}}}};
    const std::array<TimedPose, 2> broken{
        {{0, {0, 0}}, {1, {0, 0}, std::numeric_limits<float>::quiet_NaN()}}};
    add_target({.shape = Circle{9}, .path = broken});
    add_target(target_along(instant, Circle{1}));
    ASSERT_EQ(step().hits.size(), 1);
    EXPECT_EQ(hits[0].target.index, 1);
}

TEST_F(Paths, ALongBulletSweepsItsTurnButNotThroughAWall) {
    for (const float angle : {45.0F, 135.0F, 225.0F})
        add_target({.shape = Circle{1}, .position = from_angle(angle, 48)});
    build_walls({{{-25, -30}, {-20, -15}}});
    launch({.kind = {.shape = Capsule{50, 1}, .pierces = unlimited}, .motion = {.turn = 90}});
    ASSERT_EQ(step().hits.size(), 1);
    EXPECT_EQ(hits[0].target.index, 0);
    EXPECT_NEAR(hits[0].time, 0.47, 0.01);
}

TEST_F(Paths, ALongBulletHitsATargetThatAPillarHidesOnlyOnceItHasTurnedPastThat) {
    add_target({.shape = Circle{20}, .position = from_angle(70, 45)});
    build_walls({Rect::around(from_angle(43, 20), {1, 1})});
    launch({.kind = {.shape = Capsule{50, 1}}, .motion = {.turn = 90}});
    ASSERT_EQ(step().hits.size(), 1);
    EXPECT_NEAR(hits[0].time, 0.55, 0.06);
    EXPECT_TRUE(terrain.sees({0, 0}, hits[0].point));
}

TEST_F(Paths, ALongBulletThatHasTurnedIntoAWallHitsNothingBeyondIt) {
    build_walls({{{-100, -12}, {100, -10}}});
    add_target({.shape = Circle{5}, .position = {0, -20}});
    shots.set_heading(launch({.speed = 1, .kind = {.shape = Capsule{30, 1}}}), 90);
    EXPECT_TRUE(step().hits.empty());
}

TEST_F(Paths, AShootableBulletIsATargetAlongItsBounceAndOnlyUntilItEnds) {
    build_walls({{{50, -90}, {54, 90}}});
    for (const int bounces : {0, 1}) {
        shots.clear();
        ends.clear();
        shots.spawn({}, {heroes, {70, 35}});  // On the straight line, beyond the wall.
        shots.spawn({.kind = {.shape = Point{}}}, {heroes, {20, 40}});
        const KindId missile = shots.add_kind({.shape = Circle{1}, .bounces = bounces, .power = 1});
        shots.spawn({missile, invaders, {-1, 0}, {100, 50}});
        step_unrecorded();
        EXPECT_EQ(step().hits.size(), bounces);
        EXPECT_EQ(ends.at(0).cause, bounces == 0 ? EndCause::wall : EndCause::shot_down);
    }
    EXPECT_TRUE(near(ends[0].bullet.position, {20, 39.5F}, 1));
    EXPECT_TRUE(near(ends[0].bullet.velocity, {-100, 50}));
}

TEST_F(Paths, AShootableBulletIsATargetAsItTurnsAndAsAWallPushesIt) {
    shots.spawn({}, {heroes, from_angle(45, 40)});
    launch({.kind = {.shape = Capsule{50, 1}, .power = 1}, .motion = {.turn = 90}}, {invaders});
    EXPECT_EQ(step().hits.size(), 1);

    shots.spawn({.kind = {.ignores_terrain = true}}, {heroes, {20, 0}});
    launch({.kind = {.power = 1}}, {invaders});
    shots.set_frozen(invaders, true);
    terrain = Terrain(TerrainSpec());
    terrain.set_velocity(terrain.spawn({{{-20, -9}, {-10, 9}}}), {50, 0});
    terrain.step();
    EXPECT_EQ(step().hits.size(), 1);
}

// There are enough bullets for each way of finding candidates to be used in some scene.
TEST(RandomPaths, TurningBulletsHitWhatSmallStepsHitAndNothingElse) {
    constexpr int substeps = 60;
    std::size_t hit_count = 0;
    for (const auto& [bullet_count, target_count] : {std::pair(400, 3), {100, 20}, {700, 6}}) {
        Random random(bullet_count);
        const Rect field{{-250, -250}, {250, 250}};
        std::vector<std::vector<TimedPose>> paths(target_count);
        std::vector<Target> targets;
        for (std::vector<TimedPose>& path : paths) {
            path = random_path(random, random.point_in(field), 50, 200);
            targets.push_back(target_along(path, random_shape(random, 40)));
        }
        Projectiles shots;
        std::vector<Shot> fired;
        for (int count = 0; count < bullet_count; ++count) {
            fired.push_back({random.real(0, 20),
                             random.real(0, 360),
                             {.shape = random_shape(random, 12), .pierces = unlimited},
                             {.turn = count % 4 == 0 ? 0 : random.real(-200, 200)}});
            shots.spawn(fired.back(), {heroes, random.point_in(field)});
        }
        shots.step();
        const Projectiles before = shots;
        std::vector<float> times(fired.size() * targets.size(), 2);
        for (const Hit& hit : shots.step({targets}).hits)
            times[(hit.bullet.id.bits() - 1) * targets.size() + hit.target.index] = hit.time;

        for (std::size_t pair = 0; pair < times.size(); ++pair) {
            const BulletId id(pair / targets.size() + 1);
            const Shot& shot = fired[id.bits() - 1];
            const Target& target = targets[pair % targets.size()];
            const std::array<TimedPose, 2> own{{{0, *before.position(id), shot.angle},
                                                {1, *shots.position(id), shot.angle + shot.motion.turn}}};
            const auto gap_at = [&](float time) {
                return separation(collider_along(shot.kind.shape, own, time),
                                  collider_along(target.shape, target.path, time))
                    .distance;
            };
            if (times[pair] <= 1) {
                ++hit_count;
                ASSERT_LT(gap_at(times[pair]), 0.01) << pair;
            }
            for (int substep = 0; substep <= substeps && static_cast<float>(substep) < times[pair] * substeps;
                 ++substep)
                ASSERT_GT(gap_at(static_cast<float>(substep) / substeps), -0.01) << pair;
        }
    }
    EXPECT_GT(hit_count, 100);
}

}  // namespace
}  // namespace shmup::test
