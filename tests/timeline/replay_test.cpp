#include <gtest/gtest.h>

#include <shmup/timeline/playback.hpp>
#include <shmup/timeline/replay.hpp>

#include "support/near.hpp"
#include "toy_games.hpp"

namespace shmup::test {
namespace {

using namespace std::string_literals;

const ReplayHeader toy_header{.game = "toy",
                              .rules_version = 3,
                              .assets = {{"level.bmp", 11}, {"actors.toml", 12}},
                              .players = 2,
                              .seed = 7,
                              .setup = {{"name", "Zoë\0!"s}}};

Replay recorded(const InputLog& log) {
    Toy game;
    Replay replay(toy_header, game);
    for (const auto& inputs : log) {
        game.step(inputs);
        replay.record(inputs, game);
    }
    replay.finish(game);
    return replay;
}

TEST(Replay, SurvivesItsFile) {
    for (const int ticks : {0, 1, 59, 60, 61, 600}) {
        const Replay replay = recorded(random_inputs(ticks, 2));
        const auto parsed = parse_replay(to_bytes(replay));
        ASSERT_TRUE(succeeded(parsed));
        EXPECT_TRUE(*parsed == replay) << ticks;
        EXPECT_EQ(parsed->ticks(), ticks);
        EXPECT_FALSE(parsed->cut_short());
    }
}

TEST(Replay, HoldsAHashEverySecondAndAtItsEnd) {
    const InputLog log = random_inputs(130, 2);
    const Replay replay = recorded(log);
    const auto hashes = straight_hashes(log);
    for (int tick = 0; tick <= 130; ++tick) {
        EXPECT_EQ(replay.hash(tick),
                  tick % 60 == 0 || tick == 130 ? std::optional(hashes[tick]) : std::nullopt);
    }
    EXPECT_FALSE(replay.hash(180));
}

TEST(Replay, ToBytesCanBePassedByName) {
    const std::string bytes = to_bytes(recorded(random_inputs(10, 2)));
    EXPECT_EQ(parse_replay(bytes).map(to_bytes).value(), bytes);
}

TEST(Replay, AMinuteOfTwoPlayersIsSmall) {
    EXPECT_LT(to_bytes(recorded(random_inputs(3600, 2))).size(), 16'000U);
    EXPECT_LT(to_bytes(recorded(InputLog(3600, std::vector<Input>(2)))).size(), 1'000U);
}

/// Its hash is so plain that a file for it can be written by hand.
struct Counter {
    std::uint64_t count = 0;
    void step(Input input) { count += input.pressed(Action::jump) ? 256 : input.stick().x > 0 ? 1 : 0; }
    std::uint64_t hash() const { return count; }
};

// Released files must open for good: never change these bytes.
const std::string version_1_file =
    "SHMUPRPL\1\0\0\0"
    "\7\0\0\0counter\2\0\0\0\1\0\0\0"
    "\1\0\0\0\3\0\0\0map\x08\x07\x06\x05\x04\x03\x02\x01"
    "\1\x2A\1\0\0\0\0\0\0"
    "\1\0\0\0\4\0\0\0mode\4\0\0\0hard"
    "\0\0\0\0\0\0\0\0"
    "\x3C\x03\0\x7F\x81\x3C\0\0\0\0\0\0\0"
    "\1\x10\1\2\2"
    "\2\0\1\0"
    "\xFF\x3E\1\0\0\0\0\0\0"s;

TEST(Replay, AVersion1FileOpensPlaysAndIsWrittenByteForByte) {
    const auto replay = parse_replay(version_1_file);
    ASSERT_TRUE(succeeded(replay));
    const ReplayHeader header{.game = "counter",
                              .rules_version = 2,
                              .simulation_version = 1,
                              .assets = {{"map", 0x0102030405060708}},
                              .seed = 298,
                              .setup = {{"mode", "hard"}}};
    EXPECT_TRUE(replay->header() == header);
    ASSERT_EQ(replay->ticks(), 63);
    EXPECT_TRUE(replay->inputs(59)[0] == Input().set_stick({1, -1}));
    EXPECT_TRUE(replay->inputs(60)[0] == Input().set_stick({1, -1}).press(Action::jump));
    EXPECT_TRUE(replay->inputs(62)[0] == Input().set_stick({1, -1}).hold(Action::jump));

    Counter game;
    Playback playback(game, *replay, header);
    playback.seek(game, 63);
    EXPECT_EQ(game.count, 318U);
    EXPECT_FALSE(playback.divergence());
    EXPECT_EQ(to_bytes(*replay), version_1_file);
}

TEST(Replay, CutAnywhereItPlaysUpToTheCut) {
    const InputLog log = random_inputs(200, 2);
    const auto hashes = straight_hashes(log);
    const std::string bytes = to_bytes(recorded(log));
    const std::size_t header_size = to_bytes(Replay(toy_header, Toy{})).size();
    std::int64_t reached = 0;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const auto replay = parse_replay(bytes.substr(0, size));
        ASSERT_EQ(replay.has_value(), size >= header_size) << size;
        if (!replay) continue;
        EXPECT_TRUE(replay->cut_short());
        EXPECT_GE(replay->ticks(), reached);
        Toy game;
        Playback playback(game, *replay, toy_header);
        reached = playback.seek(game, 200);
        ASSERT_EQ(hash_of(game), hashes[reached]);
        ASSERT_FALSE(playback.divergence());
    }
    EXPECT_EQ(reached, 200);
}

TEST(Replay, BadFilesNameTheCause) {
    const auto cause = [](std::size_t offset, char byte) {
        std::string bytes = version_1_file;
        bytes.resize(std::max(bytes.size(), offset + 1));
        bytes[offset] = byte;
        const auto replay = parse_replay(bytes);
        return replay ? "accepted" : replay.error().cause;
    };
    EXPECT_EQ(cause(0, 'x'), "not a replay: it does not begin with SHMUPRPL");
    EXPECT_EQ(cause(8, 3), "the replay is in format version 3, and this program reads only versions 1 and 2");
    EXPECT_EQ(cause(15, 0x7F), "the replay is cut short in its header");
    EXPECT_EQ(cause(34, 0x7F), "the replay's header lists more than 65536 entries");
    EXPECT_EQ(cause(50, 0), "the replay has 0 players, and must have 1 to 16");
    EXPECT_EQ(cause(87, 61), "the replay is damaged at byte 87, after tick 0");
    EXPECT_EQ(cause(102, 0x11), "the replay is damaged at byte 100, after tick 60");
    EXPECT_EQ(cause(version_1_file.size(), 0), "the replay is damaged at byte 109, after tick 63");
}

TEST(Replay, OfTwoHashesOfItsLastTickTheEndsCounts) {
    for (const int ticks : {0, 60}) {
        const Replay whole = recorded(random_inputs(ticks, 2));
        std::string bytes = to_bytes(whole);
        bytes[bytes.size() - 10] ^= 1;
        EXPECT_EQ(parse_replay(bytes).value(), whole);
    }
}

TEST(Replay, WhateverDamageItAcceptsIsSafeToPlay) {
    const std::string bytes = to_bytes(recorded(random_inputs(200, 2)));
    Random random(5);
    int diverged = 0;
    for (int trial = 0; trial < 500; ++trial) {
        std::string damaged = bytes;
        const int offset = random.integer(0, static_cast<int>(bytes.size()) - 1);
        damaged[offset] = static_cast<char>(random.bits());
        const auto replay = parse_replay(damaged);
        if (!replay) continue;
        Toy game;
        Playback playback(game, *replay, toy_header);
        EXPECT_EQ(playback.seek(game, 1'000'000), replay->ticks());
        diverged += playback.divergence() ? 1 : 0;
    }
    EXPECT_GT(diverged, 50);
}

TEST(Replay, ARecordingGoesOnFromARewind) {
    const InputLog log = random_inputs(200, 2);
    for (const int kept : {0, 59, 60, 61, 130}) {
        InputLog abandoned(log.begin(), log.begin() + kept);
        for (const auto& inputs : random_inputs(100, 2, 9)) abandoned.push_back(inputs);
        Replay replay = recorded(abandoned);
        replay.truncate(kept);
        EXPECT_TRUE(replay.cut_short());
        Toy game;
        for (int tick = 0; tick < 200; ++tick) {
            game.step(log[tick]);
            if (tick >= kept) replay.record(log[tick], game);
        }
        replay.finish(game);
        EXPECT_TRUE(replay == recorded(log)) << kept;
    }
}

TEST(Playback, SeeksToAnyTickUnderAnyBudget) {
    const InputLog log = random_inputs(2000, 2);
    const auto hashes = straight_hashes(log);
    for (const std::size_t budget : {0U, 1'000U, 1'000'000U}) {
        Toy game;
        Playback playback(game, recorded(log), toy_header, {.memory_budget = budget});
        Random random(budget);
        for (int jump = 0; jump < 100; ++jump) {
            const int goal = random.integer(-100, 2100);
            ASSERT_EQ(playback.seek(game, goal), std::clamp(goal, 0, 2000));
            EXPECT_EQ(playback.step(game), goal < 2000);
            ASSERT_EQ(hash_of(game), hashes[playback.tick()]);
        }
        EXPECT_FALSE(playback.divergence());
    }
}

TEST(Playback, ADivergenceSaysItsTickAndWhatDiffers) {
    ReplayHeader present = toy_header;
    present.rules_version = 4;
    present.simulation_version = 9;
    present.assets = {{"level.bmp", 99}, {"boss.pattern", 1}};
    Toy game;
    Playback playback(game, recorded(random_inputs(400, 2)), present);
    playback.seek(game, 130);
    EXPECT_FALSE(playback.divergence());
    ++game.memory;
    while (playback.step(game)) continue;
    ASSERT_TRUE(playback.divergence());
    EXPECT_EQ(to_string(*playback.divergence()),
              "the replay diverges at tick 180 (it matched at tick 120): the rules' version was 3 and is now "
              "4; libshmup's simulation version was " +
                  std::to_string(simulation_version) +
                  " and is now 9; the asset actors.toml is gone; the asset level.bmp has changed; the asset "
                  "boss.pattern is new");
}

TEST(Playback, NoticesADivergenceAtEitherEnd) {
    const Replay replay = recorded(random_inputs(70, 2));
    const Toy unlike{.memory = 1};
    EXPECT_EQ(to_string(Playback(unlike, replay, toy_header).divergence().value()),
              "the replay diverges at tick 0, though every version and asset is as recorded");

    Toy game;
    Playback playback(game, replay, toy_header);
    playback.seek(game, 69);
    ++game.memory;
    playback.step(game);
    EXPECT_EQ(playback.divergence().value().tick, 70);
}

// The toy's replay as an earlier simulation would have recorded it. Its hashes are wrong from that tick on.
Replay from_version_1(int first_wrong_hash) {
    ReplayHeader header = toy_header;
    header.simulation_version = 1;
    Toy game;
    Replay replay(header, first_wrong_hash == 0 ? Toy{.memory = 1} : game);
    for (const auto& inputs : random_inputs(200, 2)) {
        game.step(inputs);
        replay.record_hashed(inputs, hash_of(game) + (replay.ticks() + 1 >= first_wrong_hash ? 1 : 0));
    }
    return replay;
}

TEST(Playback, AnEarlierSimulationWithOtherHashesPlaysUncheckedEvenIfAssetsWereAdded) {
    ReplayHeader present = toy_header;
    present.assets["added.pattern"] = 5;
    Toy game;
    Playback playback(game, from_version_1(0), present);
    EXPECT_TRUE(playback.from_earlier_simulation());
    EXPECT_EQ(playback.seek(game, 200), 200);
    EXPECT_EQ(hash_of(game), straight_hashes(random_inputs(200, 2)).back());
    EXPECT_FALSE(playback.divergence());
}

TEST(Playback, AnEarlierSimulationWhoseFirstHashMatchesIsChecked) {
    Toy game;
    Playback playback(game, from_version_1(100), toy_header);
    playback.seek(game, 200);
    EXPECT_FALSE(playback.from_earlier_simulation());
    EXPECT_EQ(playback.divergence().value().tick, 120);
}

TEST(Playback, AnEarlierSimulationExcusesNoOtherDifference) {
    std::vector<ReplayHeader> presents(6, toy_header);
    presents[0].assets["level.bmp"] = 99;
    presents[1].assets.erase("level.bmp");
    presents[2].rules_version = 4;
    presents[3].game = "chess";
    presents[4].simulation_version = 1;
    presents[5].simulation_version = 0;
    for (const ReplayHeader& present : presents) {
        const Playback playback(Toy{}, from_version_1(0), present);
        EXPECT_FALSE(playback.from_earlier_simulation());
        EXPECT_EQ(playback.divergence().value().tick, 0);
    }
}

TEST(Playback, TakesAGameThatSavesAndRestoresItself) {
    Engine played;
    Replay replay({.game = "engine"}, played);
    std::vector<std::uint64_t> hashes{played.hash()};
    for (const auto& inputs : random_inputs(100, 1)) {
        played.step(inputs[0]);
        replay.record(inputs[0], played);
        hashes.push_back(played.hash());
    }
    Engine game;
    Playback playback(game, replay, replay.header());
    for (const int tick : {100, 3, 77, 0}) {
        playback.seek(game, tick);
        EXPECT_EQ(game.hash(), hashes[tick]);
    }
}

}  // namespace
}  // namespace shmup::test
