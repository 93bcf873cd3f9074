#include "script/compiler/move_string.hpp"
#include "script/compiler/pattern_compiler.hpp"

// Compiles the statements that move the owner: `speed`, `turn`, `drift`, `rotate`, `move` and `teleport`.

namespace shmup::detail {

/// Reads `to` or `by`, and returns true for `to`.
bool PatternCompiler::accept_to_or_by() {
    if (tokens_.accept("to")) return true;
    if (!tokens_.accept("by")) tokens_.fail_expecting("'to' or 'by'");
    return false;
}

/// Compiles `over TICKS ease CURVE`, which leaves the whole ticks on the stack, or 0 if there is no `over`.
Easing PatternCompiler::timing() {
    if (!tokens_.accept("over")) {
        code_.push(0);
        return Easing::linear;
    }
    expression();
    code_.apply(Unary::truncate);
    if (!tokens_.accept("ease")) return Easing::linear;
    if (tokens_.accept("in")) return Easing::in;
    if (tokens_.accept("out")) return Easing::out;
    if (!tokens_.accept("in_out")) tokens_.fail_expecting("in, out or in_out");
    return Easing::in_out;
}

/// The same, but it stores the ticks in the slot.
Easing PatternCompiler::timing(int slot) {
    const Easing easing = timing();
    code_.store(slot);
    return easing;
}

void PatternCompiler::speed_statement() {
    expression();
    code_.emit(Op::tween_and_wait, timing(), static_cast<int>(Channel::speed));
}

void PatternCompiler::turn_statement() {
    const bool to_goal = accept_to_or_by();
    expression();
    if (to_goal) {
        code_.push(Builtin::direction);
        code_.apply(Binary::subtract);
        code_.apply(Unary::wrap);
    }
    code_.emit(Op::tween_and_wait, timing(), static_cast<int>(Channel::direction), 1);
}

void PatternCompiler::drift_statement() {
    point();
    const int ticks = new_slot();
    const Easing easing = timing(ticks);
    code_.load(ticks);
    code_.emit(Op::tween, easing, static_cast<int>(Channel::drift_y));
    code_.load(ticks);
    code_.emit(Op::tween_and_wait, easing, static_cast<int>(Channel::drift_x));
}

void PatternCompiler::rotate_statement() {
    const int ticks = new_slot();
    const bool to_goal = accept_to_or_by();
    expression();
    if (to_goal) {
        code_.push(Builtin::angle);
        code_.apply(Binary::subtract);
        code_.apply(Unary::wrap);
    }
    store_in_new_slot();
    code_.add_variable("rotation", ticks, Visibility::in_move, 2);
    code_.emit(Op::rotate, timing(ticks), ticks);
}

void PatternCompiler::move_string() {
    const Token& moves = tokens_.skip();
    parsed().add("quoted moves");
    if (const auto mistake = emit_moves(code_, parsed(), moves.text))
        tokens_.fail(moves.offset + 1 + mistake->offset, mistake->cause);
}

void PatternCompiler::move_statement() {
    if (tokens_.peek().kind == TokenKind::text) {
        work_ = 0;  // Each letter carries its own.
        return move_string();
    }
    const bool curved = tokens_.accept("through");
    const bool to_place = curved || tokens_.accept("to");
    if (!to_place && !tokens_.accept("by")) tokens_.fail_expecting("to, by, through or a move string");

    const int ticks = new_slot();
    for (const Builtin start : {Builtin::x, Builtin::y}) {
        to_place ? code_.push(start) : code_.push(0);
        store_in_new_slot();
    }
    constexpr int max_path_points = 32;
    int points = 0;
    do {
        if (++points > max_path_points) tokens_.fail(tokens_.peek().offset, "a curve has at most 32 points");
        point();
        const int x = new_slot();
        store_in_new_slot();
        code_.store(x);
    } while (curved && tokens_.accept(","));
    const Easing easing = timing(ticks);

    for (const Channel channel : {Channel::speed, Channel::drift_x, Channel::drift_y}) {
        if (!to_place) break;
        code_.push(0);
        code_.push(0);
        code_.emit(Op::tween, Easing::linear, static_cast<int>(channel));
    }
    code_.add_variable("path", ticks, Visibility::in_move, 1 + 2 * (points + 1));
    code_.emit(Op::follow_path, easing, ticks, points + 1);
}

void PatternCompiler::teleport_statement() {
    point();
    code_.emit(Op::teleport);
}

}  // namespace shmup::detail
