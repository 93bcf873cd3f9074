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

TEST(Orbits, AScriptsTurnOfABeamThatRestsAtItsCentreIsSwept) {
    World world(
        {.catalogue = {.shots = {{"beam", {.laser = {.type = LaserType::straight, .length = 200}}}}}});
    world.start(
        compile_pattern("fire beam toward 0 speed 0 set orbit = 5 with { wait 3; turn by 90 }").value());
    world.spawn({.shape = Circle{2}, .faction = Faction{0}, .position = {70, 70}, .power = 100});
    std::vector<float> times;
    for (int tick = 0; tick < 8; ++tick) {
        for (const Hit& hit : world.step().hits) times.push_back(hit.time);
    }
    ASSERT_EQ(times.size(), 1U);
    EXPECT_NEAR(times[0], 0.5, 0.1);
}

}  // namespace
}  // namespace shmup::test
