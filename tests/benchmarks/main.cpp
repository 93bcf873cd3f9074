#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>

#include <benchmark/benchmark.h>

#include "benchmarks/cliffs.hpp"
#include "benchmarks/programme.hpp"
#include "benchmarks/report.hpp"

namespace bench {
namespace {

constexpr int rounds = 15;
// Sweeping finds a few hits that testing end positions misses, and contenders draw different bullets.
constexpr double count_tolerance = 0.1;

class Silence final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

void run_contest(benchmark::State& state, const Contest& contest, std::vector<Outcome>& outcomes) {
    while (state.KeepRunning()) {
        const std::vector<Score> scores = hold(contest, rounds);
        if (scores.empty()) return state.SkipWithError("skipped");
        state.SetIterationTime(1e-6 * scores.front().microseconds);
        for (std::size_t index = 0; index < scores.size(); ++index) {
            state.counters[contest.entrants[index].name + "_us"] = scores[index].microseconds;
        }
        outcomes.push_back({contest, scores});
    }
}

bool counts_agree(const Outcome& outcome) {
    const auto& [contest, scores] = outcome;
    for (std::size_t index = 0; index < scores.size(); ++index) {
        const Entrant& entrant = contest.entrants[index];
        if (!entrant.checked || std::abs(scores[index].count / scores[0].count - 1) <= count_tolerance)
            continue;
        std::fprintf(stderr, "%s: %s counted %.1f a tick, and %s %.1f: they are not doing the same work\n",
                     contest.name.c_str(), entrant.name.c_str(), scores[index].count,
                     contest.entrants[0].name.c_str(), scores[0].count);
        return false;
    }
    return true;
}

bool has_target(const Contest& contest) {
    return std::any_of(contest.ratios.begin(), contest.ratios.end(),
                       [](const Ratio& ratio) { return ratio.target > 0; });
}

std::vector<Outcome> run_contests(bool only_ratios) {
    std::vector<Outcome> outcomes;
    for (const Contest& contest : contests()) {
        if (only_ratios && !has_target(contest)) continue;
        const auto run = [contest, &outcomes](benchmark::State& state) {
            run_contest(state, contest, outcomes);
        };
        benchmark::RegisterBenchmark(contest.name.c_str(), run)
            ->Iterations(1)
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
    }
    Silence silence;
    benchmark::RunSpecifiedBenchmarks(only_ratios ? &silence : nullptr);
    benchmark::Shutdown();
    return outcomes;
}

// Prints the table and appends it to `figures`, or says why there is none.
bool run_cliffs(std::span<const std::string_view> arguments, std::string& figures) {
    const shmup::Result<std::string> table = cliff_table(arguments);
    if (!table) {
        std::fprintf(stderr, "%s\n", table.error().cause.c_str());
        return false;
    }
    std::printf("\n%s", table->c_str());
    figures += '\n' + *table;
    return true;
}

void print_help() {
    std::puts(
        "usage: shmup-bench [--ratios | --cliffs [NAME [COUNT...]] | --update PAGE] [Google Benchmark's "
        "flags]\n"
        "  --ratios       print only `name value` lines: our speed over each peer's\n"
        "  --cliffs       time only the scenes whose cost must grow in step with their size: one, or `all`\n"
        "  --update PAGE  also write the figures into that page, such as docs/performance.md\n");
    benchmark::PrintDefaultHelp();
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv, bench::print_help);
    std::string figures;
    if (argc > 1 && argv[1] == std::string_view("--cliffs"))
        return bench::run_cliffs(std::vector<std::string_view>(argv + 2, argv + argc), figures) ? 0 : 1;
    const bool only_ratios = argc == 2 && argv[1] == std::string_view("--ratios");
    const bool updates = argc == 3 && argv[1] == std::string_view("--update");
    if (!only_ratios && !updates && benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;

    const std::vector<bench::Outcome> outcomes = bench::run_contests(only_ratios);
    figures = only_ratios ? bench::ratio_lines(outcomes) : bench::tables(outcomes);
    std::printf("%s%s", only_ratios ? "" : "\n", figures.c_str());
    if (!std::all_of(outcomes.begin(), outcomes.end(), bench::counts_agree)) return 1;
    const bool filtered = !benchmark::GetBenchmarkFilter().empty();
    if (!only_ratios && !filtered && !bench::run_cliffs({}, figures)) return 1;
    if (updates && !bench::update_page(argv[2], figures)) {
        std::fprintf(stderr, "%s: cannot be rewritten, or lacks its two <!-- figures --> lines\n", argv[2]);
        return 1;
    }
}
