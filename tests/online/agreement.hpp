#pragma once

#include <gmock/gmock.h>

#include <shmup/timeline/playback.hpp>

#include "online/simulated_match.hpp"

namespace shmup::test {

using Phase = OnlineStatus::Phase;

template <class Game>
std::string error_of(const Machine<Game>& machine) {
    return machine.status().error ? machine.status().error->cause : "";
}

/// Plays the replay's file on `game`, and returns the hash that it ends on.
template <class Game>
std::uint64_t hash_after(const Replay& replay, Game game) {
    Playback playback(game, parse_replay(to_bytes(replay)).value(), replay.header());
    while (playback.step(game)) {
    }
    EXPECT_FALSE(playback.divergence());
    return hash_of(game);
}

/// Ends the match, by default in two seconds, and expects one game and one replay on every peer.
template <class Game>
void expect_agreement(SimulatedMatch<Game>& match, const Game& first = {}) {
    if (match.last_tick < 0) match.last_tick = match[0].status().tick + 121;
    ASSERT_TRUE(match.run_to_end(static_cast<double>(match.last_tick - match[0].status().tick) / 30 + 20));
    const Replay& replay = *match[0].session.replay();
    const std::uint64_t hash = hash_after(replay, first);
    EXPECT_EQ(replay.hash(match.last_tick), hash);
    EXPECT_LE(match.network.longest_packet, OnlineTransport::max_packet_bytes);
    for (auto& [peer, machine] : match.machines) {
        SCOPED_TRACE(peer);
        ASSERT_EQ(machine.status().phase, Phase::finished) << error_of(machine);
        EXPECT_EQ(machine.status().tick, match.last_tick);
        EXPECT_EQ(machine.status().confirmed_tick, match.last_tick);
        EXPECT_EQ(hash_of(machine.game), hash);
        EXPECT_TRUE(*machine.session.replay() == replay);
    }
}

}  // namespace shmup::test
