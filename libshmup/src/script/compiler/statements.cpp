#include <algorithm>
#include <array>

#include "script/compiler/pattern_compiler.hpp"

namespace shmup::detail {
namespace {

bool is_assignment(const Token& token) {
    return token.is("=") || token.is("+=") || token.is("-=") || token.is("*=") || token.is("/=");
}

Binary function_of_assignment(const Token& token) {
    if (token.is("+=")) return Binary::add;
    if (token.is("-=")) return Binary::subtract;
    return token.is("*=") ? Binary::multiply : Binary::divide;
}

}  // namespace

std::span<const PatternCompiler::Keyword> PatternCompiler::keywords() {
    using Self = PatternCompiler;
    static constexpr std::array<Keyword, 26> table = {{
        {"let", &Self::let_statement},
        {"var", &Self::var_statement},
        {"if", &Self::if_statement},
        {"loop", &Self::loop_statement},
        {"repeat", &Self::repeat_statement},
        {"while", &Self::while_statement},
        {"for", &Self::for_statement},
        {"break", &Self::break_statement},
        {"continue", &Self::continue_statement},
        {"return", &Self::return_statement},
        {"stop", &Self::stop_statement},
        {"wait", &Self::wait_statement},
        {"task", &Self::task_statement},
        {"until", &Self::until_statement},
        {"during", &Self::during_statement},
        {"fire", &Self::fire_statement},
        {"ring", &Self::ring_statement},
        {"fan", &Self::fan_statement},
        {"spawn", &Self::spawn_statement},
        {"trigger", &Self::trigger_statement},
        {"vanish", &Self::vanish_statement},
        {"speed", &Self::speed_statement},
        {"turn", &Self::turn_statement},
        {"drift", &Self::drift_statement},
        {"rotate", &Self::rotate_statement},
        {"move", &Self::move_statement},
    }};
    return table;
}

void PatternCompiler::end_statement() {
    if (!tokens_.at_statement_end()) tokens_.fail_expecting("the end of the statement");
    tokens_.skip_line_ends();
}

void PatternCompiler::statement() {
    const Token& first = tokens_.peek();
    if (first.kind != TokenKind::word) return tokens_.fail_expecting("a statement");
    const int outer_line = code_.line();
    code_.set_line(source_.line_at(first.offset));
    const auto table = keywords();
    const auto keyword =
        std::find_if(table.begin(), table.end(), [&](const Keyword& each) { return first.is(each.word); });
    if (is_assignment(tokens_.peek(1))) {
        assignment();
    } else if (keyword == table.end()) {
        call();
    } else {
        keyword_ = tokens_.take();
        const bool declares = first.is("let") || first.is("var");
        const Scope scope = open_scope();
        (this->*keyword->compile)();
        if (!declares) close_scope(scope);
    }
    code_.set_line(outer_line);
}

void PatternCompiler::block() {
    tokens_.skip_line_ends();
    const std::size_t opening = tokens_.peek().offset;
    tokens_.expect("{");
    const Scope scope = open_scope();
    enter();
    while (!tokens_.at_end() && !tokens_.peek().is("}")) {
        if (tokens_.accept(";")) continue;
        statement();
        end_statement();
    }
    exit();
    close_scope(scope);
    if (!tokens_.accept("}")) tokens_.fail(opening, "this '{' is never closed");
}

void PatternCompiler::assignment() {
    const Token& name = tokens_.take();
    const Token& sign = tokens_.take();
    const Variable* variable = find_variable(name.text);
    const std::vector<std::string_view> built_in = built_in_names();
    if (variable != nullptr && variable->binding != Binding::changing) {
        tokens_.fail(name.offset, in_quotes(name.text) + " cannot be changed here: only a var can");
    } else if (variable == nullptr && !values_.contains(name.text)) {
        if (std::find(built_in.begin(), built_in.end(), name.text) != built_in.end()) {
            tokens_.fail(name.offset,
                         in_quotes(name.text) +
                             " cannot be assigned: use speed, turn, rotate or move, or declare a var");
        }
        fail_unknown_variable(name);
    }
    if (!sign.is("=")) name_value(name);
    expression();
    if (!sign.is("=")) code_.apply(function_of_assignment(sign));
    if (variable != nullptr) return access(*variable, name, Op::store, Op::store_outer);
    code_.emit_to(Op::store_value, code_.add_name(name.text));
}

void PatternCompiler::call() {
    const Token& name = tokens_.take();
    if (!tokens_.peek().is("(") && !tokens_.at_statement_end()) {
        if (name.is("pattern") || name.is("command") || name.is("value")) {
            if (bodies_.size() == 1 && depth_ == 0) return tokens_.fail_expecting("a name");
            return tokens_.fail(name.offset, "a " + std::string(name.text) +
                                                 " is declared outside all blocks: is a '}' missing?");
        }
        if (commands_.contains(name.text) || patterns_.contains(name.text)) return tokens_.expect("(");
        return tokens_.fail(name.offset,
                            "unknown statement " + in_quotes(name.text) + statement_suggestion(name.text));
    }
    const std::size_t count = arguments();
    if (const auto command = commands_.find(name.text); command != commands_.end()) {
        check_count(name, count, command->second, command->second);
        code_.emit_to(Op::signal, code_.add_name(name.text));
    } else {
        code_.emit_to(Op::call, call_pattern(name, count));
    }
}

/// With no brackets there are none.
std::size_t PatternCompiler::arguments() {
    if (!tokens_.accept("(") || tokens_.accept(")")) return 0;
    std::size_t count = 0;
    do {
        if (++count > ScriptArguments::capacity)
            tokens_.fail(tokens_.peek().offset, "there are at most 12 arguments");
        expression();
        code_.emit(Op::argument);
    } while (tokens_.accept(","));
    tokens_.expect(")");
    return count;
}

void PatternCompiler::let_statement() {
    const Token& name = new_variable("a name");
    tokens_.expect("=");
    expression();
    if (const auto constant = code_.take_constant())
        return declare(name.text, Binding::constant, 0, *constant);
    declare(name.text, Binding::fixed, stored());
}

void PatternCompiler::var_statement() {
    const Token& name = new_variable("a name");
    tokens_.expect("=");
    expression();
    declare(name.text, Binding::changing, stored());
}

void PatternCompiler::if_statement() {
    std::vector<std::int32_t> exits;
    bool more = true;
    while (more) {
        code_.set_line(source_.line_at(tokens_.peek().offset));
        expression();
        const std::int32_t skip = code_.emit(Op::jump_unless);
        block();
        const bool otherwise = accept_else();
        if (otherwise) exits.push_back(code_.emit(Op::jump));
        code_.land(skip);
        more = otherwise && tokens_.accept("if");
        if (otherwise && !more) block();
    }
    for (const std::int32_t jump : exits) code_.land(jump);
}

bool PatternCompiler::accept_else() {
    if (tokens_.peek().kind == TokenKind::line_end && tokens_.peek(1).is("else")) tokens_.take();
    return tokens_.accept("else");
}

/// Compiles the loop's block, which `continue` leaves for whatever is emitted next.
void PatternCompiler::open_loop() {
    body().loops.emplace_back();
    block();
    for (const std::int32_t jump : body().loops.back().continues) code_.land(jump);
}

void PatternCompiler::close_loop(std::int32_t top) {
    code_.emit_to(Op::jump, top);
    for (const std::int32_t jump : body().loops.back().breaks) code_.land(jump);
    body().loops.pop_back();
}

void PatternCompiler::loop_statement() {
    const std::int32_t top = code_.label();
    open_loop();
    close_loop(top);
}

void PatternCompiler::repeat_statement() {
    expression();
    const int left = stored();
    const std::int32_t top = code_.label();
    code_.emit(Op::count_down, 0, left);
    open_loop();
    close_loop(top);
    code_.land(top);
}

void PatternCompiler::while_statement() {
    const std::int32_t top = code_.label();
    expression();
    const std::int32_t done = code_.emit(Op::jump_unless);
    open_loop();
    close_loop(top);
    code_.land(done);
}

void PatternCompiler::for_statement() {
    const Token& name = new_variable("a name");
    tokens_.expect("in");
    expression();
    const int counter = stored();
    tokens_.expect("..");
    expression();
    const int end = stored();
    if (tokens_.accept("by")) {
        expression();
    } else {
        code_.push(1);
    }
    const int step = stored();
    declare(name.text, Binding::fixed, counter);

    // It goes on while (end - counter) * step > 0.
    const std::int32_t top = code_.label();
    code_.load(end);
    code_.load(counter);
    code_.apply(Binary::subtract);
    code_.load(step);
    code_.apply(Binary::multiply);
    code_.push(0);
    code_.apply(Binary::more);
    const std::int32_t done = code_.emit(Op::jump_unless);
    open_loop();
    code_.load(counter);
    code_.load(step);
    code_.apply(Binary::add);
    code_.store(counter);
    close_loop(top);
    code_.land(done);
}

void PatternCompiler::leave_loop(bool for_good) {
    if (body().loops.empty()) {
        return tokens_.fail(keyword_.offset,
                            in_quotes(keyword_.text) +
                                " needs a loop, repeat, for or while round it, in the same task or phase");
    }
    Loop& loop = body().loops.back();
    (for_good ? loop.breaks : loop.continues).push_back(code_.emit(Op::jump));
}

void PatternCompiler::return_statement() {
    if (body().kind == BodyKind::phase) {
        tokens_.fail(keyword_.offset, "'return' cannot leave an until or a during: let its condition end it");
    }
    code_.emit(Op::join);
    code_.emit(Op::leave);
}

void PatternCompiler::start_stopwatch() {
    code_.push(Sense::age);
    declare("elapsed", Binding::stopwatch, stored());
}

void PatternCompiler::wait_statement() {
    if (!tokens_.accept("until")) {
        expression();
        code_.emit(Op::wait);
        return;
    }
    start_stopwatch();
    const std::int32_t top = code_.label();
    expression();
    code_.apply(Unary::logical_not);
    const std::int32_t done = code_.emit(Op::jump_unless);
    code_.push(1);
    code_.emit(Op::wait);
    code_.emit_to(Op::jump, top);
    code_.land(done);
}

void PatternCompiler::task_statement() {
    const int copied_slots = body().next_slot;
    open_body(BodyKind::task, code_.add_routine());
    if (tokens_.peek().is("{") || tokens_.peek().kind == TokenKind::line_end) {
        block();
    } else {
        if (enter()) statement();
        exit();
    }
    code_.emit(Op::fork, 0, copied_slots, close_body());
}

void PatternCompiler::fork_phase() {
    const int copied_slots = body().next_slot;
    open_body(BodyKind::phase, code_.add_routine());
    block();
    code_.emit(Op::fork, 0, copied_slots, close_body());
}

// The block is a task, and this one looks at the condition before it in every tick.
void PatternCompiler::until_statement() {
    start_stopwatch();
    code_.push(1);
    const int unforked = stored();
    const std::int32_t top = code_.label();
    expression();
    code_.apply(Unary::logical_not);
    const std::int32_t done = code_.emit(Op::jump_unless);
    const std::int32_t forked = code_.emit(Op::count_down, 0, unforked);
    fork_phase();
    code_.land(forked);
    code_.push(1);
    code_.emit(Op::wait);
    code_.emit_to(Op::jump, top);

    code_.land(done);
    code_.load(unforked);
    code_.apply(Unary::logical_not);
    const std::int32_t never_forked = code_.emit(Op::jump_unless);
    code_.emit(Op::cut);
    code_.land(never_forked);
}

void PatternCompiler::during_statement() {
    expression();
    const int ticks = stored();
    start_stopwatch();
    code_.load(ticks);
    code_.push(1);
    code_.apply(Binary::at_least);
    const std::int32_t too_short = code_.emit(Op::jump_unless);
    fork_phase();
    code_.load(ticks);
    code_.emit(Op::wait);
    code_.emit(Op::cut);
    code_.land(too_short);
}

}  // namespace shmup::detail
