#pragma once

#include <cstdint>

namespace shmup {

/// Raised whenever a release corrects a result of the simulation. Replays record it.
inline constexpr std::uint32_t simulation_version = 2;

/// Time is counted in ticks, and speeds are units a tick.
inline constexpr int ticks_per_second = 60;

}  // namespace shmup
