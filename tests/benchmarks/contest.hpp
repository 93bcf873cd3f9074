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
    std::function<std::unique_ptr<Contender>()> make{};
    int ticks_a_round = 40;
    bool checked = true;  ///< Whether its count should be near the first entrant's.
};

/// Entrants that take turns, so that whatever else the machine is doing falls on them alike.
struct Contest {
    std::string name{};
    std::vector<Entrant> entrants{};
    int warm_up_ticks = 200;
};

struct Score {
    double microseconds = 0;  ///< Of the thread's processor time for a tick, in the median round.
    double count = 0;         ///< For a tick.
};

/// A score for each entrant.
std::vector<Score> hold(const Contest& contest, int rounds);

}  // namespace bench
