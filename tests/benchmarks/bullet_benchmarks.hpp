#pragma once

#include <memory>

#include "benchmarks/baseline.hpp"
#include "benchmarks/comparison.hpp"

namespace bench {

/// How a workload differs from the plain one in baseline.hpp.
enum class Variant {
    none,
    boss,      ///< One large enemy, with every player's bullet born near it and flying at it.
    mixed,     ///< Radii from 1 to 48 and speeds from 0.5 to 60, the small and slow being the commonest.
    graze,     ///< Every target has a graze circle.
    walls,     ///< Bullets bounce for ever, in a closed grid with a wall in every twentieth cell.
    boxes,     ///< Every target is a box.
    owned,     ///< Every bullet has an owner and a tag.
    expiring,  ///< Lifetimes from 30 to 285 ticks.
    curving,   ///< Every bullet turns and accelerates.
    homing,    ///< Every bullet homes.
};

/// Runs the workload through `Projectiles` alone.
std::unique_ptr<Benchmark> make_projectiles(baseline::Workload workload, Variant variant = Variant::none);
/// Runs it through `World`, with the targets as actors.
std::unique_ptr<Benchmark> make_world(baseline::Workload workload);
/// These run the hand-written loop, with its own grid or with a physics library's broad phase.
std::unique_ptr<Benchmark> make_loop(baseline::Workload workload);
std::unique_ptr<Benchmark> make_chipmunk(baseline::Workload workload);
std::unique_ptr<Benchmark> make_box2d(baseline::Workload workload);
/// Does `position += velocity` and nothing else, with the widest vectors. No step can be quicker.
std::unique_ptr<Benchmark> make_move_only(std::size_t bullets);

}  // namespace bench
