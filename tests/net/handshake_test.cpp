#include "net/sealing/handshake.hpp"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include <shmup/math/random.hpp>

namespace shmup::detail::net {
namespace {

Credentials host_with(const std::string& password) {
    return Credentials::for_host(password, "").value();
}

Credentials client_with(const std::string& password) {
    return Credentials::for_client(password, "").value();
}

// Both ends of a connection, and every message that has passed between them.
struct Conversation {
    Conversation(const Credentials& host_has, Credentials& client_has, std::optional<PublicKey> known = {})
        : host_own(host_has), client_own(client_has), client(client_has, known) {}

    bool to_host(const Bytes& message) { return host.receive(host_own, has_room, message, payload, reply); }
    bool to_client(const Bytes& message) { return client.receive(client_own, message, payload); }

    Bytes request() {
        Bytes message;
        client.request(message);
        return wire.emplace_back(message);
    }
    void round_trip() {
        to_host(request());
        to_client(wire.emplace_back(reply));
    }
    bool shake_hands() {
        round_trip();
        if (!client.refusal()) round_trip();
        return host.admitted() && client.admitted();
    }
    Bytes from_client(const Bytes& packet) {
        Bytes message;
        client.seal(packet, message);
        return wire.emplace_back(message);
    }
    Bytes from_host(const Bytes& packet) {
        Bytes message;
        host.seal(packet, message);
        return wire.emplace_back(message);
    }

    const Credentials& host_own;
    Credentials& client_own;
    bool has_room = true;
    HostHandshake host;
    ClientHandshake client;
    Bytes payload, reply;
    std::vector<Bytes> wire;
};

class Handshake : public testing::Test {
protected:
    Credentials host = host_with(""), client = client_with("");
    Conversation talk{host, client};
    const Bytes jump{'j', 'u', 'm', 'p', ' ', 'n', 'o', 'w'};
};

TEST_F(Handshake, NeitherThePasswordNorAPacketIsOnTheWire) {
    const std::string password = "correct horse";
    host = host_with(password);
    client = client_with(password);
    Conversation secret(host, client);
    ASSERT_TRUE(secret.shake_hands());
    ASSERT_TRUE(secret.to_host(secret.from_client(jump)));
    EXPECT_EQ(secret.payload, jump);
    ASSERT_TRUE(secret.to_client(secret.from_host(jump)));
    EXPECT_EQ(secret.payload, jump);

    const auto& key = host.password_key().bytes;
    for (const Bytes& hidden :
         {Bytes(password.begin(), password.end()), Bytes(key.begin(), key.end()), jump}) {
        for (const Bytes& message : secret.wire)
            EXPECT_EQ(std::search(message.begin(), message.end(), hidden.begin(), hidden.end()),
                      message.end());
    }
}

TEST_F(Handshake, AWrongPasswordIsRefusedWithNothingToGuessOn) {
    host = host_with("right");
    client = client_with("wrong");
    Conversation guess(host, client);
    EXPECT_FALSE(guess.shake_hands());
    EXPECT_EQ(guess.client.refusal(), HandshakeRefusal::wrong_password);
    EXPECT_EQ(guess.reply.size(), 2U);
}

TEST_F(Handshake, APasswordOnOneSideOnlyIsRefused) {
    Credentials careful = client_with("secret");
    Conversation downgraded(host, careful);
    EXPECT_FALSE(downgraded.shake_hands());
    EXPECT_EQ(downgraded.client.refusal(), HandshakeRefusal::has_no_password);

    host = host_with("secret");
    EXPECT_FALSE(talk.shake_hands());
    EXPECT_EQ(talk.client.refusal(), HandshakeRefusal::needs_password);
}

TEST_F(Handshake, AConnectionGetsOneGuess) {
    talk.round_trip();
    Bytes wrong = talk.request();
    wrong.back() ^= 1;
    talk.to_host(wrong);
    talk.round_trip();
    EXPECT_FALSE(talk.host.admitted());
}

TEST_F(Handshake, AFullHostAndAnotherVersionAreNamed) {
    talk.has_room = false;
    EXPECT_FALSE(talk.shake_hands());
    EXPECT_EQ(talk.client.refusal(), HandshakeRefusal::full);

    Conversation later(host, client);
    later.to_host({static_cast<std::uint8_t>(MessageKind::hello), 2, 0, 0});
    later.to_client(later.reply);
    EXPECT_EQ(later.client.refusal(), HandshakeRefusal::other_version);
}

TEST_F(Handshake, AnyOfItsMessagesMayBeLostOrDoubled) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random(seed);
        Conversation lossy(host, client);
        for (int round = 0; round < 200 && !lossy.client.admitted(); ++round) {
            const Bytes request = lossy.request();
            for (int copies = random.integer(0, 2); copies > 0; --copies) {
                lossy.to_host(request);
                for (int replies = random.integer(0, 2); replies > 0; --replies) lossy.to_client(lossy.reply);
            }
        }
        ASSERT_TRUE(lossy.client.admitted()) << seed;
        EXPECT_TRUE(lossy.to_host(lossy.from_client(jump)));
    }
}

TEST_F(Handshake, AChangeToAnyByteOfAGreetingFailsIt) {
    for (std::size_t place = 0; place < 2 * sizeof(Greeting); ++place) {
        Conversation changed(host, client);
        Bytes hello = changed.request();
        if (place < sizeof(Greeting)) hello[place] ^= 0x80;
        changed.to_host(hello);
        if (place >= sizeof(Greeting)) changed.reply[place - sizeof(Greeting)] ^= 0x80;
        changed.to_client(changed.reply);
        changed.round_trip();
        EXPECT_FALSE(changed.host.admitted() || changed.client.admitted()) << place;
    }
}

TEST_F(Handshake, ARecordedConnectionCannotBePlayedAgain) {
    ASSERT_TRUE(talk.shake_hands());
    talk.from_client(jump);
    talk.from_host(jump);
    Conversation again(host, client);
    for (const Bytes& message : talk.wire) {
        EXPECT_FALSE(again.to_host(message));
        EXPECT_FALSE(again.to_client(message));
    }
    EXPECT_FALSE(again.host.admitted() || again.client.admitted());
}

TEST_F(Handshake, OneClientCannotPoseAsAnother) {
    Credentials rival = client_with("");
    Conversation own(host, rival);
    ASSERT_TRUE(talk.shake_hands() && own.shake_hands());
    EXPECT_NE(host.number_of(talk.host.client()), host.number_of(own.host.client()));
    own.from_client(jump);
    EXPECT_FALSE(talk.to_host(own.from_client(jump)));

    // It greets with the other's public key, and does all the rest by the rules.
    Conversation posing(host, client);
    posing.to_host(posing.request());
    posing.client.receive(rival, posing.reply, posing.payload);
    posing.round_trip();
    EXPECT_FALSE(posing.host.admitted());
}

TEST_F(Handshake, AClientStaysWithItsHost) {
    ASSERT_TRUE(talk.shake_hands());
    EXPECT_TRUE(Conversation(host, client, talk.client.host()).shake_hands());
    const Credentials impostor = host_with("");
    Conversation lured(impostor, client, talk.client.host());
    EXPECT_FALSE(lured.shake_hands());
    EXPECT_EQ(lured.client.refusal(), HandshakeRefusal::other_host);
}

TEST_F(Handshake, AChangedCutOrReflectedPacketIsDroppedAndHarmsNothing) {
    ASSERT_TRUE(talk.shake_hands());
    const Bytes message = talk.from_client(jump);
    for (std::size_t bit = 0; bit < 8 * message.size(); ++bit) {
        Bytes changed = message;
        changed[bit / 8] ^= static_cast<std::uint8_t>(1 << (bit % 8));
        EXPECT_FALSE(talk.to_host(changed)) << bit;
        EXPECT_TRUE(talk.reply.empty());
    }
    for (Bytes cut = message; !cut.empty();) {
        cut.pop_back();
        EXPECT_FALSE(talk.to_host(cut));
    }
    EXPECT_FALSE(talk.to_client(message));
    talk.to_client({static_cast<std::uint8_t>(MessageKind::refusal), 2});
    EXPECT_TRUE(talk.to_host(message));
    EXPECT_TRUE(talk.to_client(talk.from_host(jump)));
}

TEST_F(Handshake, OnlyTheOtherEndCanSayGoodbye) {
    ASSERT_TRUE(talk.shake_hands());
    Bytes message = talk.from_client({});
    message[0] = static_cast<std::uint8_t>(MessageKind::goodbye);
    talk.to_host(message);
    talk.host.seal_goodbye(message);
    talk.to_host(message);
    EXPECT_FALSE(talk.host.heard_goodbye() || talk.client.heard_goodbye());
    EXPECT_FALSE(talk.to_client(message));
    talk.client.seal_goodbye(message);
    EXPECT_FALSE(talk.to_host(message));
    EXPECT_TRUE(talk.host.heard_goodbye() && talk.client.heard_goodbye());
}

TEST_F(Handshake, EachPacketOpensOnceInAnyOrderWithinTheWindow) {
    ASSERT_TRUE(talk.shake_hands());
    std::vector<Bytes> messages(4000);
    for (Bytes& message : messages) message = talk.from_client(jump);
    Random random(5);
    std::set<int> opened;
    for (int front = 0; front < 4000; ++front) {
        const int index = std::max(0, front - random.integer(0, 1200));
        const bool recent =
            opened.empty() || *opened.rbegin() - index < static_cast<int>(SealedChannel::window);
        ASSERT_EQ(talk.to_host(messages[index]), recent && opened.insert(index).second) << index;
    }
    EXPECT_GT(opened.size(), 1500U);
}

}  // namespace
}  // namespace shmup::detail::net
