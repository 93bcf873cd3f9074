// What a game changes between two steps.

#include "fixtures.hpp"

namespace shmup::test {
namespace {

TEST(Changes, RemovingTakesPartsThatWereMountedSinceTheLastStep) {
    World world;
    const ActorId ship = world.spawn(ActorSpec{});
    const ActorId freed = world.spawn({.mount = {.parent = ship}});
    const ActorId pod = world.spawn({.script = pattern("loop { wait 1 }")});
    const ActorId gun = world.spawn({.mount = {.parent = pod}});
    world.step();
    world.find(pod)->mount.parent = ship;
    world.find(freed)->mount.parent = {};
    world.remove(ship);
    EXPECT_EQ(world.find(pod), nullptr);
    EXPECT_EQ(world.find(gun), nullptr);
    EXPECT_EQ(world.actor_count(), 1U);
    EXPECT_TRUE(world.step().departures.empty());
    EXPECT_NE(world.find(freed), nullptr);
    EXPECT_EQ(world.scripts().script_count(), 0U);
}

TEST(Changes, TeleportingCarriesPartsAfterRemountsAndRemovals) {
    World world;
    const ActorId bystander = world.spawn(ActorSpec{});
    const ActorId gun = world.spawn(ActorSpec{});
    const ActorId ship = world.spawn(ActorSpec{});
    const ActorId barrel = world.spawn({.mount = {.parent = gun, .offset = {0, 5}}});
    world.find(gun)->mount = {.parent = ship, .offset = {10, 0}};
    world.step();
    world.remove(bystander);
    world.step();
    world.teleport(ship, {100, 100});
    EXPECT_EQ(world.find(barrel)->position, Vektor2D(110, 105));
    EXPECT_EQ(world.find(barrel)->previous_position(), Vektor2D(110, 105));
}

TEST(Changes, DamageIsAWoundOfTheNextStepInACopyToo) {
    World world;
    const ActorId victim = world.spawn({.power = 10});
    const ActorId attacker = world.spawn({.faction = invaders, .position = {100, 0}});
    world.damage(victim, 3, attacker);
    world.damage(victim, -1);
    World copy = world;
    const std::vector<Wound> wounds = collect(copy, 3, &WorldEvents::wounds);
    ASSERT_EQ(wounds.size(), 1U);
    EXPECT_EQ(wounds[0].damage, 3);
    EXPECT_EQ(wounds[0].attacker, attacker);
    EXPECT_EQ(wounds[0].normal, Vektor2D(1, 0));
}

TEST(Changes, ASliderAtRestIsPutOutOfAWallHoweverItCameToBeThere) {
    const auto expect_put_out = [](auto change) {
        World world = world_of_boxes({{{-16, -100}, {16, 100}}});
        world.terrain().remove(world.terrain().box_id(0));
        const ActorId id =
            world.spawn({.shape = Circle{10}, .position = {30, 0}, .movement = Movement::sliding});
        world.step();
        world.terrain().repair(world.terrain().box_id(0));
        change(world, *world.find(id));
        EXPECT_EQ(collect(world, 5, &WorldEvents::bumps).size(), 1U);
        EXPECT_FALSE(world.terrain().overlaps({Circle{9.9F}, world.find(id)->position}));
    };
    expect_put_out([](World& world, Actor& actor) { world.teleport(actor.id(), {20, 0}); });
    expect_put_out([](World& /*world*/, Actor& actor) { actor.shape = Circle{20}; });
    expect_put_out([](World& world, Actor& /*actor*/) {
        world.terrain() = Terrain({.boxes = {{{{33, -50}, {90, 50}}}}});
    });
}

TEST(Changes, ANewTerrainsPiecesAreNotDrivenByTheOldOnesPlatforms) {
    World world;
    world.spawn_platform({.bounds = {{0, 0}, {40, 10}}}, compile_moves("C010").value());
    world.step();
    world.terrain() = Terrain(TerrainSpec());
    const PieceId door = world.terrain().spawn({.bounds = {{200, 0}, {220, 64}}});
    step_for(world, 3);
    EXPECT_EQ(world.terrain().find(door)->bounds.min.x, 200);
}

TEST(Changes, CapacitiesThatCanBeHadMakeAWorld) {
    const Result<World> world = World::create({.seed = 4});
    ASSERT_TRUE(succeeded(world));
    EXPECT_EQ(hash_of(*world), hash_of(World({.seed = 4})));
}

}  // namespace
}  // namespace shmup::test
