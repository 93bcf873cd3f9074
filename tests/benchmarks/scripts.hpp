#pragma once

#include <memory>
#include <string_view>

#include "benchmarks/contest.hpp"

namespace bench {

inline constexpr int scripted_bullets = 10'000;
/// They start in so many groups, a tick apart, so that every tick has its share of each phase.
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

/// libBulletML runs `weaving_bulletml` for each bullet. A tick counts the first one's distance from its
/// start.
std::unique_ptr<Contender> make_libbulletml();

}  // namespace bench
