#include <cmath>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

TEST(Actors, TheClassicGruntPatrolsOutsideTheScreen) {
    World world;
    const ActorId grunt = world.spawn({.position = {0, 400},
                                       .edge = Edge::lives_on,
                                       .script = compile_moves("E500R012A500R012").value(),
                                       .animation = {.frames = 4, .ticks_per_frame = 5}});
    step_for(world, 506);
    EXPECT_TRUE(near(world.find(grunt)->position, {0, -1600}));
    EXPECT_EQ(world.find(grunt)->angle, -90);
    EXPECT_EQ(world.find(grunt)->frame(), 1);
    step_for(world, 1024 - 506);
    EXPECT_TRUE(near(world.find(grunt)->position, {0, 400}));
    EXPECT_EQ(world.find(grunt)->angle, -360);
}

TEST(Actors, DieAtPowerZeroWithTheirScoreAndKiller) {
    World world;
    const ActorId ship = world.spawn({.position = {-200, 0}});
    const ActorId enemy =
        world.spawn({.type = "grunt", .faction = invaders, .power = 10, .score = 50, .tag = 7});
    shoot(world, {-30, 0}, 20, 10, ship);
    const auto deaths = collect(world, 3, &WorldEvents::deaths);
    ASSERT_EQ(deaths.size(), 1);
    EXPECT_EQ(deaths[0].score, 50);
    EXPECT_EQ(deaths[0].killer, ship);
    EXPECT_EQ(deaths[0].actor.type, "grunt");
    EXPECT_EQ(deaths[0].actor.tag, 7);
    EXPECT_EQ(world.find(enemy), nullptr);
}

TEST(Actors, FlyInFromOutsideAndLeaveWithoutDying) {
    World world({.playfield = {.margin = 0}});
    world.spawn({.shape = Circle{10}, .position = {0, 400}, .velocity = {0, -10}, .score = 50});
    EXPECT_TRUE(collect(world, 71, &WorldEvents::departures).empty());
    const WorldEvents& events = world.step();
    ASSERT_EQ(events.departures.size(), 1);
    EXPECT_EQ(events.departures[0].cause, DepartureCause::left);
    EXPECT_TRUE(events.deaths.empty());
}

TEST(Actors, DieOfAgeIfTheyNeverComeIn) {
    World world({.entry_ticks = 20});
    world.spawn({.position = {0, 1000}});
    world.spawn({.lifetime = 20});
    EXPECT_TRUE(collect(world, 19, &WorldEvents::departures).empty());
    ASSERT_EQ(world.step().departures.size(), 2);
    for (const Departure& departure : world.events().departures)
        EXPECT_EQ(departure.cause, DepartureCause::aged);
}

TEST(Actors, AreConfinedAndCarriedByAScrollingPlayfield) {
    World world({.playfield = {.half_size = {100, 100}, .scroll = {0, 2}}});
    const ActorId held = world.spawn({.shape = Box{{10, 5}}, .velocity = {50, 0}, .edge = Edge::confined});
    const ActorId carried = world.spawn({.position = {-50, 0}, .scrolls = true});
    const ActorId left = world.spawn({});
    step_for(world, 100);
    EXPECT_TRUE(near(world.find(held)->position, {90, 105}));
    EXPECT_TRUE(near(world.find(carried)->position, {-50, 200}));
    EXPECT_EQ(world.find(left), nullptr);
}

TEST(Actors, StaleIdsFindNothing) {
    World world;
    const ActorId gone = world.spawn({});
    EXPECT_TRUE(world.remove(gone));
    for (int round = 0; round < 2; ++round) {
        EXPECT_FALSE(world.find(gone) || world.remove(gone) || world.fire(gone) || world.damage(gone, 1) ||
                     world.teleport(gone, {0, 0}) || world.set_velocity(gone, {0, 0}) ||
                     world.add_weapon(gone, {}) || world.start(compile_moves("A1").value(), gone) ||
                     world.spawn({.mount = {gone}}));
        world.step();
        EXPECT_NE(world.spawn({}), gone);
    }
}

TEST(Actors, CanBeSpawnedAndRemovedWhileWalked) {
    World world;
    for (int count = 0; count < 4; ++count) world.spawn({});
    int visits = 0;
    for (const Actor& actor : world.actors()) {
        ++visits;
        world.remove(ActorId(actor.id().bits() + 1));
        world.spawn({.faction = items});
    }
    EXPECT_EQ(visits, 2);
    EXPECT_EQ(world.actor_count(), 4);
    EXPECT_EQ(world.actor_count(items), 2);
}

TEST(Actors, AFullWorldRefusesAWholeType) {
    World world({.max_actors = 3});
    ActorType pair;
    pair.parts.resize(1);
    EXPECT_TRUE(world.spawn(pair, {0, 0}));
    EXPECT_FALSE(world.spawn(pair, {0, 0}));
    EXPECT_FALSE(world.spawn("unknown", {0, 0}));
    EXPECT_TRUE(world.spawn({}));
    EXPECT_FALSE(world.spawn({}));
}

TEST(Actors, WhatIsNotFiniteDoesNoHarm) {
    for (const Movement movement : {Movement::free, Movement::sliding, Movement::platforming}) {
        World world({.terrain = Terrain({.boxes = {{.bounds = {{-99, -99}, {99, -50}}}}})});
        EXPECT_FALSE(world.spawn({.position = {NAN, 0}}));
        const ActorId lost = world.spawn({.movement = movement});
        const ActorId other = world.spawn(
            {.shape = Point{}, .faction = invaders, .velocity = {INFINITY, NAN}, .movement = movement});
        world.spawn({.shape = Circle{NAN}, .faction = items, .movement = movement});
        world.find(lost)->position.x = NAN;
        EXPECT_EQ(world.step().departures[0].cause, DepartureCause::not_finite);
        step_for(world, 5);
        EXPECT_TRUE(is_finite(world.find(other)->position));
    }
}

TEST(Actors, AssigningAScriptReplacesTheOldOne) {
    World world;
    const ActorId id = world.spawn({.script = compile_moves("C1").value()});
    step_for(world, 2);
    world.find(id)->script = compile_moves("A1").value();
    step_for(world, 3);
    world.find(id)->script = {};
    step_for(world, 3);
    EXPECT_TRUE(near(world.find(id)->position, {8, 12}));
}

TEST(Weapons, FireOnTheirCooldownAndShotsWaitATick) {
    World world;
    const ActorId ship =
        world.spawn({.velocity = {1, 0}, .angle = 90, .weapon = {.muzzle = {20, 0}, .shot = {.speed = 5}}});
    std::vector<std::int64_t> ticks;
    for (int tick = 1; tick <= 25; ++tick) {
        world.fire(ship);
        if (!world.step().volleys.empty()) ticks.push_back(world.tick());
        if (tick <= 2) {
            EXPECT_TRUE(near(world.projectiles().query({})[0].position, {0, tick == 1 ? 20 : 25}));
        }
    }
    EXPECT_EQ(ticks, (std::vector<std::int64_t>{1, 11, 21}));
}

TEST(Weapons, HaveSlotsThatFireAloneOrTogether) {
    World world;
    const ActorId other = world.spawn({});
    const ActorId ship = world.spawn({.weapon = {.cooldown = 1}});
    EXPECT_EQ(world.add_weapon(ship, {.cooldown = 1, .count = 3}), 1);
    EXPECT_EQ(world.add_weapon(other, {.count = 9}), 1);
    EXPECT_FALSE(world.fire(ship, 2));
    world.fire(ship, 1);
    world.step();
    EXPECT_EQ(world.projectiles().bullet_count(), 3);
    world.remove(other);
    world.fire(ship);
    EXPECT_EQ(world.step().volleys.size(), 2);
    EXPECT_EQ(world.projectiles().bullet_count(), 7);
}

TEST(Weapons, AimAtTheNearestPreyOrTheChosenTarget) {
    World world;
    world.spawn({.faction = items, .position = {50, 0}});
    world.spawn({.position = {0, -100}});
    const ActorId far = world.spawn({.position = {-200, 0}});
    const ActorId gunner = world.spawn({.faction = invaders,
                                        .weapon = {.cooldown = 1},
                                        .aimed = true,
                                        .script = compile_moves("S1").value(),
                                        .prey = heroes});
    EXPECT_EQ(collect(world, 1, &WorldEvents::volleys).at(0).angle, -90);
    world.find(gunner)->target = far;
    EXPECT_EQ(collect(world, 1, &WorldEvents::volleys).at(0).angle, 180);
}

TEST(Freezing, StopsOneFactionWhileTheRestPlayOn) {
    World world;
    const ActorId hero = world.spawn({.position = {0, 100}, .velocity = {1, 0}});
    const ActorId enemy =
        world.spawn({.faction = invaders, .power = 5, .script = compile_moves("C2A9").value()});
    world.step();
    world.set_frozen(invaders, true);
    shoot(world, {-50, 0}, 10);
    step_for(world, 10);
    EXPECT_EQ(world.find(enemy)->age(), 1);
    EXPECT_EQ(world.find(enemy)->power, 4);
    world.set_frozen(invaders, false);
    step_for(world, 2);
    EXPECT_TRUE(near(world.find(enemy)->position, {8, 4}));
    EXPECT_TRUE(near(world.find(hero)->position, {13, 100}));
}

TEST(Freezing, LetsAHurtFlashFade) {
    World world;
    const ActorId enemy = world.spawn({.faction = invaders, .power = 5});
    world.set_frozen(invaders, true);
    world.damage(enemy, 1);
    step_for(world, 10);
    EXPECT_EQ(world.find(enemy)->ticks_since_hurt(), 10);
}

}  // namespace
}  // namespace shmup::test
