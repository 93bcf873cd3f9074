#include "fixtures.hpp"

namespace shmup::test {
namespace {

WorldOptions with_cast() {
    WorldOptions options;
    options.catalogue.actors["grunt"].actor = {.type = "grunt", .faction = invaders};
    options.catalogue.shots["rice"] = {.speed = 2, .kind = {.look = "rice"}};
    return options;
}

TEST(Stages, SpawnRelativeToThePlayfieldAndSignalTheGame) {
    WorldOptions options = with_cast();
    options.playfield.centre = {1000, 0};
    World world(options);
    const ScriptId stage =
        world.start(pattern("command banner(text)\n"
                            "spawn grunt at 10, 20 with \"C010\"\n"
                            "wait 2; banner(\"Boss\")"));
    const std::vector<ActorInfo> spawns = collect(world, 1, &WorldEvents::spawns);
    ASSERT_EQ(spawns.size(), 1U);
    EXPECT_EQ(spawns[0].position, Vektor2D(1010, 20));
    EXPECT_FALSE(world.scripts().finished(stage));

    const std::vector<ScriptSignal> signals = collect(world, 2, &WorldEvents::signals);
    ASSERT_EQ(signals.size(), 1U);
    EXPECT_EQ(signals[0].command, "banner");
    EXPECT_EQ(signals[0].text(0), "Boss");
    EXPECT_TRUE(world.scripts().finished(stage));
    EXPECT_EQ(world.find(spawns[0].id)->position, Vektor2D(1018, 20));
}

TEST(Stages, StopAtAnUnknownNameButOutlastAFullPool) {
    WorldOptions options = with_cast();
    options.max_actors = 2;
    World world(options);
    world.start(pattern("wait 1\nspawn ghost"));
    world.start(pattern("wait 2\n\nloop { spawn grunt; wait 1 }"));
    const std::vector<ScriptFault> faults = collect(world, 5, &WorldEvents::faults);
    ASSERT_EQ(faults.size(), 2U);
    EXPECT_EQ(faults[0].cause, FaultCause::unknown_actor);
    EXPECT_EQ(faults[0].source.line, 2);
    EXPECT_EQ(faults[1].cause, FaultCause::actors_full);
    EXPECT_EQ(faults[1].source.line, 3);
    EXPECT_EQ(world.actor_count(), 2U);
    world.remove_all(FactionSet::all());
    EXPECT_EQ(world.step().spawns.size(), 1U);
}

TEST(Stages, StartInAPoolThatOnlyCancelledBulletsFill) {
    World world({.scripts = {.max_scripts = 20}});
    world.start(pattern("ring 19 speed 0 with { wait 900 }; wait 900"));
    world.step();
    const Script next = pattern("wait 1");
    EXPECT_FALSE(world.start(next));
    world.projectiles().cancel({});
    EXPECT_TRUE(world.start(next));
}

TEST(ActorScripts, AimAndFireFromStartOfTickPositions) {
    World world(with_cast());
    world.spawn({.faction = heroes, .position = {100, 0}, .velocity = {0, 50}});
    const ActorId gunner =
        world.spawn({.faction = invaders, .velocity = {0, -50}, .script = pattern("fire rice")});
    const std::vector<Volley> volleys = collect(world, 1, &WorldEvents::volleys);
    ASSERT_EQ(volleys.size(), 1U);
    EXPECT_EQ(volleys[0].shooter, gunner);
    EXPECT_EQ(volleys[0].position, Vektor2D(0, 0));
    EXPECT_EQ(volleys[0].angle, 0);
}

TEST(ActorScripts, EndWithTheirOwner) {
    World world(with_cast());
    const ActorId gunner =
        world.spawn({.faction = invaders, .script = pattern("loop { fire rice; wait 1 }")});
    const ScriptId beside = world.start(pattern("wait 1000"), gunner);
    step_for(world, 3);
    const ScriptId own = world.find(gunner)->script_id();
    world.remove(gunner);
    EXPECT_TRUE(collect(world, 3, &WorldEvents::volleys).empty());
    EXPECT_TRUE(world.scripts().finished(own));
    EXPECT_TRUE(world.scripts().finished(beside));
    EXPECT_FALSE(world.start(pattern("wait 1"), gunner));
}

TEST(ActorScripts, VanishWithNoKill) {
    World world;
    world.spawn({.score = 50, .script = pattern("vanish")});
    const WorldEvents& events = world.step();
    EXPECT_TRUE(events.deaths.empty());
    ASSERT_EQ(events.departures.size(), 1U);
    EXPECT_EQ(events.departures[0].cause, DepartureCause::vanished);
}

TEST(ActorScripts, OnlyEndWhenTheirActorDoesNotVanish) {
    World world;
    const ActorId boss =
        world.spawn({.faction = invaders, .script = pattern("vanish; wait 99"), .vanishes = false});
    world.spawn({.faction = heroes, .position = {100, 0}});
    EXPECT_TRUE(collect(world, 2, &WorldEvents::departures).empty());
    EXPECT_TRUE(world.scripts().finished(world.find(boss)->script_id()));
    world.remove_all(invaders);
    EXPECT_EQ(world.find(boss), nullptr);
    EXPECT_EQ(world.actor_count(), 1U);
}

TEST(ActorScripts, FireNoShotBeyondAWall) {
    WorldOptions options = with_cast();
    options.terrain = Terrain({.boxes = {{.bounds = {{20, -50}, {21, 50}}}}});
    World world(options);
    world.spawn({.faction = heroes, .position = {60, 0}});
    world.spawn({.faction = invaders, .script = pattern("fire rice radius 30")});
    EXPECT_EQ(collect(world, 30, &WorldEvents::walls).size(), 1U);
    EXPECT_EQ(world.actor_count(heroes), 1U);
}

TEST(BulletScripts, ABounceInMidDriftMakesNoLaterJump) {
    World world = world_of_boxes({{{-400, -120}, {400, -100}}});
    world.spawn({.weapon = {.shot = {.kind = {.bounces = 3}}},
                 .script = pattern("fire toward 0 speed 1 with { drift 0, -4 over 80 }")});
    while (world.step().walls.empty()) ASSERT_LT(world.tick(), 80);
    for (int tick = 0; tick < 40; ++tick) {
        const Vektor2D before = world.projectiles().query({}).front().velocity;
        world.step();
        ASSERT_TRUE(near(world.projectiles().query({}).front().velocity, before, 0.06F)) << tick;
    }
}

TEST(ActorScripts, TakeTheirArgumentsWhenTheyStart) {
    const Script tell =
        pattern("command say(n)\npattern tell(first, second = 7) { say(first + second) }").find("tell");
    WorldOptions options;
    options.catalogue.actors["crier"].actor = {.script = tell, .arguments = {1, 2}};
    World world(options);
    const auto said = [&] {
        std::vector<double> numbers;
        for (const ScriptSignal& signal : collect(world, 3, &WorldEvents::signals))
            numbers.push_back(signal.arguments[0]);
        return numbers;
    };
    const ActorId id = world.spawn({.arguments = {0.5}});
    world.spawn("crier", {0, 0});
    EXPECT_EQ(said(), std::vector<double>{3});

    World other = world;
    other.find(id)->arguments = {0.5};
    EXPECT_EQ(hash_of(other), hash_of(world));
    other.find(id)->arguments = {0.25};
    EXPECT_NE(hash_of(other), hash_of(world));

    world.find(id)->script = tell;
    EXPECT_EQ(said(), std::vector<double>{7.5});
    world.start(pattern("spawn crier"));
    EXPECT_EQ(said(), std::vector<double>{3});
}

}  // namespace
}  // namespace shmup::test
