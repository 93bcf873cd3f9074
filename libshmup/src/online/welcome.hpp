#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "online/match.hpp"

// What the host sends a guest that it admits: its seats, the latest checkpoint, and the part of the replay up
// to there that it lacks.

namespace shmup::online {

/// Bit N stands for seat N.
using SeatSet = unsigned;

inline bool holds(SeatSet seats, int seat) {
    return (seats >> seat & 1U) != 0;
}

/// Encodes the replay a second at a time as the match goes on, so that a welcome costs only one save.
class WelcomeWriter {
public:
    /// Call it whenever the match may have settled more.
    void follow(const Replay& replay);
    /// The tick of the checkpoint that a welcome would hold.
    std::int64_t tick() const { return (std::ssize(second_starts_) - 1) * ticks_per_hash; }
    /// `known_tick` is how much of the replay the guest has.
    std::string write(const Match& match, SeatSet seats, std::int64_t known_tick);

private:
    std::string seconds_;
    std::vector<std::size_t> second_starts_{0};
    std::string saved_;
    std::optional<std::int64_t> saved_tick_;
};

struct Welcome {
    SeatSet seats = 0;
    SavedGame saved;
    Replay replay;
};

/// False for a welcome that answers another hello, such as that of this peer before it restarted.
bool welcome_fits(std::string_view bytes, int players, const Replay* known);

/// Refuses a game that is not `present`'s. `known` is the replay that the guest had before it dropped, if
/// any.
Result<Welcome> read_welcome(std::string_view bytes, const ReplayHeader& present, const Replay* known);

/// Starts a match's replay from its game at tick 0, and that game's hash.
Replay replay_from(SavedGame start, std::uint64_t first_hash);

}  // namespace shmup::online
