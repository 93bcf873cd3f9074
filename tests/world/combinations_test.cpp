#include <functional>

#include <shmup/timeline.hpp>

#include "fixtures.hpp"
#include "support/dungeon.hpp"

// A world's features together with saves, rewinds, rollback and hot reload.

namespace shmup::test {
namespace {

/// A straight run of the dungeon, with the hash before each tick and after the last.
struct DungeonRun {
    static constexpr std::int64_t ticks = 360;

    std::vector<std::array<Input, 2>> inputs;
    std::vector<std::uint64_t> hashes;

    DungeonRun() {
        Dungeon game;
        Random random(3);
        std::array<Input, 2> both{};
        std::size_t most_orbiting = 0;
        hashes.push_back(hash_of(game));
        for (std::int64_t tick = 0; tick < ticks; ++tick) {
            for (Input& input : both) input = Dungeon::play(random, input);
            game.step(inputs.emplace_back(both));
            hashes.push_back(hash_of(game));
            most_orbiting = std::max(most_orbiting, game.orbiting());
        }
        EXPECT_GE(game.doors_taken, 3);
        EXPECT_GE(most_orbiting, 10U);
        EXPECT_FALSE(game.world.last_fault());
    }
};

World loaded_copy_of(const World& world) {
    World loaded;
    EXPECT_TRUE(succeeded(parse_saved_game(to_bytes(SavedGame(world))).value().restore(loaded, {}, world)));
    return loaded;
}

TEST(Combinations, AGameThatIsSavedAndLoadedOverAnotherRoomOnEveryTickKeepsItsCourse) {
    const DungeonRun run;
    Dungeon game;
    for (std::int64_t tick = 0; tick < DungeonRun::ticks; ++tick) {
        const SavedGame saved(game);
        game.enter(1 - game.room);
        ASSERT_TRUE(succeeded(game.restore(saved))) << tick;
        game.step(run.inputs[tick]);
        ASSERT_EQ(hash_of(game), run.hashes[tick + 1]) << tick;
    }
}

TEST(Combinations, ASaveInASensorGivesNoSecondEnterAndOneLeaveHoweverTheVisitEnds) {
    World first;
    const ActorId water = first.spawn({.shape = Box{{50, 50}}, .hittable = false, .senses = heroes});
    const ActorId swimmer = first.spawn({.faction = heroes});
    ASSERT_EQ(first.step().sensors.size(), 1U);
    World staying = loaded_copy_of(first);
    EXPECT_TRUE(collect(staying, 3, &WorldEvents::sensors).empty());

    const std::vector<std::function<void(World&)>> endings{
        [&](World& world) {
            world.set_velocity(swimmer, {40, 0});
        },
        [&](World& world) {
            world.teleport(swimmer, {100, 0});
        },
        [&](World& world) { world.damage(swimmer, 1000); },
        [&](World& world) { world.remove(swimmer); },
        [&](World& world) { world.remove(water); },
        [&](World& world) { world.change_level({.kept = {swimmer}}); }};
    for (const auto& end_visit : endings) {
        World world = first;
        end_visit(world);
        world = loaded_copy_of(world);
        const std::vector<SensorEvent> events = collect(world, 4, &WorldEvents::sensors);
        ASSERT_EQ(events.size(), 1U);
        EXPECT_FALSE(events[0].entered);
        EXPECT_EQ(events[0].sensor.id, water);
        EXPECT_EQ(events[0].visitor.id, swimmer);
    }
}

TEST(Combinations, RollbackGoesBackAcrossAChangeOfRoom) {
    const DungeonRun run;
    constexpr int lag = 8;
    Dungeon game;
    Rollback session(game, {.players = 2, .max_prediction = lag + 1});
    int doors_taken_back = 0, doors = 0;
    const auto stepper = [&](Dungeon& shown, std::span<const Input> inputs, std::int64_t /*tick*/) {
        doors_taken_back += shown.doors_taken < doors ? 1 : 0;
        shown.step(inputs);
        doors = shown.doors_taken;
    };
    for (std::int64_t tick = 0; tick < DungeonRun::ticks; ++tick) {
        session.add_input(0, tick, run.inputs[tick][0]);
        const std::int64_t arrived = tick + 1 == DungeonRun::ticks ? tick : tick - lag;
        for (std::int64_t late = session.first_missing_tick(1); late <= arrived; ++late)
            session.add_input(1, late, run.inputs[late][1]);
        ASSERT_TRUE(session.step(game, stepper));
    }
    EXPECT_GT(doors_taken_back, 0);
    EXPECT_EQ(hash_of(game), run.hashes.back());
}

TEST(Combinations, ARewindGoesBackThroughEveryRoomAndPlaysOnAsBefore) {
    const DungeonRun run;
    Dungeon game;
    Rewind rewind(game, {.players = 2});
    for (const auto& inputs : run.inputs) rewind.step(game, inputs);
    for (std::int64_t tick = DungeonRun::ticks - 7; tick > 0; tick -= 7) {
        ASSERT_EQ(rewind.seek(game, tick), tick);
        ASSERT_EQ(hash_of(game), run.hashes[tick]) << tick;
    }
    while (rewind.tick() < DungeonRun::ticks) rewind.step(game, run.inputs[rewind.tick()]);
    EXPECT_EQ(hash_of(game), run.hashes.back());
}

/// Only the world holds the scripts, so a reload frees the old ones unless a save keeps them.
struct ReloadedStage {
    World world;

    void reload(std::string_view look, std::string_view text) {
        const Script script = compile_pattern(text, {}, "stage.pattern").value();
        world.set_catalogue({.actors = {{"turret", {{.faction = invaders, .script = script.find("gun")}}}},
                             .shots = {{"rice", {.speed = 1, .kind = {.look = look}}}}});
        world.scripts().stop(ScriptOwner{0});
        world.start(script.find("stage"));
    }
    void step(Input /*unused*/) { world.step(); }
    void fields(StateFields& field) { field("world", world); }
};

constexpr std::string_view stage_before_edit =
    "pattern gun { loop { fire rice with { wait 9; turn by 90 over 30 }; wait 4 } }\n"
    "pattern stage { for x in [-50, 50] { spawn turret at x, 0; wait 15 } }";
constexpr std::string_view stage_after_edit =
    "pattern gun { loop { ring 3 rice; wait 5 } }\n"
    "pattern stage { for x in [-50, 50] { spawn turret at x, 0; wait 15 } }";

TEST(Combinations, ARewindToBeforeAReloadBringsBackTheOldPatternAndShots) {
    ReloadedStage game, never_reloaded;
    for (ReloadedStage* each : {&game, &never_reloaded}) each->reload("old", stage_before_edit);
    Rewind rewind(game);
    for (int tick = 0; tick < 25; ++tick) rewind.step(game, Input());
    game.world.change_level({});
    game.reload("new", stage_after_edit);
    for (int tick = 0; tick < 25; ++tick) rewind.step(game, Input());
    EXPECT_FALSE(game.world.projectiles().query({.look = "new"}).empty());

    ASSERT_EQ(rewind.seek(game, 13), 13);
    while (rewind.tick() < 60) rewind.step(game, Input());
    step_for(never_reloaded.world, 60);
    EXPECT_EQ(hash_of(game), hash_of(never_reloaded));
    EXPECT_FALSE(game.world.projectiles().query({.look = "old"}).empty());
}

TEST(Combinations, ASaveAfterAReloadHoldsBothVersionsOfAFileAndNamesTheOneThatIsLost) {
    ReloadedStage game, restarted;
    game.reload("old", stage_before_edit);
    step_for(game.world, 25);
    game.reload("new", stage_after_edit);
    step_for(game.world, 7);
    World loaded = loaded_copy_of(game.world);
    restarted.reload("new", stage_after_edit);
    const Result<void> refused = SavedGame(game).restore(restarted);
    ASSERT_FALSE(refused);
    EXPECT_NE(refused.error().cause.find("of stage.pattern has changed"), std::string::npos)
        << refused.error().cause;

    step_for(game.world, 40);
    step_for(loaded, 40);
    EXPECT_EQ(hash_of(loaded), hash_of(game.world));
}

}  // namespace
}  // namespace shmup::test
