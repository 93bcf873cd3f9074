#include <algorithm>
#include <array>

#include "script/compiler/pattern_compiler.hpp"

// Holds the table of all statements, and compiles blocks, variables and calls.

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
    const Place outer_place = code_.place();
    const std::int32_t outer_work = std::exchange(work_, 1);
    const std::size_t start = parsed().size();
    const std::size_t outer_variables = variables_.size();
    begin_place();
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
    // A constant counts only where it is used, so that a script does not depend on those that it never reads.
    if (variables_.size() > outer_variables && variables_.back().binding == Binding::constant) {
        parsed().truncate(start);
    } else {
        parsed().add(";");
        charge_work();
    }
    work_ = outer_work;
    code_.place().statement = outer_place.statement;
    code_.place().part = outer_place.part;
    code_.set_line(outer_line);
}

void PatternCompiler::block() {
    tokens_.skip_line_ends();
    const std::size_t opening = tokens_.peek().offset;
    tokens_.expect("{");
    const Scope scope = open_scope();
    enter_nesting();
    while (!tokens_.at_end() && !tokens_.peek().is("}")) {
        if (tokens_.accept(";")) continue;
        statement();
        end_statement();
    }
    leave_nesting();
    close_scope(scope);
    if (!tokens_.accept("}")) tokens_.fail(opening, "this '{' is never closed");
}

void PatternCompiler::assignment() {
    const Token& name = tokens_.take();
    const Token& sign = tokens_.take();
    const Variable* variable = find_variable(name.text);
    const std::vector<std::string_view> built_in = built_in_names();
    if (variable != nullptr && variable->binding != Binding::assignable) {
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
    if (tokens_.mistake()) return;
    if (variable != nullptr) return access(*variable, name, Op::store, Op::store_outer);
    parsed().add("a game value");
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
        parsed().add("a command");
        code_.emit_to(Op::signal, code_.add_name(name.text));
    } else {
        code_.emit_to(Op::call, call_pattern(name, count));
    }
}

/// Returns true, having read the `(`, if a list in brackets follows. An empty list is the same as none.
bool PatternCompiler::accept_opening_bracket() {
    if (!tokens_.peek().is("(") || !tokens_.peek(1).is(")")) return tokens_.accept("(");
    tokens_.skip();
    tokens_.skip();
    return false;
}

/// Compiles a list of arguments in brackets, if there is one, and returns their number.
std::size_t PatternCompiler::arguments() {
    if (!accept_opening_bracket()) return 0;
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
    declare(name.text, Binding::immutable, store_in_new_slot());
}

void PatternCompiler::var_statement() {
    const Token& name = new_variable("a name");
    tokens_.expect("=");
    expression();
    declare(name.text, Binding::assignable, store_in_new_slot());
}

}  // namespace shmup::detail
