#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

using Selections = ProjectileFixture;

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
