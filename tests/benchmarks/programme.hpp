#pragma once

#include "benchmarks/contest.hpp"

namespace bench {

inline constexpr std::size_t usual_bullets = 100'000;

/// All of the following.
std::vector<Contest> contests();

std::vector<Contest> bullet_contests();

std::vector<Contest> state_contests();

std::vector<Contest> frame_contests();

std::vector<Contest> body_contests();

std::vector<Contest> script_contests();

}  // namespace bench
