#include <algorithm>

#include "script/vm/interpreter.hpp"

// The instructions that jump, call, return and wait, and those that start and end tasks.

namespace shmup::detail {

// The limit on instructions is checked only at backward jumps, calls and forks. Nothing else can repeat for
// ever, and theirs is the line that the fault should name.
bool Interpreter::jump(std::int32_t address) {
    if (instructions_left_ < 0 && address < task_->address) return fail(FaultCause::never_waits);
    task_->address = address;
    return true;
}

bool Interpreter::short_circuit(Instruction instruction) {
    if ((pop() != 0) != (instruction.mode != 0)) return true;
    push(instruction.mode);
    return jump(instruction.operand);
}

bool Interpreter::count_down(Instruction instruction) {
    double& left = slots_[instruction.slot];
    if (left < 1) return jump(instruction.operand);
    left -= 1;
    return true;
}

bool Interpreter::call(const Routine& routine, bool in_place) {
    if (instructions_left_ < 0) return fail(FaultCause::never_waits);
    Task& task = *task_;
    const std::int32_t frame = in_place ? task.frame : task.top + frame_header_size;
    const std::int32_t top = frame + routine.slots;
    if (top > TaskPool::max_stack) return fail(FaultCause::too_deep);
    if (!tasks_.resize(*instance_, task, top)) return fail(FaultCause::scripts_full);
    if (!in_place) {
        tasks_.header(task, frame, FrameHeader::return_address) = task.address;
        tasks_.header(task, frame, FrameHeader::caller_frame) = task.frame;
        tasks_.header(task, frame, FrameHeader::forks) = 0;
        ++task.calls;
    }
    task.frame = frame;
    task.address = routine.entry;
    find_slots();
    std::fill_n(slots_, routine.slots, 0.0);
    pass_arguments(routine, arguments_, slots_);
    clear_options();
    return true;
}

bool Interpreter::call_value() {
    const PatternConstant* pattern = instance_->program->find_pattern(pop());
    if (pattern == nullptr) return fail(FaultCause::not_a_pattern);
    return call(instance_->program->routines[pattern->routine], false);
}

// A function is called in the middle of an expression, and of a command whose options are half set. It leaves
// those alone, and the caller's operands wait on the task's stack, followed by their number. So functions
// nest as deeply as patterns do, and each has the whole operand stack.
bool Interpreter::call_function(Instruction instruction) {
    if (instructions_left_ < 0) return fail(FaultCause::never_waits);
    const Routine& routine = instance_->program->routines[instruction.operand];
    Task& task = *task_;
    const std::int32_t saved = task.top;
    const std::int32_t frame = saved + static_cast<std::int32_t>(depth_) + 1 + frame_header_size;
    if (frame + routine.slots > TaskPool::max_stack) return fail(FaultCause::too_deep);
    if (!tasks_.resize(*instance_, task, frame + routine.slots)) return fail(FaultCause::scripts_full);
    double* const stack = tasks_.stack_of(task);
    *std::copy_n(operands_.data(), depth_, stack + saved) = static_cast<double>(depth_);
    depth_ = 0;
    tasks_.header(task, frame, FrameHeader::return_address) = task.address;
    tasks_.header(task, frame, FrameHeader::caller_frame) = task.frame;
    const double* const arguments = stack + task.frame + instruction.slot;
    slots_ = stack + frame;
    for (std::size_t index = 0; index < routine.parameters.size(); ++index) {
        const Parameter& parameter = routine.parameters[index];
        slots_[parameter.slot] = index < instruction.mode ? arguments[index] : parameter.default_value;
    }
    ++task.calls;
    task.frame = frame;
    task.address = routine.entry;
    return true;
}

void Interpreter::return_value() {
    const double result = pop();
    const double* const count = slots_ - frame_header_size - 1;
    depth_ = static_cast<std::size_t>(*count);
    std::copy_n(count - depth_, depth_, operands_.data());
    return_from_call();
    tasks_.shrink(*task_, task_->top - static_cast<std::int32_t>(depth_) - 1);
    push(result);
}

bool Interpreter::return_from_call() {
    Task& task = *task_;
    if (task.frame == frame_header_size) return end_task();
    tasks_.shrink(task, task.frame - frame_header_size);
    --task.calls;
    task.address = static_cast<std::int32_t>(tasks_.header(task, task.frame, FrameHeader::return_address));
    task.frame = static_cast<std::int32_t>(tasks_.header(task, task.frame, FrameHeader::caller_frame));
    find_slots();
    return true;
}

// The task gives its variables back, since neither a hash nor a saved game says how many it had.
bool Interpreter::end_task() {
    tasks_.shrink(*task_, frame_header_size);
    task_->state = TaskState::finishing_tweens;
    return false;
}

bool Interpreter::holds_most_tasks() {
    std::size_t count = 0;
    for (std::int32_t index = instance_->first_task; index != no_index; index = tasks_[index].next) ++count;
    work_left_ -= static_cast<std::int64_t>(count);
    return 2 * count > tasks_.task_limit();
}

// When the pool is full, a `task` is dropped. But a script that has filled the pool itself is a runaway, and
// is stopped so that the others have room again.
bool Interpreter::fork(const Routine& routine, Instruction instruction) {
    if (instructions_left_ < 0) return fail(FaultCause::never_waits);
    if (forks_deep_ == max_nesting) return fail(FaultCause::too_deep);
    const std::int32_t previous = instance_->last_task;
    const std::int32_t index = tasks_.add(*instance_, routine);
    if (index == no_index) {
        if (instruction.mode != droppable_fork || holds_most_tasks()) return fail(FaultCause::scripts_full);
        report(FaultCause::scripts_full);
        return true;
    }
    Task& child = tasks_[index];
    child.clock = age_;
    child.parent = task_index_;
    child.parent_frame = task_->frame;
    child.parent_calls = task_->calls;
    find_slots();
    std::copy_n(slots_, instruction.slot, tasks_.stack_of(child) + child.frame);
    tasks_.header(*task_, task_->frame, FrameHeader::forks) += 1;

    ++forks_deep_;
    run_forked_task(index);
    --forks_deep_;

    task_index_ = child.parent;
    task_ = &tasks_[task_index_];
    find_slots();
    if (child.state == TaskState::dead && child.next == no_index) tasks_.remove(*instance_, previous, index);
    return !stopped_;
}

bool Interpreter::join() {
    if (tasks_.header(*task_, task_->frame, FrameHeader::forks) == 0) return true;
    task_->state = TaskState::joining;
    --task_->address;
    return false;
}

void Interpreter::cancel_task() {
    Task* newest = nullptr;
    for (std::int32_t index = task_->next; index != no_index; index = tasks_[index].next) {
        if (tasks_[index].parent == task_index_ && tasks_[index].state != TaskState::dead)
            newest = &tasks_[index];
        --instructions_left_;
        --work_left_;
    }
    if (newest == nullptr) return;
    mark_dead(*newest);
    for (std::int32_t index = newest->next; index != no_index; index = tasks_[index].next) {
        Task& task = tasks_[index];
        if (task.state != TaskState::dead && tasks_[task.parent].state == TaskState::dead) {
            task.state = TaskState::dead;
        }
    }
}

bool Interpreter::wait(double ticks) {
    acted_ = true;
    task_->clock += std::clamp(ticks, 0.0, 1e15);
    return task_->clock < age_ + 1;
}

}  // namespace shmup::detail
