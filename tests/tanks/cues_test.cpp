#include "tanks/cues.hpp"

#include <gtest/gtest.h>

#include <shmup/timeline/rollback.hpp>

#include "matches.hpp"

namespace tanks {
namespace {

using CueCounts = std::map<Cue::Kind, int>;

// One tank's inputs come 8 ticks late, so nearly every tick is rolled back, and many predictions are wrong.
TEST(Cues, ARollbackDoublesNoShotOrExplosion) {
    constexpr int ticks = 1500, lag = 8;
    const Game first = game_on("1.....\n..B...\n.....2\n");
    Game straight = first, game = first;
    EventLedger<Cue> plain(cue_tolerance), ledger(cue_tolerance);
    CueCounts happened, shown, retracted;
    std::vector<std::array<Input, 2>> log;
    Pathfinder paths;
    for (int tick = 0; tick < ticks; ++tick) {
        log.push_back({bot_input(straight, 0, paths), bot_input(straight, 1, paths)});
        straight.step(log.back());
        note_cues(straight, plain, [&](Cue& cue) { ++happened[cue.kind]; });
    }

    std::size_t deaths_stepped = 0;
    const auto stepper = [&](Game& stepped, std::span<const Input> inputs, std::int64_t /*tick*/) {
        stepped.step(inputs);
        deaths_stepped += stepped.world.events().deaths.size();
        note_cues(stepped, ledger, [&](Cue& cue) { ++shown[cue.kind]; });
    };
    Rollback session(game, {.players = 2, .max_prediction = lag + 1});
    for (int tick = 0; tick < ticks; ++tick) {
        session.add_input(0, tick, log[tick][0]);
        for (int late = std::max(tick - lag, 0); late <= (tick > ticks - 30 ? tick : tick - lag); ++late)
            session.add_input(1, late, log[late][1]);
        ASSERT_TRUE(session.step(game, stepper));
        for (const Cue& cue : ledger.settle(session.confirmed_tick())) ++retracted[cue.kind];
    }
    ASSERT_EQ(hash_of(game), hash_of(straight));
    ASSERT_GT(happened[Cue::Kind::explosion], 2);
    EXPECT_GT(deaths_stepped, 2U * happened[Cue::Kind::explosion]);
    EXPECT_EQ(shown[Cue::Kind::explosion], happened[Cue::Kind::explosion]);
    EXPECT_EQ(shown[Cue::Kind::shot] - retracted[Cue::Kind::shot], happened[Cue::Kind::shot]);
}

}  // namespace
}  // namespace tanks
