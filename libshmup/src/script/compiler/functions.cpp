#include "script/compiler/pattern_compiler.hpp"

// Compiles the calls of functions, and the file's constants that depend on the rank.
//
// Such a constant is a variable of the file's top-level statements, which a pattern cannot see, since it may
// be started without them. So its expression is compiled a second time, as a function that each use in a
// pattern calls. That keeps no state, and is sound as long as the function reads nothing of the game but the
// rank.

namespace shmup::detail {

// The arguments go through slots, and so take no room on the operand stack however deeply calls nest.
void PatternCompiler::function_call(const Token& name) {
    const Scope temporaries = open_scope();
    const int first = body().next_slot;
    std::size_t count = 0;
    if (!tokens_.peek().is(")")) {
        do {
            if (++count > ScriptArguments::capacity)
                tokens_.fail(tokens_.peek().offset, "there are at most 12 arguments");
            expression();
            store_in_new_slot();
        } while (tokens_.accept(","));
    }
    parsed().add("a function");
    code_.emit(Op::call_function, count, first, refer_to(name, count, true));
    close_scope(temporaries);
    more_than_arithmetic_ = true;
}

void PatternCompiler::return_value() {
    expression();
    code_.emit(Op::return_value);
}

/// Compiles the expression that has just been read once more, and returns the function that it makes.
std::int32_t PatternCompiler::constant_function(std::string_view name, std::size_t first_token) {
    charge_work();
    tokens_.rewind(first_token);
    open_body(BodyKind::constant, code_.add_routine());
    parsed().add("a computed constant");
    parsed().add(name);
    return_value();
    charge_work();
    return close_body();
}

const PatternCompiler::Variable* PatternCompiler::find_computed_constant(std::string_view name) const {
    const Variable* variable = innermost(name);
    return variable != nullptr && is_computed(*variable) ? variable : nullptr;
}

/// Whether a use of the variable here calls its function.
bool PatternCompiler::is_computed(const Variable& variable) const {
    return variable.routine != no_routine && (variable.binding == Binding::computed || in_declaration());
}

void PatternCompiler::load_computed(const Variable& variable, const Token& use) {
    parsed().add("a computed constant");
    source_node(code_.place().routine).references.push_back(variable.routine);
    code_.emit_to(Op::call_function, variable.routine);
    if (body().kind != BodyKind::constant) computed_uses_.emplace_back(use, variable.routine);
}

// A function varies if it uses the game's state itself, or calls one that varies.
void PatternCompiler::check_computed_constants() {
    if (computed_uses_.empty() || tokens_.mistake()) return;
    std::vector<std::vector<std::int32_t>> callers(source_nodes_.size());
    for (const std::int32_t function : functions_) {
        for (const std::int32_t callee : source_nodes_[function].references)
            callers[callee].push_back(function);
    }
    std::set<std::int32_t> varying(varying_functions_.begin(), varying_functions_.end());
    for (std::size_t next = 0; next < varying_functions_.size(); ++next) {
        for (const std::int32_t caller : callers[varying_functions_[next]]) {
            if (varying.insert(caller).second) varying_functions_.push_back(caller);
        }
    }
    for (const auto& [use, function] : computed_uses_) {
        if (!varying.contains(function)) continue;
        return tokens_.fail(use.offset, in_quotes(use.text) +
                                            " is not a constant, because it calls a function that depends on "
                                            "more than the rank: pass it as an argument");
    }
}

}  // namespace shmup::detail
