#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include <hwy/base.h>

#include "script/vm/easing.hpp"
#include "script/vm/interpreter.hpp"
#include "script/vm/linear_fast_path.hpp"

namespace shmup::detail {
namespace {

Vektor2D finite_or_origin(Vektor2D vector) {
    return is_finite(vector) ? vector : Vektor2D(0, 0);
}

}  // namespace

bool Interpreter::tick(Run& run, std::int64_t age) {
    run_ = &run;
    whole_age_ = age;
    age_ = static_cast<double>(age);
    step_ = {0, 0};
    turn_ = 0;
    steered_ = false;
    halted_ = false;
    vanishing_ = false;
    failed_ = false;
    if (run.arrival == Arrival::made) forget_changes();
    // A projectile that only turns or speeds up needs nothing from its host.
    if (run.projectile && run.wake >= age_ + 1) return finish_tick();

    std::optional<OwnerState> owner =
        host_.find ? host_.find(run.owner()) : std::optional<OwnerState>(std::in_place);
    if (!owner) return false;
    look_at(*owner);
    if (run.projectile && host_.find && owner->velocity != run.velocity)
        take_over(finite_or_origin(owner->velocity));
    return finish_tick();
}

HWY_INLINE void Interpreter::forget_changes() {
    for (std::int32_t index = run_->first_task; index != no_index; index = tasks_[index].next) {
        tasks_[index].changing = 0;
    }
    run_->arrival = Arrival::none;
}

bool Interpreter::finish_tick() {
    Run& run = *run_;
    give_tasks_their_turns();
    if (failed_) return false;
    report_motion();
    if (vanishing_) return false;
    if (run.projectile && run.busy) plan_cruise();
    return run.first_task != no_index || run.busy;
}

// A bounce, the projectile's own acceleration or the game may have changed its velocity: the script, and
// any turn or drift that it is in, go on from there.
void Interpreter::take_over(Vektor2D velocity) {
    constexpr float rounding = 1e-10F;  // Squared, as are the lengths.
    Run& run = *run_;
    const Vektor2D expected = std::exchange(run.velocity, velocity);
    if (length_squared(velocity - expected) <= rounding * length_squared(velocity)) return;
    const Vektor2D path_step = run.on_path ? expected - velocity_of(run, {0, 0}) : Vektor2D(0, 0);
    const glm::dvec2 own = glm::dvec2(velocity) - glm::dvec2(path_step);
    const double direction = own == glm::dvec2(0, 0) ? run[Channel::direction] : arctangent(own.y, own.x);
    for (std::int32_t index = run.first_task; index != no_index; index = tasks_[index].next) {
        const auto shift = [&](Channel channel, double value) {
            Change& change = tasks_[index].changes[static_cast<std::size_t>(channel)];
            change.from += value - run[channel];
            change.to += value - run[channel];
        };
        shift(Channel::direction, direction);
        shift(Channel::drift_x, 0);
        shift(Channel::drift_y, 0);
    }
    run.motion = {direction, glm::length(own), 0, 0};
    run.facing_stale = true;
}

HWY_INLINE void Interpreter::look_at(OwnerState& owner) {
    owner_ = &owner;
    position_.reset();
    target_known_ = false;
    instructions_left_ = options_.max_instructions;
    commands_before_.reset();
}

glm::dvec2& Interpreter::position() {
    if (!position_) {
        position_ =
            glm::dvec2(finite_or_origin(owner_->position)) - glm::dvec2(finite_or_origin(host_.origin));
    }
    return *position_;
}

// Parents come before their children, so one whose last child has ended needs another pass.
HWY_INLINE void Interpreter::give_tasks_their_turns() {
    Run& run = *run_;
    do {
        rejoined_ = false;
        run.wake = std::numeric_limits<double>::max();
        run.busy = false;
        std::int32_t previous = no_index;
        for (std::int32_t index = run.first_task; index != no_index && !halted_;) {
            take_turn(index);
            const Task& task = tasks_[index];
            const std::int32_t next = task.next;
            if (task.state == TaskState::dead) {
                tasks_.remove(run, previous, index);
            } else {
                if (task.state == TaskState::running) run.wake = std::min(run.wake, task.clock);
                run.busy = run.busy || task.changing != 0;
                previous = index;
            }
            index = next;
            --instructions_left_;
        }
    } while (rejoined_ && !halted_);

    if (!halted_) return;
    while (run.first_task != no_index) tasks_.remove(run, no_index, run.first_task);
    run.wake = std::numeric_limits<double>::max();
    run.busy = false;
}

void Interpreter::take_first_turn(std::int32_t index) {
    take_turn(index);
}

HWY_INLINE void Interpreter::take_turn(std::int32_t index) {
    Task& task = tasks_[index];
    if (task.state == TaskState::dead) return;
    if (task.ticked != age_) {
        task.ticked = age_;
        if (task.changing != 0) advance_changes(task);
        if (task.state == TaskState::running && task.clock < age_ + 1) execute(index);
    }
    if (task.state == TaskState::rejoining) {
        task.state = TaskState::running;
        task.clock = age_;
        execute(index);
    }
    if (task.state == TaskState::lingering && task.changing == 0) bury(task);
}

void Interpreter::bury(Task& task) {
    task.state = TaskState::dead;
    if (task.parent == no_index) return;
    Task& parent = tasks_[task.parent];
    tasks_.header(parent, task.parent_frame, FrameHeader::forks) -= 1;
    if (parent.state != TaskState::joining) return;
    parent.state = TaskState::rejoining;
    rejoined_ = true;
}

void Interpreter::advance_changes(Task& task) {
    Run& run = *run_;
    for (unsigned left = task.changing; left != 0; left &= left - 1) {
        const auto channel = static_cast<std::size_t>(std::countr_zero(left));
        const Change& change = task.changes[channel];
        const double before = run.motion[channel];
        const std::int32_t elapsed = change.elapsed(whole_age_);
        const bool linear = task.easings[channel] == Easing::linear;
        if (elapsed >= change.ticks) {
            run.motion[channel] = change.to;
            task.changing = static_cast<std::uint8_t>(task.changing & ~(1U << channel));
        } else if (linear) {
            run.motion[channel] = change.from + change.rate * elapsed;
        } else {
            const double share = eased(task.easings[channel], elapsed, change.ticks);
            run.motion[channel] = change.from + (change.to - change.from) * share;
        }
        if (channel != static_cast<std::size_t>(Channel::direction)) continue;
        run.facing = turned_by(run.facing, task.turn_step);
        const bool one_step_on =
            linear && elapsed <= change.ticks && before == change.from + change.rate * (elapsed - 1);
        run.facing_stale = run.facing_stale || !one_step_on ||
                           (elapsed == change.ticks && change.rate != 0 && near_an_axis(run.facing));
    }
    steered_ = true;
}

// A cruise ends before a task wakes. It takes the last tick of a change only where that ends all its
// changes, and no task.
HWY_INLINE void Interpreter::plan_cruise() {
    Run& run = *run_;
    if (run.on_path || run.facing_stale || run.wake < age_ + 2) return;
    Cruise& plan = run.cruise;
    plan.from = plan.to = {run[Channel::direction], run[Channel::speed]};
    plan.rate = {-0.0, -0.0};
    run.elapsed = {0, 0};
    plan.turn_step = {.sine = 0, .cosine = 1};
    std::int32_t soonest = std::numeric_limits<std::int32_t>::max();
    std::int32_t latest = 0;
    unsigned channels = 0;
    bool lingers = false;
    const auto copy_change = [&](const Task& task, Channel channel) {
        if ((task.changing & bit_for(channel)) == 0) return true;
        const auto lane = static_cast<int>(channel);
        const Change& change = task.changes[lane];
        const std::int32_t elapsed = change.elapsed(whole_age_);
        plan.from[lane] = change.from;
        plan.rate[lane] = change.rate;
        run.elapsed[lane] = elapsed;
        plan.to[lane] = change.to;
        soonest = std::min(soonest, change.ticks - elapsed);
        latest = std::max(latest, change.ticks - elapsed);
        const double on_its_line = elapsed == 0 ? change.from : change.from + change.rate * elapsed;
        return task.easings[lane] == Easing::linear && run[channel] == on_its_line;
    };
    for (std::int32_t index = run.first_task; index != no_index; index = tasks_[index].next) {
        const Task& task = tasks_[index];
        if ((task.changing & channels) != 0 || task.changing >= bit_for(Channel::drift_x)) return;
        if (!copy_change(task, Channel::direction) || !copy_change(task, Channel::speed)) return;
        if ((task.changing & bit_for(Channel::direction)) != 0) plan.turn_step = task.turn_step;
        channels |= task.changing;
        lingers = lingers || task.state == TaskState::lingering;
    }
    double size = std::abs(plan.to.x) + std::abs(plan.to.y);
    for (const double value : run.motion) size += std::abs(value);
    if (channels == 0 || soonest < 1 || size > cruising_limit) return;
    const auto quiet_ticks = static_cast<std::int32_t>(std::min<double>(run.wake - age_ - 1, longest_cruise));
    const bool arrives = soonest == latest && latest <= quiet_ticks && !lingers;
    run.arrival = arrives ? Arrival::planned : Arrival::none;
    run.cruise_ticks = static_cast<std::uint8_t>(arrives ? latest : std::min(quiet_ticks, soonest - 1));
}

HWY_INLINE void Interpreter::report_motion() {
    Run& run = *run_;
    if (run.projectile) {
        const bool on_path = step_ != glm::dvec2(0, 0);
        if (!steered_ && !on_path && !run.on_path) return;
        steer(run, velocity_of(run, step_), narrowed(run[Channel::direction]), events_.add_steer());
        run.on_path = on_path;
        run.busy = run.busy || on_path;
        return;
    }
    const Vektor2D offset = velocity_of(run, step_);
    if (offset != Vektor2D(0, 0) || turn_ != 0) {
        ScriptMove& move = events_.moves.emplace_back();
        move.key = run.key;
        move.offset = offset;
        move.turn = narrowed(turn_);
    }
    run.busy =
        run.busy || run[Channel::speed] != 0 || run[Channel::drift_x] != 0 || run[Channel::drift_y] != 0;
}

}  // namespace shmup::detail
