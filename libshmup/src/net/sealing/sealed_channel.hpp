#pragma once

#include <bitset>

#include "net/sealing/credentials.hpp"

namespace shmup::detail::net {

/// The first byte of every message.
enum class MessageKind : std::uint8_t { hello = 1, challenge, proof, refusal, sealed, goodbye };

/// Authenticated encryption of one connection's packets, which may be lost, doubled or reordered.
///
/// A message is its kind, a 32-bit count, and the payload under ChaCha20-Poly1305. The count is the nonce,
/// and each direction of each connection has a key of its own, so no nonce is used twice with one key.
class SealedChannel {
public:
    static constexpr std::size_t overhead = 1 + 4 + 16;
    /// A message is dropped once one that was sent this many later has arrived.
    static constexpr std::uint32_t window = 1024;

    SealedChannel(const SecretKey& sending, const SecretKey& receiving)
        : sending_(sending), receiving_(receiving) {}

    /// Leaves `message` empty once the counts have run out. The silence then starts a fresh connection.
    void seal(MessageKind kind, ByteView payload, Bytes& message);
    /// False for a message that was forged, changed or opened before.
    bool open(ByteView message, Bytes& payload);

private:
    SecretKey sending_, receiving_;
    std::uint32_t sent_ = 0;
    std::uint32_t newest_ = 0;
    std::bitset<window> opened_;  ///< Bit n is for the count `newest_ - n`.
};

}  // namespace shmup::detail::net
