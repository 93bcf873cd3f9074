#include <shmup/timeline/event_ledger.hpp>

#include "online/agreement.hpp"
#include "support/allocations.hpp"

namespace shmup::test {
namespace {

constexpr LinkQuality dreadful{.lag = 0.15, .jitter = 0.03, .loss = 0.2, .duplicates = 0.05};

double stall_share(const Machine<Tally>& machine) {
    return static_cast<double>(machine.status().stalls) / static_cast<double>(machine.status().tick);
}

void play_over_a_dreadful_link(int seconds, std::uint64_t seed) {
    SimulatedMatch match(4, dreadful, seed);
    match.last_tick = std::int64_t{seconds} * ticks_per_second + static_cast<int>(seed) - 1;
    for (const int peer : {0, 1, 2, 3}) match.add(peer);
    match.add(4, 0);
    match[seed % 4].transport.clock_rate = 1.01;
    match.run(seconds / 3.0);
    // Odd seeds cut off the host, and even ones a player.
    for (const bool cut : {true, false}) {
        for (const int peer : {1, 2, 3, 4}) match.network.cut(peer, cut && (seed % 2 == 1 || peer == 2));
        match.run(3);
    }
    expect_agreement(match);
    for (const OnlineStatus::Player& player : match[0].status().players) EXPECT_TRUE(player.present);
    EXPECT_GT(match[0].status().players[2].since_tick + match[0].status().players[1].since_tick +
                  match[0].status().players[3].since_tick,
              0);
    EXPECT_LT(match.network.now, seconds * 1.02 + 15);
    testing::Test::RecordProperty("stall_share", std::to_string(stall_share(match[1])));
}

TEST(Hour, FourPlayersAndASpectatorAgreeOverADreadfulLink) {
    play_over_a_dreadful_link(3600, 1);
}

TEST(Play, FourPlayersAndASpectatorAgreeOverADreadfulLink) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        SCOPED_TRACE(seed);
        play_over_a_dreadful_link(24, seed);
    }
}

TEST(Play, UnderOneTickInAHundredStallsAt50MillisecondsAnd2PercentLoss) {
    for (const int players : {2, 4, 8}) {
        for (const std::optional<int> delay : {std::optional<int>(), std::optional(0)}) {
            SimulatedMatch match(players, {.lag = 0.05, .loss = 0.02});
            match.options.input_delay = delay;
            for (int peer = 0; peer < players; ++peer) match.add(peer);
            match.run(20);
            expect_agreement(match);
            double worst = 0;
            for (auto& [peer, machine] : match.machines) worst = std::max(worst, stall_share(machine));
            EXPECT_LT(worst, 0.01) << players;
            RecordProperty(std::to_string(players).append(delay ? "_no_delay" : "_players"),
                           std::to_string(worst));
        }
    }
}

TEST(Play, TwoPlayersSendUnder4KilobytesASecondWithUdpAndEncryption) {
    constexpr std::size_t overhead = 59;
    for (const double restlessness : {0.1, 1.0}) {
        SimulatedMatch match(2, {.lag = 0.05, .loss = 0.02});
        for (const int peer : {0, 1}) match.add(peer).restlessness = restlessness;
        match.run(30);
        ASSERT_GT(match[1].status().tick, 29 * 60);
        for (const auto& [way, sent] : match.network.traffic) {
            const std::size_t rate = (sent.bytes + overhead * sent.packets) / 30;
            EXPECT_LT(rate, 4000U);
            RecordProperty(std::to_string(way.first).append(restlessness < 1 ? "_calm" : "_restless"),
                           std::to_string(rate));
        }
    }
}

TEST(Play, EightPlayersShareMachinesUnderAHostThatDoesNotPlay) {
    SimulatedMatch match(8, {.lag = 0.04, .jitter = 0.01, .loss = 0.05});
    match.add(0, 0);
    match.add(1, 3).restlessness = 1;
    match.add(2, 5).restlessness = 1;
    match.run(5);
    for (int seat = 0; seat < 8; ++seat) {
        EXPECT_FALSE(match[0].status().players[seat].local);
        EXPECT_NE(match[1].status().players[seat].local, match[2].status().players[seat].local);
        EXPECT_GT(match[0].game.shots[seat], 0);
    }
    expect_agreement(match);
}

TEST(Play, LockstepNeverPredicts) {
    SimulatedMatch match(3, {.lag = 0.03, .loss = 0.05});
    match.options.max_prediction = 0;
    for (const int peer : {0, 1, 2}) match.add(peer);
    EXPECT_FALSE(match.run_until(5, [&] {
        return match[1].status().predicted_ticks + match[1].status().rollback_depth +
                   match[0].status().rollback_depth >
               0;
    }));
    EXPECT_GT(match[1].status().tick, 250);
    expect_agreement(match);
}

TEST(Play, APressActsAfterTheDelayFromTheFirstTickOn) {
    SimulatedMatch match;
    match.options.input_delay = 3;
    for (const int peer : {0, 1}) {
        Machine<Tally>& machine = match.add(peer);
        machine.play = [&machine] { return Input().press(Action::fire, machine.game.tick % 100 == 0); };
    }
    match.last_tick = 250;
    expect_agreement(match);
    for (int tick = 0; tick < 250; ++tick) {
        for (const Input& input : match[0].session.replay()->inputs(tick))
            EXPECT_EQ(input.pressed(Action::fire), tick % 100 == 3) << tick;
    }
}

TEST(Play, ChangingTheDelayLosesNoPressAndDoublesNone) {
    SimulatedMatch match(2, {.lag = 0.06, .loss = 0.1});
    match.add(0);
    match.add(1);
    int steps = 0;
    match[1].play = [&] {
        return Input().press(Action::fire, ++steps % 40 == 0 && steps > 100 && steps <= 900);
    };
    for (const int delay : {0, 9, 2, 30, 0, 5, 1, 12}) {
        match[0].session.set_input_delay(12 - delay);
        match[1].session.set_input_delay(delay);
        match.run(2);
        EXPECT_EQ(match[1].status().input_delay, delay);
    }
    expect_agreement(match);
    EXPECT_EQ(match[0].game.shots[1], 20);
}

TEST(Play, TheDelayFollowsThePingAndTheLinkCanBeRead) {
    SimulatedMatch match(2, {.lag = 0.002});
    match.add(0);
    match.add(1);
    match.run(3);
    EXPECT_LE(match[1].status().input_delay, 2);
    EXPECT_EQ(match[1].status().loss, 0);
    match.network.links[1] = {.lag = 0.1, .jitter = 0.02, .loss = 0.2};
    int deepest = 0;
    match.run_until(15, [&] {
        deepest = std::max(deepest, match[1].status().rollback_depth);
        return false;
    });
    EXPECT_THAT(deepest, testing::AllOf(testing::Gt(2), testing::Le(15)));
    for (const int peer : {0, 1}) {
        EXPECT_NEAR(match[peer].status().input_delay, 4, 1);
        EXPECT_NEAR(match[peer].status().ping, 215, 25);
        EXPECT_NEAR(match[peer].status().players[1].ping, 215, 25);
        EXPECT_NEAR(match[peer].status().loss, 0.2, 0.08);
    }
    expect_agreement(match);
}

// The mean, over a second, of how many ticks are stepped on predictions.
std::array<double, 2> mean_predictions(SimulatedMatch<>& match) {
    std::array<double, 2> sums{};
    for (int tick = 0; tick < 60; ++tick) {
        match.run(1.0 / 60);
        for (const int peer : {0, 1}) sums[peer] += match[peer].status().predicted_ticks / 60.0;
    }
    return sums;
}

TEST(Play, APeerThatIsLateCatchesUpByPaceUntilBothPredictAlike) {
    SimulatedMatch match(2,
                         {.lag = 3.0 / 60});  // A packet also waits a tick, on average, to be sent and read.
    match.options.input_delay = 0;
    match.add(0);
    match.add(1);
    match.run(5);
    match[1].next_step += 4.0 / 60;
    match.run(0.1);
    EXPECT_GT(mean_predictions(match)[0], 6);
    std::int64_t last = match[1].status().tick;
    EXPECT_FALSE(match.run_until(
        8, [&] { return match[1].status().tick > std::exchange(last, match[1].status().tick) + 1; }));
    for (const double predicted : mean_predictions(match)) EXPECT_NEAR(predicted, 4, 1);
    EXPECT_EQ(match[0].status().stalls + match[1].status().stalls, 0);
}

TEST(Play, AFastOrSlowClockIsMatchedByPaceWithoutStalls) {
    for (const double rate : {0.99, 1.01}) {
        SimulatedMatch match(2, {.lag = 0.05});
        match.add(0);
        match.add(1).transport.clock_rate = rate;
        match.run(60);
        EXPECT_NEAR(static_cast<double>(match[1].status().tick - match[0].status().tick), 0, 2);
        EXPECT_NEAR(match[1].status().pace * rate, 1, 0.008);
        EXPECT_EQ(match[0].status().stalls + match[1].status().stalls, 0);
    }
}

TEST(Play, ALedgerHearsEachShotOnce) {
    SimulatedMatch match(2, {.lag = 0.08, .loss = 0.1});
    match.add(0);
    EventLedger<int> ledger;
    int heard = 0;
    int stepped = 0;
    match.add(1).stepper = [&](Tally& game, std::span<const Input> inputs, std::int64_t tick) {
        EXPECT_EQ(game.tick, tick);
        game.step(inputs);
        ledger.begin_tick(tick);
        for (const int player : {0, 1}) {
            if (!inputs[player].pressed(Action::fire)) continue;
            ++stepped;
            if (ledger.note(player) != nullptr) ++heard;
        }
    };
    match.run_until(20, [&] {
        EXPECT_TRUE(ledger.settle(match[1].status().confirmed_tick).empty());
        return false;
    });
    const int shots = match[1].game.shots[0] + match[1].game.shots[1];
    EXPECT_EQ(heard, shots);
    EXPECT_GT(stepped, shots + 10);
}

TEST(Play, AllEndOnTheTickThatTheHostsRulesChooseHoweverFarAheadTheirInputsAre) {
    for (const int last_tick : {1, 59, 60, 61, 119, 200}) {
        SCOPED_TRACE(last_tick);
        SimulatedMatch match(2, {.lag = 0.1, .loss = 0.2}, last_tick);
        match.options.input_delay = 30;
        match.last_tick = last_tick;
        match.add(0);
        match.hooks.is_over = {};
        match.add(1);
        expect_agreement(match);
    }
}

// Passes packets on through buffers that are made once.
struct Pipe : OnlineTransport {
    bool hosting() const override { return is_host; }
    double seconds() override { return time += 1.0 / 60; }
    std::optional<Packet> receive() override {
        if (read == written) return std::nullopt;
        return Packet{is_host ? 1U : host, slots[read++ % slots.size()]};
    }
    void send(Peer /*to*/, std::string_view bytes) override {
        other->slots[other->written++ % slots.size()] = bytes;
    }

    bool is_host = false;
    Pipe* other = nullptr;
    double time = 0;
    std::vector<std::string> slots{16, std::string(max_packet_bytes, ' ')};
    std::size_t read = 0, written = 0;
};

TEST(Play, AStepAllocatesOnlyWhenTheReplayOutgrowsItsRoom) {
    std::array<Pipe, 2> pipes;
    pipes[0].is_host = true;
    pipes[0].other = &pipes[1];
    pipes[1].other = pipes.data();
    OnlineSession<Tally> host(pipes[0]);
    OnlineSession<Tally> guest(pipes[1]);
    std::array<Tally, 2> games;
    const auto play = [&] {
        for (int tick = 0; tick < 1200; ++tick) {
            host.step(games[0], Input().press(Action::fire, tick % 7 == 0));
            guest.step(games[1], Input().press(Action::fire, tick % 5 == 0));
        }
    };
    play();
    EXPECT_LE(allocations_during(play), 10U);
    EXPECT_GT(games[1].tick, 2300);
}

}  // namespace
}  // namespace shmup::test
