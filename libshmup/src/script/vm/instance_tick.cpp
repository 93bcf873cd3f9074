#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include <hwy/base.h>

#include "script/vm/easing.hpp"
#include "script/vm/interpreter.hpp"
#include "script/vm/lane_transfers.hpp"

// One interpreted tick of one script: it reads the owner, runs the tasks, and reports the motion.

namespace shmup::detail {
namespace {

Vektor2D finite_or_origin(Vektor2D vector) {
    return is_finite(vector) ? vector : Vektor2D(0, 0);
}

}  // namespace

bool Interpreter::tick(Instance& instance, std::size_t index, std::int64_t age,
                       const ProjectileReading* reading) {
    instance_ = &instance;
    instance_index_ = index;
    whole_age_ = age;
    age_ = static_cast<double>(age);
    step_ = {0, 0};
    turn_ = 0;
    steered_ = false;
    stopped_ = false;
    vanishing_ = false;
    failed_ = false;
    if (instance.tweens_ended) clear_tweens();
    // A projectile with no task due only advances its tweens, and needs nothing from the host.
    const bool asks_host = host_.find && (!instance.projectile || instance.wake < age_ + 1);
    std::optional<OwnerState> owner =
        asks_host && !reading ? host_.find(instance.owner()) : std::optional<OwnerState>(std::in_place);
    if (asks_host && reading) {
        if (!reading->found) return false;
        owner->position = reading->position;
        owner->velocity = reading->velocity;
    }
    if (!owner) return false;
    set_owner(*owner);
    if (instance.projectile && asks_host && owner->velocity != instance.velocity)
        adopt_velocity(finite_or_origin(owner->velocity));
    return finish_tick();
}

HWY_INLINE void Interpreter::clear_tweens() {
    for (std::int32_t index = instance_->first_task; index != no_index; index = tasks_[index].next) {
        tasks_[index].active_tweens = 0;
    }
    instance_->tweens_ended = false;
}

HWY_INLINE bool Interpreter::finish_tick() {
    Instance& instance = *instance_;
    direction_before_ = instance[Channel::direction];
    const std::int64_t allowance = std::max(total_work_left_, fair_share_);
    work_left_ = allowance;
    run_tasks();
    total_work_left_ -= allowance - work_left_;
    if (failed_) return false;
    report_motion();
    if (vanishing_) return false;
    return instance.first_task != no_index || instance.busy;
}

// A bounce, the projectile's own acceleration or the game may have changed its velocity. The script continues
// from the new velocity, and so does any turn or drift that is under way.
void Interpreter::adopt_velocity(Vektor2D velocity) {
    constexpr float rounding = 1e-10F;  // This tolerance is squared, as the lengths are.
    Instance& instance = *instance_;
    const Vektor2D expected = std::exchange(instance.velocity, velocity);
    if (length_squared(velocity - expected) <= rounding * length_squared(velocity)) return;
    const Vektor2D path_step = instance.on_path ? expected - velocity_of(instance, {0, 0}) : Vektor2D(0, 0);
    const glm::dvec2 own = glm::dvec2(velocity) - glm::dvec2(path_step);
    const double direction =
        own == glm::dvec2(0, 0) ? instance[Channel::direction] : arctangent(own.y, own.x);
    for (std::int32_t index = instance.first_task; index != no_index; index = tasks_[index].next) {
        const auto shift = [&](Channel channel, double value) {
            Tween& tween = tasks_[index].tweens[static_cast<std::size_t>(channel)];
            tween.from += value - instance[channel];
            tween.to += value - instance[channel];
        };
        shift(Channel::direction, direction);
        shift(Channel::drift_x, 0);
        shift(Channel::drift_y, 0);
    }
    direction_before_ += direction - instance[Channel::direction];
    instance.motion = {direction, glm::length(own), 0, 0};
    instance.facing_stale = true;
}

HWY_INLINE void Interpreter::set_owner(OwnerState& owner) {
    owner_ = &owner;
    position_.reset();
    target_known_ = false;
    instructions_left_ = options_.max_instructions;
    commands_before_.reset();
}

double Interpreter::owner_angle() const {
    return bounded(static_cast<double>(owner_->angle) + finite_or_zero(owner_->angle_remainder));
}

glm::dvec2& Interpreter::position() {
    if (!position_) {
        position_ =
            glm::dvec2(finite_or_origin(owner_->position)) - glm::dvec2(finite_or_origin(host_.origin));
    }
    return *position_;
}

// Parents run before their children, so a parent whose child ends during a pass needs another pass.
HWY_INLINE void Interpreter::run_tasks() {
    Instance& instance = *instance_;
    do {
        any_joined_ = false;
        instance.wake = std::numeric_limits<double>::max();
        instance.busy = false;
        std::int32_t previous = no_index;
        std::int64_t visited = 0;
        for (std::int32_t index = instance.first_task; index != no_index && !stopped_;) {
            run_task(index);
            const Task& task = tasks_[index];
            const std::int32_t next = task.next;
            if (task.state == TaskState::dead) {
                tasks_.remove(instance, previous, index);
            } else {
                if (task.state == TaskState::running) instance.wake = std::min(instance.wake, task.clock);
                instance.busy = instance.busy || task.active_tweens != 0;
                previous = index;
            }
            index = next;
            --instructions_left_;
            ++visited;
        }
        if (any_joined_) work_left_ -= visited;
    } while (any_joined_ && !stopped_);

    if (!stopped_) return;
    while (instance.first_task != no_index) tasks_.remove(instance, no_index, instance.first_task);
    instance.wake = std::numeric_limits<double>::max();
    instance.busy = false;
}

void Interpreter::run_forked_task(std::int32_t index) {
    run_task(index);
}

HWY_INLINE void Interpreter::run_task(std::int32_t index) {
    Task& task = tasks_[index];
    if (task.state == TaskState::dead) return;
    if (task.last_run_age != age_) {
        task.last_run_age = age_;
        if (task.active_tweens != 0) advance_tweens(task);
        if (task.state == TaskState::running && task.clock < age_ + 1) execute(index);
    }
    if (task.state == TaskState::joined) {
        task.state = TaskState::running;
        task.clock = age_;
        execute(index);
    }
    if (task.state == TaskState::finishing_tweens && task.active_tweens == 0) mark_dead(task);
}

void Interpreter::mark_dead(Task& task) {
    task.state = TaskState::dead;
    if (task.parent == no_index) return;
    Task& parent = tasks_[task.parent];
    tasks_.header(parent, task.parent_frame, FrameHeader::forks) -= 1;
    if (parent.state != TaskState::joining) return;
    parent.state = TaskState::joined;
    any_joined_ = true;
}

HWY_INLINE void Interpreter::advance_tweens(Task& task) {
    Instance& instance = *instance_;
    for (unsigned left = task.active_tweens; left != 0; left &= left - 1) {
        const auto channel = static_cast<std::size_t>(std::countr_zero(left));
        const Tween& tween = task.tweens[channel];
        const double before = instance.motion[channel];
        const std::int32_t elapsed = tween.elapsed(whole_age_);
        const bool linear = task.easings[channel] == Easing::linear;
        if (elapsed >= tween.ticks) {
            instance.motion[channel] = tween.to;
            task.active_tweens = static_cast<std::uint8_t>(task.active_tweens & ~(1U << channel));
        } else {
            instance.motion[channel] = value_of(tween, task.easings[channel], elapsed);
        }
        if (channel != static_cast<std::size_t>(Channel::direction)) continue;
        instance.facing = rotated_by(instance.facing, task.turn_step);
        const bool follows_rotation =
            linear && elapsed <= tween.ticks && before == tween.from + tween.rate * (elapsed - 1);
        instance.facing_stale = instance.facing_stale || !follows_rotation ||
                                (elapsed == tween.ticks && tween.rate != 0 && near_an_axis(instance.facing));
    }
    steered_ = true;
}

HWY_INLINE void Interpreter::report_motion() {
    Instance& instance = *instance_;
    if (instance.projectile) {
        const bool on_path = step_ != glm::dvec2(0, 0);
        if (!steered_ && !on_path && !instance.on_path) return;
        lanes_.steer(instance, instance_index_, velocity_of(instance, step_),
                     instance[Channel::direction] - direction_before_);
        instance.on_path = on_path;
        instance.busy = instance.busy || on_path;
        return;
    }
    const Vektor2D offset = velocity_of(instance, step_);
    if (offset != Vektor2D(0, 0) || turn_ != 0) {
        ScriptMove& move = events_.moves.emplace_back();
        move.key = instance.key;
        move.offset = offset;
        move.turn = bounded_float(turn_);
    }
    instance.busy = instance.busy || instance[Channel::speed] != 0 || instance[Channel::drift_x] != 0 ||
                    instance[Channel::drift_y] != 0;
}

}  // namespace shmup::detail
