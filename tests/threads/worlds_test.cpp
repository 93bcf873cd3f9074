// `./run tests sanitize` also runs these under ThreadSanitizer, which reports races that change no hash.

#include <cstdlib>
#include <latch>
#include <thread>

#include <gtest/gtest.h>

#include <shmup/script/pattern_language.hpp>
#include <shmup/timeline/rewind.hpp>
#include <shmup/world/world.hpp>

namespace shmup::test {
namespace {

constexpr Faction heroes{0}, invaders{1};
constexpr int thread_count = 4;

// Its copies share a script, a catalogue and a terrain, and its hunters need paths round the walls.
World world_with_shared_parts() {
    const Script script = compile_pattern(R"(
        task loop { spawn hunter at random(-120, 120), 70; wait 25 }
        loop {
            ring 6 rice toward random(0, 360) speed 3 with { turn by 40 over 10 }
            fire beam toward random(0, 360) speed 0
            wait 7
        })")
                              .value();
    Catalogue catalogue;
    catalogue.shots["rice"] = {.kind = {.bounces = 1, .lifetime = 50}};
    catalogue.shots["beam"] = {.kind = {.lifetime = 9}, .laser = {.type = LaserType::straight}};
    catalogue.actors["hunter"].actor = {
        .shape = Circle{7},
        .faction = invaders,
        .movement = Movement::sliding,
        .weapon = {.shot = {.speed = 4, .motion = {.homing = 2}}},
        .mind = MindSpec{.behaviour = Behaviour::hunter, .speed = 2, .relentless = true}};
    TerrainGrid grid = grid_from_text(R"(
        ############
        #..........#
        #..........#
        #..######..#
        #..........#
        #..........#
        ############)",
                                      32);
    grid.tiles[1].power = 5;
    World world({.terrain = grid, .playfield_fits_terrain = true, .catalogue = catalogue});
    world.spawn({.faction = heroes, .position = {192, 56}, .movement = Movement::sliding, .power = 1e6F});
    world.spawn({.faction = invaders, .position = {192, 176}, .script = script});
    return world;
}

struct Branch {
    World world;
    std::size_t hits = 0;
    int hunters_on_paths = 0;

    void step(Input input) {
        world.actors().begin()->velocity = input.stick();
        hits += world.step().hits.size();
        for (const Actor& actor : world.actors()) hunters_on_paths += actor.memory().last_seen() ? 1 : 0;
    }
    void fields(StateFields& field) { field("world", world); }
};

// Plays a future of its own from the common start, and returns its hashes.
std::vector<std::uint64_t> play_branch(const World& start, int number) {
    Branch game{start};
    std::vector<std::uint64_t> hashes{hash_of(start)};
    Rewind rewind(game);
    Random random(number);
    for (int tick = 1; tick <= 200; ++tick) {
        rewind.step(game, Input().set_stick(random.point_in({{-1, -1}, {1, 1}})));
        if (tick % 50 == 0) rewind.seek(game, rewind.tick() - 15);
        if (tick % 25 == 0) hashes.push_back(hash_of(World(game.world)));
    }
    EXPECT_GT(game.hits, 0U);
    EXPECT_GT(game.hunters_on_paths, 0);
    return hashes;
}

template <class Work>
void on_several_threads(Work work) {
    std::latch all_started(thread_count);
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (int number = 0; number < thread_count; ++number) {
        threads.emplace_back([&, number] {
            all_started.arrive_and_wait();
            work(number);
        });
    }
    for (std::thread& thread : threads) thread.join();
}

TEST(Threads, CopiesOfOneWorldGiveTheHashesThatTheyGiveOnOneThread) {
    // The threads make the first steps of all, so that they also race for whatever is set up on first use.
    World start = world_with_shared_parts();
    for (int round = 0; round < 2; ++round) {
        std::vector<std::vector<std::uint64_t>> hashes(thread_count);
        on_several_threads([&](int number) { hashes[number] = play_branch(start, number); });
        for (int number = 0; number < thread_count; ++number)
            EXPECT_EQ(hashes[number], play_branch(start, number)) << number;
        EXPECT_NE(hashes[0], hashes[1]);
        for (int tick = 0; tick < 60; ++tick) start.step();
    }
}

TEST(Threads, WorldsMayBeBuiltAtTheSameTime) {
    std::vector<std::uint64_t> hashes(thread_count);
    on_several_threads([&](int number) { hashes[number] = hash_of(world_with_shared_parts()); });
    EXPECT_EQ(hashes, std::vector(thread_count, hash_of(world_with_shared_parts())));
}

#ifdef __SANITIZE_THREAD__
TEST(Threads, TheSanitizerCatchesOneWorldOnSeveralThreads) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto race = [] {
        World world;
        on_several_threads([&](int /*number*/) { world.random().bits(); });
        std::exit(0);
    };
    EXPECT_DEATH(race(), "data race");
}
#endif

}  // namespace
}  // namespace shmup::test
