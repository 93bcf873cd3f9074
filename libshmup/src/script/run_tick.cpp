#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "script/easing.hpp"
#include "script/interpreter.hpp"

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
    // A projectile that only turns or speeds up needs nothing from its host.
    if (run.projectile && run.wake >= age_ + 1) return finish_tick();

    const std::optional<OwnerState> owner =
        host_.find ? host_.find(run.owner()) : std::optional<OwnerState>(std::in_place);
    if (!owner) return false;
    look_at(*owner);
    if (run.projectile && host_.find) take_over(finite_or_origin(owner->velocity));
    return finish_tick();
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
// any turn that it is in, go on from there.
void Interpreter::take_over(Vektor2D velocity) {
    constexpr float rounding = 1e-10F;  // Squared, as are the lengths.
    Run& run = *run_;
    const Vektor2D expected = std::exchange(run.velocity, velocity);
    if (length_squared(velocity - expected) <= rounding * length_squared(velocity)) return;
    const Vektor2D path_step = run.on_path ? expected - velocity_of(run, {0, 0}) : Vektor2D(0, 0);
    const glm::dvec2 own = glm::dvec2(velocity) - glm::dvec2(path_step);
    const double direction = own == glm::dvec2(0, 0) ? run[Channel::direction] : arctangent(own.y, own.x);
    for (std::int32_t index = run.first_task; index != no_index; index = tasks_[index].next) {
        Change& turn = tasks_[index].changes[static_cast<std::size_t>(Channel::direction)];
        turn.from += direction - run[Channel::direction];
        turn.to += direction - run[Channel::direction];
    }
    run.motion = {direction, glm::length(own), 0, 0};
    run.facing_stale = true;
}

void Interpreter::look_at(const OwnerState& owner) {
    owner_angle_ = owner.angle;
    owner_power_ = owner.power;
    stride_ = owner.stride;
    position_ = glm::dvec2(finite_or_origin(owner.position)) - glm::dvec2(finite_or_origin(host_.origin));
    target_known_ = false;
    instructions_left_ = options_.max_instructions;
    commands_before_ = {events_.triggers.size(), events_.fires.size(), events_.spawns.size(),
                        events_.signals.size()};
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
        const Change& change = task.changes[channel];
        const double before = run.motion[channel];
        const std::int32_t elapsed = change.elapsed(whole_age_);
        bool one_step_on = false;
        if (elapsed >= change.ticks) {
            run.motion[channel] = change.to;
            task.changing = static_cast<std::uint8_t>(task.changing & ~(1U << channel));
        } else if (task.easings[channel] == Easing::linear) {
            run.motion[channel] = change.from + change.rate * elapsed;
            one_step_on = before == change.from + change.rate * (elapsed - 1);
        } else {
            const double share = eased(task.easings[channel], elapsed, change.ticks);
            run.motion[channel] = change.from + (change.to - change.from) * share;
        }
        if (channel != static_cast<std::size_t>(Channel::direction)) continue;
        run.facing = turned_by(run.facing, task.turn_step);
        run.facing_stale = run.facing_stale || !one_step_on;
    }
    steered_ = true;
}

// A cruise ends before a task wakes, and before the last tick of a change.
void Interpreter::plan_cruise() {
    Run& run = *run_;
    if (run.on_path || run.facing_stale || run.wake < age_ + 2) return;
    auto ticks = static_cast<std::int32_t>(std::min(run.wake - age_ - 1, 1e9));
    unsigned channels = 0;
    double size = 0;
    for (const double value : run.motion) size += std::abs(value);
    for (std::int32_t index = run.first_task; index != no_index; index = tasks_[index].next) {
        const Task& task = tasks_[index];
        if ((task.changing & channels) != 0 || task.changing >> run.ramps.size() != 0) return;
        channels |= task.changing;
        for (std::size_t channel = 0; channel < run.ramps.size(); ++channel) {
            if ((task.changing >> channel & 1) == 0) continue;
            const Change& change = task.changes[channel];
            const std::int32_t elapsed = change.elapsed(whole_age_);
            const bool on_its_line = run.motion[channel] == change.from + change.rate * elapsed;
            if (task.easings[channel] != Easing::linear || !on_its_line) return;
            run.ramps[channel] = {change.from, change.rate, static_cast<double>(elapsed)};
            size += std::abs(change.to);
            ticks = std::min(ticks, change.ticks - elapsed - 1);
        }
        if ((task.changing & bit_for(Channel::direction)) != 0) run.turn_step = task.turn_step;
    }
    run.cruising = static_cast<std::uint8_t>(channels);
    run.cruise_ticks = channels != 0 && size <= cruising_limit ? ticks : 0;
}

void Interpreter::report_motion() {
    Run& run = *run_;
    if (run.projectile) {
        const bool on_path = step_ != glm::dvec2(0, 0);
        if (!steered_ && !on_path && !run.on_path) return;
        steer(run, velocity_of(run, step_), narrowed(run[Channel::direction]), events_);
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
