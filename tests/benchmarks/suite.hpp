#pragma once

#include "benchmarks/comparison.hpp"

namespace bench {

inline constexpr std::size_t standard_bullet_count = 100'000;

/// Every comparison, in the order of the report. Each of the functions below gives one group of them.
std::vector<Comparison> comparisons();

std::vector<Comparison> scene_comparisons();

std::vector<Comparison> bullet_comparisons();

std::vector<Comparison> state_comparisons();

std::vector<Comparison> drawing_comparisons();

std::vector<Comparison> body_comparisons();

std::vector<Comparison> script_comparisons();

}  // namespace bench
