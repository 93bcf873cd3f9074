#include <algorithm>
#include <bit>
#include <limits>

#include "script/easing.hpp"
#include "script/interpreter.hpp"

namespace shmup::detail {
namespace {

Vektor2D finite_or_origin(Vektor2D vector) {
    return is_finite(vector) ? vector : Vektor2D(0, 0);
}

// A bounce, the projectile's own acceleration or the game has changed it: the script goes on from there.
void take_over_velocity(Run& run, Vektor2D velocity) {
    constexpr float rounding = 1e-10F;  // Squared, as are the lengths.
    if (length_squared(velocity - run.velocity) <= rounding * length_squared(velocity)) return;
    const glm::dvec2 exact(velocity);
    const double direction =
        exact == glm::dvec2(0, 0) ? run[Channel::direction] : arctangent(exact.y, exact.x);
    run.motion = {direction, glm::length(exact), 0, 0};
    run.facing_stale = true;
    run.velocity = velocity;
}

}  // namespace

bool Interpreter::tick(Run& run, double age) {
    run_ = &run;
    age_ = age;
    step_ = {0, 0};
    turn_ = 0;
    steered_ = false;
    halted_ = false;
    // A projectile that only turns or speeds up needs nothing from its host.
    const bool looks = !run.projectile || run.wake < age + 1;
    if (looks && !look_at_owner()) return false;
    give_tasks_their_turns();
    if (looks && failed_) return false;
    report_motion();
    if (looks && vanishing_) return false;
    return run.first_task != no_index || run.busy;
}

bool Interpreter::look_at_owner() {
    const std::optional<OwnerState> owner = host_.find ? host_.find(run_->owner()) : OwnerState{};
    if (!owner) return false;
    owner_ = *owner;
    position_ = glm::dvec2(finite_or_origin(owner_.position)) - glm::dvec2(finite_or_origin(host_.origin));
    if (run_->projectile && host_.find) take_over_velocity(*run_, finite_or_origin(owner_.velocity));
    target_known_ = false;
    vanishing_ = false;
    failed_ = false;
    instructions_left_ = options_.max_instructions;
    commands_before_ = {events_.triggers.size(), events_.fires.size(), events_.spawns.size(),
                        events_.signals.size()};
    return true;
}

// Parents come before their children, so one whose last child has ended needs another pass.
void Interpreter::give_tasks_their_turns() {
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

void Interpreter::take_turn(std::int32_t index) {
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
        Change& change = task.changes[channel];
        const double before = run.motion[channel];
        bool one_step_on = false;
        if (++change.elapsed >= change.ticks) {
            run.motion[channel] = change.to;
            task.changing = static_cast<std::uint8_t>(task.changing & ~(1U << channel));
        } else if (task.easings[channel] == Easing::linear) {
            run.motion[channel] = change.from + change.rate * change.elapsed;
            one_step_on = before == change.from + change.rate * (change.elapsed - 1);
        } else {
            const double share = eased(task.easings[channel], change.elapsed, change.ticks);
            run.motion[channel] = change.from + (change.to - change.from) * share;
        }
        if (channel != static_cast<std::size_t>(Channel::direction)) continue;
        const SineCosine old = run.facing;
        run.facing = {old.sine * task.turn_step.cosine + old.cosine * task.turn_step.sine,
                      old.cosine * task.turn_step.cosine - old.sine * task.turn_step.sine};
        run.facing_stale = run.facing_stale || !one_step_on;
    }
    steered_ = true;
}

void Interpreter::report_motion() {
    Run& run = *run_;
    if (run.projectile) {
        const bool on_path = step_ != glm::dvec2(0, 0);
        if (!steered_ && !on_path && !run.on_path) return;
        run.velocity = velocity_of(run, step_);
        run.on_path = on_path;
        run.busy = run.busy || on_path;
        events_.steers.push_back({run.key, run.velocity, narrowed(run[Channel::direction])});
        return;
    }
    const Vektor2D offset = velocity_of(run, step_);
    if (offset != Vektor2D(0, 0) || turn_ != 0) events_.moves.push_back({run.key, offset, narrowed(turn_)});
    run.busy =
        run.busy || run[Channel::speed] != 0 || run[Channel::drift_x] != 0 || run[Channel::drift_y] != 0;
}

}  // namespace shmup::detail
