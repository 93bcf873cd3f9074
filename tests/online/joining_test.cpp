#include "online/agreement.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

std::string refusal_of(SimulatedMatch<>& match, OnlineTransport::Peer peer, int players = 1) {
    Machine<Tally>& machine = match.add(peer, players);
    match.run(1);
    EXPECT_EQ(machine.status().phase, Phase::stopped);
    std::string cause = error_of(machine);
    match.machines.erase(peer);
    return cause;
}

TEST(Joining, ARefusalNamesWhatDiffersAndLeavesTheSeatFree) {
    SimulatedMatch match;
    match.options.header.assets = {{"arena.bmp", 1}, {"ships.toml", 2}};
    const ReplayHeader hosts = match.options.header;
    match.add(0);
    const auto refusal_with = [&](auto change) {
        change(match.options.header);
        std::string cause = refusal_of(match, 1);
        match.options.header = hosts;
        return cause;
    };
    EXPECT_EQ(refusal_with([](ReplayHeader& header) { header.game = "duel"; }),
              "the host's game differs: the game is 'tally' there and 'duel' here");
    EXPECT_THAT(refusal_with([](ReplayHeader& header) { header.rules_version = 4; }),
                HasSubstr("the rules' version is 1 there and 4 here"));
    EXPECT_THAT(refusal_with([](ReplayHeader& header) { ++header.simulation_version; }),
                HasSubstr("libshmup's simulation version is"));
    EXPECT_THAT(refusal_with([](ReplayHeader& header) {
                    header.assets = {{"arena.bmp", 9}};
                }),
                HasSubstr("the asset 'arena.bmp' is not the same; the asset 'ships.toml' is missing here"));
    EXPECT_EQ(match[0].status().phase, Phase::waiting);
    match.options.header.assets["another_map.bmp"] = 3;
    match.add(2);
    expect_agreement(match);
}

TEST(Joining, TheHostsSeedSetUpAndGameReachTheOthers) {
    SimulatedMatch match(3);
    match.options.header.seed = 42;
    match.options.header.setup = {{"map", "docks"}};
    const ReplayHeader hosts = match.options.header;
    const Tally first{.mix = 42};
    match.add(0).game = first;
    match.options.header = {.game = "tally"};
    ReplayHeader given;
    match.hooks.load = [&](Tally& game, const SavedGame& saved) {
        given = saved.header();
        return saved.restore(game, given);
    };
    match.add(1);
    match.run(1);
    EXPECT_EQ(given, hosts);
    EXPECT_EQ(match[1].game.mix, 42U);
    EXPECT_EQ(match[1].status().phase, Phase::waiting);
    EXPECT_THAT(match[1].status().players, testing::SizeIs(3));
    EXPECT_TRUE(match[1].status().players[1].present && match[1].status().players[1].local);
    EXPECT_FALSE(match[1].status().players[2].present);
    EXPECT_EQ(match[0].game.tick, 0);
    match.add(2);
    expect_agreement(match, first);
}

TEST(Joining, AGameThatCannotBeLoadedSaysWhy) {
    SimulatedMatch match;
    match.add(0);
    match.hooks.load = [](Tally&, const SavedGame&) {
        return Result<void>(failure({.cause = "no such map"}));
    };
    EXPECT_EQ(refusal_of(match, 1), "no such map");
    match.hooks.load = [](Tally& game, const SavedGame&) {
        game.mix = 5;
        return Result<void>();
    };
    EXPECT_THAT(refusal_of(match, 1), HasSubstr("another hash"));
}

TEST(Joining, SeatsAndSpectatorsAreLimited) {
    SimulatedMatch match(3);
    match.options.max_spectators = 1;
    match.add(0);
    EXPECT_EQ(refusal_of(match, 1, 3), "the match has room for only 2 more");
    match.add(1, 2);
    match.add(2, 0);
    match.run(1);
    EXPECT_EQ(refusal_of(match, 3), "the match is full");
    EXPECT_THAT(refusal_of(match, 3, 0), HasSubstr("no room for a spectator"));
    EXPECT_EQ(match[1].status().spectators, 1);
    expect_agreement(match);
}

TEST(Joining, BadOptionsAndATransportsFaultStopTheSession) {
    SimulatedMatch match(9);
    EXPECT_THAT(refusal_of(match, 0), HasSubstr("2 to 8 players"));
    match.options.header.players = 2;
    EXPECT_THAT(refusal_of(match, 0, 3), HasSubstr("local_players"));
    EXPECT_THAT(refusal_of(match, 1, -1), HasSubstr("local_players"));
    match.options.input_delay = 31;
    EXPECT_THAT(refusal_of(match, 0), HasSubstr("input_delay"));
    match.options.input_delay = {};
    match.add(1).transport.fault = Error{.cause = "wrong password"};
    match.add(2);
    match.run(16);
    EXPECT_EQ(error_of(match[1]), "wrong password");
    EXPECT_EQ(error_of(match[2]), "the host does not answer");
    EXPECT_EQ(match[2].session.replay(), nullptr);
}

TEST(Joining, ALateSpectatorFetchesALargeGameWithoutStallingThePlayers) {
    SimulatedMatch match(2, {.lag = 0.05, .jitter = 0.01, .loss = 0.05});
    Tally first;
    Random random(3);
    for (int index = 0; index < 200'000; ++index)
        first.ballast.push_back(static_cast<std::uint8_t>(random.bits()));
    match.add(0).game = first;
    match.add(1);
    match.run(8);
    int sounded = 0;
    match.add(2, 0).stepper = [&](Tally& game, std::span<const Input> inputs, std::int64_t /*tick*/) {
        game.step(inputs);
        ++sounded;
    };
    ASSERT_TRUE(match.run_until(4, [&] { return match[2].status().phase == Phase::playing; }));
    EXPECT_LE(sounded, 16);
    match.run(2);
    EXPECT_NEAR(static_cast<double>(match[0].status().tick - match[2].status().tick), 13, 6);
    EXPECT_EQ(match[2].status().predicted_ticks, 0);
    expect_agreement(match, first);
    EXPECT_EQ(match[0].status().stalls + match[1].status().stalls, 0);
}

TEST(Joining, ASilentSpectatorCostsThePlayersNoStall) {
    for (const int silence : {10, 20}) {  // After 15 seconds the host forgets it.
        SimulatedMatch match;
        match.add(0);
        match.add(1);
        match.options.timeout_seconds = 60;
        match.add(2, 0);
        match.run(2);
        match.network.cut(2, true);
        match.run(silence);
        EXPECT_EQ(match[0].status().spectators, silence < 15 ? 1 : 0);
        match.network.cut(2, false);
        match.run(3);
        EXPECT_LT(match[0].status().tick - match[2].status().tick, 20);
        expect_agreement(match);
        EXPECT_EQ(match[0].status().stalls + match[1].status().stalls, 0);
    }
}

}  // namespace
}  // namespace shmup::test
