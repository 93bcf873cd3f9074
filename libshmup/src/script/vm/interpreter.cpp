#include "script/vm/interpreter.hpp"

#include <algorithm>

#include <hwy/base.h>

namespace shmup::detail {

void pass_arguments(const Routine& routine, const ScriptArguments& arguments, double* slots) {
    for (std::size_t index = 0; index < routine.parameters.size(); ++index) {
        const Parameter& parameter = routine.parameters[index];
        slots[parameter.slot] =
            index < arguments.size() ? finite_or_zero(arguments[index]) : parameter.default_value;
    }
}

void Interpreter::execute(std::int32_t index) {
    task_index_ = index;
    task_ = &tasks_[index];
    find_slots();
    acted_ = false;
    const Program& program = *instance_->program;
    Task& task = *task_;
    const Instruction* const code = program.code.data();
    const double* const constants = program.constants.data();
    while (true) {
        // Half of all instructions are constants, so they are pushed here without a dispatch.
        const Instruction* next = code + task.address;
        for (; next->op == Op::constant; ++next) {
            push(constants[next->operand]);
            ++task.address;
            --instructions_left_;
        }
        ++task.address;
        const Instruction& instruction = *next;
        work_left_ -= instruction.work;
        if (work_left_ < 0) [[unlikely]] {
            fail(FaultCause::too_much_work);
            return;
        }
        if (!perform(program, instruction)) return;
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
        case Op::load_value: push(globals_.value(program.names[operand])); return true;
        case Op::store_value: return store_value(program.names[operand]);
        case Op::builtin: push(finite_or_zero(builtin(static_cast<Builtin>(instruction.mode)))); return true;
        case Op::unary: return push_result(compute(static_cast<Unary>(instruction.mode), pop()));
        case Op::binary: {
            const double right = pop();
            return push_result(compute(static_cast<Binary>(instruction.mode), pop(), right));
        }

        case Op::make_list: return make_list({slots_ + instruction.slot, static_cast<std::size_t>(operand)});
        case Op::length: return list_length();
        case Op::item: return list_item();
        case Op::with_item: return list_with_item(instruction);

        case Op::jump: return jump(operand);
        case Op::jump_unless: return jump_if(pop() == 0, operand);
        case Op::short_circuit: return short_circuit(instruction);
        case Op::count_down: return count_down(instruction);
        case Op::call: return call(program.routines[operand], false);
        case Op::call_value: return call_value();
        case Op::call_function: return call_function(instruction);
        case Op::return_value: return_value(); return true;
        case Op::tail_call: return call(program.routines[operand], true);
        case Op::return_from_call: return return_from_call();
        case Op::fork: return fork(program.routines[operand], instruction);
        case Op::join: return join();
        case Op::cancel_task: cancel_task(); return true;
        case Op::wait: return wait(pop());
        case Op::end_task: return end_task();
        case Op::stop: stopped_ = true; return false;

        case Op::set_option: set_option(static_cast<CommandOption>(instruction.mode), pop()); return true;
        case Op::argument: arguments_.push_back(pop()); return true;
        case Op::setting: return add_setting(instruction);
        case Op::shot_name: choose_shot_name(); return true;
        case Op::fire: return instruction.mode == one_shot ? fire_one(instruction) : fire(operand);
        case Op::teleport: return teleport();
        case Op::change: return change_owner();
        case Op::select: return select(instruction);
        case Op::spawn: return spawn(operand);
        case Op::signal: return signal(program.names[operand]);
        case Op::trigger: return trigger();
        case Op::vanish: vanish(); return true;

        case Op::tween: tween(instruction); return true;
        case Op::tween_and_wait: return tween_and_wait(instruction);
        case Op::move_letter: return move_letter(program.move_commands[operand]);
        case Op::follow_path: return follow_path(instruction);
        case Op::rotate: return rotate(instruction);

        case Op::bulletml_direction:
            bulletml_direction(static_cast<BulletmlType>(instruction.mode), pop());
            return true;
        case Op::bulletml_speed:
            bulletml_speed(static_cast<BulletmlType>(instruction.mode), pop());
            return true;
        case Op::bulletml_fire: return bulletml_fire(instruction);
        case Op::bulletml_change: bulletml_change(instruction); return true;
        case Op::bulletml_next: return !acted_;
    }
    return false;
}

// A result that is not finite is a fault, except in BulletML: real files divide by a rank of 0 and expect to
// play on.
bool Interpreter::push_result(double value) {
    push(finite_or_zero(value));
    return std::isfinite(value) || instance_->program->language == Language::bulletml ||
           fail(FaultCause::not_a_number);
}

double Interpreter::builtin(Builtin builtin) {
    const Instance& instance = *instance_;
    const glm::dvec2 below(0, -1);
    switch (builtin) {
        case Builtin::x: return position().x;
        case Builtin::y: return position().y;
        case Builtin::angle: return instance.projectile ? instance[Channel::direction] : owner_angle();
        case Builtin::power: return owner_->power;
        case Builtin::direction: return instance[Channel::direction];
        case Builtin::speed: return instance[Channel::speed];
        case Builtin::drift_x: return instance[Channel::drift_x];
        case Builtin::drift_y: return instance[Channel::drift_y];
        case Builtin::aim: return aim_from(position());
        case Builtin::target_x: return position().x + offset_to_target(position()).value_or(below).x;
        case Builtin::target_y: return position().y + offset_to_target(position()).value_or(below).y;
        case Builtin::distance: return glm::length(offset_to_target(position()).value_or(1e9 * below));
        case Builtin::age: return age_;
        case Builtin::rank: return globals_.rank;
        case Builtin::random: return globals_.draw();
        case Builtin::travel_direction: return travel(Channel::direction);
        case Builtin::travel_speed: return travel(Channel::speed);
        case Builtin::owner_x: return shooter_position().x;
        case Builtin::owner_y: return shooter_position().y;
        case Builtin::edge_hits: return edge_hits();
    }
    return 0;
}

}  // namespace shmup::detail
