#include "script/compiler/pattern_compiler.hpp"

// Compiles the statements that start a task: `task`, and the phases `until` and `during`.

namespace shmup::detail {

void PatternCompiler::task_statement() {
    const int copied_slots = body().next_slot;
    open_body(BodyKind::task, code_.add_routine());
    if (tokens_.peek().is("{") || tokens_.peek().kind == TokenKind::line_end) {
        block();
    } else {
        if (enter_nesting()) statement();
        leave_nesting();
    }
    code_.emit(Op::fork, droppable_fork, copied_slots, close_body());
}

void PatternCompiler::fork_phase() {
    const int copied_slots = body().next_slot;
    open_body(BodyKind::phase, code_.add_routine());
    block();
    code_.emit(Op::fork, 0, copied_slots, close_body());
}

// The block runs as a child task. The parent runs first in every tick, and tests the condition.
void PatternCompiler::until_statement() {
    start_timer();
    code_.push(1);
    const int not_started = store_in_new_slot();
    const std::int32_t top = code_.label();
    expression();
    code_.apply(Unary::logical_not);
    const std::int32_t done = code_.emit(Op::jump_unless);
    charge_work();
    const std::int32_t forked = code_.emit(Op::count_down, 0, not_started);
    fork_phase();
    code_.patch_jump(forked);
    code_.push(1);
    code_.emit(Op::wait);
    code_.emit_to(Op::jump, top);

    code_.patch_jump(done);
    code_.load(not_started);
    code_.apply(Unary::logical_not);
    const std::int32_t never_forked = code_.emit(Op::jump_unless);
    code_.emit(Op::cancel_task);
    code_.patch_jump(never_forked);
}

void PatternCompiler::during_statement() {
    expression();
    const int ticks = store_in_new_slot();
    start_timer();
    code_.load(ticks);
    code_.push(1);
    code_.apply(Binary::at_least);
    const std::int32_t too_short = code_.emit(Op::jump_unless);
    charge_work();
    fork_phase();
    code_.load(ticks);
    code_.emit(Op::wait);
    code_.emit(Op::cancel_task);
    code_.patch_jump(too_short);
}

}  // namespace shmup::detail
