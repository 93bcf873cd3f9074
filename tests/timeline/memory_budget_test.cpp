// Checks the budgets of `Rewind` and `Playback` against the bytes that they really take from the heap.

#include <optional>

#include <gtest/gtest.h>

#include <shmup/script/pattern_language.hpp>
#include <shmup/timeline/playback.hpp>
#include <shmup/timeline/rewind.hpp>
#include <shmup/world/world.hpp>

#include "support/allocations.hpp"

namespace shmup::test {
namespace {

constexpr std::size_t two_mebibytes = std::size_t{2} << 20;

/// A world of default capacities, with something in each of its pools. Holding fire floods it with bullets.
struct SmallWorld {
    World world{{.terrain = grid_from_rows({"........", "..####..", "........", "........"}, 64),
                 .playfield_fits_terrain = true}};
    std::vector<std::int64_t> own_list = std::vector<std::int64_t>(100);

    SmallWorld() {
        const Script script = compile_pattern(R"(loop {
            ring 3 toward random(0, 360) speed 3 with { turn by 30 over 20 }
            wait 6
        })")
                                  .value();
        world.spawn({.position = {256, 230}, .power = 1e9F});
        world.spawn({.faction = Faction{1}, .position = {256, 60}, .script = script});
        world.spawn({.faction = Faction{1},
                     .position = {200, 60},
                     .movement = Movement::sliding,
                     .mind = MindSpec{.behaviour = Behaviour::hunter, .speed = 0.1F, .relentless = true}});
        world.spawn_platform({.bounds = {{10, 10}, {40, 20}}}, compile_moves("C010G010").value());
        world.projectiles().spawn({.laser = {.type = LaserType::straight}}, {.position = {10, 250}});
    }

    void step(Input input) {
        for (int count = input.held(Action::fire) ? 1000 : 0; count > 0; --count)
            world.projectiles().spawn({.kind = {.lifetime = 12}}, {.position = {500, 10}});
        world.step();
    }
    void fields(StateFields& field) { field("world", world)("own_list", own_list); }
};

/// The same game with a `save` of its own, which assigns to a world that starts with its full capacities.
struct SelfSavingWorld : SmallWorld {
    struct State {
        World world;
        std::vector<std::int64_t> own_list;
    };

    State save() const {
        State state;
        state.world = world;
        state.own_list = own_list;
        return state;
    }
    void restore(const State& state) {
        world = state.world;
        own_list = state.own_list;
    }
};

/// What the object holds is what its destruction gives back.
template <class T>
std::size_t heap_held_by(std::optional<T>& object) {
    const std::ptrdiff_t before = bytes_held();
    object.reset();
    return static_cast<std::size_t>(before - bytes_held());
}

Input flooding_between(int tick, int first, int last) {
    return Input().hold(Action::fire, first <= tick && tick < last);
}

template <class Game>
void expect_honest_budget(int ticks, std::size_t budget) {
    SCOPED_TRACE(testing::Message() << ticks << " ticks in " << budget << " bytes");
    Game game;
    std::optional rewind(Rewind(game, {.memory_budget = budget}));
    for (int tick = 0; tick < ticks; ++tick) {
        rewind->step(game, flooding_between(tick, 100, 140));
        ASSERT_LE(rewind->memory_used(), budget);
    }
    std::optional copy = rewind;
    const std::size_t reported = rewind->memory_used();
    const std::size_t held = heap_held_by(rewind);
    EXPECT_LE(held, reported);
    EXPECT_GE(held, reported * 9 / 10);
    EXPECT_LE(heap_held_by(copy), reported);
}

TEST(MemoryBudget, RewindReportsTheHeapThatItHoldsAndStaysInItsBudget) {
    for (const int ticks : {0, 90, 140, 700}) {
        expect_honest_budget<SmallWorld>(ticks, two_mebibytes);
        expect_honest_budget<SmallWorld>(ticks, 200'000);
    }
    expect_honest_budget<SelfSavingWorld>(140, two_mebibytes);
    expect_honest_budget<SelfSavingWorld>(700, two_mebibytes);
}

TEST(MemoryBudget, ASmallWorldRewindsFarInTwoMebibytesAndThenStepsWithoutAllocating) {
    SmallWorld game;
    Rewind rewind(game, {.memory_budget = two_mebibytes});
    std::vector<std::uint64_t> hashes{hash_of(game)};
    for (int tick = 0; tick < 2000; ++tick) {
        rewind.step(game, Input{});
        hashes.push_back(hash_of(game));
    }
    for (const int goal : {1995, 1234, 0}) {
        ASSERT_EQ(rewind.seek(game, goal), goal);
        EXPECT_EQ(hash_of(game), hashes[goal]);
    }
    const auto play = [&] {
        for (int tick = 0; tick < 300; ++tick) game.step({});
    };
    EXPECT_EQ(allocations_during(play), 0U);
    EXPECT_EQ(hash_of(game), hashes[300]);
}

TEST(MemoryBudget, RewindRecoversFromAFloodThatItsBudgetCannotHold) {
    SmallWorld game;
    Rewind rewind(game, {.memory_budget = 300'000});
    for (int tick = 0; tick < 40; ++tick) rewind.step(game, flooding_between(tick, 0, 40));
    EXPECT_EQ(rewind.earliest_tick(), 40);
    for (int tick = 0; tick < 400; ++tick) rewind.step(game, Input{});
    EXPECT_LT(rewind.earliest_tick(), 100);
}

TEST(MemoryBudget, ALargeStateWithNoHeapOfItsOwnTakesRoomOnlyWhenSaved) {
    struct Large {
        std::array<std::uint64_t, 40'000> cells{};
        void step(Input /*input*/) { ++cells[0]; }
        std::uint64_t hash() const { return cells[0]; }
    } game;
    std::optional rewind(Rewind(game, {.memory_budget = two_mebibytes}));
    for (int tick = 0; tick < 200; ++tick) rewind->step(game, Input{});
    EXPECT_EQ(rewind->seek(game, 5), 5);
    EXPECT_LE(heap_held_by(rewind), two_mebibytes);
}

TEST(MemoryBudget, PlaybackStaysInItsBudget) {
    const SmallWorld start;
    SmallWorld game = start;
    Replay replay({}, game);
    for (int tick = 0; tick < 400; ++tick) {
        const std::array inputs{flooding_between(tick, 100, 200)};
        game.step(inputs[0]);
        replay.record(inputs, game);
    }
    const std::uint64_t last_hash = hash_of(game);
    game = start;
    std::optional playback(Playback(game, replay, replay.header(), {.memory_budget = two_mebibytes}));
    for (const int goal : {400, 150, 400}) playback->seek(game, goal);
    EXPECT_EQ(hash_of(game), last_hash);
    EXPECT_FALSE(playback->divergence());
    std::optional own_replay(replay);
    EXPECT_LE(heap_held_by(playback) - heap_held_by(own_replay), two_mebibytes);
}

}  // namespace
}  // namespace shmup::test
