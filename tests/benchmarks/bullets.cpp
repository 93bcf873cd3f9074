#include "benchmarks/bullet_benchmarks.hpp"
#include "benchmarks/suite.hpp"

// The comparisons that time the stepping of bullets, and their targets.

namespace bench {
namespace {

using baseline::curtain;
using baseline::storm;
using baseline::Workload;

Case alone(Workload workload, int ticks_per_round) {
    return {"ours", "`Projectiles::step`", [=] { return make_projectiles(workload); }, ticks_per_round};
}

Case hand_written(Workload workload, int ticks_per_round) {
    return {"loop", "the hand-written loop", [=] { return make_loop(workload); }, ticks_per_round};
}

Case in_world(Workload workload, int ticks_per_round) {
    return {"world", "`World::step`, with the targets as actors", [=] { return make_world(workload); },
            ticks_per_round};
}

Case variant_case(const char* name, const char* description, Workload workload, Variant variant,
                  int ticks_per_round = 20) {
    return {name, description, [=] { return make_projectiles(workload, variant); }, ticks_per_round, false};
}

Comparison million_bullets(const std::string& name, Workload (*workload)(std::size_t), int ticks_per_round) {
    return {
        name + "_million",
        {variant_case("million", "1,000,000 bullets", workload(10 * standard_bullet_count), Variant::none,
                      ticks_per_round),
         variant_case("usual", "100,000", workload(standard_bullet_count), Variant::none, ticks_per_round)},
        {{name + "_million_vs_100k", "usual", "million", 0, 10}},
        50};
}

}  // namespace

std::vector<Comparison> bullet_comparisons() {
    const Workload big_storm = storm(standard_bullet_count);
    const Workload big_curtain = curtain(standard_bullet_count);
    return {
        {"storm",
         {alone(big_storm, 60),
          in_world(big_storm, 60),
          hand_written(big_storm, 30),
          {"chipmunk", "that loop with Chipmunk's spatial hash", [=] { return make_chipmunk(big_storm); }, 8},
          {"box2d", "that loop with Box2D's dynamic tree", [=] { return make_box2d(big_storm); }, 4}},
         {{"storm_vs_loop", "loop", "ours", 2.5},
          {"storm_vs_chipmunk", "chipmunk", "ours", 10},
          {"storm_vs_box2d", "box2d", "ours", 25},
          {"storm_world_vs_alone", "ours", "world"}}},
        {"curtain",
         {alone(big_curtain, 300),
          in_world(big_curtain, 300),
          hand_written(big_curtain, 100),
          {"floor", "vectorised `position += velocity` alone",
           [] { return make_move_only(standard_bullet_count); }, 300, false}},
         {{"curtain_vs_loop", "loop", "ours", 4},
          {"curtain_vs_floor", "floor", "ours", 0.25},
          {"curtain_world_vs_alone", "ours", "world"}}},
        {"storm_1k",
         {alone(storm(1000), 1000), in_world(storm(1000), 1000), hand_written(storm(1000), 1000)},
         {{"storm_1k_vs_loop", "loop", "ours", 1.5}, {"world_1k_vs_loop", "loop", "world", 1.25}}},
        million_bullets("storm", storm, 12),
        million_bullets("curtain", curtain, 80),
        {"twists",
         {variant_case("boss", "the storm, with half the bullets crowded on one boss", big_storm,
                       Variant::boss),
          variant_case("mixed", "radii from 1 to 48, and speeds from 0.5 to 60", big_storm, Variant::mixed),
          variant_case("graze", "a graze circle round every target", big_storm, Variant::graze),
          variant_case("boxes", "boxes for targets", big_storm, Variant::boxes),
          variant_case("owned", "an owner and a tag on every bullet", big_storm, Variant::owned),
          variant_case("expiring", "lifetimes from 30 to 285 ticks", big_storm, Variant::expiring),
          variant_case("walls", "the curtain, bouncing among walls", big_curtain, Variant::walls, 10)},
         {},
         100},
        {"steering_10k",
         {variant_case("curving", "a storm of 10,000 that turn and accelerate", storm(10'000),
                       Variant::curving),
          variant_case("homing", "that home on the nearest target", storm(10'000), Variant::homing)},
         {},
         50},
    };
}

}  // namespace bench
