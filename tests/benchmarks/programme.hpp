#pragma once

#include "benchmarks/contest.hpp"

namespace bench {

/// One entrant's time over another's. Each is named as `contest/entrant`.
struct Ratio {
    std::string name{};
    std::string theirs{}, ours{};
    double target = 0;  ///< With AVX-512.
};

std::vector<Contest> contests();
std::vector<Ratio> ratios();

}  // namespace bench
