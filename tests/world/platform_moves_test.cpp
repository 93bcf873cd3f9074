// The optional platform moves, for an actor in a world.

#include <gtest/gtest.h>

#include <shmup/world/world.hpp>

namespace shmup::test {
namespace {

struct Climber {
    World world;
    ActorId hero;

    Climber() : world({.terrain = tower()}) {
        hero = world.spawn({.shape = Box{{12, 16}},
                            .position = {48, 48},
                            .movement = Movement::platforming,
                            .tuning = {.wall_slide_speed = 2, .wall_jump_speed = 9, .air_jumps = 1}});
    }
    static TerrainGrid tower() {
        TerrainGrid grid = grid_from_rows({"#H...#", "#H...#", "#H...#", "#H...#", "##>>>#"}, 32);
        grid.fill('H', {Solidity::ladder});
        grid.fill('>', {.surface_speed = 3});
        return grid;
    }
    const Actor& play(const PlatformIntent& intent, int ticks = 1) {
        world.set_intent(hero, intent);
        for (int tick = 0; tick < ticks; ++tick) world.step();
        return *world.find(hero);
    }
};

TEST(PlatformMoves, AnActorClimbsUntilABlowOrATeleportTakesItOff) {
    Climber climber;
    EXPECT_EQ(climber.play({.climb = 1}, 20).position, Vektor2D(48, 98));
    EXPECT_TRUE(climber.play({}, 5).body().climbing());
    Climber struck = climber;
    struck.world.set_velocity(struck.hero, {5, 3});
    EXPECT_FALSE(struck.play({}).body().climbing());
    climber.world.teleport(climber.hero, {48, 120});
    EXPECT_FALSE(climber.play({}).body().climbing());
}

TEST(PlatformMoves, AnActorRidesAConveyorSlidesAndJumpsAndACopyDoesTheSame) {
    Climber climber;
    climber.play({.walk = 1}, 10);
    EXPECT_EQ(climber.play({}, 40).position.x, 148);
    EXPECT_EQ(climber.play({.walk = 1, .jump = true, .hold_jump = true}, 30).body().wall_slide_side, 1);
    Climber copy = climber;
    for (const Condition expected : {Condition::wall_jumped, Condition::air_jumped}) {
        for (Climber* each : {&climber, &copy}) {
            each->play({.jump = true});
            ASSERT_EQ(each->world.events().conditions.size(), 1U);
            EXPECT_EQ(each->world.events().conditions[0].condition, expected);
        }
        EXPECT_EQ(hash_of(copy.world), hash_of(climber.world));
    }
}

}  // namespace
}  // namespace shmup::test
