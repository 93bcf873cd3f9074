#pragma once

#include <memory>

#include "benchmarks/baseline.hpp"
#include "benchmarks/contest.hpp"

namespace bench {

/// How a projectile workload departs from the baseline's.
enum class Twist {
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

std::unique_ptr<Contender> make_ours(baseline::Workload workload, Twist twist = Twist::none);
/// The same through `World`.
std::unique_ptr<Contender> make_world(baseline::Workload workload);
std::unique_ptr<Contender> make_loop(baseline::Workload workload);
std::unique_ptr<Contender> make_chipmunk(baseline::Workload workload);
std::unique_ptr<Contender> make_box2d(baseline::Workload workload);
/// `position += velocity` and nothing else, with the widest vectors.
std::unique_ptr<Contender> make_floor(std::size_t bullets);

}  // namespace bench
