#include "online/agreement.hpp"

namespace shmup::test {
namespace {

Tally tally_at(const Replay& replay, std::int64_t tick) {
    Tally game;
    EXPECT_TRUE(replay.start().value().restore(game, replay.header()));
    for (std::int64_t played = 0; played < tick; ++played) game.step(replay.inputs(played));
    return game;
}

// The guest's own inputs are lost in the outage, so some ticks that it has settled never come true.
TEST(OnlineSaving, TheConfirmedGameIsTheHostsTrueOneOnEveryPeerAtAnyMoment) {
    SimulatedMatch match(2, {.lag = 0.08, .jitter = 0.02, .loss = 0.1});
    match.options.input_delay = 0;
    match.add(0);
    EXPECT_FALSE(match.add(1).session.confirmed_game());
    match.add(2, 0);
    std::vector<Tally> confirmed;
    int predictions = 0;
    for (int look = 0; look < 200; ++look) {
        match.network.links[1].up_cut = look >= 60 && look < 110;
        if (look == 190) match[1].session.leave();
        match.run(0.07);
        for (auto& [peer, machine] : match.machines) {
            const std::optional<Tally> game = machine.session.confirmed_game();
            if (!game) continue;
            ASSERT_EQ(game->tick, machine.status().confirmed_tick);
            predictions += machine.game.tick > game->tick ? 1 : 0;
            confirmed.push_back(*game);
        }
    }
    EXPECT_GT(predictions, 100);
    for (const Tally& game : confirmed)
        ASSERT_EQ(hash_of(game), hash_of(tally_at(*match[0].session.replay(), game.tick))) << game.tick;
}

TEST(OnlineSaving, AMatchThatIsHostedFromASaveHasAReplayThatPlaysOnAnyPeer) {
    const Tally suspended{.tick = 4321, .mix = 99};
    SimulatedMatch match;
    match.add(0).game = suspended;
    match.add(1);
    match.run(3);
    match.add(2, 0);
    match.run(2);
    expect_agreement(match, suspended);
    for (auto& [peer, machine] : match.machines) {
        const Replay replay = parse_replay(to_bytes(*machine.session.replay())).value();
        EXPECT_EQ(hash_of(tally_at(replay, replay.ticks())), hash_of(machine.game)) << peer;
    }
}

}  // namespace
}  // namespace shmup::test
