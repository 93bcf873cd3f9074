#include "benchmarks/frame_pacing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numeric>

#include <shmup/app/app.hpp>

#include "benchmarks/workload_game.hpp"

// Unlike the other benchmarks this one reads the wall clock, since that is what a player sees.

namespace bench {
namespace {

constexpr int unmeasured_frames = 30, measured_frames = 300;
constexpr std::size_t paced_bullet_count = 1000;

std::string frame_pacing_row(shmup::App& app, bool low_latency) {
    app.set_low_latency(low_latency);
    WorkloadGame game(baseline::curtain(paced_bullet_count), {});
    std::vector<double> milliseconds;
    int uneven = 0;
    for (int frame = -unmeasured_frames; frame < measured_frames && app.next_frame(); ++frame) {
        int ticks = 0;
        for (; app.next_tick(); ++ticks) game.step(std::array<shmup::Input, 1>{});
        app.draw(game.world());
        if (frame < 0) continue;
        milliseconds.push_back(1000 * app.stats().seconds);
        uneven += ticks == 1 ? 0 : 1;
    }
    if (milliseconds.empty()) return {};

    std::sort(milliseconds.begin(), milliseconds.end());
    const auto count = static_cast<double>(milliseconds.size());
    const double mean = std::accumulate(milliseconds.begin(), milliseconds.end(), 0.0) / count;
    double squares = 0;
    for (const double time : milliseconds) squares += (time - mean) * (time - mean);
    std::array<char, 160> row{};
    std::snprintf(row.data(), row.size(), "| %s | %.2f | %.2f | %.2f | %.2f | %d of %zu |\n",
                  low_latency ? "low latency" : "default", mean, std::sqrt(squares / count),
                  milliseconds[milliseconds.size() * 99 / 100], milliseconds.back(), uneven,
                  milliseconds.size());
    return row.data();
}

}  // namespace

std::string frame_pacing_table() {
    shmup::Result<shmup::App> app = shmup::App::open({.title = "shmup-bench", .size = {640, 480}});
    if (!app) {
        std::fprintf(stderr, "The frame times are skipped: %s\n", to_string(app.error()).c_str());
        return {};
    }
    std::string table =
        "| frame times | mean ms | standard deviation | 99th percentile | longest | frames without exactly "
        "one tick |\n"
        "|---|--:|--:|--:|--:|--:|\n";
    for (const bool low_latency : {false, true}) table += frame_pacing_row(*app, low_latency);
    return table;
}

}  // namespace bench
