#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include <shmup/online.hpp>

#include "online/simulated_network.hpp"

namespace shmup::test {

/// A game in which every bit of every input counts for good.
struct Tally {
    std::int64_t tick = 0;
    std::uint64_t mix = 0;
    std::array<int, 8> shots{};
    std::vector<std::uint8_t> ballast{};  ///< Makes a large state.
    std::int64_t faulty_tick = -1;        ///< Not state: on this tick it miscounts.

    void step(std::span<const Input> inputs) {
        for (std::size_t player = 0; player < inputs.size(); ++player) {
            const Input::Packed packed = inputs[player].packed();
            for (const std::uint32_t word : {packed.axes, packed.held, packed.pressed})
                mix = (mix ^ word) * 0x100000001B3 + 1;
            if (inputs[player].pressed(Action::fire)) ++shots[player];
        }
        if (tick++ == faulty_tick) shots[5] += 7;
    }
    void fields(StateFields& field) { field("tick", tick)("mix", mix)("shots", shots)("ballast", ballast); }
};

/// A process with a session, which ticks by its own clock at the pace that the session asks for.
template <class Game>
struct Machine {
    using Session = OnlineSession<Game>;

    Machine(SimulatedNetwork& network, OnlineTransport::Peer peer, const OnlineOptions& options,
            typename Session::Hooks hooks)
        : transport(network, peer),
          session(transport, options, std::move(hooks)),
          inputs(static_cast<std::size_t>(std::clamp(options.local_players, 0, 8))),
          random(peer + 77),
          next_step(network.now + random.fraction() / ticks_per_second) {}

    const OnlineStatus& status() const { return session.status(); }

    void step() {
        for (Input& input : inputs) input = play ? play() : wander(input);
        session.step(game, inputs,
                     stepper ? typename Session::Stepper(stepper) : typename Session::Stepper());
    }

    Input wander(Input last) {
        Input input = last.continued();
        const Rect square{{-1, -1}, {1, 1}};
        if (random.chance(restlessness)) input.set_stick(random.point_in(square));
        if (random.chance(restlessness)) input.set_aim(random.point_in(square));
        if (random.chance(0.1)) input.press(Action::fire, !input.held(Action::fire));
        return input;
    }

    SimulatedTransport transport;
    Game game{};
    Session session;
    std::vector<Input> inputs;
    Random random;
    double next_step;
    double restlessness = 0.1;  ///< The chance each tick that a stick moves.
    bool frozen = false;
    std::function<Input()> play;
    std::function<void(Game&, std::span<const Input>, std::int64_t)> stepper;
};

template <class Game = Tally>
struct SimulatedMatch {
    using Peer = OnlineTransport::Peer;

    explicit SimulatedMatch(int players = 2, LinkQuality quality = {}, std::uint64_t seed = 1)
        : network{.usual = quality, .random = Random(seed)} {
        options.header = {.game = "tally", .players = players};
        hooks.is_over = [this](const Game&, std::int64_t tick) { return tick == last_tick; };
    }

    SimulatedMatch(const SimulatedMatch&) = delete;
    SimulatedMatch& operator=(const SimulatedMatch&) = delete;
    ~SimulatedMatch() { network.tap = {}; }  // The sessions' goodbyes outlive what it refers to.

    /// Starts a process, in place of any with that number.
    Machine<Game>& add(Peer peer, int local_players = 1) {
        OnlineOptions own = options;
        own.local_players = local_players;
        machines.erase(peer);
        return machines.try_emplace(peer, network, peer, own, hooks).first->second;
    }
    /// Ends a process without a word to the others.
    void crash(Peer peer) {
        network.cut(peer, true);
        machines.erase(peer);
        network.cut(peer, false);
    }
    Machine<Game>& operator[](Peer peer) { return machines.at(peer); }

    /// Returns whether `done` came true in that time.
    bool run_until(double seconds, FunctionRef<bool()> done) {
        for (const double end = network.now + seconds; !done();) {
            Machine<Game>& next = std::min_element(machines.begin(), machines.end(), [](auto& a, auto& b) {
                                      return a.second.next_step < b.second.next_step;
                                  })->second;
            network.now = std::min(next.next_step, end);
            if (next.next_step > end) return false;
            if (!next.frozen) next.step();
            next.next_step += 1.0 / ticks_per_second / next.transport.clock_rate / next.status().pace;
        }
        return true;
    }
    void run(double seconds) {
        run_until(seconds, [] { return false; });
    }
    bool run_to_end(double seconds) {
        return run_until(seconds, [&] {
            return std::all_of(machines.begin(), machines.end(),
                               [](auto& entry) { return entry.second.status().ended(); });
        });
    }

    SimulatedNetwork network;
    OnlineOptions options;
    typename OnlineSession<Game>::Hooks hooks;
    std::int64_t last_tick = -1;
    std::map<Peer, Machine<Game>> machines;
};

}  // namespace shmup::test
