#include "online/agreement.hpp"

namespace shmup::test {
namespace {

// Outages in either direction, pauses, crashes and restarts, in any order and in every phase.
void disturb(SimulatedMatch<>& match, Random& random, const std::array<int, 4>& local_players) {
    const int peer = random.integer(1, 3);
    LinkQuality& link = match.network.links.try_emplace(peer, match.network.usual).first->second;
    switch (random.integer(0, 6)) {
        case 0: link.up_cut = true; break;
        case 1: link.down_cut = true; break;
        case 2: match.network.cut(peer, true); break;
        case 3: match[random.integer(0, 3)].frozen = true; break;
        case 4: match.crash(peer); [[fallthrough]];
        case 5: match.add(peer, local_players[peer]); break;
        default: match[peer].session.set_input_delay(random.integer(0, 30));
    }
    match.run(4 * random.fraction() * random.fraction());
    match.network.cut(peer, false);
    for (auto& [number, machine] : match.machines) machine.frozen = false;
    match.run(2 * random.fraction() * random.fraction());
}

TEST(Chaos, WhateverBefallsThePeersAllComeBackAndAgree) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const double lag = 0.2 * random.fraction();
        const std::array local_players{random.integer(0, 2), random.integer(1, 3), random.integer(1, 3), 0};
        SimulatedMatch match(
            local_players[0] + local_players[1] + local_players[2],
            {.lag = lag, .jitter = lag / 2, .loss = 0.25 * random.fraction(), .duplicates = 0.1}, seed);
        match.options.timeout_seconds = 40;
        for (const int peer : {0, 1, 2, 3}) {
            match.options.max_prediction = random.integer(0, 30);
            match.add(peer, local_players[peer]).transport.clock_rate = 0.99 + 0.02 * random.fraction();
        }
        for (int event = 0; event < 8; ++event) disturb(match, random, local_players);
        match.run(10);
        for (const OnlineStatus::Player& player : match[0].status().players) EXPECT_TRUE(player.present);
        expect_agreement(match);
    }
}

}  // namespace
}  // namespace shmup::test
