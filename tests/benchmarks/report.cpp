#include "benchmarks/report.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <sstream>

#include <benchmark/benchmark.h>

#include <shmup/projectiles/projectiles.hpp>

namespace bench {
namespace {

double microseconds_of(const Outcome& outcome, const std::string& name) {
    const std::vector<Entrant>& entrants = outcome.contest.entrants;
    const auto found = std::find_if(entrants.begin(), entrants.end(),
                                    [&](const Entrant& entrant) { return entrant.name == name; });
    return outcome.scores.at(found - entrants.begin()).microseconds;
}

double value_of(const Ratio& ratio, const Outcome& outcome) {
    return ratio.factor * microseconds_of(outcome, ratio.theirs) / microseconds_of(outcome, ratio.ours);
}

// To three digits, or whole.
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

void write_times(std::ostream& out, const std::vector<Outcome>& outcomes) {
    out << "| contest | entrant | µs a tick | count a tick |\n|---|---|--:|--:|\n";
    for (const auto& [contest, scores] : outcomes) {
        for (std::size_t index = 0; index < scores.size(); ++index) {
            out << "| " << (index == 0 ? contest.name : "") << " | " << contest.entrants[index].what << " | "
                << rounded(scores[index].microseconds) << " | "
                << (scores[index].count > 0 ? rounded(scores[index].count) : "") << " |\n";
        }
    }
}

void write_ratios(std::ostream& out, const std::vector<Outcome>& outcomes) {
    const double share = shmup::instruction_set() == std::string_view("AVX-512") ? 1 : 0.8;
    std::ostringstream others;
    out << "| ratio | our speed over theirs | target |\n|---|--:|--:|\n";
    for (const Outcome& outcome : outcomes) {
        for (const Ratio& ratio : outcome.contest.ratios) {
            const double value = value_of(ratio, outcome);
            std::ostream& row = ratio.target > 0 ? out : others;
            row << "| " << ratio.name << " | " << rounded(value) << " | ";
            if (ratio.target > 0) row << share * ratio.target;
            row << (value < share * ratio.target ? ", not reached |\n" : " |\n");
        }
    }
    out << others.str();
}

}  // namespace

std::string ratio_lines(const std::vector<Outcome>& outcomes) {
    std::ostringstream out;
    out << std::fixed << std::setprecision(3);
    for (const Outcome& outcome : outcomes) {
        for (const Ratio& ratio : outcome.contest.ratios) {
            if (ratio.target > 0) out << ratio.name << ' ' << value_of(ratio, outcome) << '\n';
        }
    }
    return out.str();
}

std::string tables(const std::vector<Outcome>& outcomes) {
    std::ostringstream out;
    write_machine(out);
    write_times(out << '\n', outcomes);
    write_ratios(out << '\n', outcomes);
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
