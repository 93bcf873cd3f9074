#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

/// One way of doing a workload, timed a tick at a time.
class Benchmark {
public:
    Benchmark() = default;
    Benchmark(const Benchmark&) = delete;
    Benchmark& operator=(const Benchmark&) = delete;
    virtual ~Benchmark() = default;

    /// Runs before each tick, and is not timed.
    virtual void prepare() {}
    /// Returns a count of what it did, such as hits, to check that compared benchmarks do the same work.
    virtual std::size_t tick() = 0;
    /// How many things are in play, for the same check, or 0 if it does not count them.
    virtual std::size_t population() const { return 0; }
};

/// A benchmark and how to run it: one row of the table of times.
struct Case {
    std::string name{};         ///< Ratios refer to the case by this name.
    std::string description{};  ///< Shown in the table of times.
    /// If the benchmark cannot run on this machine, this prints why and returns null. The whole comparison is
    /// then skipped.
    std::function<std::unique_ptr<Benchmark>()> make{};
    int ticks_per_round = 40;
    bool checked = true;  ///< Whether its count must be near that of the comparison's first case.
};

/// Our speed over a peer's, which is the time of the peer's case divided by the time of ours.
struct Ratio {
    std::string name{};
    std::string theirs{}, ours{};  ///< The names of the two cases.
    /// The value to reach with AVX-512, or 0 for none. `--ratios` prints only the ratios that have a target.
    double target = 0;
    double factor = 1;  ///< How many times as much work our case does as theirs.
};

/// Cases that are timed in turns, so that other load on the machine slows them all alike.
struct Comparison {
    std::string name{};
    std::vector<Case> cases{};
    std::vector<Ratio> ratios{};
    int warm_up_ticks = 200;
};

struct Timing {
    double microseconds = 0;  ///< The thread's processor time for a tick, averaged over the quickest round.
    double count = 0;         ///< The mean of what `Benchmark::tick` returned.
    double population = 0;    ///< After the last round.
};

/// Returns a timing for each case, or none at all if one of the cases cannot run.
std::vector<Timing> run_comparison(const Comparison& comparison, int rounds);

}  // namespace bench
