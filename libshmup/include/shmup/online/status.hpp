#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <shmup/base/fields.hpp>
#include <shmup/base/result.hpp>
#include <shmup/timeline/saved_game.hpp>

namespace shmup {

/// Where an `OnlineSession` stands after its last step.
struct OnlineStatus {
    enum class Phase : std::uint8_t {
        joining,   ///< Reaching the host, fetching its game or catching up; also after a drop.
        waiting,   ///< The game is at tick 0, and some seats are still empty.
        playing,   ///< Or watching.
        finished,  ///< The match is over, with the game on the same tick and hash as the host's.
        stopped    ///< This peer is out of the match. `error` says why, unless it left by itself.
    };

    struct Player {
        bool local = false;
        bool present = false;
        /// The tick from which it has been present, or absent. It is the same on every peer.
        std::int64_t since_tick = 0;
        int ping = 0;    ///< Milliseconds from that player's machine to the host and back.
        float loss = 0;  ///< The share of packets that have lately been lost on that way, 0 to 1.
    };

    /// Two peers' games at the first tick at which their hashes were found to differ.
    struct Desync {
        std::int64_t tick = 0;
        /// `left` is this peer's value. Empty if `theirs` is missing or cannot be loaded.
        std::optional<Difference> difference{};
        std::optional<SavedGame> ours{};
        std::optional<SavedGame> theirs{};  ///< Empty if the other peer went before it had sent it.
    };

    Phase phase = Phase::joining;
    /// Why it has stopped: a refusal that names what differs, the host's going, or a desync and its field.
    std::optional<Error> error{};
    /// The peer that differs from the host stops. The host keeps the first desync, and plays on without it.
    std::optional<Desync> desync{};

    std::int64_t tick = 0;
    std::int64_t confirmed_tick = 0;  ///< The last tick that nothing can change any more.
    /// One for each seat, once the host has answered. The local inputs go to the local seats, in order.
    std::vector<Player> players{};
    int spectators = 0;

    int ping = 0;    ///< Milliseconds to the host and back. On the host, the worst of the players'.
    float loss = 0;  ///< Likewise.
    /// For how long the host has not been heard, to show that the connection is lost before the session gives
    /// up. On the host, the longest silence of a player who has not dropped yet.
    double silence_seconds = 0;
    int input_delay = 0;
    int predicted_ticks = 0;  ///< How far the game is ahead of the inputs that have arrived.
    int rollback_depth = 0;   ///< The ticks that the last step repeated.
    std::int64_t stalls = 0;  ///< How many steps have had to wait for inputs.
    /// The speed, within 5% of 1, at which to call `step` to keep time with the host: see `App::set_speed`.
    float pace = 1;

    /// Whether steps have nothing more to do.
    bool ended() const { return phase == Phase::finished || phase == Phase::stopped; }
};

}  // namespace shmup
