#include <gtest/gtest.h>

#include <shmup/timeline/event_ledger.hpp>
#include <shmup/timeline/rollback.hpp>

#include "support/allocations.hpp"
#include "toy_games.hpp"

namespace shmup::test {
namespace {

struct Link {
    int least_delay = 0;
    int most_delay = 0;  ///< Packets overtake each other when it is above the least.
    double loss = 0;
    int input_delay = 0;
    int max_prediction = 8;
    int players = 2;
};

/// Carries every input that its receiver has not acknowledged.
struct Packet {
    int arrival = 0;
    int from = 0;
    int to = 0;
    std::int64_t acknowledged = 0;
    std::int64_t first_tick = 0;
    std::vector<Input> inputs{};
};

struct Peer {
    int player;
    Toy game;
    Rollback<Toy> session;
    Replay replay;
    EventLedger<Bang> ledger;
    std::vector<std::int64_t> acknowledged;
    int sounds = 0;
    int retracted = 0;
    int repeated_sounds = 0;
    int steps = 0;

    Peer(int number, const Link& link)
        : player(number),
          session(game, {link.players, link.max_prediction, link.input_delay}),
          replay({.players = link.players}, game),
          acknowledged(link.players) {}

    void receive(const Packet& packet) {
        acknowledged[packet.from] = std::max(acknowledged[packet.from], packet.acknowledged);
        std::int64_t tick = packet.first_tick;
        for (const Input input : packet.inputs) ASSERT_TRUE(session.add_input(packet.from, tick++, input));
    }

    void play(const InputLog& log, int input_delay) {
        const auto last = static_cast<std::int64_t>(log.size()) - 1;
        for (auto tick = session.first_missing_tick(player);
             tick <= std::min(session.tick() + input_delay, last); ++tick) {
            ASSERT_TRUE(session.add_input(player, tick, log[tick][player]));
        }
        const auto stepper = [&](Toy& toy, std::span<const Input> inputs, std::int64_t tick) {
            toy.step(inputs);
            ++steps;
            ledger.begin_tick(tick);
            for (const Bang& bang : toy.bangs) ++(ledger.note(bang) ? sounds : repeated_sounds);
        };
        if (session.tick() <= last) {
            session.step(game, stepper);
        } else {
            session.correct(game, stepper);
        }
        retracted += static_cast<int>(ledger.settle(session.confirmed_tick()).size());
        for (auto tick = replay.ticks(); tick < session.confirmed_tick(); ++tick) {
            replay.record_hashed(session.find_inputs(tick), session.find_hash(tick + 1).value_or(0));
        }
    }

    Packet packet_for(int other) const {
        Packet packet{0, player, other, session.first_missing_tick(other), acknowledged[other]};
        // An input that has left the window has reached the other peer: only the acknowledgement was lost.
        while (packet.first_tick < session.confirmed_tick() &&
               !session.find_input(player, packet.first_tick)) {
            ++packet.first_tick;
        }
        for (auto tick = packet.first_tick; const auto input = session.find_input(player, tick); ++tick) {
            packet.inputs.push_back(*input);
        }
        return packet;
    }
};

std::vector<Peer> play_over(const Link& link, const InputLog& log) {
    std::vector<Peer> peers;
    peers.reserve(link.players);
    for (int player = 0; player < link.players; ++player) peers.emplace_back(player, link);
    Random random(3);
    std::vector<Packet> flying;
    const auto done = [&](const Peer& peer) { return peer.session.confirmed_tick() == std::ssize(log); };
    for (int frame = 0; frame < 100'000 && !std::all_of(peers.begin(), peers.end(), done); ++frame) {
        for (const Packet& packet : flying) {
            if (packet.arrival == frame) peers[packet.to].receive(packet);
        }
        std::erase_if(flying, [&](const Packet& packet) { return packet.arrival == frame; });
        for (Peer& peer : peers) {
            peer.play(log, link.input_delay);
            for (int other = 0; other < link.players; ++other) {
                if (other == peer.player || random.chance(link.loss)) continue;
                flying.push_back(peer.packet_for(other));
                flying.back().arrival = frame + 1 + random.integer(link.least_delay, link.most_delay);
            }
        }
    }
    return peers;
}

class OverALink : public testing::TestWithParam<Link> {};

TEST_P(OverALink, PeersEndOnTheHashOfAStraightRunAndPlayEachSoundOnce) {
    const Link link = GetParam();
    const InputLog log = random_inputs(1200, link.players);
    Toy straight;
    Replay replay({.players = link.players}, straight);
    for (const auto& inputs : log) {
        straight.step(inputs);
        replay.record(inputs, straight);
    }
    for (const Peer& peer : play_over(link, log)) {
        EXPECT_EQ(peer.session.confirmed_tick(), 1200);
        EXPECT_EQ(hash_of(peer.game), hash_of(straight));
        EXPECT_TRUE(peer.replay == replay);
        EXPECT_EQ(peer.sounds, static_cast<int>(straight.next_id) - 1);
        EXPECT_EQ(peer.retracted, 0) << "a press is never guessed";
        EXPECT_EQ(peer.steps > 1200, link.max_prediction > 0);
        EXPECT_EQ(peer.repeated_sounds > 0, link.max_prediction > 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Rollback, OverALink,
                         testing::Values(Link{3, 3, 0}, Link{1, 12, 0.25}, Link{2, 9, 0.1, 2},
                                         Link{0, 40, 0.8, 5}, Link{1, 5, 0.2, 3, 0},
                                         Link{1, 9, 0.3, 1, 8, 4}),
                         [](const auto& link) { return std::to_string(link.index); });

TEST(Rollback, GuessesThatAPlayerKeepsStillAndRepeatsOnlyFromAWrongGuess) {
    Toy game;
    Rollback session(game);
    const Input firing = Input().set_stick({1, 0}).press(Action::fire);
    session.add_input(1, 0, firing);
    for (int tick = 0; tick < 6; ++tick) {
        session.add_input(0, tick, {});
        ASSERT_TRUE(session.step(game));
    }
    EXPECT_EQ(session.confirmed_tick(), 1);
    EXPECT_FALSE(session.find_input(1, 1));

    session.add_input(1, 1, firing.continued());
    EXPECT_EQ(session.correct(game), 0);
    EXPECT_EQ(session.confirmed_tick(), 2);

    session.add_input(1, 3, {});
    session.add_input(1, 2, firing.continued());
    EXPECT_EQ(session.confirmed_tick(), 3) << "tick 4 is not yet corrected";
    EXPECT_EQ(session.correct(game), 3);
    EXPECT_EQ(session.confirmed_tick(), 4);
}

TEST(Rollback, WaitsRatherThanGuessTooFar) {
    Toy game;
    Rollback session(game, {.max_prediction = 4});
    for (int tick = 0; tick < 10; ++tick) {
        session.add_input(0, tick, {});
        EXPECT_EQ(session.step(game), tick < 4);
    }
    session.add_input(1, 0, {});
    EXPECT_TRUE(session.step(game));
    EXPECT_FALSE(session.step(game));
}

TEST(Rollback, RefusesWhatNoHonestPeerSends) {
    const Toy game;
    Rollback session(game);
    EXPECT_FALSE(session.add_input(2, 0, {}));
    EXPECT_FALSE(session.add_input(-1, 0, {}));
    EXPECT_FALSE(session.add_input(0, -1, {}));
    EXPECT_FALSE(session.add_input(0, INT64_MAX, {}));
    EXPECT_TRUE(session.add_input(0, 0, {}));
    EXPECT_TRUE(session.add_input(0, 0, {}));
    EXPECT_FALSE(session.add_input(0, 0, Input().press(Action::fire)));
}

TEST(Rollback, AllocatesNothingAfterItIsMade) {
    const InputLog log = random_inputs(300, 2);
    Toy game;
    Rollback session(game);
    const auto play = [&] {
        for (int tick = 0; tick < 300; ++tick) {
            session.add_input(0, tick, log[tick][0]);
            if (tick >= 6) session.add_input(1, tick - 6, log[tick - 6][1]);
            session.step(game);
        }
    };
    EXPECT_EQ(allocations_during(play), 0U);
    EXPECT_EQ(session.tick(), 300);
}

TEST(Rollback, TakesAGameThatSavesAndRestoresItself) {
    Engine game;
    Engine straight;
    Rollback session(game, {.players = 1});
    for (int tick = 0; tick < 5; ++tick) session.step(game);
    for (int tick = 0; tick < 5; ++tick) {
        const Input input = Input().hold(Action::jump, tick == 2);
        session.add_input(0, tick, input);
        straight.step(input);
    }
    EXPECT_EQ(session.correct(game), 3);
    EXPECT_EQ(game.hash(), straight.hash());
}

}  // namespace
}  // namespace shmup::test
