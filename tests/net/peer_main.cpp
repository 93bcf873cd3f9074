// One machine of the match in processes_test.cpp: `peer ROLE ADDR:PORT PASSWORD [IDENTITY]`. It prints the
// host's address or its own identity, and at the end the tick and the hash.

#include <chrono>
#include <cstdio>
#include <thread>

#include <shmup/math/random.hpp>
#include <shmup/net.hpp>
#include <shmup/online.hpp>

namespace {

using namespace shmup;

// Every input counts. Only a player who has come back fires, and the match ends when that has been seen.
struct Tally {
    std::uint64_t sum = 0;
    int shots = 0;

    void step(std::span<const Input> inputs) {
        for (const Input input : inputs) {
            sum = 31 * sum + input.packed().axes;
            shots += input.held(Action::fire) ? 1 : 0;
        }
    }
    void fields(StateFields& field) { field("sum", sum), field("shots", shots); }
};

void say(const std::string& line) {
    std::puts(line.c_str());
    std::fflush(stdout);
}

void wait_a_tick(float pace = 1) {
    std::this_thread::sleep_for(std::chrono::duration<float>(1 / (60 * pace)));
}

int play(UdpTransport& transport, const std::string& role) {
    Tally game;
    OnlineSession<Tally> online(
        transport, {.local_players = role == "watch" ? 0 : 1, .timeout_seconds = 60},
        {.is_over = [](const Tally& tally, std::int64_t) { return tally.shots >= 30; }});
    Random random(role.size());
    const OnlineStatus& status = online.status();
    for (bool said = false; !status.ended(); wait_a_tick(status.pace)) {
        if (role == "hang" && status.confirmed_tick >= 20) {
            // It keeps its port, so that the host sends nothing to one that is not the test's.
            if (!std::exchange(said, true)) say("hung");
            continue;
        }
        if (role == "watch" && !status.players.empty() && !std::exchange(said, true)) say("watching");
        Input input;
        input.set_stick({random.real(-1, 1), 0});
        input.hold(Action::fire, role == "return");
        online.step(game, std::span(&input, role == "watch" ? 0 : 1));
    }
    say(status.error ? status.error->cause
                     : std::to_string(status.tick).append(" ") + std::to_string(game.sum));
    // The host is the last to go.
    for (; transport.hosting() && transport.connections() > 0; wait_a_tick()) {
        while (transport.receive()) continue;
        transport.flush();
    }
    return status.error ? 1 : 0;
}

}  // namespace

int main(int count, char** words) {
    if (count < 4) return 2;
    const std::string role = words[1];
    const UdpOptions options{.password = words[3],
                             .identity = count > 4 ? words[4] : "",
                             .simulated_lag_ms = 30,
                             .simulated_loss = 0.05F};
    UdpTransport transport =
        (role == "host" ? UdpTransport::listen : UdpTransport::connect)(words[2], options).value();
    say(transport.hosting() ? transport.address() : transport.identity());
    return play(transport, role);
}
