#pragma once

#include <optional>

#include <shmup/input/input.hpp>
#include <shmup/timeline/replay.hpp>

namespace shmup {

struct OnlineOptions {
    /// A peer cannot join unless it has the host's game, rules, simulation and assets. It may have more
    /// assets. `players` (2 to 8), `seed` and `setup` count only on the host, and the others are given them.
    ReplayHeader header{.players = 2};
    /// How many of the players are on this machine. 0 makes a spectator, or a host that does not play.
    int local_players = 1;
    /// The ticks from reading an input to its taking effect, 0 to 30. If empty, it follows the ping.
    std::optional<int> input_delay{};
    /// How many ticks the game may run on predicted inputs before it stalls, 0 to 60. 0 is lockstep.
    int max_prediction = 15;
    /// The seconds for which the host waits for a player, before the match goes on without them.
    double drop_timeout_seconds = 2;
    /// The seconds of silence after which a peer gives up on the host, and the host on a spectator.
    double timeout_seconds = 15;
    /// On the host: 0 to 64.
    int max_spectators = 8;
    /// On the host: the input of a player who has dropped. Hold a `custom_action` in it to tell the rules.
    Input absent_input{};
};

}  // namespace shmup
