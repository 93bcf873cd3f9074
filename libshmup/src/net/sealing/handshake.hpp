#pragma once

// The two ends of one connection, with no sockets. The client repeats each message until it is answered:
//
//     hello      client to host   its public key and a random number
//     challenge  host to client   the same, and the password's salt
//     proof      client to host   an empty sealed message
//     sealed     host to client   an empty one, or else a refusal
//
// Sealed packets then go both ways, until either end sends a goodbye, which is sealed too.
//
// Each direction's key is a keyed hash, under the password's key, of libsodium's key exchange and of both
// greetings. So it takes the password and one of the two private keys to know it, and it is fresh for each
// connection. The host seals nothing before the proof, so that a stranger who connects gets one guess at
// the password, and nothing to try more guesses on.

#include "net/sealing/sealed_channel.hpp"

namespace shmup::detail::net {

/// A hello or a challenge, as it is sent. They have one size, so a host never answers with more than it got.
struct Greeting {
    MessageKind kind{};
    std::uint8_t version = 1;
    std::uint8_t has_password = 0;
    PasswordSalt salt{};
    PublicKey public_key{};
    std::array<std::uint8_t, 16> random{};
};

/// Is sent as a byte.
enum class HandshakeRefusal : std::uint8_t {
    other_version = 1,
    wrong_password,
    full,
    needs_password,
    has_no_password,
    other_host,
    no_memory
};

const char* cause_of(HandshakeRefusal refusal);

class HostHandshake {
public:
    /// Takes any bytes, and returns whether they were a packet of the admitted client, now in `payload`.
    /// `reply` is to be sent unless it is empty.
    bool receive(const Credentials& own, bool has_room, ByteView message, Bytes& payload, Bytes& reply);

    bool challenged() const { return channel_.has_value(); }
    bool admitted() const { return admitted_; }
    bool heard_goodbye() const { return heard_goodbye_; }
    /// Once it is admitted, the client has proved that this key is its own.
    const PublicKey& client() const { return client_; }
    /// Needs `admitted()`.
    void seal(ByteView payload, Bytes& message) { channel_->seal(MessageKind::sealed, payload, message); }
    void seal_goodbye(Bytes& message) { channel_->seal(MessageKind::goodbye, {}, message); }

private:
    void take_hello(const Credentials& own, ByteView message);

    Greeting challenge_;
    PublicKey client_{};
    std::optional<SealedChannel> channel_;
    std::optional<HandshakeRefusal> refusal_;
    bool admitted_ = false, heard_goodbye_ = false;
};

class ClientHandshake {
public:
    /// Given a `known_host`, it talks to no other.
    ClientHandshake(const Credentials& own, const std::optional<PublicKey>& known_host);

    /// The message to repeat until it is admitted or refused.
    void request(Bytes& message);
    /// Takes any bytes, and returns whether they were a packet of the host, now in `payload`.
    bool receive(Credentials& own, ByteView message, Bytes& payload);

    bool challenged() const { return channel_.has_value(); }
    bool admitted() const { return admitted_; }
    bool heard_goodbye() const { return heard_goodbye_; }
    const std::optional<HandshakeRefusal>& refusal() const { return refusal_; }
    /// Needs `admitted()`, as `seal` does.
    const PublicKey& host() const { return *host_; }
    void seal(ByteView payload, Bytes& message) { channel_->seal(MessageKind::sealed, payload, message); }
    void seal_goodbye(Bytes& message) { channel_->seal(MessageKind::goodbye, {}, message); }

private:
    void take_challenge(Credentials& own, ByteView message);

    Greeting hello_;
    std::optional<PublicKey> host_;
    std::optional<SealedChannel> channel_;
    std::optional<HandshakeRefusal> refusal_;
    bool admitted_ = false, heard_goodbye_ = false;
};

}  // namespace shmup::detail::net
