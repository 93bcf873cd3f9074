#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <shmup/online/status.hpp>

#include "online/wire.hpp"

// The packets. docs/formats/online_protocol.md lays them out. A guest is any peer but the host.

namespace shmup::online {

inline constexpr int protocol_version = 1;

/// The host numbers each admission of a guest, from 1, so that packets of an earlier one can be told apart.
using Admission = std::uint32_t;
using SeatTicks = std::array<std::int64_t, max_seats>;

struct TickHash {
    std::int64_t tick = 0;
    std::uint64_t hash = 0;
};

struct Hello {
    int version = protocol_version;
    int players = 0;
    std::optional<TickHash> known{};  ///< On coming back: how much of the replay it has.
};

struct Refusal {
    enum class Cause : std::uint8_t { version, seats, spectators, own_seats, other_match, too_large };
    Cause cause{};
    int number = 0;  ///< The host's version, the free seats, the most spectators, or the guest's own seats.
};

/// The host no longer has this admission: the guest must say hello again.
struct Dropped {};
struct Goodbye {};

/// What a transfer carries. A guest's desync state goes one way, and the host's the other.
enum class Cargo : std::uint8_t { welcome, desync };

struct Chunk {
    Cargo cargo{};
    std::size_t total_bytes = 0;
    std::size_t index = 0;
    std::string_view bytes{};
};

struct ChunkReceipt {
    Cargo cargo{};
    std::size_t first_missing = 0;
    std::uint64_t later = 0;  ///< Bit N is set if chunk `first_missing + N` has arrived.
};

/// What both sides send 30 times a second.
struct Update {
    struct Timing {
        std::uint16_t sequence = 0;
        std::uint16_t milliseconds = 0;
        /// The other side's last `milliseconds`, plus the time since they arrived.
        std::optional<std::uint16_t> echo{};
    };
    struct Roster {
        std::array<OnlineStatus::Player, max_seats> players{};
        int spectators = 0;
    };

    Timing timing{};
    int seats = 0;
    std::int64_t tick = 0;
    std::int64_t confirmed = 0;
    SeatTicks received{};  ///< For each seat, the first tick whose input the sender lacks.
    /// From a guest: a confirmed tick to check. From the host: the last tick of the match.
    std::optional<TickHash> hash{};

    // Only from the host:
    bool started = false;
    std::optional<std::int64_t> seated_from{};  ///< The tick from which the guest gives its own inputs.
    std::optional<std::int64_t> desync{};
    std::optional<Roster> roster{};

    std::string_view runs{};  ///< The rest of the packet: see `InputRun`.
};

struct Message {
    Admission admission = 0;  ///< 0 in a hello and a refusal.
    std::variant<Hello, Refusal, Dropped, Goodbye, Chunk, ChunkReceipt, Update> body{};
};

/// Replaces the contents of `bytes`.
void write_message(std::string& bytes, const Message& message);
/// Empty for anything malformed. The message's views point into `bytes`.
std::optional<Message> read_message(std::string_view bytes);

/// One seat's inputs for consecutive ticks.
struct InputRun {
    static constexpr std::size_t max_ticks = 255;
    int seat = 0;
    std::int64_t first_tick = 0;
    std::span<const Input> inputs{};
};

/// Appends as much of the run as leaves `bytes` at most `most_bytes` long. Returns how many ticks that is.
std::size_t append_run(std::string& bytes, std::size_t most_bytes, const InputRun& run, std::int64_t base);
/// Stops at the first run that is malformed.
void read_runs(const Update& update, FunctionRef<void(const InputRun&)> take);

}  // namespace shmup::online
