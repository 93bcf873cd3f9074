#pragma once

#include "online/simulated_match.hpp"

// A running match whose packets are forged and damaged, for the fuzzer and for a seeded test.
//
// A script is a list of orders: a byte of `Tampering` flags, a byte of length, and that many bytes.

namespace shmup::test {

enum Tampering : unsigned {
    from_host = 1,  ///< The packet goes from the host to the suspect. Otherwise it goes the other way.
    stranger = 2,   ///< The suspect is peer 3, which has just come to watch, and not the player 2.
    /// The bytes are not a packet. The first is an offset, at which the rest are XORed into the next true
    /// one.
    damage = 4,
    steps_shift = 5  ///< The bits from here up are how many ticks then pass.
};

/// The host and peer 1 are honest, and always hold a button of their own. Returns what went wrong for them.
inline std::string play_tampered(std::string_view script) {
    SimulatedMatch match(3, {.lag = 0.001});
    match.options.drop_timeout_seconds = 0.5;
    match.last_tick = 150;
    for (const int peer : {0, 1, 2}) {
        match.add(peer);
        if (peer < 2) match[peer].play = [peer] { return Input().hold(custom_action(peer)); };
        match.run(0.1);
    }
    match.run(1);
    match.add(3, 0);

    unsigned flags = 0;
    std::string_view patch;
    const auto suspect = [&] { return (flags & stranger) != 0 ? 3U : 2U; };
    match.network.tap = [&](OnlineTransport::Peer to, SimulatedNetwork::Packet& packet) {
        if (patch.empty() || ((flags & from_host) != 0 ? to : packet.from) != suspect()) return;
        std::size_t at = static_cast<std::uint8_t>(patch[0]);
        for (const char byte : std::exchange(patch, {}).substr(1)) {
            char& target = packet.bytes[at++ % packet.bytes.size()];
            target = static_cast<char>(target ^ byte);
        }
    };
    for (int orders = 0; orders < 64 && script.size() >= 2; ++orders) {
        flags = static_cast<std::uint8_t>(script[0]);
        const std::string_view bytes = script.substr(2, static_cast<std::uint8_t>(script[1]));
        script.remove_prefix(2 + bytes.size());
        if ((flags & damage) != 0) {
            patch = bytes;
        } else if ((flags & from_host) != 0) {
            match.network.inject(0, suspect(), bytes);
        } else {
            match.network.inject(suspect(), 0, bytes);
        }
        match.run((flags >> steps_shift) / 60.0);
    }

    if (!match.run_until(10, [&] { return match[1].status().ended(); })) return "the match did not end";
    if (match[1].status().phase != OnlineStatus::Phase::finished) return "an honest player was put out";
    if (hash_of(match[1].game) != hash_of(match[0].game)) return "the honest peers differ";
    const Replay& replay = *match[0].session.replay();
    for (std::int64_t tick = 10; tick < replay.ticks(); ++tick) {
        for (const int seat : {0, 1}) {
            if (replay.inputs(tick)[seat] != Input().hold(custom_action(seat)))
                return "an honest input was changed";
        }
    }
    return {};
}

}  // namespace shmup::test
