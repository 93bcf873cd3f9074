#pragma once

#include <string>
#include <vector>

#include "benchmarks/comparison.hpp"

namespace bench {

struct Measurement {
    Comparison comparison{};
    std::vector<Timing> timings{};
};

/// Returns a `name value` line for each ratio that has a target.
std::string ratio_lines(const std::vector<Measurement>& measurements);
/// Returns Markdown: a line about the machine, a table of times and a table of ratios.
std::string tables(const std::vector<Measurement>& measurements);
/// Returns a Markdown table of the ratios that have targets, which says whether each is reached.
std::string target_table(const std::vector<Measurement>& measurements);
/// Replaces what lies between the page's two `<!-- figures -->` lines. Returns false if it cannot.
bool update_page(const std::string& path, const std::string& figures);

}  // namespace bench
