#include <gtest/gtest.h>

#include <shmup/timeline/playthrough.hpp>

#include "toy_games.hpp"

namespace shmup::test {
namespace {

const ReplayHeader two_players{.game = "toy", .players = 2};

Replay recording_of(const InputLog& log) {
    Toy game;
    Playthrough playthrough(game, {.header = two_players, .record = true});
    for (const auto& inputs : log) playthrough.step(game, inputs);
    return *playthrough.recording();
}

TEST(Playthrough, WithNoOptionsItOnlySteps) {
    Engine game, plain;
    Playthrough playthrough(game);
    EXPECT_TRUE(playthrough.step(game, Input().press(Action::fire)));
    plain.step(Input().press(Action::fire));
    EXPECT_EQ(playthrough.seek(game, 0), 1);
    EXPECT_EQ(game.hash(), plain.hash());
    EXPECT_FALSE(playthrough.can_seek() || playthrough.recording() || playthrough.playback());
}

TEST(Playthrough, ARecordingKeepsOnlyWhatStandsAfterEachRewind) {
    const InputLog log = random_inputs(400, 2), abandoned = random_inputs(90, 2, 7);
    const auto hashes = straight_hashes(log);
    Toy game;
    Playthrough playthrough(game, {.header = two_players,
                                   .record = true,
                                   .rewind = RewindOptions{},
                                   .rollback_check = RollbackCheckOptions{}});
    for (int tick = 0; tick < 400; ++tick) {
        if (tick % 59 == 0) {
            for (const auto& inputs : abandoned) playthrough.step(game, inputs);
            ASSERT_EQ(playthrough.seek(game, tick), tick);
        }
        ASSERT_EQ(hash_of(game), hashes[tick]);
        ASSERT_TRUE(playthrough.step(game, log[tick]));
    }
    EXPECT_EQ(playthrough.seek(game, 500), 400);
    EXPECT_TRUE(*playthrough.recording() == recording_of(log));
}

TEST(Playthrough, AReplayBringsItsOwnInputsSeeksBothWaysAndCanBeRecordedAgain) {
    const InputLog log = random_inputs(200, 2);
    const auto hashes = straight_hashes(log);
    for (const bool record : {false, true}) {
        Toy game;
        Playthrough playthrough(game, {.header = two_players,
                                       .replay = recording_of(log),
                                       .record = record,
                                       .rollback_check = RollbackCheckOptions{}});
        for (const int tick : {150, 20, 199}) {
            ASSERT_EQ(playthrough.seek(game, tick), tick);
            ASSERT_TRUE(playthrough.step(game, Input().press(Action::jump)));
            ASSERT_EQ(hash_of(game), hashes[tick + 1]);
        }
        EXPECT_FALSE(playthrough.step(game));
        EXPECT_FALSE(playthrough.playback()->divergence() || playthrough.rollback_fault());
        EXPECT_TRUE(!record || *playthrough.recording() == recording_of(log));
    }
}

TEST(Playthrough, ARollbackFaultStopsTheGameAndItsRecordingAtThatTick) {
    struct CountsOutside {
        int* steps;
        int tick = 0, seen = 0;
        void step(Input /*input*/) { seen = ++tick > 20 ? ++*steps : 0; }
        void fields(Fields& field) const { field("tick", tick)("seen", seen); }
    };
    int steps = 0;
    CountsOutside game{&steps};
    Playthrough playthrough(game, {.record = true, .rollback_check = RollbackCheckOptions{}});
    for (int tick = 0; tick < 50; ++tick) EXPECT_EQ(playthrough.step(game, Input()), tick <= 20);
    EXPECT_EQ(playthrough.rollback_fault().value().difference.path, "seen");
    EXPECT_EQ(playthrough.tick(), 21);
    EXPECT_EQ(playthrough.recording()->ticks(), 21);
}

}  // namespace
}  // namespace shmup::test
