#include "script/compiler/pattern_compiler.hpp"

// Compiles the statements that branch, loop, return and wait.

namespace shmup::detail {

void PatternCompiler::if_statement() {
    std::vector<std::int32_t> exits;
    bool more = true;
    while (more) {
        set_site(tokens_.peek());
        expression();
        const std::int32_t skip = code_.emit(Op::jump_unless);
        charge_work();
        block();
        const bool otherwise = accept_else();
        if (otherwise) exits.push_back(code_.emit(Op::jump));
        code_.patch_jump(skip);
        more = otherwise && tokens_.accept("if");
        if (otherwise && !more) block();
    }
    for (const std::int32_t jump : exits) code_.patch_jump(jump);
}

bool PatternCompiler::accept_else() {
    if (tokens_.peek().kind == TokenKind::line_end && tokens_.peek(1).is("else")) tokens_.take();
    return tokens_.accept("else");
}

/// Compiles a loop's block. A `continue` in it jumps to whatever is emitted next.
void PatternCompiler::open_loop() {
    body().loops.emplace_back();
    block();
    for (const std::int32_t jump : body().loops.back().continues) code_.patch_jump(jump);
}

void PatternCompiler::close_loop(std::int32_t top) {
    code_.emit_to(Op::jump, top);
    for (const std::int32_t jump : body().loops.back().breaks) code_.patch_jump(jump);
    body().loops.pop_back();
}

void PatternCompiler::loop_statement() {
    const std::int32_t top = code_.label();
    open_loop();
    close_loop(top);
}

void PatternCompiler::repeat_statement() {
    expression();
    const int left = store_in_new_slot();
    code_.add_variable("rounds left", left, Visibility::frame);
    const std::int32_t top = code_.label();
    code_.emit(Op::count_down, 0, left);
    charge_work();
    open_loop();
    close_loop(top);
    code_.patch_jump(top);
}

void PatternCompiler::while_statement() {
    const std::int32_t top = code_.label();
    expression();
    const std::int32_t done = code_.emit(Op::jump_unless);
    charge_work();
    open_loop();
    close_loop(top);
    code_.patch_jump(done);
}

void PatternCompiler::for_statement() {
    const Token& name = new_variable("a name");
    tokens_.expect("in");
    expression();
    const std::optional<double> constant = code_.last_constant();
    const int counter = store_in_new_slot();
    if (!tokens_.peek().is("..") && (!constant || code_.constant_values().find_list(*constant) != nullptr))
        return for_each_item(name, counter);
    tokens_.expect("..");
    expression();
    const int end = store_in_new_slot();
    if (tokens_.accept("by")) {
        expression();
    } else {
        code_.push(1);
    }
    const int step = store_in_new_slot();
    code_.add_variable("loop end", end, Visibility::frame);
    code_.add_variable("loop step", step, Visibility::frame);
    declare(name.text, Binding::immutable, counter);

    // The loop goes on while (end - counter) * step > 0.
    const std::int32_t top = code_.label();
    code_.load(end);
    code_.load(counter);
    code_.apply(Binary::subtract);
    code_.load(step);
    code_.apply(Binary::multiply);
    code_.push(0);
    code_.apply(Binary::more);
    const std::int32_t done = code_.emit(Op::jump_unless);
    charge_work();
    open_loop();
    code_.load(counter);
    code_.load(step);
    code_.apply(Binary::add);
    code_.store(counter);
    close_loop(top);
    code_.patch_jump(done);
}

void PatternCompiler::leave_loop(bool is_break) {
    if (body().loops.empty()) {
        return tokens_.fail(keyword_.offset,
                            in_quotes(keyword_.text) +
                                " needs a loop, repeat, for or while round it, in the same task or phase");
    }
    Loop& loop = body().loops.back();
    (is_break ? loop.breaks : loop.continues).push_back(code_.emit(Op::jump));
}

void PatternCompiler::return_statement() {
    if (body().kind == BodyKind::function) return return_value();
    if (body().kind == BodyKind::phase) {
        tokens_.fail(keyword_.offset, "'return' cannot leave an until or a during: let its condition end it");
    }
    code_.emit(Op::join);
    code_.emit(Op::return_from_call);
}

void PatternCompiler::start_timer() {
    code_.push(Builtin::age);
    declare("elapsed", Binding::timer, store_in_new_slot());
}

void PatternCompiler::wait_statement() {
    if (!tokens_.accept("until")) {
        expression();
        code_.emit(Op::wait);
        return;
    }
    start_timer();
    const std::int32_t top = code_.label();
    expression();
    code_.apply(Unary::logical_not);
    const std::int32_t done = code_.emit(Op::jump_unless);
    charge_work();
    code_.push(1);
    code_.emit(Op::wait);
    code_.emit_to(Op::jump, top);
    code_.patch_jump(done);
}

}  // namespace shmup::detail
