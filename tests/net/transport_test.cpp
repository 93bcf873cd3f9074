#include <chrono>
#include <cmath>
#include <thread>

#include <gmock/gmock.h>

#include <shmup/net.hpp>

#include "net/simulated_link.hpp"

namespace shmup::test {
namespace {

using testing::HasSubstr;

// Steps both, as sessions do, until the condition holds. `heard` gains what the host receives.
bool exchange_until(UdpTransport& host, UdpTransport& client, std::vector<std::string>& heard,
                    const std::function<bool()>& condition) {
    while (!condition() && host.seconds() < 60) {
        while (const auto packet = host.receive()) heard.emplace_back(packet->bytes);
        host.flush();
        while (client.receive()) continue;
        client.flush();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return condition();
}

TEST(UdpTransport, TellsItsPortAndThatAPortIsBusy) {
    const UdpTransport host = UdpTransport::listen("127.0.0.1:0").value();
    EXPECT_TRUE(host.hosting());
    EXPECT_THAT(host.address(), testing::MatchesRegex("127\\.0\\.0\\.1:[1-9][0-9]+"));
    EXPECT_EQ(UdpTransport::listen(host.address()).error().cause,
              "cannot listen on " + host.address() + ": the port is in use");
}

TEST(UdpTransport, BadOptionsAreNamed) {
    const auto cause = [](const UdpOptions& options) {
        const auto opened = UdpTransport::listen("127.0.0.1:0", options);
        return opened ? "" : opened.error().cause;
    };
    EXPECT_THAT(cause({.simulated_lag_ms = -1}), HasSubstr("simulated_lag_ms"));
    EXPECT_THAT(cause({.simulated_loss = 20}), HasSubstr("simulated_loss"));
    EXPECT_THAT(cause({.simulated_loss = NAN}), HasSubstr("simulated_loss"));
    EXPECT_THAT(cause({.identity = "abcd"}), HasSubstr("64 hexadecimal digits"));
    EXPECT_THAT(cause({.identity = std::string(62, 'a') + "zz"}), HasSubstr("64 hexadecimal digits"));
    EXPECT_THAT(UdpTransport::connect("nonsense").error().cause, HasSubstr("bad address 'nonsense'"));
}

TEST(UdpTransport, AWrongPasswordIsAnError) {
    UdpTransport host = UdpTransport::listen("127.0.0.1:0", {.password = "right"}).value();
    UdpTransport client = UdpTransport::connect(host.address(), {.password = "wrong"}).value();
    std::vector<std::string> heard;
    ASSERT_TRUE(exchange_until(host, client, heard, [&] {
        client.send(OnlineTransport::host, "input");
        return client.error().has_value();
    }));
    EXPECT_EQ(client.error()->cause, "cannot join " + host.address() + ": wrong password");
    EXPECT_TRUE(heard.empty());
    EXPECT_EQ(host.connections(), 0);
}

TEST(UdpTransport, LagHoldsPacketsBackButNotPastTheEnd) {
    UdpTransport host = UdpTransport::listen("127.0.0.1:0").value();
    std::optional<UdpTransport> client =
        UdpTransport::connect(host.address(), {.simulated_lag_ms = 100}).value();
    std::vector<std::string> heard;
    ASSERT_TRUE(exchange_until(host, *client, heard, [&] { return client->connections() == 1; }));
    const std::string largest(OnlineTransport::max_packet_bytes, 'x');
    const double sent = client->seconds();
    client->send(OnlineTransport::host, largest + "x");
    client->send(OnlineTransport::host, largest);
    ASSERT_TRUE(exchange_until(host, *client, heard, [&] { return !heard.empty(); }));
    EXPECT_GE(client->seconds() - sent, 0.1);

    client->send(OnlineTransport::host, "goodbye");
    client.reset();
    while (host.connections() > 0 && host.seconds() < 60) {
        while (const auto packet = host.receive()) heard.emplace_back(packet->bytes);
    }
    EXPECT_TRUE(heard == (std::vector<std::string>{largest, "goodbye"})) << heard.size();
}

TEST(SimulatedLink, LosesItsShareAndKeepsTheOrder) {
    detail::net::SimulatedLink link(0.5, 0.2, 1);
    std::vector<OnlineTransport::Peer> delivered;
    const auto deliver = [&](OnlineTransport::Peer to, detail::net::ByteView) { delivered.push_back(to); };
    for (int packet = 0; packet < 5000; ++packet) link.send(1, packet, {}, deliver);
    link.release(1.49, deliver);
    EXPECT_TRUE(delivered.empty());
    link.release(1.5, deliver);
    EXPECT_NEAR(static_cast<double>(delivered.size()), 4000, 100);
    EXPECT_TRUE(std::is_sorted(delivered.begin(), delivered.end()));
}

}  // namespace
}  // namespace shmup::test
