#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/base/scratch.hpp>

#include "script/vm/task_pool.hpp"
#include "script/vm/tween_block.hpp"

// The fast path for tweens. On most ticks a scripted bullet only goes on with a change of direction, speed or
// drift. Such a script joins the lanes: its motion and tweens are copied into columns, where SIMD advances
// them, and the script itself sleeps until a task wakes, or one tween ends before
// another. Then it leaves, which copies its
// motion back. A script's lane is its index in the machine, so the steers come out in the order of the
// scripts, which is mostly that of the bullets' rows.

namespace shmup::detail {

class TweenLanes {
public:
    static constexpr int max_ticks = 254;  ///< A longer tween leaves the lanes and joins them again.

    /// A block is made only when one of its scripts, or a later one, first steers.
    explicit TweenLanes(std::size_t capacity);

    /// Takes a projectile's script that has just been interpreted, if only its tweens act in the next tick.
    void join(Instance& instance, std::size_t index, const TaskPool& tasks, std::int64_t tick);
    /// Brings the motion of a script in the lanes up to the start of that tick.
    void read(Instance& instance, std::size_t index, std::int64_t tick) const;
    /// Takes a script out, without bringing its motion up to date.
    void leave(Instance& instance, std::size_t index);
    /// Starts to fetch what a script will read and write when it is next visited.
    void prefetch(std::size_t index) const;
    /// Keeps a script in the lanes still for this tick.
    void hold(std::size_t index);

    /// Records this tick's steer by a script that is not in the lanes.
    void steer(Instance& instance, std::size_t index, Vektor2D velocity, double turn);
    /// Takes a tick of the scripts in the lanes, and passes each block that has steers to `use`, if there is
    /// one.
    void advance(std::int64_t tick, FunctionRef<void(const SteerBlock&)> use);
    /// Lists the steers of the last `advance` in `storage`, which it only ever lengthens.
    std::span<const ScriptSteer> list_steers(Scratch<ScriptSteer>& storage) const;

    /// Follows the machine as it closes its gaps. The script that had the index `sources[i]` gets the index
    /// `i`. The last steers are lost.
    void compact(std::span<const std::int32_t> sources);

private:
    void add_blocks(std::size_t last_index);
    TweenBlock& block_of(std::size_t index) {
        if (index / block_lanes >= blocks_.size()) add_blocks(index);
        return blocks_[index / block_lanes];
    }

    BoundedVector<TweenBlock> blocks_;
    BoundedVector<DriftBlock> drifts_;  ///< Indexed like `blocks_`, up to the last that has drifted.
};

}  // namespace shmup::detail
