#include "script/vm/tween_lanes.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include <hwy/base.h>

#include "script/vm/velocity.hpp"

namespace shmup::detail {
namespace {

/// The lanes take only numbers up to this size, so that they need not clamp them with `bounded_float`.
constexpr double max_lane_value = 1e8;

constexpr std::size_t direction_channel = static_cast<std::size_t>(Channel::direction);
constexpr std::size_t speed_channel = static_cast<std::size_t>(Channel::speed);
constexpr std::size_t first_drift_channel = static_cast<std::size_t>(Channel::drift_x);

/// The tweens that are under way in all of a script's tasks.
struct ActiveTweens {
    std::array<const Task*, channel_count> tasks{};  ///< The task that tweens each channel, or null.
    std::int32_t soonest = std::numeric_limits<std::int32_t>::max();  ///< Ticks until the first ends.
    std::int32_t latest = 0;
    bool a_task_ends = false;  ///< A task ends when its tweens do.

    /// Returns false if the lanes cannot take them: two tween one channel, something else has changed a
    /// channel, or a number is too large.
    HWY_INLINE bool find(const Instance& instance, const TaskPool& pool, std::int64_t age) {
        double size = 0;
        for (const double value : instance.motion) size += std::abs(value);
        for (std::int32_t index = instance.first_task; index != no_index; index = pool[index].next) {
            const Task& task = pool[index];
            for (unsigned left = task.active_tweens; left != 0; left &= left - 1) {
                const auto channel = static_cast<std::size_t>(std::countr_zero(left));
                const Tween& tween = task.tweens[channel];
                const std::int32_t elapsed = tween.elapsed(age);
                const double expected = elapsed == 0 ? tween.from : value_of(tween, task.easings[channel], elapsed);
                if (std::exchange(tasks[channel], &task) || instance.motion[channel] != expected) return false;
                soonest = std::min(soonest, tween.ticks - elapsed);
                latest = std::max(latest, tween.ticks - elapsed);
                size += std::abs(tween.to);
            }
            a_task_ends = a_task_ends || task.state == TaskState::finishing_tweens;
        }
        return latest > 0 && size <= max_lane_value;
    }

    /// A channel with no tween gets a rate of -0, which leaves every bit of a number as it is when added.
    HWY_INLINE void copy(std::size_t channel, const Instance& instance, std::int64_t tick, TweenColumns& columns,
                         unsigned lane) const {
        const Task* task = tasks[channel];
        const Easing easing = task ? task->easings[channel] : Easing::linear;
        columns.set_easing(lane, easing);
        if (!task) {
            columns.from[lane] = columns.to[lane] = instance.motion[channel];
            columns.factor[lane] = -0.0;
            columns.began[lane] = static_cast<std::uint32_t>(tick);
            return;
        }
        const Tween& tween = task->tweens[channel];
        columns.from[lane] = tween.from;
        columns.to[lane] = tween.to;
        columns.began[lane] = tween.began + static_cast<std::uint32_t>(instance.born);
        columns.factor[lane] = easing == Easing::linear ? tween.rate : tween.to - tween.from;
        if (easing != Easing::linear) columns.ticks[lane] = tween.ticks;
    }
};

std::size_t blocks_for(std::size_t scripts) {
    return (scripts + block_lanes - 1) / block_lanes;
}

}  // namespace

TweenLanes::TweenLanes(std::size_t capacity) : blocks_(blocks_for(capacity)), drifts_(blocks_for(capacity)) {}

// A script stays until the tick before a task wakes or a tween ends. If all its tweens end on one tick and
// nothing else happens then, `finish` takes that tick, and spares reading the tasks.
void TweenLanes::join(Instance& instance, std::size_t index, const TaskPool& tasks, std::int64_t tick) {
    const std::int64_t age = tick - instance.born;
    const double quiet = instance.wake - static_cast<double>(age) - 1;
    if (quiet < 1 || instance.on_path || instance.facing_stale) return;
    ActiveTweens tweens;
    if (!tweens.find(instance, tasks, age) || tweens.soonest < 2) return;
    const auto quiet_ticks = static_cast<std::int32_t>(std::min<double>(quiet, max_ticks));
    const bool ends = tweens.soonest == tweens.latest && tweens.latest <= quiet_ticks && !tweens.a_task_ends;
    instance.tween_end = ends ? TweenEnd::planned : TweenEnd::none;
    instance.in_lanes = true;
    instance.leaves_lanes_at = static_cast<std::uint8_t>(age + 1 + std::min(quiet_ticks, tweens.soonest - 1));

    TweenBlock& block = block_of(index);
    const auto lane = static_cast<unsigned>(index % block_lanes);
    block.running |= only_lane(lane);
    block.resting |= only_lane(lane);
    if (!has_lane(block.written, lane)) {
        block.steers.set_key(lane, instance.key);
        block.steers.vx[lane] = instance.velocity.x;
        block.steers.vy[lane] = instance.velocity.y;
        block.steers.direction[lane] = float_angle(instance[Channel::direction]);
    }
    block.set_facing(lane, instance.facing);
    tweens.copy(speed_channel, instance, tick, block.speed, lane);

    const Task* turner = tweens.tasks[direction_channel];
    set_lane(block.turning, lane, turner != nullptr);
    if (turner) {
        tweens.copy(direction_channel, instance, tick, block.direction, lane);
        block.step_sine[lane] = turner->turn_step.sine;
        block.step_cosine[lane] = turner->turn_step.cosine;
    }

    const bool drifts = instance[Channel::drift_x] != 0 || instance[Channel::drift_y] != 0 ||
                        tweens.tasks[first_drift_channel] || tweens.tasks[first_drift_channel + 1];
    set_lane(block.drifting, lane, drifts);
    if (!drifts) return;
    drifts_.resize(std::max(drifts_.size(), index / block_lanes + 1));
    for (std::size_t axis = 0; axis < 2; ++axis) {
        tweens.copy(first_drift_channel + axis, instance, tick, drifts_[index / block_lanes][axis], lane);
    }
}

void TweenLanes::read(Instance& instance, std::size_t index, std::int64_t tick) const {
    const TweenBlock& block = blocks_[index / block_lanes];
    const auto lane = static_cast<unsigned>(index % block_lanes);
    const auto last_tick = static_cast<std::uint32_t>(tick - 1);
    instance.velocity = block.steers.velocity(lane);
    instance[Channel::speed] = block.speed.value(lane, last_tick);
    if (has_lane(block.turning, lane)) {
        instance[Channel::direction] = block.direction.value(lane, last_tick);
        instance.facing = block.facing(lane);
    }
    if (!has_lane(block.drifting, lane)) return;
    instance[Channel::drift_x] = drifts_[index / block_lanes][0].value(lane, last_tick);
    instance[Channel::drift_y] = drifts_[index / block_lanes][1].value(lane, last_tick);
}

void TweenLanes::leave(Instance& instance, std::size_t index) {
    blocks_[index / block_lanes].running &= ~only_lane(index % block_lanes);
    instance.in_lanes = false;
}

void TweenLanes::finish(Instance& instance, std::size_t index) {
    const TweenBlock& block = blocks_[index / block_lanes];
    const auto lane = static_cast<unsigned>(index % block_lanes);
    const double direction_before = instance[Channel::direction];
    instance.tween_end = TweenEnd::reached;
    instance.busy = false;
    instance[Channel::speed] = block.speed.to[lane];
    if (has_lane(block.turning, lane)) {
        instance[Channel::direction] = block.direction.to[lane];
        instance.facing = rotated_by(instance.facing, block.turn_step(lane));
        instance.facing_stale = has_lane(block.direction.eased_lanes(), lane) ||
                                (block.direction.factor[lane] != 0 && near_an_axis(instance.facing));
    }
    if (has_lane(block.drifting, lane)) {
        instance[Channel::drift_x] = drifts_[index / block_lanes][0].to[lane];
        instance[Channel::drift_y] = drifts_[index / block_lanes][1].to[lane];
    }
    steer(instance, index, velocity_of(instance, {0, 0}), instance[Channel::direction] - direction_before);
}

void TweenLanes::hold(std::size_t index) {
    TweenBlock& block = blocks_[index / block_lanes];
    const auto lane = static_cast<unsigned>(index % block_lanes);
    block.resting |= only_lane(lane);
    ++block.speed.began[lane];
    if (has_lane(block.turning, lane)) ++block.direction.began[lane];
    if (!has_lane(block.drifting, lane)) return;
    for (TweenColumns& axis : drifts_[index / block_lanes]) ++axis.began[lane];
}

void TweenLanes::steer(Instance& instance, std::size_t index, Vektor2D velocity, double turn) {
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

void TweenLanes::advance(std::int64_t tick, FunctionRef<void(const SteerBlock&)> use) {
    for (std::size_t number = 0; number < blocks_.size(); ++number) {
        TweenBlock& block = blocks_[number];
        const LaneSet moving = block.running & ~std::exchange(block.resting, 0);
        const LaneSet written = std::exchange(block.written, 0);
        block.steers.steered = written | moving;
        block.steers.turned = written | (moving & block.turning);
        if (moving != 0) {
            advance_lanes(block, number < drifts_.size() ? &drifts_[number] : nullptr, moving,
                          static_cast<std::uint32_t>(tick), blocks_[std::min(number + 1, blocks_.size() - 1)]);
        }
        if (block.steers.steered != 0 && use) use(block.steers);
    }
}

std::span<const ScriptSteer> TweenLanes::list_steers(Scratch<ScriptSteer>& storage) const {
    std::size_t count = 0;
    for (const TweenBlock& block : blocks_) {
        const SteerBlock& steers = block.steers;
        if (steers.steered == 0) continue;
        if (storage.size() < count + block_lanes) storage.resize(count + block_lanes);
        // The events are filled in place, because copying a struct that was just written in pieces stalls
        // the processor.
        ScriptSteer* event = storage.data() + count;
        for (LaneSet left = steers.steered; left != 0; left &= left - 1, ++event) {
            const auto lane = static_cast<unsigned>(std::countr_zero(left));
            event->key = steers.keys[lane];
            event->velocity = steers.velocity(lane);
            event->direction = steers.direction[lane];
            event->from = steers.from(lane);
            event->turn = steers.turn_of(lane);
        }
        count = static_cast<std::size_t>(event - storage.data());
    }
    return {storage.data(), count};
}

}  // namespace shmup::detail
