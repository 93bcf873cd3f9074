#include <algorithm>

#include "script/vm/easing.hpp"
#include "script/vm/interpreter.hpp"
#include "script/vm/spline.hpp"
#include "script/vm/tween.hpp"

// The instructions that move the owner. Tweens change its direction, speed and drift, and paths add steps on
// top of the velocity that those give.

namespace shmup::detail {

void Interpreter::set_channel(Channel channel, double value) {
    (*instance_)[channel] = bounded(value);
    instance_->facing_stale = instance_->facing_stale || channel == Channel::direction;
    steered_ = true;
}

// A new tween of a channel replaces any other, whichever task started that one.
HWY_INLINE void Interpreter::replace_tween(Instruction instruction, double goal, double ticks) {
    const auto channel = static_cast<Channel>(instruction.slot);
    for (std::int32_t index = instance_->first_task; index != no_index; index = tasks_[index].next) {
        tasks_[index].active_tweens =
            static_cast<std::uint8_t>(tasks_[index].active_tweens & ~(1U << instruction.slot));
        --instructions_left_;
        --work_left_;
    }
    if (ticks < 1) {
        set_channel(channel, goal);
    } else {
        start_tween(channel, goal, ticks, static_cast<Easing>(instruction.mode));
    }
}

void Interpreter::tween(Instruction instruction) {
    const double ticks = pop();
    replace_tween(instruction, pop(), ticks);
}

bool Interpreter::tween_and_wait(const Instruction& instruction) {
    const double ticks = pop();
    const double value = pop();
    const bool relative = instruction.operand != 0;
    replace_tween(instruction, relative ? value + instance_->motion[instruction.slot] : value, ticks);
    return work_left_ < 0 ? fail(FaultCause::too_much_work) : wait(ticks);
}

// Waits a tick, after which the instruction runs again unless this was the last of its `ticks`.
bool Interpreter::continue_for(double ticks) {
    if (++task_->progress < ticks) {
        --task_->address;
    } else {
        task_->progress = 0;
    }
    return wait(1);
}

bool Interpreter::move_letter(const MoveCommand& command) {
    if (command.letter == 'I') return wait(command.ticks);
    const MoveStep step = step_of(command.letter, owner_->stride);
    if (step.trigger && !trigger()) return false;
    if (is_finite(step.offset)) step_ += glm::dvec2(step.offset);
    turn_ += finite_or_zero(step.turn);
    if (instance_->projectile && step.turn != 0)
        set_channel(Channel::direction, (*instance_)[Channel::direction] + step.turn);
    return continue_for(command.ticks);
}

bool Interpreter::follow_path(Instruction instruction) {
    const double ticks = whole_ticks(slots_[instruction.slot]);
    const Spline path({slots_ + instruction.slot + 1, 2 * static_cast<std::size_t>(instruction.operand)});
    if (ticks == 0) {
        const glm::dvec2 jump_offset = path.at(1) - path.at(0);
        step_ += jump_offset;
        position() += jump_offset;
        return true;
    }
    const auto easing = static_cast<Easing>(instruction.mode);
    step_ +=
        path.at(eased(easing, task_->progress + 1, ticks)) - path.at(eased(easing, task_->progress, ticks));
    return continue_for(ticks);
}

bool Interpreter::rotate(Instruction instruction) {
    const double ticks = whole_ticks(slots_[instruction.slot]);
    const double degrees = bounded(slots_[instruction.slot + 1]);
    if (ticks == 0) {
        turn_ += degrees;
        // Small angles are added as floats, as the owner will add this turn.
        const double exact = bounded(owner_angle() + degrees);
        const bool small = std::abs(exact) < 720 && std::abs(owner_->angle) < 720;
        owner_->angle = small ? owner_->angle + static_cast<float>(degrees) : static_cast<float>(exact);
        owner_->angle_remainder = small ? 0 : static_cast<float>(exact - owner_->angle);
        return true;
    }
    const auto easing = static_cast<Easing>(instruction.mode);
    turn_ += degrees * (eased(easing, task_->progress + 1, ticks) - eased(easing, task_->progress, ticks));
    return continue_for(ticks);
}

// The steps that came before it in this tick would carry the owner on from the new place, so they are
// dropped.
bool Interpreter::teleport() {
    const double y = bounded(pop());
    const double x = bounded(pop());
    if (!reserve_commands(1)) return !failed_;
    position() = {x, y};
    step_ = {0, 0};
    target_known_ = false;
    events_.teleports.push_back({source(), in_world({x, y})});
    return true;
}

/// The step that another task takes in this tick, whether it has run yet or not, if it is in a `move`. One
/// that has yet to go on from a move that has just ended counts its last step again, since it may begin
/// another.
std::optional<glm::dvec2> Interpreter::step_of_move(const Task& task) const {
    if (task.state != TaskState::running) return std::nullopt;
    const Program& program = *instance_->program;
    const bool has_run = task.last_run_age == age_;
    if (task.progress == 0 && !has_run && program.code[task.address].op == Op::join) return std::nullopt;
    const Instruction& move = program.code[task.progress > 0 ? task.address : task.address - 1];
    if (move.op == Op::move_letter) {
        const Vektor2D offset = step_of(program.move_commands[move.operand].letter, owner_->stride).offset;
        return is_finite(offset) ? std::optional(glm::dvec2(offset)) : std::nullopt;
    }
    if (move.op != Op::follow_path) return std::nullopt;
    const double* slots = tasks_.stack_of(task) + task.frame + move.slot;
    const double ticks = whole_ticks(slots[0]);
    const double done = task.progress == 0 ? ticks : task.progress + (has_run ? 0 : 1);
    const Spline path({slots + 1, 2 * static_cast<std::size_t>(move.operand)});
    const auto easing = static_cast<Easing>(move.mode);
    return path.at(eased(easing, done, ticks)) - path.at(eased(easing, done - 1, ticks));
}

/// The direction or the speed in which the owner travels, with the steps of its other tasks' moves.
double Interpreter::travel(Channel channel) {
    const Instance& instance = *instance_;
    glm::dvec2 steps(0, 0);
    for (std::int32_t index = instance.first_task; index != no_index; index = tasks_[index].next) {
        if (index == task_index_) continue;
        steps += step_of_move(tasks_[index]).value_or(glm::dvec2(0, 0));
        --work_left_;
    }
    if (steps == glm::dvec2(0, 0)) return instance[channel];
    const SineCosine facing = sine_cosine(instance[Channel::direction]);
    const glm::dvec2 own = instance[Channel::speed] * glm::dvec2(facing.cosine, facing.sine) +
                           glm::dvec2(instance[Channel::drift_x], instance[Channel::drift_y]);
    const glm::dvec2 velocity(bounded(own.x + steps.x), bounded(own.y + steps.y));
    return channel == Channel::speed ? glm::length(velocity) : arctangent(velocity.y, velocity.x);
}

}  // namespace shmup::detail
