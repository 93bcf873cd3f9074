#include <algorithm>
#include <span>

#include "script/vm/changes.hpp"
#include "script/vm/easing.hpp"
#include "script/vm/interpreter.hpp"

// How a script moves its owner: changes of direction, speed and drift, and paths on top of them.

namespace shmup::detail {
namespace {

/// A smooth curve through points. Each stretch takes time by its length, so the pace is nearly even.
class Spline {
public:
    explicit Spline(std::span<const double> coordinates) : coordinates_(coordinates) {
        for (std::size_t index = 0; index < last(); ++index) length_ += chord(index);
    }

    glm::dvec2 at(double share) const {
        if (share >= 1 || length_ == 0) return point(last());
        double along = share * length_;
        std::size_t index = 0;
        for (; index + 1 < last() && along >= chord(index); ++index) along -= chord(index);
        const double length = chord(index);
        if (length == 0) return point(index);
        const double t = along / length;
        const glm::dvec2 way = point(index + 1) - point(index);
        const glm::dvec2 bend =
            (1 - t) * (length * tangent(index) - way) - t * (length * tangent(index + 1) - way);
        return point(index) + t * way + t * (1 - t) * bend;
    }

private:
    std::size_t last() const { return coordinates_.size() / 2 - 1; }
    glm::dvec2 point(std::size_t index) const {
        return {within_reach(coordinates_[2 * index]), within_reach(coordinates_[2 * index + 1])};
    }
    double chord(std::size_t index) const { return glm::length(point(index + 1) - point(index)); }
    glm::dvec2 tangent(std::size_t index) const {
        const std::size_t before = index == 0 ? 0 : index - 1;
        const std::size_t after = std::min(index + 1, last());
        const double length = (before < index ? chord(before) : 0) + (index < after ? chord(index) : 0);
        return (point(after) - point(before)) / length;
    }

    std::span<const double> coordinates_;
    double length_ = 0;
};

}  // namespace

void Interpreter::set_channel(Channel channel, double value) {
    (*run_)[channel] = within_reach(value);
    run_->facing_stale = run_->facing_stale || channel == Channel::direction;
    steered_ = true;
}

// The newest change of a channel replaces any other, whichever task started that.
void Interpreter::change(Instruction instruction) {
    const auto channel = static_cast<Channel>(instruction.slot);
    const double ticks = pop();
    const double goal = pop();
    for (std::int32_t index = run_->first_task; index != no_index; index = tasks_[index].next) {
        tasks_[index].changing =
            static_cast<std::uint8_t>(tasks_[index].changing & ~(1U << instruction.slot));
        --instructions_left_;
    }
    if (ticks < 1) {
        set_channel(channel, goal);
    } else {
        start_change(channel, goal, ticks, static_cast<Easing>(instruction.mode));
    }
}

// The instruction runs again in the next tick, unless this was the last of its ticks.
bool Interpreter::take_a_tick_of(double ticks) {
    if (++task_->progress < ticks) {
        --task_->address;
    } else {
        task_->progress = 0;
    }
    return wait(1);
}

bool Interpreter::stride(const StrideCommand& command) {
    if (command.letter == 'I') return wait(command.ticks);
    const MoveStep step = step_of(command.letter, owner_->stride);
    if (step.trigger && !trigger()) return false;
    if (is_finite(step.offset)) step_ += glm::dvec2(step.offset);
    turn_ += finite_or_zero(step.turn);
    if (run_->projectile && step.turn != 0)
        set_channel(Channel::direction, (*run_)[Channel::direction] + step.turn);
    return take_a_tick_of(command.ticks);
}

bool Interpreter::glide(Instruction instruction) {
    const double ticks = whole_ticks(slots_[instruction.slot]);
    const Spline path({slots_ + instruction.slot + 1, 2 * static_cast<std::size_t>(instruction.operand)});
    if (ticks == 0) {
        const glm::dvec2 leap = path.at(1) - path.at(0);
        step_ += leap;
        position() += leap;
        return true;
    }
    const auto easing = static_cast<Easing>(instruction.mode);
    step_ +=
        path.at(eased(easing, task_->progress + 1, ticks)) - path.at(eased(easing, task_->progress, ticks));
    return take_a_tick_of(ticks);
}

bool Interpreter::spin(Instruction instruction) {
    const double ticks = whole_ticks(slots_[instruction.slot]);
    const double degrees = within_reach(slots_[instruction.slot + 1]);
    if (ticks == 0) {
        turn_ += degrees;
        owner_->angle += narrowed(degrees);
        return true;
    }
    const auto easing = static_cast<Easing>(instruction.mode);
    turn_ += degrees * (eased(easing, task_->progress + 1, ticks) - eased(easing, task_->progress, ticks));
    return take_a_tick_of(ticks);
}

}  // namespace shmup::detail
