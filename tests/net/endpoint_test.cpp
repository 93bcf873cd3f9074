// Sockets of the test's own on 127.0.0.1, with a simulated clock. An end that is not stepped is in an outage.

#include "net/endpoint.hpp"

#include <chrono>
#include <deque>
#include <thread>

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <shmup/math/random.hpp>

namespace shmup::detail::net {
namespace {

struct Machine {
    std::unique_ptr<Endpoint> end;
    std::vector<std::pair<Peer, Bytes>> got{};
    bool down = false;
};

class Endpoints : public testing::Test {
protected:
    // The clients go first, so that nothing is sent to a port that the test no longer holds.
    void TearDown() override {
        clients.clear();
        strangers.clear();
        host.down = false;
        EXPECT_TRUE(until([&] { return host.end->connections() == 0; }));
    }

    Machine& add_client(std::string_view identity = "") {
        const Credentials own = Credentials::for_client("", identity).value();
        return clients.emplace_back(Machine{open_client(host.end->address(), own).value()});
    }

    void step(Machine& machine) const {
        if (machine.down) return;
        machine.end->receive(now, [&](Peer from, ByteView packet) {
            machine.got.emplace_back(from, Bytes(packet.begin(), packet.end()));
        });
        machine.end->flush();
    }

    void step_all(double seconds) {
        now += seconds;
        step(host);
        for (Machine& client : clients) step(client);
        for (EnetSocket& stranger : strangers) stranger.receive([](const EnetSocket::Event&) {});
    }

    // It lets four simulated seconds pass at most.
    bool until(const std::function<bool()>& condition) {
        for (int steps = 0; steps < 2000 && !condition(); ++steps) {
            step_all(0.002);
            std::this_thread::sleep_for(std::chrono::microseconds(500));
        }
        return condition();
    }

    // The number under which the host hears the client, or 0 if it does not.
    Peer number_of(Machine& client) {
        host.got.clear();
        const Bytes mark{++marks};
        const auto heard = [&] { return !host.got.empty() && host.got.back().second == mark; };
        until([&] {
            if (!heard()) client.end->send(0, mark);
            return heard();
        });
        return heard() ? host.got.back().first : 0;
    }

    std::size_t strangers_with_slots() const {
        return std::count_if(strangers.begin(), strangers.end(),
                             [](const EnetSocket& stranger) { return stranger.holder(0).has_value(); });
    }

    Machine host{open_host({.ip = {127, 0, 0, 1}}, Credentials::for_host("", "").value()).value()};
    std::deque<Machine> clients;
    std::vector<EnetSocket> strangers;
    double now = 0;
    std::uint8_t marks = 0;
};

TEST_F(Endpoints, EachClientGetsOnlyItsOwnPackets) {
    const Peer first = number_of(add_client());
    const Peer second = number_of(add_client());
    ASSERT_TRUE(first != 0 && second != 0 && first != second);
    const Bytes largest(Endpoint::max_packet, 7);
    host.end->send(second, largest);
    host.end->send(first, Bytes{1});
    ASSERT_TRUE(until([&] { return !clients[0].got.empty() && !clients[1].got.empty(); }));
    EXPECT_EQ(clients[0].got, (decltype(host.got){{0, Bytes{1}}}));
    EXPECT_EQ(clients[1].got, (decltype(host.got){{0, largest}}));
}

TEST_F(Endpoints, AnIdleConnectionStaysUpAndDeliversNothing) {
    Machine& client = add_client();
    ASSERT_TRUE(until([&] { return client.end->connections() == 1; }));
    for (int steps = 0; steps < 600; ++steps) {
        step_all(0.1);
        ASSERT_EQ(client.end->connections() + host.end->connections(), 2) << now;
    }
    EXPECT_TRUE(host.got.empty() && client.got.empty());
}

TEST_F(Endpoints, AClientComesBackUnderItsNumberAfterEitherEndsOutage) {
    Machine& client = add_client();
    const Peer number = number_of(client);
    ASSERT_NE(number, 0U);
    for (Machine* silent : {&host, &client}) {
        silent->down = true;
        for (int second = 0; second < 20; ++second) step_all(1);
        EXPECT_EQ((silent == &host ? client : host).end->connections(), 0);
        silent->down = false;
        EXPECT_EQ(number_of(client), number);
        EXPECT_EQ(host.end->connections(), 1);
    }
}

TEST_F(Endpoints, ARestartedClientHasItsNumberByItsIdentity) {
    Machine& crashed = add_client();
    const Peer number = number_of(crashed);
    ASSERT_NE(number, 0U);
    crashed.down = true;
    EXPECT_EQ(number_of(add_client(crashed.end->credentials().identity() + "\r\n")), number);
    EXPECT_EQ(host.end->connections(), 1);
}

TEST_F(Endpoints, StrangersKeepNobodyOutAndSoonLoseTheirSlots) {
    const Peer number = number_of(add_client());
    for (int count = 0; count < 60; ++count) {
        strangers.push_back(EnetSocket::aimed_at(host.end->address()).value());
        strangers.back().connect();
        for (int steps = 0; steps < 3; ++steps) step_all(0.001);
    }
    EXPECT_TRUE(until([&] { return strangers_with_slots() == 16; }));
    EXPECT_EQ(host.end->connections(), 1);
    EXPECT_NE(number_of(add_client()), 0U);
    for (int steps = 0; steps < 55; ++steps) step_all(0.1);
    EXPECT_EQ(strangers_with_slots(), 0U);
    EXPECT_EQ(number_of(clients[0]), number);
}

TEST_F(Endpoints, TheEightyFirstClientIsToldThatTheHostIsFull) {
    for (int count = 1; count <= 80; ++count) {
        add_client();
        for (int steps = 0; steps < 100 && host.end->connections() < count; ++steps) {
            step(host);
            step(clients.back());
        }
    }
    ASSERT_TRUE(until([&] { return host.end->connections() == 80; }));
    const Machine& late = add_client();
    EXPECT_TRUE(until([&] { return late.end->refusal() == HandshakeRefusal::full; }));
    clients[0].down = true;
    EXPECT_NE(number_of(add_client(clients[0].end->credentials().identity())), 0U);
}

TEST_F(Endpoints, AClientsRateIsCapped) {
    Machine& client = add_client();
    ASSERT_NE(number_of(client), 0U);
    step_all(1);
    host.got.clear();
    for (int count = 0; count < 3000; ++count) {
        client.end->send(0, Bytes{0});
        if (count % 20 == 0) step_all(0);
    }
    EXPECT_NEAR(static_cast<double>(host.got.size()), Endpoint::packets_per_second, 10);
    EXPECT_NE(number_of(client), 0U);
}

TEST_F(Endpoints, JunkDatagramsOfAnySizeChangeNothing) {
    Machine& client = add_client();
    const Peer number = number_of(client);
    ASSERT_NE(number, 0U);
    const int junk = socket(AF_INET, SOCK_DGRAM, 0);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    ASSERT_EQ(bind(junk, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    address.sin_port = htons(host.end->address().port);
    ASSERT_EQ(connect(junk, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);

    Random random(3);
    for (int count = 0; count < 100; ++count) {
        Bytes datagram(random.integer(0, count % 2 == 0 ? 12 : 9000));
        for (std::uint8_t& byte : datagram) byte = static_cast<std::uint8_t>(random.bits());
        EXPECT_EQ(send(junk, datagram.data(), datagram.size(), 0), std::ssize(datagram));
        EXPECT_EQ(number_of(client), number);
        EXPECT_EQ(host.end->connections(), 1);
    }
    close(junk);
}

}  // namespace
}  // namespace shmup::detail::net
