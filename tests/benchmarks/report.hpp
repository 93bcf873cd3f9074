#pragma once

#include <string>
#include <vector>

#include "benchmarks/contest.hpp"

namespace bench {

struct Outcome {
    Contest contest{};
    std::vector<Score> scores{};
};

/// `name value` lines, for the ratios that have targets.
std::string ratio_lines(const std::vector<Outcome>& outcomes);
/// Markdown: the machine, the times, then the ratios.
std::string tables(const std::vector<Outcome>& outcomes);
/// Replaces what lies between the page's two `<!-- figures -->` lines. False when it cannot.
bool update_page(const std::string& path, const std::string& figures);

}  // namespace bench
