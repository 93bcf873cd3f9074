#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

/// One way of doing a workload, a tick at a time.
class Contender {
public:
    Contender() = default;
    Contender(const Contender&) = delete;
    Contender& operator=(const Contender&) = delete;
    virtual ~Contender() = default;

    /// Not timed.
    virtual void prepare() {}
    /// Returns a count of what it did, such as hits, by which contenders are checked against each other.
    virtual std::size_t tick() = 0;
};

struct Entrant {
    std::string name{};
    std::string what{};  ///< For the table of times.
    /// Null, after saying why, when it cannot run on this machine: its contest is then skipped.
    std::function<std::unique_ptr<Contender>()> make{};
    int ticks_a_round = 40;
    bool checked = true;  ///< Whether its count should be near the first entrant's.
};

/// Our speed over theirs: the time of one entrant over that of another.
struct Ratio {
    std::string name{};
    std::string theirs{}, ours{};
    double target = 0;  ///< With AVX-512. Only those that have one are printed by `--ratios`.
    double factor = 1;  ///< How many times as much work ours does.
};

/// Entrants that take turns, so that whatever else the machine is doing falls on them alike.
struct Contest {
    std::string name{};
    std::vector<Entrant> entrants{};
    std::vector<Ratio> ratios{};
    int warm_up_ticks = 200;
};

struct Score {
    double microseconds = 0;  ///< Of the thread's processor time for a tick, in the quickest round.
    double count = 0;         ///< For a tick.
};

/// A score for each entrant, or none at all when one cannot run.
std::vector<Score> hold(const Contest& contest, int rounds);

}  // namespace bench
