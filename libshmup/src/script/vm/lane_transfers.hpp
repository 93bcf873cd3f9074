#pragma once

#include <algorithm>
#include <limits>

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include "script/vm/tween_lanes.hpp"

// The functions of `TweenLanes` that copy one script's motion into its lane, or back. Nearly every script
// that wakes goes through them, so they are inlined.

namespace shmup::detail {

/// The lanes take only numbers up to this size, so that they need not clamp them with `bounded_float`.
inline constexpr double max_lane_value = 1e8;

/// Copies a script's channels into its lane, and finds out whether the lanes can take them, and for how long.
class ChannelCopier {
public:
    ChannelCopier(const Instance& instance, unsigned lane, std::int64_t tick)
        : instance_(instance), lane_(lane), tick_(static_cast<std::uint32_t>(tick)) {}

    /// Returns false if something else has changed the channel since its tween began.
    HWY_INLINE bool copy_tween(const Task& task, Channel channel, TweenColumns& columns) {
        const Tween& tween = task.tweens[static_cast<std::size_t>(channel)];
        const Easing easing = task.easings[static_cast<std::size_t>(channel)];
        const std::uint32_t began = tween.began + static_cast<std::uint32_t>(instance_.born);
        const auto elapsed = static_cast<std::int32_t>(tick_ - began);
        if (instance_[channel] != (elapsed == 0 ? tween.from : value_of(tween, easing, elapsed)))
            return false;
        soonest = std::min(soonest, tween.ticks - elapsed);
        latest = std::max(latest, tween.ticks - elapsed);
        size += std::abs(instance_[channel]) + std::abs(tween.to);
        columns.set_easing(lane_, easing);
        columns.from[lane_] = tween.from;
        columns.to[lane_] = tween.to;
        columns.began[lane_] = began;
        columns.factor[lane_] = easing == Easing::linear ? tween.rate : tween.to - tween.from;
        if (easing != Easing::linear) columns.ticks[lane_] = tween.ticks;
        return true;
    }

    /// A channel with no tween gets a rate of -0, which leaves every bit of a number as it is when added.
    HWY_INLINE void copy_constant(Channel channel, TweenColumns& columns) {
        size += std::abs(instance_[channel]);
        columns.set_easing(lane_, Easing::linear);
        columns.from[lane_] = columns.to[lane_] = instance_[channel];
        columns.factor[lane_] = -0.0;
        columns.began[lane_] = tick_;
    }

    bool copy_drift(const TaskPool& tasks, DriftBlock& drift) {
        for (const Channel channel : {Channel::drift_x, Channel::drift_y}) {
            TweenColumns& columns = drift[channel == Channel::drift_x ? 0 : 1];
            std::int32_t index = instance_.first_task;
            while (index != no_index && (tasks[index].active_tweens & bit_for(channel)) == 0)
                index = tasks[index].next;
            if (index == no_index) {
                copy_constant(channel, columns);
            } else if (!copy_tween(tasks[index], channel, columns)) {
                return false;
            }
        }
        return true;
    }

    std::int32_t soonest = std::numeric_limits<std::int32_t>::max();  ///< Ticks until the first tween ends.
    std::int32_t latest = 0;
    double size = 0;  ///< No value that a tween passes through is larger.

private:
    const Instance& instance_;
    unsigned lane_;
    std::uint32_t tick_;
};

// A script stays until a task wakes. If its tweens do not all end on one tick, or a task ends with them, it
// leaves for the tick on which the first ends.
HWY_INLINE void TweenLanes::join(Instance& instance, std::size_t index, const TaskPool& tasks,
                                 std::int64_t tick) {
    const std::int64_t age = tick - instance.born;
    const double quiet = instance.wake - static_cast<double>(age) - 1;
    if (quiet < 1 || instance.on_path || instance.facing_stale) return;
    TweenBlock& block = block_of(index);
    const auto lane = static_cast<unsigned>(index % block_lanes);
    ChannelCopier copier(instance, lane, tick);
    unsigned channels = 0;
    bool a_task_ends = false;
    for (std::int32_t next = instance.first_task; next != no_index; next = tasks[next].next) {
        const Task& task = tasks[next];
        const unsigned active = task.active_tweens;
        if ((active & channels) != 0) return;
        channels |= active;
        a_task_ends = a_task_ends || task.state == TaskState::finishing_tweens;
        if ((active & bit_for(Channel::speed)) != 0 && !copier.copy_tween(task, Channel::speed, block.speed))
            return;
        if ((active & bit_for(Channel::direction)) == 0) continue;
        if (!copier.copy_tween(task, Channel::direction, block.direction)) return;
        block.step_sine[lane] = task.turn_step.sine;
        block.step_cosine[lane] = task.turn_step.cosine;
    }
    if ((channels & bit_for(Channel::speed)) == 0) copier.copy_constant(Channel::speed, block.speed);
    const bool drifts = channels >= bit_for(Channel::drift_x) || instance[Channel::drift_x] != 0 ||
                        instance[Channel::drift_y] != 0;
    if (drifts) [[unlikely]] {
        drifts_.resize(std::max(drifts_.size(), index / block_lanes + 1));
        if (!copier.copy_drift(tasks, drifts_[index / block_lanes])) return;
    }
    if (channels == 0 || copier.soonest < 1 || copier.size > max_lane_value) return;

    const auto quiet_ticks = static_cast<std::int32_t>(std::min<double>(quiet, max_ticks));
    const bool ends = copier.soonest == copier.latest && copier.latest <= quiet_ticks && !a_task_ends;
    instance.in_lanes = true;
    instance.leaves_lanes_at = static_cast<std::uint32_t>(
        age + 1 + (ends ? quiet_ticks : std::min(quiet_ticks, copier.soonest - 1)));
    block.new_speeds = 0;
    block.occupied |= only_lane(lane);
    block.running |= only_lane(lane);
    block.resting |= only_lane(lane);
    set_lane(block.ending, lane, ends);
    set_lane(block.turning, lane, (channels & bit_for(Channel::direction)) != 0);
    set_lane(block.drifting, lane, drifts);
    if (ends) block.last_tick[lane] = static_cast<std::uint8_t>(tick + copier.latest);
    block.set_facing(lane, instance.facing);
    if (has_lane(block.written, lane)) return;
    block.steers.set_key(lane, instance.key);
    block.steers.vx[lane] = instance.velocity.x;
    block.steers.vy[lane] = instance.velocity.y;
    block.steers.direction[lane] = float_angle(instance[Channel::direction]);
}

HWY_INLINE void TweenLanes::read(Instance& instance, std::size_t index, std::int64_t tick) const {
    const TweenBlock& block = blocks_[index / block_lanes];
    const auto lane = static_cast<unsigned>(index % block_lanes);
    const auto last_tick = static_cast<std::uint32_t>(tick - 1);
    const bool ended = !has_lane(block.running, lane);
    instance.tweens_ended = ended;
    instance.busy = !ended;
    instance.velocity = block.steers.velocity(lane);
    instance[Channel::speed] = block.speed.value(lane, last_tick, ended);
    if (has_lane(block.turning, lane)) {
        instance[Channel::direction] = block.direction.value(lane, last_tick, ended);
        instance.facing = block.facing(lane);
    }
    if (!has_lane(block.drifting, lane)) return;
    instance[Channel::drift_x] = drifts_[index / block_lanes][0].value(lane, last_tick, ended);
    instance[Channel::drift_y] = drifts_[index / block_lanes][1].value(lane, last_tick, ended);
}

HWY_INLINE void TweenLanes::prefetch(std::size_t index) const {
    if (index / block_lanes >= blocks_.size()) return;
    const TweenBlock& block = blocks_[index / block_lanes];
    const std::size_t lane = index % block_lanes;
    const auto fetch = [&](const auto&... columns) { (hwy::Prefetch(&columns[lane]), ...); };
    const SteerBlock& steers = block.steers;
    fetch(steers.keys, steers.vx, steers.vy, steers.from_x, steers.from_y, steers.direction, steers.turn);
    fetch(block.cosine, block.sine, block.speed.began, block.speed.from, block.speed.factor, block.speed.to);
    const TweenColumns& direction = block.direction;
    fetch(direction.began, direction.from, direction.factor, direction.to, block.step_cosine,
          block.step_sine);
}

HWY_INLINE void TweenLanes::leave(Instance& instance, std::size_t index) {
    TweenBlock& block = blocks_[index / block_lanes];
    block.occupied &= ~only_lane(index % block_lanes);
    block.running &= block.occupied;
    instance.in_lanes = false;
}

HWY_INLINE void TweenLanes::steer(Instance& instance, std::size_t index, Vektor2D velocity, double turn) {
    TweenBlock& block = block_of(index);
    SteerBlock& steers = block.steers;
    const auto lane = static_cast<unsigned>(index % block_lanes);
    block.written |= only_lane(lane);
    steers.set_key(lane, instance.key);
    steers.from_x[lane] = instance.velocity.x;
    steers.from_y[lane] = instance.velocity.y;
    steers.vx[lane] = velocity.x;
    steers.vy[lane] = velocity.y;
    steers.direction[lane] = float_angle(instance[Channel::direction]);
    steers.turn[lane] = static_cast<float>(turn);
    instance.velocity = velocity;
}

}  // namespace shmup::detail
