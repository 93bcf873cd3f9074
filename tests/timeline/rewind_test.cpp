#include <gtest/gtest.h>

#include <shmup/timeline/rewind.hpp>

#include "support/allocations.hpp"
#include "toy_games.hpp"

namespace shmup::test {
namespace {

TEST(Rewind, AnyMixOfPlayAndRewindMatchesAListOfEveryState) {
    for (const std::size_t budget : {0U, 100U, 600U, 3'000U, 1'000'000U}) {
        Toy game;
        Rewind rewind(game, {.players = 2, .memory_budget = budget, .max_ticks = 900});
        std::vector<std::uint64_t> hashes{hash_of(game)};
        Random random(budget);
        for (const auto& inputs : random_inputs(6000, 2)) {
            rewind.step(game, inputs);
            hashes.push_back(hash_of(game));
            ASSERT_LE(rewind.memory_used(), budget);
            if (!random.chance(0.004)) continue;
            const std::int64_t goal = rewind.tick() - random.integer(-5, random.chance(0.1) ? 2000 : 100);
            const std::int64_t expected = std::clamp(goal, rewind.earliest_tick(), rewind.tick());
            ASSERT_EQ(rewind.seek(game, goal), expected);
            hashes.resize(expected + 1);
            ASSERT_EQ(hash_of(game), hashes.back());
        }
    }
}

/// Keeps count of the bytes that all its copies hold, and of the steps that they make.
struct CountingGame {
    struct Totals {
        std::size_t bytes = 0;
        std::size_t most_bytes = 0;
        int steps = 0;
    };
    static Totals& totals() {
        static Totals totals;
        return totals;
    }

    template <class T>
    struct Allocator {
        using value_type = T;
        T* allocate(std::size_t count) {
            totals().bytes += count * sizeof(T);
            totals().most_bytes = std::max(totals().most_bytes, totals().bytes);
            return std::allocator<T>().allocate(count);
        }
        void deallocate(T* items, std::size_t count) {
            totals().bytes -= count * sizeof(T);
            std::allocator<T>().deallocate(items, count);
        }
        bool operator==(const Allocator&) const = default;
    };

    int tick = 0;
    std::vector<double, Allocator<double>> load;

    void step(Input /*input*/) {
        ++totals().steps;
        load.resize(++tick % 1000);
    }
    void fields(Fields& field) const { field("tick", tick)("load", load); }
};

TEST(Rewind, TheMemoryReallyHeldStaysInTheBudgetAsTheGameSwellsAndShrinks) {
    CountingGame game;
    game.load.reserve(1000);
    CountingGame::totals().most_bytes = 0;
    Rewind rewind(game, {.memory_budget = 100'000, .max_ticks = 100'000});
    for (int tick = 0; tick < 5000; ++tick) rewind.step(game, Input{});
    // The game itself, and one save in the moment that it is reallocated, are outside the budget.
    EXPECT_LE(CountingGame::totals().most_bytes, 100'000U + 2 * 8'000U);
    EXPECT_GT(CountingGame::totals().most_bytes, 50'000U);
    EXPECT_GT(rewind.tick() - rewind.earliest_tick(), 1000);
}

TEST(Rewind, HoldingTheKeyThroughFiveMinutesRepeatsFewSteps) {
    CountingGame game;
    Rewind rewind(game);
    for (int tick = 0; tick < 20'000; ++tick) rewind.step(game, Input{});
    const std::int64_t earliest = rewind.earliest_tick();
    EXPECT_LE(earliest, 2'600);
    int total = 0;
    while (rewind.tick() > earliest) {
        CountingGame::totals().steps = 0;
        const std::int64_t goal = rewind.tick() - 1;
        ASSERT_EQ(rewind.seek(game, goal), goal);
        ASSERT_EQ(game.tick, goal);
        ASSERT_LE(CountingGame::totals().steps, 600);
        total += CountingGame::totals().steps;
    }
    EXPECT_LT(total, 7 * 18'000);
}

TEST(Rewind, AllocatesNothingOnceItsSavesExist) {
    const InputLog log = random_inputs(1000, 1);
    Toy game;
    Rewind rewind(game);
    const auto play = [&] {
        for (const auto& inputs : log) rewind.step(game, inputs);
        rewind.seek(game, rewind.tick() - 333);
    };
    play();
    EXPECT_EQ(allocations_during(play), 0U);
}

TEST(Rewind, TakesAGameThatSavesAndRestoresItself) {
    Engine game;
    Rewind rewind(game);
    std::vector<std::uint64_t> hashes{game.hash()};
    for (const auto& inputs : random_inputs(100, 1)) {
        rewind.step(game, inputs);
        hashes.push_back(game.hash());
    }
    EXPECT_EQ(rewind.seek(game, 37), 37);
    EXPECT_EQ(game.hash(), hashes[37]);
}

TEST(Rewind, AGameMayStateItsOwnSize) {
    struct Huge : Engine {
        static std::size_t saved_size() { return std::size_t{1} << 30; }
    } game;
    Rewind rewind(game);
    for (int tick = 0; tick < 30; ++tick) rewind.step(game, Input{});
    EXPECT_EQ(rewind.seek(game, 0), 30);
}

}  // namespace
}  // namespace shmup::test
