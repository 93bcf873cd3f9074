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
    static constexpr std::array<Keyword, 30> table = {{
        {"let", &Self::let_statement, Use::anywhere},
        {"var", &Self::var_statement, Use::anywhere},
        {"if", &Self::if_statement, Use::anywhere},
        {"loop", &Self::loop_statement, Use::anywhere},
        {"repeat", &Self::repeat_statement, Use::anywhere},
        {"while", &Self::while_statement, Use::anywhere},
        {"for", &Self::for_statement, Use::anywhere},
        {"break", &Self::break_statement, Use::anywhere},
        {"continue", &Self::continue_statement, Use::anywhere},
        {"return", &Self::return_statement, Use::anywhere},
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
        {"teleport", &Self::teleport_statement, Use::unless_declared},
        {"become", &Self::become_statement, Use::unless_declared},
        {"set", &Self::set_statement, Use::unless_declared},
        {"each", &Self::each_statement, Use::unless_declared},
    }};
    return table;
}

/// Whether a name comes next, with any number of subscripts, and then the sign of an assignment.
bool PatternCompiler::at_assignment() const {
    std::size_t ahead = 1;
    for (int open = 0; (open > 0 || tokens_.peek(ahead).is("[")) && !tokens_.peek(ahead).ends_statement();)
        open += tokens_.peek(ahead++).bracket_change();
    return is_assignment(tokens_.peek(ahead));
}

const PatternCompiler::Keyword* PatternCompiler::keyword_of_statement() const {
    const Token& first = tokens_.peek();
    const Token& second = tokens_.peek(1);
    for (const Keyword& keyword : keywords()) {
        if (!first.is(keyword.word)) continue;
        const bool is_call = (is_callable(first) && (second.is("(") || second.ends_statement())) ||
                             (names_value(first) && second.is("(") && tokens_.peek(2).is(")"));
        return keyword.use == Use::unless_declared && is_call ? nullptr : &keyword;
    }
    return nullptr;
}

void PatternCompiler::end_statement() {
    if (!tokens_.at_statement_end()) tokens_.fail_expecting("the end of the statement");
    tokens_.skip_line_ends();
}

void PatternCompiler::statement() {
    const Token& first = tokens_.peek();
    if (first.kind != TokenKind::word) return tokens_.fail_expecting("a statement");
    const Site outer_site = code_.site();
    set_site(first);
    const Place outer_place = code_.place();
    const std::int32_t outer_work = std::exchange(work_, 1);
    const std::size_t start = parsed().size();
    const std::size_t outer_variables = variables_.size();
    const std::size_t outer_references = source_node(code_.place().routine).references.size();
    begin_place();
    const Scope scope = open_scope();
    const Keyword* keyword = keyword_of_statement();
    const bool assigns = at_assignment();
    if (assigns) {
        assignment();
    } else if (body().kind == BodyKind::function && (keyword == nullptr || keyword->use != Use::anywhere)) {
        tokens_.fail(first.offset, "a function only works out a value, and takes no time: " +
                                       in_quotes(first.text) + " belongs in a pattern");
    } else if (keyword == nullptr) {
        call();
    } else {
        keyword_ = tokens_.take();
        (this->*keyword->compile)();
    }
    if (assigns || !(first.is("let") || first.is("var"))) close_scope(scope);
    // A constant counts only where it is used, so that a script does not depend on those that it never reads.
    if (variables_.size() > outer_variables && variables_.back().binding == Binding::constant) {
        parsed().truncate(start);
        source_node(code_.place().routine).references.resize(outer_references);
    } else {
        parsed().add(";");
        charge_work();
    }
    work_ = outer_work;
    code_.place().statement = outer_place.statement;
    code_.place().part = outer_place.part;
    code_.set_site(outer_site);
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
    const Variable* variable = find_variable(name.text);
    const std::vector<std::string_view> built_in = built_in_names();
    if (variable != nullptr && variable->binding != Binding::assignable) {
        tokens_.fail(name.offset, in_quotes(name.text) + " cannot be changed here: only a var can");
    } else if (variable == nullptr && !visible_.values.contains(name.text)) {
        if (std::find(built_in.begin(), built_in.end(), name.text) != built_in.end()) {
            tokens_.fail(name.offset,
                         in_quotes(name.text) +
                             " cannot be assigned: use speed, turn, rotate or move, or declare a var");
        }
        fail_unknown_variable(name);
    }
    const std::vector<int> path = path_to_item(name);
    const Token& sign = tokens_.take();
    if (!sign.is("=")) path.empty() ? name_value(name) : load_item(path.back());
    expression();
    if (!sign.is("=")) code_.apply(function_of_assignment(sign));
    replace_item(path);
    if (tokens_.mistake()) return;
    if (variable != nullptr) return access(*variable, name, Op::store, Op::store_outer);
    parsed().add("a game value");
    code_.emit_to(Op::store_value, code_.add_name(name.text));
}

void PatternCompiler::call() {
    const Token& name = tokens_.take();
    const bool like_call = tokens_.peek().is("(") || tokens_.at_statement_end();
    if ((like_call || tokens_.peek().is("[")) && pattern_value_with_arguments(name)) {
        code_.emit(Op::call_value);
        return;
    }
    if (!like_call) return fail_unknown_statement(name);
    const std::size_t count = arguments();
    if (const auto command = commands_.find(name.text); command != commands_.end()) {
        check_count(name, count, command->second, command->second);
        parsed().add("a command");
        code_.emit_to(Op::signal, code_.add_name(name.text));
    } else {
        code_.emit_to(Op::call, refer_to(name, count));
    }
}

void PatternCompiler::fail_unknown_statement(const Token& name) {
    const bool is_import = name.is("import");
    if (is_import || name.is("pattern") || name.is("function") || name.is("command") || name.is("value")) {
        if (bodies_.size() == 1 && depth_ == 0)
            return tokens_.fail_expecting(is_import ? "a file's name in quotes" : "a name");
        return tokens_.fail(name.offset, std::string(is_import ? "an " : "a ").append(name.text) +
                                             " is declared outside all blocks: is a '}' missing?");
    }
    if (is_callable(name)) return tokens_.expect("(");
    tokens_.fail(name.offset, "unknown statement " + in_quotes(name.text) + statement_suggestion(name.text));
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
        option_value();
        code_.emit(Op::argument);
    } while (tokens_.accept(","));
    tokens_.expect(")");
    return count;
}

void PatternCompiler::let_statement() {
    const Token& name = new_variable("a name");
    tokens_.expect("=");
    const std::size_t first_token = tokens_.position();
    const std::size_t first_instruction = code_.size();
    read_variable_ = more_than_arithmetic_ = false;
    expression();
    if (const auto constant = code_.take_constant())
        return declare(name.text, Binding::constant, 0, *constant);
    const int slot = store_in_new_slot();
    const bool computed =
        bodies_.size() == 1 && depth_ == 0 && !read_variable_ && !code_.uses_game_state(first_instruction);
    const std::int32_t routine = computed ? constant_function(name.text, first_token) : no_routine;
    declare(name.text, Binding::immutable, slot);
    variables_.back().routine = routine;
    variables_.back().hides = computed && more_than_arithmetic_;
}

void PatternCompiler::var_statement() {
    const Token& name = new_variable("a name");
    tokens_.expect("=");
    expression();
    declare(name.text, Binding::assignable, store_in_new_slot());
}

}  // namespace shmup::detail
