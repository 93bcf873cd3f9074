#include "benchmarks/programme.hpp"

#include "benchmarks/contenders.hpp"

namespace bench {
namespace {

using baseline::curtain;
using baseline::storm;

constexpr std::size_t usual = 100'000;

Entrant twisted(const char* name, baseline::Workload workload, Twist twist, int ticks_a_round = 20) {
    return {name, [=] { return make_ours(workload, twist); }, ticks_a_round, false};
}

}  // namespace

std::vector<Contest> contests() {
    return {
        {"storm",
         {{"ours", [] { return make_ours(storm(usual)); }},
          {"loop", [] { return make_loop(storm(usual)); }, 20}}},
        {"storm_peers",
         {{"ours", [] { return make_ours(storm(usual)); }},
          {"chipmunk", [] { return make_chipmunk(storm(usual)); }, 5},
          {"box2d", [] { return make_box2d(storm(usual)); }, 2}},
         100},
        {"curtain",
         {{"ours", [] { return make_ours(curtain(usual)); }, 100},
          {"loop", [] { return make_loop(curtain(usual)); }},
          {"floor", [] { return make_floor(usual); }, 100, false}}},
        {"storm_1k",
         {{"ours", [] { return make_ours(storm(1000)); }, 400},
          {"loop", [] { return make_loop(storm(1000)); }, 400}}},
        {"million",
         {twisted("storm", storm(10 * usual), Twist::none), twisted("storm_tenth", storm(usual), Twist::none),
          twisted("curtain", curtain(10 * usual), Twist::none, 40),
          twisted("curtain_tenth", curtain(usual), Twist::none, 40)},
         50},
        {"cliffs",
         {twisted("boss", storm(usual), Twist::boss), twisted("mixed", storm(usual), Twist::mixed),
          twisted("graze", storm(usual), Twist::graze), twisted("owned", storm(usual), Twist::owned),
          twisted("expiring", storm(usual), Twist::expiring)},
         100},
        {"walls", {twisted("ours", curtain(usual), Twist::walls, 5)}, 20},
        {"steering_10k",
         {twisted("curving", storm(usual / 10), Twist::curving),
          twisted("homing", storm(usual / 10), Twist::homing)},
         50},
    };
}

std::vector<Ratio> ratios() {
    return {
        {"storm_vs_loop", "storm/loop", "storm/ours", 2.5},
        {"curtain_vs_loop", "curtain/loop", "curtain/ours", 4},
        {"storm_1k_vs_loop", "storm_1k/loop", "storm_1k/ours", 1.5},
        {"curtain_vs_floor", "curtain/floor", "curtain/ours", 0.25},
        {"storm_vs_chipmunk", "storm_peers/chipmunk", "storm_peers/ours", 10},
        {"storm_vs_box2d", "storm_peers/box2d", "storm_peers/ours", 25},
    };
}

}  // namespace bench
