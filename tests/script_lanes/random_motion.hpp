#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include <shmup/math/random.hpp>
#include <shmup/script/script_events.hpp>

namespace shmup::test {

/// Writes a bullet's script that changes its motion in random ways. Each `#` becomes a number of ticks, which
/// all bullets share or which each draws, and each `~` an easing.
inline std::string random_motion(Random& random) {
    const auto any_of = [&](const auto& texts) {
        return texts[static_cast<std::size_t>(random.integer(0, static_cast<int>(texts.size()) - 1))];
    };
    constexpr std::array statements = {
        "speed 3 over # ~",
        "speed 0.5 over # ~",
        "speed random(-2, 2) over # ~",
        "speed 0 over # ~",
        "turn by 90 over # ~",
        "turn by random(-400, 400) over # ~",
        "turn by 30000 over # ~",
        "turn to 0 over # ~",
        "drift 1, -0.5 over # ~",
        "drift 0, 0",
        "task turn by -50 over # ~",
        "task speed 2 over # ~",
        "task turn by 45 over 8; speed 1 over 8",
        "during # { turn by 100 over 15 }",
        "task { speed 1e12 over 4; speed 1 }",
        "move by 5, 5 over 3",
        "wait 2.5",
        "wait #",
    };
    std::string text;
    for (int count = random.integer(2, 6); count > 0; --count) {
        for (const char letter : std::string(any_of(statements))) {
            if (letter == '#') {
                text += any_of(std::array{"1", "2", "7", "12", "20", "20", "random(0, 20)", "270"});
            } else if (letter == '~') {
                text += any_of(std::array{"", "", "", "ease in", "ease out", "ease in_out"});
            } else {
                text += letter;
            }
        }
        text += '\n';
    }
    return text;
}

using Bits = std::vector<std::uint64_t>;

inline void add_bits(Bits& bits, std::initializer_list<float> numbers) {
    for (const float number : numbers) std::memcpy(&bits.emplace_back(), &number, sizeof number);
}

inline Bits bits_of(std::span<const ScriptSteer> steers) {
    Bits bits;
    for (const ScriptSteer& steer : steers) {
        bits.push_back(steer.key);
        add_bits(bits, {steer.velocity.x, steer.velocity.y, steer.direction, steer.from.x, steer.from.y,
                        steer.turn});
    }
    return bits;
}

}  // namespace shmup::test
