#include "online/agreement.hpp"

namespace shmup::test {
namespace {

constexpr Action away = custom_action(3);

// Seats go in the order of joining.
void seat_in_order(SimulatedMatch<>& match) {
    for (int peer = 0; peer < match.options.header.players; ++peer) {
        match.add(peer);
        match.run(1);
    }
}

TEST(Leaving, AllUseTheSameInputsOfALeaverWhateverHadReachedThem) {
    SimulatedMatch match(3);
    match.options.absent_input.hold(away);
    seat_in_order(match);
    match.add(3, 0);
    match[2].restlessness = 1;
    match.run(1);
    match.network.links[1].down_cut = true;  // Peer 1 misses the leaver's last inputs.
    match.run(4.0 / 60);
    match.crash(2);
    match.run(0.5);
    match.network.links[1].down_cut = false;
    match.run(3);
    const std::int64_t since = match[0].status().players[2].since_tick;
    for (const int peer : {0, 1, 3}) {
        EXPECT_FALSE(match[peer].status().players[2].present);
        EXPECT_TRUE(match[peer].status().players[1].present);
        EXPECT_EQ(match[peer].status().players[1].since_tick, 0);
        EXPECT_EQ(match[peer].status().players[2].since_tick, since);
    }
    expect_agreement(match);
    for (std::int64_t tick = 0; tick < match.last_tick; ++tick)
        ASSERT_EQ(match[3].session.replay()->inputs(tick)[2].held(away), tick >= since) << tick;
}

TEST(Leaving, AGoodbyeSparesTheOthersTheWait) {
    SimulatedMatch match(3);
    seat_in_order(match);
    match[2].session.leave();
    EXPECT_EQ(match[2].status().phase, Phase::stopped);
    EXPECT_FALSE(match[2].status().error);
    match.machines.erase(2);
    expect_agreement(match);
    EXPECT_EQ(match[0].status().stalls + match[1].status().stalls, 0);
}

TEST(Leaving, APlayerWhoseInputsWereNotHeardComesBackByItself) {
    SimulatedMatch match(3);
    match.options.absent_input.hold(away);
    seat_in_order(match);
    match.network.links[1].up_cut = true;
    match.run(5);
    EXPECT_FALSE(match[2].status().players[1].present);
    match.network.links[1].up_cut = false;
    const std::int64_t stalls = match[0].status().stalls + match[2].status().stalls;
    match.run(3);
    EXPECT_EQ(match[1].status().phase, Phase::playing);
    expect_agreement(match);
    EXPECT_EQ(match[0].status().stalls + match[2].status().stalls, stalls);
    const std::int64_t since = match[2].status().players[1].since_tick;
    EXPECT_TRUE(match[0].session.replay()->inputs(since - 1)[1].held(away));
    EXPECT_FALSE(match[0].session.replay()->inputs(since)[1].held(away));
}

TEST(Leaving, OnlyTheSamePeerTakesItsSeatBackAfterARestart) {
    for (const double down_for : {0.0, 5.0}) {
        SimulatedMatch match(3);
        seat_in_order(match);
        match.crash(1);
        match.run(down_for);
        match.add(7);
        match.add(1, 2);
        match.run(down_for > 0 ? 1 : 0);
        if (down_for > 0) {
            EXPECT_THAT(error_of(match[1]), testing::HasSubstr("as many players as before: 1"));
        }
        const int shots = match[0].game.shots[1];
        match.add(1);
        match.run(6);
        EXPECT_EQ(error_of(match[7]), "the match is full");
        match.machines.erase(7);
        EXPECT_TRUE(match[1].status().players[1].local);
        EXPECT_GT(match[0].game.shots[1], shots + 3);
        expect_agreement(match);
    }
}

TEST(Leaving, ARestartedPeerDoesNotTakeTheWelcomeThatWasMeantForItBefore) {
    SimulatedMatch match(2, {.lag = 0.1});
    seat_in_order(match);
    match.run(3);
    match.network.cut(1, true);
    match.run(3);
    match.network.cut(1, false);
    ASSERT_TRUE(match.run_until(1, [&] { return match[1].status().phase == Phase::joining; }));
    match.run(0.05);  // Its hello, which asks for only the end of the replay, is on its way.
    match.crash(1);
    match.add(1);
    match.run(4);
    EXPECT_EQ(match[1].status().phase, Phase::playing) << error_of(match[1]);
    expect_agreement(match);
}

TEST(Leaving, ASeatThatIsLeftBeforeTheStartIsFreeForAnyone) {
    SimulatedMatch match(3);
    match.add(0);
    match.add(1);
    match.run(1);
    match.crash(1);
    match.run(3);
    match.add(2);
    match.add(3);
    expect_agreement(match);
}

TEST(Leaving, WhenTheHostGoesAllAreToldAndKeepTheReplay) {
    for (const bool says_goodbye : {true, false}) {
        SimulatedMatch match(2, {.lag = 0.05, .loss = 0.05});
        seat_in_order(match);
        match.add(2, 0);
        match.run(3);
        const Replay hosts = *match[0].session.replay();
        if (says_goodbye) match[0].session.leave();
        match[0].frozen = true;
        match.run(says_goodbye ? 0.2 : 15.2);
        for (const int peer : {1, 2}) {
            EXPECT_EQ(error_of(match[peer]), says_goodbye ? "the host has left" : "the host has gone silent");
            const Replay& kept = *match[peer].session.replay();
            EXPECT_GT(kept.ticks(), hosts.ticks() - 20);
            EXPECT_EQ(kept.ticks(), match[peer].status().confirmed_tick);
            Replay start = hosts;
            start.truncate(kept.ticks());
            EXPECT_TRUE(kept == start);
        }
    }
}

TEST(Leaving, AGuestKeepsItsReplayWhenTheHostRestartsWithAnotherMatch) {
    SimulatedMatch match;
    seat_in_order(match);
    match.run(3);
    match.network.cut(1, true);
    match.add(0);
    match.network.cut(1, false);
    match.run(1);
    EXPECT_EQ(error_of(match[1]), "the host has begun another match");
    EXPECT_GT(match[1].session.replay()->ticks(), 180);
}

TEST(Desync, BothSidesNameTheFieldAndKeepBothStatesAndTheReplay) {
    SimulatedMatch match(3, {.lag = 0.1, .jitter = 0.02, .loss = 0.2});
    for (const int peer : {0, 1, 2}) match.add(peer);
    match[2].game.faulty_tick = 200;
    match.run(10);
    EXPECT_EQ(error_of(match[2]), "desync at tick 240: shots[5] is 7 here and 0 on the host");
    for (const int peer : {0, 2}) {
        const OnlineStatus::Desync& desync = match[peer].status().desync.value();
        EXPECT_EQ(desync.tick, 240);
        EXPECT_EQ(desync.difference.value().path, "shots[5]");
        EXPECT_EQ(desync.difference.value().left, peer == 0 ? "0" : "7");
        EXPECT_TRUE(desync.ours.value() == match[2 - peer].status().desync.value().theirs.value());
        Tally ours;
        require_success(desync.ours.value().restore(ours, match.options.header));
        EXPECT_EQ(match[peer].session.replay()->hash(240), hash_of(ours));
    }
    match.machines.erase(2);
    expect_agreement(match);
}

TEST(Desync, OneInTheLastSecondOrOfASpectatorIsFoundToo) {
    for (const int players : {0, 1}) {
        SimulatedMatch match(2, {.lag = 0.05, .loss = 0.1});
        match.last_tick = 150;
        match.add(0, 2 - players);
        match.add(1, players).game.faulty_tick = 140;
        ASSERT_TRUE(match.run_to_end(8));
        EXPECT_EQ(error_of(match[1]), "desync at tick 150: shots[5] is 7 here and 0 on the host");
        EXPECT_EQ(match[0].status().phase, Phase::finished);
        EXPECT_TRUE(match[0].status().desync.value().difference);
    }
}

TEST(Leaving, BothSidesSeeASilenceBeforeEitherGivesUp) {
    SimulatedMatch match;
    seat_in_order(match);
    for (const int peer : {0, 1}) EXPECT_LT(match[peer].status().silence_seconds, 0.1);
    match.network.cut(1, true);
    match.run(1.5);
    for (const int peer : {0, 1}) EXPECT_NEAR(match[peer].status().silence_seconds, 1.5, 0.1);
    match.run(1.5);
    EXPECT_EQ(match[0].status().silence_seconds, 0) << "it plays on without the guest";
    EXPECT_NEAR(match[1].status().silence_seconds, 3, 0.1);
    match.network.cut(1, false);
    match.run(1);
    EXPECT_LT(match[1].status().silence_seconds, 0.1);
}

}  // namespace
}  // namespace shmup::test
