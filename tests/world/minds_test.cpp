// Minds in actors that walk, scroll or aim.

#include "fixtures.hpp"

namespace shmup::test {
namespace {

constexpr Rect long_floor{{-2000, -40}, {2000, 0}};

ActorId alerted_walker(World& world, Behaviour behaviour, float speed, Vektor2D velocity) {
    const ActorId id = world.spawn({.shape = Box{{12, 16}},
                                    .position = {0, 16},
                                    .velocity = velocity,
                                    .movement = Movement::platforming,
                                    .mind = MindSpec{.behaviour = behaviour, .speed = speed}});
    world.find(id)->memory().alert({200, 90});
    return id;
}

TEST(Minds, AWalkerGetsGoingOrTurnsRoundAndStopsBelowItsGoal) {
    for (const Behaviour behaviour : {Behaviour::last_seen, Behaviour::hunter}) {
        for (const auto& [speed, at_first] : {std::pair(1.0F, 0.0F), {3.0F, 0.0F}, {2.0F, -3.0F}}) {
            World world = world_of_boxes({long_floor});
            const ActorId id = alerted_walker(world, behaviour, speed, {at_first, 0});
            step_for(world, 300);
            EXPECT_TRUE(near(world.find(id)->position, {200, 16}, 6)) << speed;
            EXPECT_FALSE(world.find(id)->memory().last_seen());
        }
    }
}

TEST(Minds, AWalkerGivesUpAtAWall) {
    World world = world_of_boxes({long_floor, {{100, 0}, {110, 50}}});
    const ActorId id = alerted_walker(world, Behaviour::hunter, 2, {0, 0});
    step_for(world, 60);
    EXPECT_TRUE(near(world.find(id)->position, {88, 16}));
    EXPECT_FALSE(world.find(id)->memory().last_seen());
}

TEST(Minds, HuntersOfAnyNumberOfSizesTakeCorridorsThatTheirBoxesFit) {
    for (const int count : {1, 40}) {
        World world({.terrain = grid_from_rows({"#####", "#...#", "###.#", "#...#", "#####"}, 30),
                     .playfield_fits_terrain = true});
        std::vector<ActorId> hunters;
        for (int index = 0; index < count; ++index) {
            hunters.push_back(world.spawn({.shape = Box{{14.5F - 0.1F * static_cast<float>(index), 13}},
                                           .position = {45, 45},
                                           .mind = MindSpec{.behaviour = Behaviour::hunter, .speed = 3}}));
            world.find(hunters.back())->memory().alert({45, 105});
        }
        step_for(world, 100);
        for (const ActorId id : hunters) EXPECT_TRUE(near(world.find(id)->position, {45, 105})) << count;
    }
}

TEST(Minds, TheScrollIsNoObstacle) {
    for (const Behaviour behaviour : {Behaviour::last_seen, Behaviour::hunter}) {
        World world({.playfield = {.scroll = {0, 1.2F}}});
        const ActorId id = world.spawn({.movement = Movement::sliding,
                                        .edge = Edge::lives_on,
                                        .scrolls = true,
                                        .mind = MindSpec{.behaviour = behaviour, .speed = 2}});
        world.find(id)->memory().alert({0, -80});
        for (int tick = 0; tick < 110 && world.find(id)->memory().last_seen(); ++tick) world.step();
        EXPECT_TRUE(near(world.find(id)->position, {0, -80}, 2));
    }
}

TEST(Minds, AnAimedWeaponFiresAtWhomTheMindSees) {
    World world = world_of_boxes({{{-60, -50}, {-50, 50}}});
    world.spawn({.position = {-100, 0}});
    world.spawn({.position = {200, 0}});
    world.spawn({.faction = invaders, .weapon = {.shot = {.speed = 3}}, .aimed = true, .mind = MindSpec{}});
    EXPECT_EQ(collect(world, 1, &WorldEvents::volleys).at(0).angle, 0);
}

}  // namespace
}  // namespace shmup::test
