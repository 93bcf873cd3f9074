#include "net/sealing/handshake.hpp"

#include <cstring>

#include <sodium.h>

namespace shmup::detail::net {
namespace {

static_assert(sizeof(Greeting) == 67 && std::is_trivially_copyable_v<Greeting>);
static_assert(sizeof(SecretKey) == crypto_kx_SESSIONKEYBYTES);

Greeting make_greeting(MessageKind kind, const Credentials& own) {
    Greeting greeting{.kind = kind, .has_password = own.has_password(), .public_key = own.public_key()};
    if (kind == MessageKind::challenge) greeting.salt = own.salt();
    randombytes_buf(greeting.random.data(), greeting.random.size());
    return greeting;
}

ByteView bytes_of(const Greeting& greeting) {
    return {reinterpret_cast<const std::uint8_t*>(&greeting), sizeof greeting};
}

void write_greeting(const Greeting& greeting, Bytes& message) {
    message.resize(sizeof greeting);
    std::memcpy(message.data(), &greeting, sizeof greeting);
}

std::optional<Greeting> read_greeting(ByteView message) {
    Greeting greeting;
    if (message.size() != sizeof greeting || message[1] != greeting.version) return std::nullopt;
    std::memcpy(&greeting, message.data(), sizeof greeting);
    return greeting;
}

// Every message has a kind and at least one more byte.
bool is_kind(ByteView message, MessageKind kind) {
    return message.size() >= 2 && message[0] == static_cast<std::uint8_t>(kind);
}

SecretKey direction_key(const Credentials& own, const SecretKey& exchanged, const Greeting& hello,
                        const Greeting& challenge) {
    SecretKey key;
    crypto_generichash_state state;
    crypto_generichash_init(&state, own.password_key().bytes.data(), sizeof(SecretKey), key.bytes.size());
    for (const ByteView part : {ByteView(exchanged.bytes), bytes_of(hello), bytes_of(challenge)})
        crypto_generichash_update(&state, part.data(), part.size());
    crypto_generichash_final(&state, key.bytes.data(), key.bytes.size());
    sodium_memzero(&state, sizeof state);
    return key;
}

// Gives nothing if the other end's public key is one that libsodium rejects.
std::optional<SealedChannel> agree_on_channel(const Credentials& own, bool hosting, const Greeting& hello,
                                              const Greeting& challenge) {
    const auto exchange = hosting ? crypto_kx_server_session_keys : crypto_kx_client_session_keys;
    SecretKey receiving, sending;
    if (exchange(receiving.bytes.data(), sending.bytes.data(), own.public_key().data(),
                 own.private_key().bytes.data(), (hosting ? hello : challenge).public_key.data()) != 0) {
        return std::nullopt;
    }
    return SealedChannel(direction_key(own, sending, hello, challenge),
                         direction_key(own, receiving, hello, challenge));
}

}  // namespace

const char* cause_of(HandshakeRefusal refusal) {
    switch (refusal) {
        case HandshakeRefusal::other_version: return "the host has another version of the network protocol";
        case HandshakeRefusal::wrong_password: return "wrong password";
        case HandshakeRefusal::full: return "the host is full";
        case HandshakeRefusal::needs_password: return "the host needs a password";
        case HandshakeRefusal::has_no_password: return "a password was given, but the host has none";
        case HandshakeRefusal::other_host: return "another host has taken the address";
        case HandshakeRefusal::no_memory: return "a password needs 64 MB of free memory";
    }
    return "the host refused the connection";
}

void HostHandshake::take_hello(const Credentials& own, ByteView message) {
    if (message[1] != challenge_.version) refusal_ = HandshakeRefusal::other_version;
    const std::optional<Greeting> hello = read_greeting(message);
    if (!hello) return;
    client_ = hello->public_key;
    challenge_ = make_greeting(MessageKind::challenge, own);
    channel_ = agree_on_channel(own, true, *hello, challenge_);
}

bool HostHandshake::receive(const Credentials& own, bool has_room, ByteView message, Bytes& payload,
                            Bytes& reply) {
    reply.clear();
    if (admitted_) {
        if (!channel_->open(message, payload)) return false;
        if (is_kind(message, MessageKind::proof)) seal({}, reply);
        if (is_kind(message, MessageKind::goodbye)) heard_goodbye_ = true;
        return is_kind(message, MessageKind::sealed);
    }
    const bool hello = is_kind(message, MessageKind::hello);
    const bool proof = channel_ && is_kind(message, MessageKind::proof);
    if (!hello && !proof) return false;

    if (hello && !refusal_ && !channel_) take_hello(own, message);
    if (proof && !refusal_) {
        if (!channel_->open(message, payload)) {
            refusal_ = HandshakeRefusal::wrong_password;
        } else if (!has_room) {
            refusal_ = HandshakeRefusal::full;
        }
    }
    if (refusal_) {
        reply.push_back(static_cast<std::uint8_t>(MessageKind::refusal));
        reply.push_back(static_cast<std::uint8_t>(*refusal_));
    } else if (proof) {
        admitted_ = true;
        seal({}, reply);
    } else if (channel_ && message.size() == sizeof challenge_) {
        write_greeting(challenge_, reply);
    }
    return false;
}

ClientHandshake::ClientHandshake(const Credentials& own, const std::optional<PublicKey>& known_host)
    : hello_(make_greeting(MessageKind::hello, own)), host_(known_host) {}

void ClientHandshake::request(Bytes& message) {
    if (channel_) {
        channel_->seal(MessageKind::proof, {}, message);
    } else {
        write_greeting(hello_, message);
    }
}

void ClientHandshake::take_challenge(Credentials& own, ByteView message) {
    const std::optional<Greeting> challenge = read_greeting(message);
    if (!challenge) return;
    if (host_ && (*host_ != challenge->public_key || (own.has_password() && own.salt() != challenge->salt))) {
        refusal_ = HandshakeRefusal::other_host;
    } else if (challenge->has_password != hello_.has_password) {
        refusal_ = own.has_password() ? HandshakeRefusal::has_no_password : HandshakeRefusal::needs_password;
    } else if (!own.use_salt(challenge->salt)) {
        refusal_ = HandshakeRefusal::no_memory;
    } else {
        // Having taken one challenge it takes no other, so that nobody can make it run Argon2id over and
        // over.
        host_ = challenge->public_key;
        channel_ = agree_on_channel(own, false, hello_, *challenge);
    }
}

bool ClientHandshake::receive(Credentials& own, ByteView message, Bytes& payload) {
    if (refusal_) return false;
    if (!admitted_ && is_kind(message, MessageKind::refusal))
        refusal_ = static_cast<HandshakeRefusal>(message[1]);
    if (!channel_ && is_kind(message, MessageKind::challenge)) take_challenge(own, message);
    if (!channel_ || !channel_->open(message, payload)) return false;
    admitted_ = true;
    if (is_kind(message, MessageKind::goodbye)) heard_goodbye_ = true;
    return is_kind(message, MessageKind::sealed);
}

}  // namespace shmup::detail::net
