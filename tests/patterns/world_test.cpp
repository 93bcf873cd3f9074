#include <gtest/gtest.h>

#include <shmup/script/pattern_language.hpp>
#include <shmup/world/world.hpp>

// What the pattern language needs of a world.

namespace shmup::test {
namespace {

TEST(Teleport, OfAnActorPassesWallsAndBullets) {
    World world({.terrain = Terrain({.boxes = {{.bounds = {{40, -60}, {60, 60}}}}})});
    const Script script = compile_pattern("speed 1; turn to 90; wait 2; teleport 100, y").value();
    const ActorId boss =
        world.spawn({.faction = Faction{1}, .movement = Movement::sliding, .script = script});
    world.projectiles().spawn(Shot(), {.faction = Faction{0}, .position = {75, 2}});
    for (int tick = 0; tick < 3; ++tick) EXPECT_TRUE(world.step().hits.empty());
    ASSERT_TRUE(world.find(boss));
    EXPECT_EQ(world.find(boss)->position, Vektor2D(100, 3));
    EXPECT_EQ(world.find(boss)->previous_position(), Vektor2D(100, 2));
}

}  // namespace
}  // namespace shmup::test
