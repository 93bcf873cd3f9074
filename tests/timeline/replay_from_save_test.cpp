#include <gmock/gmock.h>

#include <shmup/timeline/playthrough.hpp>

#include "support/near.hpp"
#include "toy_games.hpp"

namespace shmup::test {
namespace {

struct Tally {
    std::uint64_t memory = 0;

    void step(std::span<const Input> inputs) {
        for (const Input input : inputs) memory = memory * 31 + hash_of(input);
    }
    void fields(StateFields& field) { field("memory", memory); }
};

/// A game of 300 ticks, with its state at each.
struct FromASave : testing::Test {
    const ReplayHeader header{.game = "tally", .players = 2};
    const InputLog log = random_inputs(300, 2);
    std::vector<Tally> states{Tally()};
    Replay whole{header, Tally()};

    FromASave() {
        Tally game;
        for (const auto& inputs : log) {
            game.step(inputs);
            whole.record(inputs, states.emplace_back(game));
        }
        whole.finish(game);
    }

    SavedGame save_at(int tick) const { return SavedGame(states[tick], header, tick); }

    Replay part(int first, int last) const {
        Replay replay(header, states[first], save_at(first));
        for (int tick = first; tick < last; ++tick) replay.record(log[tick], states[tick + 1]);
        replay.finish(states[last]);
        return replay;
    }
};

TEST_F(FromASave, AReplayComesBackFromItsBytesAndSeeksBetweenItsEnds) {
    for (const auto& [first, last] :
         {std::pair{0, 70}, {59, 60}, {60, 180}, {61, 61}, {77, 300}, {120, 120}, {123, 130}}) {
        SCOPED_TRACE(first);
        const auto replay = parse_replay(to_bytes(part(first, last)));
        ASSERT_TRUE(succeeded(replay));
        EXPECT_TRUE(*replay == part(first, last));
        EXPECT_EQ(replay->hash(first - 1), std::nullopt);
        Tally game;
        ASSERT_TRUE(succeeded(replay->start().value().restore(game, header)));
        Playback playback(game, *replay, header);
        for (const int goal : {1000, -5, first + 13, first + 2, 1000}) {
            const int tick = std::clamp(goal, first, last);
            ASSERT_EQ(playback.seek(game, goal), tick);
            ASSERT_EQ(game.memory, states[tick].memory);
        }
        EXPECT_TRUE(playback.finished() && !playback.divergence());
    }
}

TEST_F(FromASave, OnlySuchAReplayIsInFormat2) {
    EXPECT_EQ(to_bytes(whole)[8], 1);
    EXPECT_EQ(to_bytes(part(77, 80))[8], 2);
}

TEST_F(FromASave, ACutFileIsRefusedOrPlaysAsFarAsItGoes) {
    const std::string bytes = to_bytes(part(77, 200));
    const std::size_t runs = to_bytes(Replay(header, states[77], save_at(77))).size();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const auto replay = parse_replay(bytes.substr(0, size));
        ASSERT_EQ(replay.has_value(), size >= runs) << size;
        if (!replay) continue;
        Tally game = states[77];
        Playback playback(game, *replay, header);
        playback.seek(game, 200);
        ASSERT_TRUE(replay->cut_short() && !playback.divergence());
        ASSERT_EQ(game.memory, states[replay->ticks()].memory);
    }
    std::string damaged = bytes;
    damaged[runs - 20] ^= 1;
    EXPECT_THAT(parse_replay(damaged).error().cause, testing::HasSubstr("checksum"));
}

TEST_F(FromASave, ALoadedGameGoesOnWithAWholeReplayAndCanBeRecorded) {
    Tally game = states[77];
    Playthrough playthrough(game, {.header = header, .replay = whole, .record = true, .start = save_at(77)});
    EXPECT_EQ(playthrough.seek(game, 200), 200);
    EXPECT_EQ(playthrough.seek(game, 0), 77);
    while (playthrough.step(game)) continue;
    EXPECT_EQ(game.memory, states[300].memory);
    EXPECT_FALSE(playthrough.playback()->divergence());
    playthrough.recording()->finish(game);
    EXPECT_TRUE(*playthrough.recording() == part(77, 300));
}

TEST_F(FromASave, AnotherGamesSaveDivergesAtTheNextHash) {
    Tally game{1};
    Playback playback(game, whole, header, {.first_tick = 77});
    playback.seek(game, 300);
    EXPECT_EQ(playback.divergence().value().tick, 120);
    EXPECT_EQ(playback.divergence().value().last_match, std::nullopt);
}

TEST_F(FromASave, ATickThatTheReplayLacksIsADivergence) {
    for (const int tick : {76, 201}) {
        Tally game = states[tick];
        Playback playback(game, part(77, 200), header, {.first_tick = tick});
        EXPECT_FALSE(playback.step(game));
        EXPECT_EQ(playback.seek(game, 100), tick);
        EXPECT_THAT(to_string(playback.divergence().value()), testing::EndsWith("only ticks 77 to 200"));
    }
}

TEST_F(FromASave, LivePlayRewindsAsFarAsTheSave) {
    Tally game = states[77];
    Playthrough playthrough(game, {.header = header,
                                   .record = true,
                                   .rewind = RewindOptions{},
                                   .rollback_check = RollbackCheckOptions{},
                                   .start = save_at(77)});
    for (const int goal : {0, 119, 120, 150}) {
        while (playthrough.tick() < 200) playthrough.step(game, log[playthrough.tick()]);
        const int tick = std::max(goal, 77);
        ASSERT_EQ(playthrough.seek(game, goal), tick);
        ASSERT_EQ(game.memory, states[tick].memory);
        playthrough.recording()->finish(game);
        ASSERT_TRUE(*playthrough.recording() == part(77, tick));
    }
}

}  // namespace
}  // namespace shmup::test
