#include "benchmarks/comparison.hpp"

#include <algorithm>

#include "benchmarks/cpu_clock.hpp"

namespace bench {
namespace {

// Reading the clock is a system call. Its cost is subtracted, or it would blur the times of short ticks.
double cost_of_timing() {
    std::vector<double> costs(1001);
    for (double& cost : costs) {
        const double start = thread_microseconds();
        cost = thread_microseconds() - start;
    }
    return *std::min_element(costs.begin(), costs.end());
}

// A round's time is the mean of its ticks, so that work which is done only now and then counts in full.
Timing time_round(Benchmark& benchmark, int ticks) {
    Timing total;
    for (int tick = 0; tick < ticks; ++tick) {
        benchmark.prepare();
        const double start = thread_microseconds();
        const std::size_t count = benchmark.tick();
        total.microseconds += thread_microseconds() - start;
        total.count += static_cast<double>(count);
    }
    return {total.microseconds / ticks, total.count / ticks};
}

}  // namespace

std::vector<Timing> run_comparison(const Comparison& comparison, int rounds) {
    const std::size_t case_count = comparison.cases.size();
    std::vector<std::unique_ptr<Benchmark>> benchmarks;
    for (const Case& timed_case : comparison.cases) {
        if (!benchmarks.emplace_back(timed_case.make())) return {};
        time_round(*benchmarks.back(), comparison.warm_up_ticks);
    }
    std::vector<Timing> timings(case_count);
    std::vector<std::vector<double>> times(case_count);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < case_count; ++index) {
            time_round(*benchmarks[index], 1);  // Brings its data back into the caches.
            const Timing timing = time_round(*benchmarks[index], comparison.cases[index].ticks_per_round);
            times[index].push_back(timing.microseconds);
            timings[index].count += timing.count / rounds;
            timings[index].population = static_cast<double>(benchmarks[index]->population());
        }
    }
    const double overhead = cost_of_timing();
    for (std::size_t index = 0; index < case_count; ++index)
        timings[index].microseconds = *std::min_element(times[index].begin(), times[index].end()) - overhead;
    return timings;
}

}  // namespace bench
