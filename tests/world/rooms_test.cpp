#include <shmup/world/actor_data.hpp>

#include "fixtures.hpp"
#include "support/allocations.hpp"

namespace shmup::test {
namespace {

Terrain room_with_floor(const Rect& floor) {
    return Terrain(TerrainSpec{.boxes = {{.bounds = floor}}});
}

TEST(Rooms, KeepTheChosenActorsAndNothingElse) {
    World world({.terrain = room_with_floor({{-400, -50}, {400, 0}}), .max_actors = 4});
    const Script firing = pattern("loop { fire\n wait 5 }");
    const ActorId hero = world.spawn(
        {.shape = Box{{10, 10}}, .position = {0, 10}, .movement = Movement::platforming, .power = 3});
    const ActorId gun = world.spawn({.mount = {.parent = hero, .offset = {0, 20}}});
    const ActorId pet = world.spawn({.position = {-30, 10}, .script = pattern("wait 100")});
    const ActorId foe =
        world.spawn({.faction = invaders, .position = {300, 200}, .power = 9, .script = firing});
    const ScriptId stage = world.start(firing);
    world.spawn_platform({{{0, 100}, {50, 110}}}, compile_moves("R100").value());
    world.find(hero)->invulnerable_ticks = 100;
    world.find(pet)->hittable = world.find(gun)->hittable = false;
    world.playfield().scroll = {1, 0};
    step_for(world, 12);
    world.damage(foe, 1);
    ASSERT_GT(world.projectiles().bullet_count(), 0U);

    world.change_level(
        {room_with_floor({{1000, -150}, {1200, -100}}), {gun, pet}, Vektor2D(1100, -60), true});
    EXPECT_EQ(world.actor_count(), 3U);
    EXPECT_EQ(world.find(hero)->power, 3);
    EXPECT_EQ(world.find(hero)->previous_position(), Vektor2D(1100, -60));
    EXPECT_FALSE(world.find(hero)->body().standing());
    EXPECT_EQ(world.find(gun)->position, Vektor2D(1100, -40));
    EXPECT_EQ(world.find(pet)->position, Vektor2D(1070, -60));
    EXPECT_TRUE(world.scripts().finished(stage));
    EXPECT_FALSE(world.scripts().finished(world.find(pet)->script_id()));
    EXPECT_EQ(world.playfield().rect(), world.terrain().bounds());
    EXPECT_TRUE(world.terrain().spawned().empty());
    const ActorId newcomer = world.spawn({.position = {1150, -110}});
    EXPECT_TRUE(newcomer && newcomer != foe);
    EXPECT_TRUE(world.step().wounds.empty());
    step_for(world, 30);
    EXPECT_EQ(world.projectiles().bullet_count(), 0U);
    EXPECT_EQ(world.find(hero)->position, Vektor2D(1100, -90));
}

TEST(Rooms, MayChangeWhileEventsAreReadAndBeRewound) {
    World world;
    const ActorId hero = world.spawn({.power = 9});
    world.projectiles().spawn(Shot{}, {.faction = invaders});
    world.step();
    for (int count = 0; count < 2; ++count)
        world.spawn({.type = "door", .hittable = false, .senses = heroes});
    const WorldEvents& events = world.step();
    const World before = world;
    int doors = 0;
    for (const SensorEvent& event : events.sensors) {
        world.change_level({.kept = {hero}});
        doors += event.sensor.type == "door" ? 1 : 0;
    }
    EXPECT_EQ(doors, 2);
    ASSERT_EQ(events.hits.size(), 1U);
    EXPECT_EQ(actor_of(events.hits[0].target), hero);
    world = before;
    EXPECT_EQ(world.actor_count(), 3U);
    EXPECT_TRUE(world.step().sensors.empty());
}

TEST(Rooms, EndTheScriptsOfBullets) {
    World world;
    world.start(pattern("repeat 20 { fire with { wait 1000 } }"));
    step_for(world, 3);
    ASSERT_GE(world.scripts().script_count(), 20U);
    world.change_level({});
    EXPECT_EQ(world.scripts().script_count(), 0U);
}

TEST(ActorData, IsCopiedAndHashedAndForgetsTheGone) {
    World world;
    const ActorId first = world.spawn({}), second = world.spawn({});
    ActorData<int> gold;
    gold[second] = 7;
    gold[first] += 2;
    ActorData<int> copy = gold;
    EXPECT_EQ(hash_of(copy), hash_of(gold));
    EXPECT_EQ(copy.begin()->first, first);
    ++copy[second];
    EXPECT_EQ(first_difference(gold, copy).value_or(Difference()).right, "8");

    world.damage(first, 1);
    EXPECT_EQ(*gold.find(world.step().deaths[0].actor.id), 2);
    gold.forget_gone(world);
    EXPECT_FALSE(gold.find(first));
    EXPECT_EQ(gold.size(), 1U);
    copy = ActorData<int>(gold);
    EXPECT_EQ(allocations_during([&] { copy[ActorId(9)] = 1; }), 0U);
    EXPECT_TRUE(gold.erase(second) && !gold.erase(second) && gold.empty());
}

TEST(CameraFollower, StartsInsideTheLevelAndStandsStillWhereThatIsNarrow) {
    const Rect level{{0, 0}, {2000, 200}};
    CameraFollower view;
    view.follow({50, 10}, {400, 300}, level);
    EXPECT_EQ(view.centre(), Vektor2D(400, 100));
    EXPECT_EQ(view.previous_centre(), view.centre());
    view.follow({1400, 190}, {400, 300}, level);
    EXPECT_TRUE(near(view.centre(), {500, 100}));
    view.cut();
    view.follow({1400, 190}, {400, 300}, level);
    EXPECT_EQ(view.previous_centre(), Vektor2D(1400, 100));
}

TEST(CameraFollower, IgnoresMovesInItsDeadZoneAndLeadsTheWay) {
    CameraFollower view{.dead_zone = {30, 30}, .look_ahead = {80, 0}, .share = 1};
    for (const float x : {0.0F, 30.0F, -30.0F, 10.0F}) {
        view.follow({x, x}, {400, 300});
        EXPECT_EQ(view.centre(), Vektor2D(0, 0));
    }
    view.follow({40, 0}, {400, 300});
    EXPECT_EQ(view.centre(), Vektor2D(20, 0));
    view.follow({530, 100}, {400, 300});
    EXPECT_EQ(view.centre(), Vektor2D(580, 70));
    view.follow({-30, 100}, {400, 300});
    EXPECT_EQ(view.centre(), Vektor2D(-80, 70));
}

TEST(CameraFollower, MovesAPlayfieldAsItDoesACameraAndCutsToANewRoom) {
    const Rect level{{0, 0}, {4000, 1000}};
    World world({.terrain = room_with_floor(level)});
    const ActorId hero = world.spawn({.position = {2000, 100}, .velocity = {3, 2}});
    CameraFollower of_playfield{.dead_zone = {20, 40}, .look_ahead = {60, 0}}, of_camera = of_playfield;
    for (int tick = 0; tick < 200; ++tick) {
        world.follow(heroes, of_playfield);
        of_camera.follow(world.find(hero)->position, {400, 300}, level);
        ASSERT_TRUE(near(world.playfield().centre, of_camera.previous_centre()));
        world.step();
    }
    EXPECT_GT(world.playfield().centre.x, 2600);
    world.change_level({room_with_floor(level), {hero}, Vektor2D(10, 10)});
    world.follow(heroes, of_playfield);
    EXPECT_EQ(world.playfield().centre, Vektor2D(400, 300));
    EXPECT_EQ(world.playfield().scroll, Vektor2D(0, 0));
}

}  // namespace
}  // namespace shmup::test
