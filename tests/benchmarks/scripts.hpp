#pragma once

#include <memory>
#include <string_view>

#include "benchmarks/comparison.hpp"

namespace bench {

inline constexpr int scripted_bullets = 10'000;
/// The bullets start in this many groups, a tick apart, so that every tick does about the same work.
inline constexpr int script_period = 30;

inline constexpr std::string_view weaving_bulletml = R"(<?xml version="1.0"?>
<bulletml><action label="top"><repeat><times>9999999</times><action>
  <changeDirection><direction type="relative">50</direction><term>10</term></changeDirection>
  <changeSpeed><speed>3</speed><term>10</term></changeSpeed>
  <wait>30</wait>
  <changeDirection><direction type="relative">50</direction><term>10</term></changeDirection>
  <changeSpeed><speed>1</speed><term>10</term></changeSpeed>
  <wait>30</wait>
</action></repeat></action></bulletml>
)";

/// libBulletML runs `weaving_bulletml` for each bullet. A tick counts the first bullet's distance from its
/// start, to check that it follows the same path as ours.
std::unique_ptr<Benchmark> make_libbulletml();

}  // namespace bench
