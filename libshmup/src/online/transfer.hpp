#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "online/messages.hpp"

// Carries a long string over a link that loses packets. The sender keeps a window of 64 chunks, which starts
// at the first that the receiver lacks. It sends a few of them each tick, and sends a chunk again if it has
// no receipt for it after a round trip. The receiver's string grows only as far as that window.

namespace shmup::online {

inline constexpr std::size_t chunk_bytes = 1024;
inline constexpr std::size_t chunk_window = 64;
inline constexpr std::size_t max_transfer_bytes = std::size_t{64} << 20;

class Upload {
public:
    Upload(Cargo cargo, std::string bytes) : cargo_(cargo), bytes_(std::move(bytes)) {}

    /// Call it once a tick.
    void send(double now, FunctionRef<void(const Chunk&)> send_chunk);
    void note(const ChunkReceipt& receipt, double now);
    bool done() const;

private:
    struct Sent {
        std::size_t index = SIZE_MAX;
        double time = 0;
        bool again = false;
    };

    Cargo cargo_;
    std::string bytes_;
    ChunkReceipt receipt_{};
    std::array<Sent, chunk_window> sent_{};
    double round_trip_ = 0.25;
};

class Download {
public:
    Download(Cargo cargo, std::size_t most_bytes) : receipt_{.cargo = cargo}, most_bytes_(most_bytes) {}

    void note(const Chunk& chunk);
    /// A receipt, if a chunk has come since the last.
    std::optional<ChunkReceipt> take_receipt();
    bool done() const;
    const std::string& bytes() const { return bytes_; }

private:
    ChunkReceipt receipt_;
    bool receipt_due_ = false;
    std::size_t most_bytes_;
    std::optional<std::size_t> total_bytes_;
    std::string bytes_;
};

}  // namespace shmup::online
