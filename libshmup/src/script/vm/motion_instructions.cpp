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
void Interpreter::tween(Instruction instruction) {
    const auto channel = static_cast<Channel>(instruction.slot);
    const double ticks = pop();
    const double goal = pop();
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

}  // namespace shmup::detail
