#include "benchmarks/cliffs.hpp"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <limits>
#include <sstream>

#include "benchmarks/cliff_scenes.hpp"
#include "benchmarks/cpu_clock.hpp"

namespace bench {
namespace {

using namespace shmup;

// The target is that ten times as many things cost at most fifteen times as much. More is marked "steep".
constexpr double most_excess_growth = 1.5;
constexpr int most_repeats = 15;
constexpr double enough_milliseconds = 500;

struct CliffTiming {
    double milliseconds = std::numeric_limits<double>::infinity();
    std::size_t events = 0;
};

std::size_t event_count(const WorldEvents& events) {
    return events.spawns.size() + events.volleys.size() + events.signals.size() + events.faults.size() +
           events.bumps.size() + events.conditions.size() + events.hits.size() + events.grazes.size() +
           events.walls.size() + events.broken_walls.size() + events.bullet_ends.size() +
           events.touches.size() + events.wounds.size() + events.deaths.size() + events.departures.size();
}

// The quickest of several tries. Each is in a new copy, so that it gains nothing from another's caches.
Result<CliffTiming> time_cliff(const Cliff& cliff, int count) {
    const CliffScene scene = cliff.make(count);
    CliffTiming best;
    double total = 0;
    for (int repeat = 0; repeat < most_repeats && total < enough_milliseconds; ++repeat) {
        World world = scene.world;
        const double start = thread_microseconds();
        if (scene.before_step) scene.before_step(world);
        world.step();
        const double milliseconds = (thread_microseconds() - start) / 1000;
        if (!scene.check(world))
            return failure({std::string(cliff.name) + ": work was left undone at " + std::to_string(count)});
        best = {std::min(best.milliseconds, milliseconds), event_count(world.events())};
        total += milliseconds;
    }
    return best;
}

Result<std::vector<Cliff>> cliffs_named(std::string_view name) {
    if (name == "all") return cliffs();
    std::string names = "all";
    for (const Cliff& cliff : cliffs()) {
        if (cliff.name == name) return std::vector{cliff};
        names.append(", ").append(cliff.name);
    }
    return failure({"no scene is called " + std::string(name) + ": choose from " + names});
}

Result<std::vector<int>> parse_counts(std::span<const std::string_view> words) {
    std::vector<int> counts;
    for (const std::string_view word : words) {
        int count = 0;
        const char* end = word.data() + word.size();
        if (std::from_chars(word.data(), end, count).ptr != end || count < 2 || count > 1'000'000)
            return failure({std::string(word) + " is not a count from 2 to 1000000"});
        counts.push_back(count);
    }
    return counts;
}

void write_cliff_heading(std::ostream& out, std::span<const int> counts) {
    out << "| name | scene |";
    for (const int count : counts) out << " ms at " << count << " |";
    out << " growth | events |\n|---|---|";
    for (std::size_t column = 0; column < counts.size() + 2; ++column) out << "--:|";
    out << '\n';
}

void write_cliff_row(std::ostream& out, const Cliff& cliff, std::span<const int> counts,
                     std::span<const CliffTiming> timings) {
    out << "| " << cliff.name << " | " << cliff.description << " |" << std::fixed << std::setprecision(2);
    for (const CliffTiming& timing : timings) out << ' ' << timing.milliseconds << " |";
    const double growth = timings.back().milliseconds / timings.front().milliseconds;
    const double target = most_excess_growth * counts.back() / counts.front();
    out << std::setprecision(1) << ' ' << growth;
    if (growth > target) out << ", steep";
    out << " |";
    for (const CliffTiming& timing : timings)
        out << (&timing == timings.data() ? " " : ", ") << timing.events;
    out << " |\n";
}

}  // namespace

Result<std::string> cliff_table(std::span<const std::string_view> arguments) {
    const auto chosen = cliffs_named(arguments.empty() ? "all" : arguments.front());
    if (!chosen) return failure(chosen.error());
    const auto counts =
        arguments.size() > 1 ? parse_counts(arguments.subspan(1)) : std::vector{1'000, 10'000};
    if (!counts) return failure(counts.error());

    std::ostringstream out;
    write_cliff_heading(out, *counts);
    for (const Cliff& cliff : *chosen) {
        std::vector<CliffTiming> timings;
        for (const int count : *counts) {
            const auto timing = time_cliff(cliff, count);
            if (!timing) return failure(timing.error());
            timings.push_back(*timing);
        }
        write_cliff_row(out, cliff, *counts, timings);
    }
    return out.str();
}

}  // namespace bench
