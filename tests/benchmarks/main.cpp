#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>

#include <benchmark/benchmark.h>

#include "benchmarks/cliffs.hpp"
#include "benchmarks/frame_pacing.hpp"
#include "benchmarks/report.hpp"
#include "benchmarks/suite.hpp"

namespace bench {
namespace {

constexpr int rounds = 15;
// Counts cannot agree exactly: sweeping finds a few hits that a test of end positions misses, and the
// benchmarks do not all spawn the same bullets.
constexpr double count_tolerance = 0.1;

class SilentReporter final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

void run_registered(benchmark::State& state, const Comparison& comparison,
                    std::vector<Measurement>& measurements) {
    while (state.KeepRunning()) {
        const std::vector<Timing> timings = run_comparison(comparison, rounds);
        if (timings.empty()) return state.SkipWithError("skipped");
        state.SetIterationTime(1e-6 * timings.front().microseconds);
        for (std::size_t index = 0; index < timings.size(); ++index) {
            state.counters[comparison.cases[index].name + "_us"] = timings[index].microseconds;
        }
        measurements.push_back({comparison, timings});
    }
}

bool agree(double count, double first) {
    return std::abs(count - first) <= count_tolerance * first;
}

bool counts_agree(const Measurement& measurement) {
    const auto& [comparison, timings] = measurement;
    for (std::size_t index = 0; index < timings.size(); ++index) {
        const Case& timed_case = comparison.cases[index];
        const Timing &timing = timings[index], &first = timings[0];
        if (!timed_case.checked ||
            (agree(timing.count, first.count) && agree(timing.population, first.population)))
            continue;
        std::fprintf(stderr,
                     "%s: %s counted %.1f a tick among %.0f, and %s %.1f among %.0f: they are not doing the "
                     "same work\n",
                     comparison.name.c_str(), timed_case.name.c_str(), timing.count, timing.population,
                     comparison.cases[0].name.c_str(), first.count, first.population);
        return false;
    }
    return true;
}

bool has_target(const Comparison& comparison) {
    return std::any_of(comparison.ratios.begin(), comparison.ratios.end(),
                       [](const Ratio& ratio) { return ratio.target > 0; });
}

std::vector<Measurement> run_comparisons(bool only_ratios) {
    std::vector<Measurement> measurements;
    for (const Comparison& comparison : comparisons()) {
        if (only_ratios && !has_target(comparison)) continue;
        const auto run = [comparison, &measurements](benchmark::State& state) {
            run_registered(state, comparison, measurements);
        };
        benchmark::RegisterBenchmark(comparison.name.c_str(), run)
            ->Iterations(1)
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
    }
    SilentReporter silence;
    benchmark::RunSpecifiedBenchmarks(only_ratios ? &silence : nullptr);
    benchmark::Shutdown();
    return measurements;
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
        "usage: shmup-bench [--ratios | --frames | --cliffs [NAME [COUNT...]] | --update PAGE] [Google "
        "Benchmark's "
        "flags]\n"
        "  --ratios       print only `name value` lines: our speed over each peer's\n"
        "  --cliffs       time only the scenes whose cost must grow in step with their size: one, or `all`\n"
        "  --frames       time only how evenly frames come, with and without low latency\n"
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
    if (argc == 2 && argv[1] == std::string_view("--frames"))
        return std::fputs(bench::frame_pacing_table().c_str(), stdout) < 0 ? 1 : 0;
    const bool only_ratios = argc == 2 && argv[1] == std::string_view("--ratios");
    const bool updates = argc == 3 && argv[1] == std::string_view("--update");
    if (!only_ratios && !updates && benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;

    const std::vector<bench::Measurement> measurements = bench::run_comparisons(only_ratios);
    figures = only_ratios ? bench::ratio_lines(measurements) : bench::tables(measurements);
    std::printf("%s%s", only_ratios ? "" : "\n", figures.c_str());
    if (!only_ratios) std::printf("\n%s", bench::target_table(measurements).c_str());
    if (!std::all_of(measurements.begin(), measurements.end(), bench::counts_agree)) return 1;
    const bool filtered = !benchmark::GetBenchmarkFilter().empty();
    if (!only_ratios && !filtered && !bench::run_cliffs({}, figures)) return 1;
    if (!only_ratios && !filtered) {
        const std::string frames = bench::frame_pacing_table();
        std::printf("\n%s", frames.c_str());
        figures.append("\n").append(frames);
    }
    if (updates && !bench::update_page(argv[2], figures)) {
        std::fprintf(stderr, "%s: cannot be rewritten, or lacks its two <!-- figures --> lines\n", argv[2]);
        return 1;
    }
}
