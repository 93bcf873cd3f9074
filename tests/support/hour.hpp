#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <gtest/gtest.h>

#include <shmup/base/version.hpp>

#include "support/allocations.hpp"

namespace shmup::test {

/// Plays match after match for an hour of game time, and expects the memory held to stay flat.
/// `new_game(seed)` starts one, and `play_tick(game)` lets its bots play a tick and says whether it goes on.
/// Name the test `Hour.*`, so that the sanitized run skips it.
template <class NewGame, class PlayTick>
void expect_flat_memory_for_an_hour(NewGame new_game, PlayTick play_tick) {
    constexpr int ticks_per_quarter = 15 * 60 * ticks_per_second;
    constexpr std::ptrdiff_t slack = 64 << 10;  // A busier match than any before grows the arrays of events.
    std::uint64_t seed = 1;
    auto game = new_game(seed);
    std::array<std::ptrdiff_t, 4> peaks{};
    for (std::ptrdiff_t& peak : peaks) {
        for (int tick = 0; tick < ticks_per_quarter; ++tick) {
            if (!play_tick(game)) game = new_game(++seed);
            peak = std::max(peak, bytes_held());
        }
    }
    EXPECT_GT(seed, 4U);
    EXPECT_GT(peaks.front(), 0);
    EXPECT_LE(peaks.back(), peaks.front() + slack);
}

}  // namespace shmup::test
