#include <chrono>
#include <cinttypes>
#include <cstdio>

#include <shmup/formats/replay_file.hpp>

#include "commands.hpp"
#include "way.hpp"

namespace lab {
namespace {

using namespace shmup;

/// Where the ship starts, turns and ends. It flies straight and evenly from each to the next.
void print_corners(const std::vector<Vektor2D>& places) {
    for (std::size_t tick = 0; tick < places.size(); ++tick) {
        const Vektor2D place = places[tick];
        const bool at_an_end = tick == 0 || tick + 1 == places.size();
        if (!at_an_end && glm::distance(place - places[tick - 1], places[tick + 1] - place) < 0.1F) continue;
        std::printf("%s[%zu,%.2f,%.2f]", tick == 0 ? "" : ",", tick, place.x, place.y);
    }
}

void print_finding(const Finding& finding) {
    const Way& way = finding.way;
    const std::size_t ticks = way.inputs.size();
    std::printf(R"({"found":%s,"ticks":%zu,)", finding.through ? "true" : "false", ticks);
    if (!finding.through) std::printf(R"("blocked_at":%zu,)", ticks + 1);
    if (const auto& gap = way.narrowest) {
        std::printf(R"("narrowest_gap":{"width":%.2f,"tick":%)" PRId64 R"(,"x":%.2f,"y":%.2f},)", gap->width,
                    gap->tick, gap->ship.x, gap->ship.y);
    }
    std::printf(R"("way":[)");
    print_corners(way.places);
    std::puts("]}");
}

}  // namespace

Result<void> print_dodge(const DodgeRequest& request) {
    const Result<Pattern> pattern = read_pattern(request.source);
    if (!pattern) return failure(pattern.error());

    std::optional<std::chrono::steady_clock::time_point> told;
    const auto progress = [&](std::int64_t tick, std::int64_t furthest) {
        const auto now = std::chrono::steady_clock::now();
        if (told && now - *told < std::chrono::seconds(1)) return true;
        told = now;
        std::fprintf(stderr, "searching: tick %" PRId64 " of %" PRId64 "%s\n", furthest, request.ticks,
                     tick < furthest ? ", going back from a dead end" : "");
        return true;
    };
    const Finding finding = *find_way(PatternScene(*pattern, request.options), request.ticks, progress);
    const Way& way = finding.way;
    // A way past a script that stopped short would prove nothing about the pattern that was meant.
    if (!way.faults.empty()) return failure(way.faults.front());

    print_finding(finding);
    std::fflush(stdout);
    if (!finding.through) {
        std::fprintf(stderr, "no way found: the ship is hit at tick %zu\n", way.inputs.size() + 1);
    } else if (way.narrowest) {
        std::fprintf(stderr,
                     "found a way through %zu ticks; its narrowest gap is %.2f, at tick %" PRId64 "\n",
                     way.inputs.size(), way.narrowest->width, way.narrowest->tick);
    } else {
        std::fprintf(stderr, "nothing is fired in %zu ticks\n", way.inputs.size());
    }
    if (request.record.empty()) return {};
    return save_replay(request.record, replay_of(way, *pattern, request.options));
}

}  // namespace lab
