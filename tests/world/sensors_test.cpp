#include <gmock/gmock.h>

#include "fixtures.hpp"

namespace shmup::test {
namespace {

using testing::ElementsAre;

const ActorSpec thin_gate{.type = "gate", .shape = Box{{1, 50}}, .hittable = false, .senses = heroes};
const ActorSpec passer{.type = "hero", .shape = Circle{4}, .faction = heroes, .edge = Edge::lives_on};

// The sensors' events of some ticks, with + for an enter and - for a leave.
std::string comings_and_goings(World& world, int ticks = 1) {
    std::string signs;
    for (const SensorEvent& event : collect(world, ticks, &WorldEvents::sensors))
        signs += event.entered ? '+' : '-';
    return signs;
}

TEST(Sensors, CrossingAThinOneAtSpeedGivesOneEnterAndOneLeave) {
    World world;
    const ActorId gate = world.spawn(thin_gate), hero = world.spawn(passer, {-150, 0});
    world.set_velocity(hero, {100, 0});
    const std::vector<SensorEvent> events = collect(world, 4, &WorldEvents::sensors);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_TRUE(events[0].entered && !events[1].entered);
    EXPECT_EQ(events[0].sensor.id, gate);
    EXPECT_EQ(events[0].visitor.id, hero);
    EXPECT_NEAR(events[0].time, 0.45, 1e-4);
    EXPECT_NEAR(events[1].time, 0.55, 1e-4);
}

TEST(Sensors, ATeleportOverOneGivesNothingAndOneWithinItStartsANewVisit) {
    World world;
    world.spawn(thin_gate);
    const ActorId hero = world.spawn(passer, {-50, 0});
    world.step();
    world.teleport(hero, {50, 0});
    EXPECT_EQ(comings_and_goings(world), "");
    world.teleport(hero, {0, 0});
    EXPECT_EQ(comings_and_goings(world, 5), "+");
    world.teleport(hero, {0, 10});
    EXPECT_EQ(comings_and_goings(world, 5), "-+");
    world.find(hero)->position = {200, 0};
    EXPECT_EQ(comings_and_goings(world, 5), "-");
}

TEST(Sensors, ALeaveComesHoweverEitherSideGoes) {
    using End = void (*)(World&, ActorId, ActorId);
    const std::vector<End> ends{
        [](World& world, ActorId gate, ActorId) { world.remove(gate); },
        [](World& world, ActorId, ActorId hero) { world.remove(hero); },
        [](World& world, ActorId, ActorId hero) { world.damage(hero, 1); },
        [](World& world, ActorId, ActorId hero) { world.find(hero)->lifetime = 2; },
        [](World& world, ActorId gate, ActorId) { world.find(gate)->lifetime = 2; },
        [](World& world, ActorId gate, ActorId) {
            world.teleport(gate, {99, 0});
        },
        [](World& world, ActorId gate, ActorId) { world.find(gate)->senses = {}; },
        [](World& world, ActorId, ActorId hero) { world.find(hero)->faction = items; },
        [](World& world, ActorId, ActorId hero) { world.find(hero)->hittable = false; },
        [](World& world, ActorId, ActorId hero) { world.change_level({.kept = {hero}}); }};
    for (std::size_t index = 0; index < ends.size(); ++index) {
        World world;
        const ActorId gate = world.spawn(thin_gate), hero = world.spawn(passer);
        EXPECT_EQ(comings_and_goings(world), "+");
        ends[index](world, gate, hero);
        World copy = world;
        const std::span<const SensorEvent> events = copy.step().sensors;
        ASSERT_EQ(events.size(), 1U) << index;
        EXPECT_FALSE(events[0].entered);
        EXPECT_TRUE(events[0].sensor.type == "gate" && events[0].visitor.type == "hero");
        EXPECT_EQ(comings_and_goings(copy, 3), "");
    }
}

TEST(Sensors, EventsComeInOrderOfTimeAndNoneAfterADeath) {
    World world;
    for (const float x : {150.0F, 60.0F, 30.0F}) world.spawn(thin_gate, {x, 0});
    world.spawn({.faction = invaders, .position = {110, 0}, .contact_damage = 1});
    world.set_velocity(world.spawn(passer), {200, 0});
    std::vector<float> places;
    for (const SensorEvent& event : world.step().sensors) places.push_back(event.sensor.position.x);
    EXPECT_THAT(places, ElementsAre(30, 30, 60, 60));
}

TEST(Sensors, APartSweepsItsArcAndDoesNotSenseItsOwnRoot) {
    World world;
    const ActorId hero = world.spawn(passer);
    world.spawn({.shape = Circle{200}, .hittable = false, .mount = {.parent = hero}, .senses = heroes});
    world.spawn({.shape = Circle{2},
                 .hittable = false,
                 .mount = {.parent = hero, .offset = {100, 0}, .orbit = 180},
                 .senses = items});
    world.factions().set(FactionSet::all(), FactionSet::all(), Response::ignore);
    world.spawn({.shape = Circle{2}, .faction = items, .position = {0, 100}});
    EXPECT_EQ(comings_and_goings(world), "+-");
    EXPECT_EQ(comings_and_goings(world), "");
}

TEST(Sensors, OneThatStopsOnTheEdgeEntersOnce) {
    Random random(3);
    for (int round = 0; round < 200; ++round) {
        World world({.max_actors = 2, .projectiles = {.max_bullets = 1}});
        const Vektor2D centre = random.point_in({{-300, -200}, {300, 200}}),
                       way = rotated({1, 0}, random.real(0, 360));
        world.spawn({.shape = Circle{20}, .position = centre, .hittable = false, .senses = heroes});
        world.set_velocity(world.spawn(passer, centre - 44.0F * way), 10.0F * way);
        ASSERT_EQ(comings_and_goings(world, 10), "+-") << round;
    }
}

TEST(ContactInterval, RepeatsATouchWhileTheTwoStayTogether) {
    World world;
    world.spawn({.faction = invaders, .contact_damage = 1, .contact_interval = 30});
    const ActorId hero = world.spawn({.power = 10});
    std::vector<std::int64_t> ticks;
    while (world.tick() < 100) {
        if (!world.step().wounds.empty()) ticks.push_back(world.tick());
    }
    EXPECT_THAT(ticks, ElementsAre(1, 31, 61, 91));
    world.find(hero)->invulnerable_ticks = 25;
    step_for(world, 25);
    EXPECT_EQ(world.find(hero)->power, 6);
    world.step();
    EXPECT_EQ(world.find(hero)->power, 5);
}

TEST(ContactInterval, HoldsInAPileToo) {
    World world({.max_actors = 2000});
    for (int count = 0; count < 70; ++count) {
        world.spawn({.faction = invaders, .contact_damage = 1, .contact_interval = 3});
        world.spawn({.power = 1000});
    }
    step_for(world, 7);
    for (const Actor& actor : world.actors())
        ASSERT_EQ(actor.power, actor.faction == heroes ? 1000 - 3 * 70 : 1);
}

}  // namespace
}  // namespace shmup::test
