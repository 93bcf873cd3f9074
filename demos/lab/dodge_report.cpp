#include <chrono>
#include <cinttypes>
#include <cstdio>

#include <shmup/formats/replay_file.hpp>

#include "commands.hpp"
#include "dodge_replay.hpp"

namespace lab {
namespace {

using namespace shmup;

/// Prints the points where the ship starts, turns and ends. It flies straight and evenly from each to the
/// next.
void print_corners(const std::vector<Vektor2D>& places) {
    for (std::size_t tick = 0; tick < places.size(); ++tick) {
        const Vektor2D place = places[tick];
        const bool at_an_end = tick == 0 || tick + 1 == places.size();
        if (!at_an_end && glm::distance(place - places[tick - 1], places[tick + 1] - place) < 0.1F) continue;
        std::printf("%s[%zu,%.2f,%.2f]", tick == 0 ? "" : ",", tick, place.x, place.y);
    }
}

void print_result(const DodgeResult& result) {
    const DodgePath& dodge_path = result.dodge_path;
    const std::size_t ticks = dodge_path.inputs.size();
    std::printf(R"({"found":%s,"ticks":%zu,)", result.found ? "true" : "false", ticks);
    if (!result.found) std::printf(R"("blocked_at":%zu,)", ticks + 1);
    if (const auto& gap = dodge_path.narrowest) {
        std::printf(R"("narrowest_gap":{"width":%.2f,"tick":%)" PRId64 R"(,"x":%.2f,"y":%.2f},)", gap->width,
                    gap->tick, gap->ship.x, gap->ship.y);
    }
    std::printf(R"("way":[)");
    print_corners(dodge_path.places);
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
    const DodgeResult result =
        *find_dodge_path(PatternScene(*pattern, request.options), request.ticks, progress);
    const DodgePath& dodge_path = result.dodge_path;
    // A path past a script that faulted would prove nothing about the intended pattern.
    if (!dodge_path.faults.empty()) return failure(dodge_path.faults.front());

    print_result(result);
    std::fflush(stdout);
    if (!result.found) {
        std::fprintf(stderr, "no way found: the ship is hit at tick %zu\n", dodge_path.inputs.size() + 1);
    } else if (dodge_path.narrowest) {
        std::fprintf(stderr,
                     "found a way through %zu ticks; its narrowest gap is %.2f, at tick %" PRId64 "\n",
                     dodge_path.inputs.size(), dodge_path.narrowest->width, dodge_path.narrowest->tick);
    } else {
        std::fprintf(stderr, "nothing is fired in %zu ticks\n", dodge_path.inputs.size());
    }
    if (request.record.empty()) return {};
    return save_replay(request.record, replay_of(dodge_path, *pattern, request.options));
}

}  // namespace lab
