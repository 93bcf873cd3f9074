#include <cmath>
#include <cstdio>
#include <map>
#include <string_view>

#include <benchmark/benchmark.h>

#include <shmup/projectiles/projectiles.hpp>

#include "benchmarks/programme.hpp"

namespace bench {
namespace {

constexpr int rounds = 15;
// Sweeping finds a few hits that testing end positions misses, and contenders draw different bullets.
constexpr double count_tolerance = 0.1;

struct Results {
    std::map<std::string, double> microseconds;  ///< By `contest/entrant`.
    bool comparable = true;
};

class Silence final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

void run_contest(benchmark::State& state, const Contest& contest, Results& results) {
    while (state.KeepRunning()) {
        const std::vector<Score> scores = hold(contest, rounds);
        state.SetIterationTime(1e-6 * scores.front().microseconds);
        for (std::size_t index = 0; index < scores.size(); ++index) {
            const Entrant& entrant = contest.entrants[index];
            const Score& score = scores[index];
            const std::string name = contest.name + "/" + entrant.name;
            results.microseconds[name] = state.counters[entrant.name + "_us"] = score.microseconds;
            if (score.count > 0) state.counters[entrant.name + "_count"] = score.count;
            if (entrant.checked && !(std::abs(score.count / scores.front().count - 1) <= count_tolerance)) {
                std::fprintf(
                    stderr, "%s counted %.1f a tick, and %s %.1f: they are not doing the same work\n",
                    name.c_str(), score.count, contest.entrants.front().name.c_str(), scores.front().count);
                results.comparable = false;
            }
        }
    }
}

void print_ratios(const Results& results, bool bare) {
    const std::string_view instructions = shmup::instruction_set();
    const double share = instructions == "AVX-512" ? 1 : 0.8;
    if (!bare) {
        std::printf("\nInstruction set: %s\n%-22s %10s %10s %8s %8s\n", shmup::instruction_set(),
                    "our speed over theirs", "ours, us", "theirs, us", "ratio", "target");
    }
    for (const Ratio& ratio : ratios()) {
        if (!results.microseconds.contains(ratio.ours)) continue;
        const double ours = results.microseconds.at(ratio.ours);
        const double theirs = results.microseconds.at(ratio.theirs);
        if (bare) {
            std::printf("%s %.3f\n", ratio.name.c_str(), theirs / ours);
        } else {
            std::printf("%-22s %10.1f %10.1f %8.2f %8.2f%s\n", ratio.name.c_str(), ours, theirs,
                        theirs / ours, share * ratio.target,
                        theirs / ours < share * ratio.target ? "  short" : "");
        }
    }
}

bool gives_a_ratio(const Contest& contest) {
    const std::vector<Ratio> all = ratios();
    return std::any_of(all.begin(), all.end(),
                       [&](const Ratio& ratio) { return ratio.ours.starts_with(contest.name + "/"); });
}

void print_help() {
    std::puts(
        "usage: shmup-bench [--ratios] [Google Benchmark's flags]\n"
        "  --ratios  print only `name value` lines: our speed over each peer's\n");
    benchmark::PrintDefaultHelp();
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv, bench::print_help);
    const bool bare = argc == 2 && argv[1] == std::string_view("--ratios");
    if (!bare && benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;

    bench::Results results;
    for (const bench::Contest& contest : bench::contests()) {
        if (bare && !bench::gives_a_ratio(contest)) continue;
        const auto run = [contest, &results](benchmark::State& state) {
            bench::run_contest(state, contest, results);
        };
        benchmark::RegisterBenchmark(contest.name.c_str(), run)
            ->Iterations(1)
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
    }
    bench::Silence silence;
    benchmark::RunSpecifiedBenchmarks(bare ? &silence : nullptr);
    benchmark::Shutdown();
    bench::print_ratios(results, bare);
    return results.comparable ? 0 : 1;
}
