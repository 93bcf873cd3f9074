#include "benchmarks/contest.hpp"

#include <algorithm>

#include "benchmarks/cpu_clock.hpp"

namespace bench {
namespace {

// Reading the clock is a system call, which would hide the differences between short ticks.
double cost_of_timing() {
    std::vector<double> costs(1001);
    for (double& cost : costs) {
        const double start = thread_microseconds();
        cost = thread_microseconds() - start;
    }
    return *std::min_element(costs.begin(), costs.end());
}

// A round's time is the mean of its ticks, so that work which is done only now and then counts in full.
Score play_round(Contender& contender, int ticks) {
    Score total;
    for (int tick = 0; tick < ticks; ++tick) {
        contender.prepare();
        const double start = thread_microseconds();
        const std::size_t count = contender.tick();
        total.microseconds += thread_microseconds() - start;
        total.count += static_cast<double>(count);
    }
    return {total.microseconds / ticks, total.count / ticks};
}

}  // namespace

std::vector<Score> hold(const Contest& contest, int rounds) {
    const std::size_t entrants = contest.entrants.size();
    std::vector<std::unique_ptr<Contender>> contenders;
    for (const Entrant& entrant : contest.entrants) {
        if (!contenders.emplace_back(entrant.make())) return {};
        play_round(*contenders.back(), contest.warm_up_ticks);
    }
    std::vector<Score> scores(entrants);
    std::vector<std::vector<double>> times(entrants);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < entrants; ++index) {
            play_round(*contenders[index], 1);  // Brings its data back into the caches.
            const Score score = play_round(*contenders[index], contest.entrants[index].ticks_a_round);
            times[index].push_back(score.microseconds);
            scores[index].count += score.count / rounds;
        }
    }
    const double timing = cost_of_timing();
    for (std::size_t index = 0; index < entrants; ++index)
        scores[index].microseconds = *std::min_element(times[index].begin(), times[index].end()) - timing;
    return scores;
}

}  // namespace bench
