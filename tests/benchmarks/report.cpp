#include "benchmarks/report.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <sstream>

#include <benchmark/benchmark.h>

#include <shmup/projectiles/projectiles.hpp>

namespace bench {
namespace {

double microseconds_of(const Measurement& measurement, const std::string& name) {
    const std::vector<Case>& cases = measurement.comparison.cases;
    const auto found = std::find_if(cases.begin(), cases.end(),
                                    [&](const Case& timed_case) { return timed_case.name == name; });
    return measurement.timings.at(found - cases.begin()).microseconds;
}

double value_of(const Ratio& ratio, const Measurement& measurement) {
    return ratio.factor * microseconds_of(measurement, ratio.theirs) /
           microseconds_of(measurement, ratio.ours);
}

// Rounds to about three significant digits, but never drops a digit before the point.
std::string rounded(double value) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(value >= 100 ? 0 : value >= 10 ? 1 : 2) << value;
    return text.str();
}

std::string processor_name() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
    }
    return "Unknown processor";
}

void write_machine(std::ostream& out) {
    out << processor_name();
    for (const auto& cache : benchmark::CPUInfo::Get().caches) {
        if (cache.type != "Instruction") out << ", L" << cache.level << ' ' << cache.size / 1024 << " KiB";
    }
    out << "; " << BENCH_COMPILER << "; instruction set " << shmup::instruction_set() << ".\n";
}

void write_times(std::ostream& out, const std::vector<Measurement>& measurements) {
    out << "| benchmark | case | µs a tick | count a tick |\n|---|---|--:|--:|\n";
    for (const auto& [comparison, timings] : measurements) {
        for (std::size_t index = 0; index < timings.size(); ++index) {
            out << "| " << (index == 0 ? comparison.name : "") << " | " << comparison.cases[index].description
                << " | " << rounded(timings[index].microseconds) << " | "
                << (timings[index].count > 0 ? rounded(timings[index].count) : "") << " |\n";
        }
    }
}

void write_ratios(std::ostream& out, const std::vector<Measurement>& measurements) {
    out << "| ratio | our speed over theirs |\n|---|--:|\n";
    for (const Measurement& measurement : measurements) {
        for (const Ratio& ratio : measurement.comparison.ratios)
            out << "| " << ratio.name << " | " << rounded(value_of(ratio, measurement)) << " |\n";
    }
}

}  // namespace

std::string ratio_lines(const std::vector<Measurement>& measurements) {
    std::ostringstream out;
    out << std::fixed << std::setprecision(3);
    for (const Measurement& measurement : measurements) {
        for (const Ratio& ratio : measurement.comparison.ratios) {
            if (ratio.target > 0) out << ratio.name << ' ' << value_of(ratio, measurement) << '\n';
        }
    }
    return out.str();
}

std::string tables(const std::vector<Measurement>& measurements) {
    std::ostringstream out;
    write_machine(out);
    write_times(out << '\n', measurements);
    write_ratios(out << '\n', measurements);
    return out.str();
}

std::string target_table(const std::vector<Measurement>& measurements) {
    // The targets are set for AVX-512. Narrower vectors are held to four fifths of them.
    const double share = shmup::instruction_set() == std::string_view("AVX-512") ? 1 : 0.8;
    std::ostringstream out;
    out << "| ratio | our speed over theirs | target |\n|---|--:|--:|\n";
    for (const Measurement& measurement : measurements) {
        for (const Ratio& ratio : measurement.comparison.ratios) {
            if (ratio.target == 0) continue;
            const double value = value_of(ratio, measurement);
            out << "| " << ratio.name << " | " << rounded(value) << " | " << share * ratio.target
                << (value < share * ratio.target ? ", not reached |\n" : " |\n");
        }
    }
    return out.str();
}

bool update_page(const std::string& path, const std::string& figures) {
    constexpr std::string_view mark = "<!-- figures -->\n";
    std::ostringstream old;
    old << std::ifstream(path).rdbuf();
    std::string page = old.str();
    const std::size_t first = page.find(mark);
    const std::size_t last = page.rfind(mark);
    if (first == last) return false;
    page.replace(first + mark.size(), last - first - mark.size(), figures + '\n');
    std::ofstream file(path);
    return static_cast<bool>(file << page << std::flush);
}

}  // namespace bench
