#include "script/vm/interpreter.hpp"

#include <algorithm>

#include <hwy/base.h>

namespace shmup::detail {

void pass_arguments(const Routine& routine, const ScriptArguments& arguments, double* slots) {
    for (std::size_t index = 0; index < routine.parameters.size(); ++index) {
        const Parameter& parameter = routine.parameters[index];
        slots[parameter.slot] =
            index < arguments.size() ? finite_or_zero(arguments[index]) : parameter.fallback;
    }
}

void Interpreter::execute(std::int32_t index) {
    task_index_ = index;
    task_ = &tasks_[index];
    find_slots();
    acted_ = false;
    const Program& program = *run_->program;
    Task& task = *task_;
    while (true) {
        // Half of all instructions are constants, which need no dispatch.
        std::int32_t address = task.address;
        std::size_t depth = depth_;
        for (; program.code[address].op == Op::constant; ++address) {
            assert(depth < operands_.size());
            operands_[depth++] = program.constants[program.code[address].operand];
        }
        instructions_left_ -= address - task.address;
        depth_ = depth;
        task.address = address + 1;
        if (!perform(program, program.code[address])) return;
        --instructions_left_;
    }
}

HWY_INLINE bool Interpreter::perform(const Program& program, const Instruction& instruction) {
    const std::int32_t operand = instruction.operand;
    switch (instruction.op) {
        case Op::constant: push(program.constants[operand]); return true;
        case Op::load: push(slots_[instruction.slot]); return true;
        case Op::store: slots_[instruction.slot] = pop(); return true;
        case Op::load_outer: push(outer_slot(instruction)); return true;
        case Op::store_outer: outer_slot(instruction) = pop(); return true;
        case Op::load_value: push(commons_.value(program.names[operand])); return true;
        case Op::store_value:
            return commons_.set_value(program.names[operand], pop()) || fail(FaultCause::scripts_full);
        case Op::sense: push(finite_or_zero(sense(static_cast<Sense>(instruction.mode)))); return true;
        case Op::unary: return push_result(compute(static_cast<Unary>(instruction.mode), pop()));
        case Op::binary: {
            const double right = pop();
            return push_result(compute(static_cast<Binary>(instruction.mode), pop(), right));
        }

        case Op::jump: return jump(operand);
        case Op::jump_unless: return jump_if(pop() == 0, operand);
        case Op::shortcut: return shortcut(instruction);
        case Op::count_down: return count_down(instruction);
        case Op::call: return call(program.routines[operand], false);
        case Op::tail_call: return call(program.routines[operand], true);
        case Op::leave: return leave();
        case Op::fork: return fork(program.routines[operand], instruction.slot);
        case Op::join: return join();
        case Op::cut: cut(); return true;
        case Op::wait: return wait(pop());
        case Op::end_task: return end_task();
        case Op::halt: halted_ = true; return false;

        case Op::draft: set_part(static_cast<Part>(instruction.mode), pop()); return true;
        case Op::argument: arguments_.push_back(pop()); return true;
        case Op::fire: return fire(operand);
        case Op::spawn: return spawn(operand);
        case Op::signal: return signal(program.names[operand]);
        case Op::trigger: return trigger();
        case Op::vanish: vanish(); return true;

        case Op::change: change(instruction); return true;
        case Op::stride: return stride(program.strides[operand]);
        case Op::glide: return glide(instruction);
        case Op::spin: return spin(instruction);

        case Op::bulletml_direction:
            bulletml_direction(static_cast<Basis>(instruction.mode), pop());
            return true;
        case Op::bulletml_speed: bulletml_speed(static_cast<Basis>(instruction.mode), pop()); return true;
        case Op::bulletml_fire: return bulletml_fire(instruction);
        case Op::bulletml_change: bulletml_change(instruction); return true;
        case Op::bulletml_next: return !acted_;
    }
    return false;
}

// BulletML files divide by a rank of 0 and expect to play on.
bool Interpreter::push_result(double value) {
    push(finite_or_zero(value));
    return std::isfinite(value) || run_->program->language == Language::bulletml ||
           fail(FaultCause::not_a_number);
}

double Interpreter::sense(Sense sense) {
    const Run& run = *run_;
    const glm::dvec2 below(0, -1);
    switch (sense) {
        case Sense::x: return position().x;
        case Sense::y: return position().y;
        case Sense::angle: return run.projectile ? run[Channel::direction] : owner_->angle;
        case Sense::power: return owner_->power;
        case Sense::direction: return run[Channel::direction];
        case Sense::speed: return run[Channel::speed];
        case Sense::drift_x: return run[Channel::drift_x];
        case Sense::drift_y: return run[Channel::drift_y];
        case Sense::aim: return aim_from(position());
        case Sense::target_x: return position().x + way_to_target(position()).value_or(below).x;
        case Sense::target_y: return position().y + way_to_target(position()).value_or(below).y;
        case Sense::distance: return glm::length(way_to_target(position()).value_or(1e9 * below));
        case Sense::age: return age_;
        case Sense::rank: return commons_.rank;
        case Sense::random: return commons_.draw();
    }
    return 0;
}

double& Interpreter::outer_slot(Instruction instruction) {
    const Task* child = task_;
    for (int hop = 1; hop < instruction.mode; ++hop) child = &tasks_[child->parent];
    return tasks_.stack_of(tasks_[child->parent])[child->parent_frame + instruction.slot];
}

// Only a jump back or a call can go on for ever, and its line is the one to name.
bool Interpreter::jump(std::int32_t address) {
    if (instructions_left_ < 0 && address < task_->address) return fail(FaultCause::never_waits);
    task_->address = address;
    return true;
}

bool Interpreter::shortcut(Instruction instruction) {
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
    if (!tasks_.grow(task, top)) return fail(FaultCause::scripts_full);
    if (!in_place) {
        tasks_.header(task, frame, FrameHeader::return_address) = task.address;
        tasks_.header(task, frame, FrameHeader::caller_frame) = task.frame;
        tasks_.header(task, frame, FrameHeader::forks) = 0;
    }
    task.frame = frame;
    task.top = top;
    task.address = routine.entry;
    find_slots();
    std::fill_n(slots_, routine.slots, 0.0);
    pass_arguments(routine, arguments_, slots_);
    clear_draft();
    return true;
}

bool Interpreter::leave() {
    Task& task = *task_;
    if (task.frame == frame_header_size) return end_task();
    task.top = task.frame - frame_header_size;
    task.address = static_cast<std::int32_t>(tasks_.header(task, task.frame, FrameHeader::return_address));
    task.frame = static_cast<std::int32_t>(tasks_.header(task, task.frame, FrameHeader::caller_frame));
    find_slots();
    return true;
}

bool Interpreter::end_task() {
    task_->state = TaskState::lingering;
    return false;
}

bool Interpreter::fork(const Routine& routine, int shared_slots) {
    if (instructions_left_ < 0) return fail(FaultCause::never_waits);
    if (forks_deep_ == max_nesting) return fail(FaultCause::too_deep);
    const std::int32_t previous = run_->last_task;
    const std::int32_t index = tasks_.add(*run_, routine);
    if (index == no_index) return fail(FaultCause::scripts_full);
    Task& child = tasks_[index];
    child.clock = age_;
    child.parent = task_index_;
    child.parent_frame = task_->frame;
    find_slots();
    std::copy_n(slots_, shared_slots, tasks_.stack_of(child) + child.frame);
    tasks_.header(*task_, task_->frame, FrameHeader::forks) += 1;

    ++forks_deep_;
    take_first_turn(index);
    --forks_deep_;

    task_index_ = child.parent;
    task_ = &tasks_[task_index_];
    find_slots();
    if (child.state == TaskState::dead && child.next == no_index) tasks_.remove(*run_, previous, index);
    return !halted_;
}

bool Interpreter::join() {
    if (tasks_.header(*task_, task_->frame, FrameHeader::forks) == 0) return true;
    task_->state = TaskState::joining;
    --task_->address;
    return false;
}

void Interpreter::cut() {
    Task* newest = nullptr;
    for (std::int32_t index = task_->next; index != no_index; index = tasks_[index].next) {
        if (tasks_[index].parent == task_index_ && tasks_[index].state != TaskState::dead)
            newest = &tasks_[index];
        --instructions_left_;
    }
    if (newest == nullptr) return;
    bury(*newest);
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
