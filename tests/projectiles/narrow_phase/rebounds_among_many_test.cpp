#include <shmup/world.hpp>

#include "projectiles/fixture.hpp"

namespace shmup::test {
namespace {

// With many actors and few bullets, only the actors near a bullet's path are looked at.
TEST(GrenadesAmongManyActors, HitWhatTheyBounceIntoFromAOneWayPlatform) {
    const PieceSpec platform{.bounds = {{-50, -4}, {50, 0}}, .solidity = Solidity::one_way};
    World world({.terrain = Terrain(TerrainSpec{.boxes = {platform}})});
    for (int index = 0; index < 400; ++index)
        world.spawn({.shape = Circle{2}, .faction = invaders, .position = {index - 200, -200}});
    const ActorId above = world.spawn({.shape = Circle{2}, .faction = invaders, .position = {0, 100}});
    const Shot ball{.speed = 120, .angle = -90, .kind = {.physics = BulletPhysics{.restitution = 1}}};
    world.projectiles().spawn(ball, {heroes, {0, 5}});
    world.step();
    ASSERT_EQ(world.step().hits.size(), 1);
    EXPECT_EQ(actor_of(world.events().hits[0].target), above);
}

}  // namespace
}  // namespace shmup::test
