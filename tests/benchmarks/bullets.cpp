#include "benchmarks/contenders.hpp"
#include "benchmarks/programme.hpp"

// The contests of stepping bullets.

namespace bench {
namespace {

using baseline::curtain;
using baseline::storm;
using baseline::Workload;

Entrant ours(Workload workload, int ticks_a_round) {
    return {"ours", "`Projectiles::step`", [=] { return make_ours(workload); }, ticks_a_round};
}

Entrant loop(Workload workload, int ticks_a_round) {
    return {"loop", "the hand-written loop", [=] { return make_loop(workload); }, ticks_a_round};
}

Entrant in_world(Workload workload, int ticks_a_round) {
    return {"world", "`World::step`, with the targets as actors", [=] { return make_world(workload); },
            ticks_a_round};
}

Entrant twisted(const char* name, const char* what, Workload workload, Twist twist, int ticks_a_round = 20) {
    return {name, what, [=] { return make_ours(workload, twist); }, ticks_a_round, false};
}

Contest tenfold(const std::string& name, Workload (*workload)(std::size_t), int ticks_a_round) {
    return {
        name + "_million",
        {twisted("million", "1,000,000 bullets", workload(10 * usual_bullets), Twist::none, ticks_a_round),
         twisted("usual", "100,000", workload(usual_bullets), Twist::none, ticks_a_round)},
        {{name + "_million_vs_100k", "usual", "million", 0, 10}},
        50};
}

}  // namespace

std::vector<Contest> bullet_contests() {
    const Workload big_storm = storm(usual_bullets);
    const Workload big_curtain = curtain(usual_bullets);
    return {
        {"storm",
         {ours(big_storm, 60),
          in_world(big_storm, 60),
          loop(big_storm, 30),
          {"chipmunk", "that loop with Chipmunk's spatial hash", [=] { return make_chipmunk(big_storm); }, 8},
          {"box2d", "that loop with Box2D's dynamic tree", [=] { return make_box2d(big_storm); }, 4}},
         {{"storm_vs_loop", "loop", "ours", 2.5},
          {"storm_vs_chipmunk", "chipmunk", "ours", 10},
          {"storm_vs_box2d", "box2d", "ours", 25},
          {"storm_world_vs_alone", "ours", "world"}}},
        {"curtain",
         {ours(big_curtain, 300),
          in_world(big_curtain, 300),
          loop(big_curtain, 100),
          {"floor", "vectorised `position += velocity` alone", [] { return make_floor(usual_bullets); }, 300,
           false}},
         {{"curtain_vs_loop", "loop", "ours", 4},
          {"curtain_vs_floor", "floor", "ours", 0.25},
          {"curtain_world_vs_alone", "ours", "world"}}},
        {"storm_1k",
         {ours(storm(1000), 1000), in_world(storm(1000), 1000), loop(storm(1000), 1000)},
         {{"storm_1k_vs_loop", "loop", "ours", 1.5}}},
        tenfold("storm", storm, 12),
        tenfold("curtain", curtain, 80),
        {"twists",
         {twisted("boss", "the storm, with half the bullets crowded on one boss", big_storm, Twist::boss),
          twisted("mixed", "radii from 1 to 48, and speeds from 0.5 to 60", big_storm, Twist::mixed),
          twisted("graze", "a graze circle round every target", big_storm, Twist::graze),
          twisted("boxes", "boxes for targets", big_storm, Twist::boxes),
          twisted("owned", "an owner and a tag on every bullet", big_storm, Twist::owned),
          twisted("expiring", "lifetimes from 30 to 285 ticks", big_storm, Twist::expiring),
          twisted("walls", "the curtain, bouncing among walls", big_curtain, Twist::walls, 10)},
         {},
         100},
        {"steering_10k",
         {twisted("curving", "a storm of 10,000 that turn and accelerate", storm(10'000), Twist::curving),
          twisted("homing", "that home on the nearest target", storm(10'000), Twist::homing)},
         {},
         50},
    };
}

}  // namespace bench
