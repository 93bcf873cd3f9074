#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using Hits = ProjectileFixture;

TEST_F(Hits, FourPointsInsideATargetAllHit) {
    add_target({.shape = Circle{28}, .power = 100});
    for (const float x : {-3.0F, -1.0F, 1.0F, 3.0F}) {
        shots.spawn({.kind = {.shape = Point{}, .damage = 10}}, {.position = {x, 0}});
    }
    EXPECT_TRUE(step().hits.empty()) << "new shots sit out a step";
    EXPECT_EQ(step().hits.size(), 4);
    EXPECT_EQ(targets[0].power, 60);
    EXPECT_EQ(shots.bullet_count(), 0);
}

TEST_F(Hits, APointThatWouldJumpOverATargetHitsIt) {
    add_target({.key = 7, .tag = 8, .shape = Circle{28}});
    const BulletId id =
        launch({.speed = 60, .angle = 90, .kind = {.shape = Point{}, .look = "dart"}, .tag = 5},
               {.position = {0, -30}, .owner = 6});
    step();
    ASSERT_EQ(hits.size(), 1);
    const Hit& hit = hits[0];
    EXPECT_NEAR(hit.time, 1.0 / 30, 1e-6);
    EXPECT_TRUE(near(hit.point, {0, -28}));
    EXPECT_TRUE(near(hit.normal, {0, -1}));
    EXPECT_TRUE(hit.bullet.id == id && hit.bullet.owner == 6 && hit.bullet.tag == 5 &&
                hit.bullet.look == "dart");
    EXPECT_TRUE(hit.target.key == 7 && hit.target.tag == 8 && hit.target.faction == invaders && hit.killed);
    ASSERT_EQ(ends.size(), 1);
    EXPECT_EQ(ends[0].cause, EndCause::hit);
}

TEST_F(Hits, TheNearerOfTwoTargetsIsHit) {
    add_target({.shape = Circle{0.3F}, .position = {2.25F, 0}});
    add_target({.shape = Circle{0.3F}, .position = {1.9F, 0}});
    launch({1.5F, 0}, {0.8F, 0});
    step();
    ASSERT_EQ(hits.size(), 1);
    EXPECT_EQ(hits[0].target.index, 1);
    EXPECT_TRUE(near(hits[0].point, {1.6F, 0}));
}

TEST_F(Hits, AFastTargetRunsIntoABulletAtRest) {
    launch({0, 0}, {0, 0});
    add_target({.shape = RotatedBox{{10, 1}}, .position = {-500, 0}, .move = {1000, 0}, .angle = 90});
    step();
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].time, 0.499, 1e-5);
}

TEST_F(Hits, ABulletWhoseTargetHasDiedGoesOn) {
    add_target({.shape = Circle{1}, .position = {10, 0}});
    add_target({.shape = Circle{1}, .position = {50, 0}});
    const BulletId later = shots.spawn({.speed = 100}, {});
    const BulletId sooner = launch({.speed = 100}, {.position = {1, 0}});
    step();
    ASSERT_EQ(hits.size(), 2);
    EXPECT_TRUE(hits[0].bullet.id == sooner && hits[0].target.index == 0);
    EXPECT_TRUE(hits[1].bullet.id == later && hits[1].target.index == 1);
}

TEST_F(Hits, APiercingBulletHitsATargetOnce) {
    add_target({.shape = Circle{28}, .power = 100});
    const BulletId id = launch({0, 0}, {1, 0}, {.damage = 3, .pierces = unlimited});
    run(2);
    EXPECT_EQ(targets[0].power, 97);
    EXPECT_EQ(bullet(id).pierced, 1);
}

TEST_F(Hits, APiercingBulletEndsAtTheTargetAfterItsLast) {
    for (const float x : {10.0F, 20.0F, 30.0F, 40.0F}) add_target({.position = {x, 0}, .power = 5});
    launch({0, 0}, {100, 0}, {.pierces = 2});
    step();
    ASSERT_EQ(hits.size(), 3);
    EXPECT_TRUE(hits[1].fate == Fate::passes && hits[2].fate == Fate::spent);
    EXPECT_EQ(targets[3].power, 5);
}

TEST_F(Hits, PiercingNeedsNoSpareCapacity) {
    shots = Projectiles({.max_bullets = 60, .max_lasers = 0});
    for (int count = 0; count < 50; ++count) add_target({.shape = Circle{9}, .power = 100});
    for (int count = 0; count < 60; ++count) shots.spawn({.kind = {.pierces = unlimited}}, {});
    run(4);
    EXPECT_TRUE(ends.empty());
    EXPECT_EQ(hits.size(), 50 * 60);
}

TEST_F(Hits, AFactionHitsAllOthersAndNeverItself) {
    for (int index = 0; index < max_factions; ++index) add_target({.shape = Circle{5}}, Faction(index));
    launch({.kind = {.pierces = unlimited}}, {.faction = Faction(31)});
    EXPECT_EQ(step().hits.size(), 31);
    EXPECT_EQ(targets[31].power, 1);
}

TEST_F(Hits, TheTableIgnoresOrReports) {
    shots.factions().set(items, FactionSet::all(), Response::ignore).set(items, heroes, Response::report);
    add_target({.shape = Circle{5}, .position = {20, 0}});
    add_target({.shape = Circle{5}, .graze_shape = Circle{9}, .position = {40, 0}, .invulnerable_ticks = 9},
               heroes);
    launch({.speed = 100}, {.faction = items});
    step();
    ASSERT_EQ(hits.size(), 1);
    EXPECT_TRUE(hits[0].response == Response::report && hits[0].target.index == 1 && hits[0].damage == 0);
    EXPECT_EQ(targets[1].power, 1);
    EXPECT_TRUE(grazes.empty());
    EXPECT_EQ(shots.bullet_count(), 0);
}

TEST_F(Hits, ARuleChangesOrRefusesAHit) {
    add_target({.tag = 1, .shape = Circle{1}, .position = {10, 0}, .power = 10});
    add_target({.shape = Circle{1}, .position = {20, 0}, .power = 10});
    launch({0, 0}, {100, 0});
    step([](Hit& hit) {
        hit.damage *= 4;
        return hit.target.tag != 1;
    });
    EXPECT_EQ(hits.size(), 1);
    EXPECT_TRUE(targets[0].power == 10 && targets[1].power == 6);
}

TEST_F(Hits, ARuleMayKillAnotherTarget) {
    for (const float x : {10.0F, 20.0F}) add_target({.shape = Circle{1}, .position = {x, 0}});
    launch({0, 0}, {100, 0}, {.pierces = unlimited});
    step([&](Hit&) {
        targets[1].power = 0;
        return true;
    });
    EXPECT_EQ(hits.size(), 1);
}

TEST_F(Hits, AShieldReflectsABulletAtItsShooter) {
    add_target({.key = 1, .shape = Circle{5}}, heroes);
    add_target({.key = 2, .shape = Circle{5}, .position = {50, 0}});
    add_target({.key = 3, .shape = Circle{5}, .position = {70, 0}});
    const BulletId id = launch({.speed = 100, .kind = {.shape = Point{}}}, {.owner = 1});
    step([](Hit& hit) {
        hit.damage = 0;
        hit.fate = Fate::reflected;
        return true;
    });
    EXPECT_TRUE(near(bullet(id).position, {45, 0}));
    EXPECT_TRUE(near(views()[0].previous, {0, 0}));
    step();
    ASSERT_EQ(hits.size(), 2);
    EXPECT_TRUE(hits[1].target.key == 1 && hits[1].bullet.owner == 2 && hits[1].bullet.faction == invaders);
}

TEST_F(Hits, RecoveryShieldsForTheRestOfTheStepAndSoManyMore) {
    for (int count = 0; count < 3; ++count) launch({0, 0}, {0, 0});
    add_target({.shape = Circle{5}, .power = 10, .recovery_ticks = 3});
    EXPECT_EQ(step().hits.size(), 1);
    EXPECT_EQ(targets[0].invulnerable_ticks, 3);
    run(3);
    EXPECT_EQ(hits.size(), 1);
    EXPECT_EQ(step().hits.size(), 1);
}

TEST_F(Hits, AShotNeitherHitsNorGrazesItsOwner) {
    add_target({.key = 7, .shape = Circle{5}, .graze_shape = Circle{9}, .position = {20, 0}});
    add_target({.key = 8, .shape = Circle{5}, .position = {60, 0}});
    launch({.speed = 10}, {.faction = heroes, .owner = 7});
    run(7);
    EXPECT_TRUE(grazes.empty());
    ASSERT_EQ(hits.size(), 1);
    EXPECT_EQ(hits[0].target.key, 8);
}

TEST_F(Hits, ABulletGrazesOnce) {
    for (const float x : {0.0F, 60.0F})
        add_target({.shape = Circle{2}, .graze_shape = Circle{20}, .position = {x, 0}});
    const BulletId id = launch({-40, 12}, {5, 0});
    run(30);
    ASSERT_EQ(grazes.size(), 1);
    EXPECT_TRUE(near(grazes[0].point, {-16, 12}));
    EXPECT_TRUE(hits.empty() && bullet(id).grazed);
}

TEST_F(Hits, ProjectilesPassThroughEachOther) {
    shots.spawn({.speed = 5, .angle = 180}, {invaders, {20, 0}});
    launch({.speed = 5});
    run(10);
    EXPECT_EQ(shots.bullet_count(), 2);
}

TEST_F(Hits, ABulletWithPowerIsShotDownBeforeItLands) {
    add_target({.shape = Circle{5}, .position = {-10, 0}}, heroes);
    const BulletId missile =
        shots.spawn({.speed = 100, .angle = 180, .kind = {.power = 2}}, {invaders, {50, 0}});
    for (int count = 0; count < 3; ++count) shots.spawn({.speed = 100}, {});
    run(2);
    ASSERT_EQ(hits.size(), 2);
    EXPECT_TRUE(hits[0].target.bullet == missile && !hits[0].killed && hits[1].killed);
    EXPECT_TRUE(ends[1].bullet.id == missile && ends[1].cause == EndCause::shot_down);
    EXPECT_TRUE(near(ends[1].bullet.position, {28, 0}));
    EXPECT_EQ(targets[0].power, 1);
    EXPECT_EQ(shots.bullet_count(), 1);
}

TEST_F(Hits, ALongBulletLiesAlongItsHeading) {
    add_target({.shape = Circle{1}, .position = {15, 0}});
    add_target({.shape = Circle{1}, .position = {0, 15}});
    launch({.angle = 90, .kind = {.shape = Capsule{20, 1}, .pierces = unlimited}});
    step();
    ASSERT_EQ(hits.size(), 1);
    EXPECT_EQ(hits[0].target.index, 1);
}

TEST_F(Hits, AFrozenFactionHangsWhileTheRestPlayOn) {
    const BulletId frozen =
        shots.spawn({.speed = 1, .kind = {.lifetime = 2}, .motion = {.turn = 9}}, {invaders});
    const BulletId free = launch({.speed = 1});
    shots.set_frozen(invaders, true);
    run(10);
    EXPECT_TRUE(near(bullet(free).position, {10, 0}));
    EXPECT_TRUE(bullet(frozen).position == Vektor2D(0, 0) && bullet(frozen).velocity == Vektor2D(1, 0));
    EXPECT_EQ(bullet(frozen).age, 0);
    add_target({.shape = Circle{1}, .position = {-30, 0}, .move = {60, 0}}, heroes);
    EXPECT_EQ(step().hits.size(), 1);
}

}  // namespace
}  // namespace shmup::test
