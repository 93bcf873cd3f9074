#include <shmup/math/angles.hpp>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

// It is hurt by whatever of the heroes' passes over it.
ActorId lay_mine(World& world, Vektor2D position) {
    return world.spawn({.shape = Circle{2}, .faction = invaders, .position = position});
}

ActorSpec blade_on(ActorId parent, Vektor2D offset) {
    return {.shape = Circle{2}, .contact_damage = 1, .mount = {.parent = parent, .offset = offset}};
}

TEST(Parts, FollowTheirNestedMounts) {
    World world;
    const ActorId hull = world.spawn({.velocity = {10, 0}, .spin = 90});
    const ActorId arm = world.spawn({.mount = {.parent = hull, .offset = {20, 0}, .angle = 90}});
    const ActorId hand = world.spawn({.type = "hand", .mount = {.parent = arm, .offset = {5, 0}}});
    const ActorId moon =
        world.spawn({.mount = {.parent = hull, .offset = {0, 30}, .orbit = -90, .turns_with_parent = false}});
    EXPECT_TRUE(near(world.find(hand)->position, {20, 5}));
    world.step();
    EXPECT_TRUE(near(world.find(hand)->position, {5, 20}));
    EXPECT_EQ(world.find(hand)->angle, 180);
    EXPECT_TRUE(near(world.find(moon)->position, {40, 0}));
    world.teleport(hull, {100, 0});
    EXPECT_TRUE(near(world.find_part(hull, "hand")->previous_position(), {95, 20}));
    world.remove(hull);
    EXPECT_EQ(world.actor_count(), 0);
}

TEST(Parts, PassDamageUpOrNot) {
    for (const Bearer bearer : {Bearer::part, Bearer::parent, Bearer::both}) {
        World world;
        const ActorId boss = world.spawn({.faction = invaders, .position = {0, 100}, .power = 50});
        const ActorId arm = world.spawn({.faction = invaders,
                                         .power = 50,
                                         .mount = {.parent = boss, .offset = {0, -100}, .bearer = bearer}});
        shoot(world, {0, 0}, 0, 10);
        step_for(world, 2);
        EXPECT_EQ(world.find(boss)->power, bearer == Bearer::part ? 50 : 40);
        EXPECT_EQ(world.find(arm)->power, bearer == Bearer::parent ? 50 : 40);
    }
}

TEST(Parts, GoWithTheirParentAndStopNoMoreBullets) {
    World world;
    const ActorId tank = world.spawn({.position = {-300, 0}});
    const ActorId turret = world.spawn({.mount = {tank}});
    const ActorType arm{.actor = {.mount = {.offset = {0, -100}, .bearer = Bearer::parent}}};
    const ActorType leg{.actor = {.mount = {.offset = {0, -200}}}};
    world.spawn(ActorType{.actor = {.faction = invaders, .power = 10}, .parts = {arm, leg}}, {0, 100});
    shoot(world, {-20, 0}, 50, 10, turret);
    shoot(world, {-40, -100}, 50, 10, turret);
    world.step();
    const WorldEvents& events = world.step();
    ASSERT_EQ(events.hits.size(), 1);
    EXPECT_TRUE(events.hits[0].killed);
    ASSERT_EQ(events.deaths.size(), 1);
    EXPECT_EQ(events.deaths[0].killer, tank);
    ASSERT_EQ(events.departures.size(), 2);
    EXPECT_EQ(events.departures[0].cause, DepartureCause::parent_gone);
    EXPECT_EQ(world.projectiles().bullet_count(), 1);
}

TEST(Parts, InARingDepart) {
    World world;
    const ActorId a = world.spawn({});
    world.find(a)->mount.parent = world.spawn({.mount = {a}});
    EXPECT_EQ(world.step().departures.size(), 2);
}

TEST(Parts, RunScriptsInTheWorldsAxes) {
    for (const ActorSpec& whole : {ActorSpec{.angle = -90}, ActorSpec{.angle = 180, .side_view = true}}) {
        World world;
        const ActorId part = world.spawn({.script = pattern("move to 100, 30 over 5; rotate to 90 over 5"),
                                          .mount = {.parent = world.spawn(whole), .angle = 20}});
        step_for(world, 12);
        EXPECT_TRUE(near(world.find(part)->position, {100, 30}));
        EXPECT_NEAR(wrapped_angle(world.find(part)->angle), 90, 0.01);
    }
}

TEST(Parts, SweepNothingWhenMountedOrMirrored) {
    World world;
    const ActorId hero = world.spawn({.shape = Point{}, .side_view = true});
    const ActorId loose = world.spawn(blade_on({}, {}), {0, 200});
    world.step();
    for (const Vektor2D place : {Vektor2D(150, 20), Vektor2D(100, 20), Vektor2D(50, 90)})
        lay_mine(world, place);

    world.find(hero)->position = {100, 0};
    world.spawn(blade_on(hero, {30, 20}));
    world.find(loose)->mount = {.parent = hero, .offset = {0, -20}};
    EXPECT_TRUE(world.step().touches.empty());
    world.face(hero, {-1, 0});
    EXPECT_TRUE(world.step().touches.empty());
}

TEST(Parts, ChangeSidesWithTheirRootAndSpareItUnderFriendlyFire) {
    World world;
    world.factions().set(invaders, invaders, Response::damage);
    const ActorId hull = world.spawn({.faction = heroes});
    const ActorId turret = world.spawn(
        {.shape = Point{}, .faction = heroes, .weapon = {.shot = {.speed = 5}}, .mount = {.parent = hull}});
    const ActorId emblem = world.spawn({.faction = items, .hittable = false, .mount = {.parent = hull}});
    world.find(hull)->faction = invaders;
    world.fire(turret);
    EXPECT_TRUE(collect(world, 5, &WorldEvents::hits).empty());
    EXPECT_EQ(world.find(turret)->faction, invaders);
    EXPECT_EQ(world.find(emblem)->faction, items);
}

TEST(AttachedLasers, AreMirroredWithTheirOwnerAndNotSweptByItsTeleport) {
    World world;
    const Shot beam{.angle = 30, .laser = {.type = LaserType::straight, .length = 100, .attached = true}};
    const ActorId hero =
        world.spawn({.position = {0, -100}, .side_view = true, .weapon = {.muzzle = {20, 10}, .shot = beam}});
    lay_mine(world, {60, 30});
    world.fire(hero);
    step_for(world, 3);
    world.teleport(hero, {0, 100});
    EXPECT_TRUE(world.step().hits.empty());

    world.face(hero, {-1, 0});
    world.step();
    std::vector<Vektor2D> points;
    world.projectiles().for_each_laser(
        [&](const LaserView& laser) { points.assign(laser.points.begin(), laser.points.end()); });
    ASSERT_EQ(points.size(), 2U);
    EXPECT_TRUE(near(points[0], {-20, 110}));
    EXPECT_TRUE(near(points[1], {-106.6F, 160}));
}

TEST(Parts, KeepTheirRootFromLeavingWhileOneIsInView) {
    World world({.playfield = {.half_size = {400, 300}, .margin = 0}});
    const ActorId head = world.spawn({.position = {380, 0}, .velocity = {4, 0}});
    const ActorId neck = world.spawn({.mount = {.parent = head, .offset = {-100, 0}}});
    const ActorId tail = world.spawn({.mount = {.parent = neck, .offset = {-100, 0}}});
    EXPECT_FALSE(world.teleport(tail, {0, 0}));
    step_for(world, 58);
    EXPECT_EQ(world.actor_count(), 3);
    EXPECT_EQ(collect(world, 2, &WorldEvents::departures).size(), 3);
}

}  // namespace
}  // namespace shmup::test
