#include <algorithm>

#include "script/compiler/pattern_compiler.hpp"

namespace shmup::detail {

SourceNode& PatternCompiler::source_node(std::int32_t routine) {
    if (routine >= std::ssize(source_nodes_)) source_nodes_.resize(static_cast<std::size_t>(routine) + 1);
    return source_nodes_[routine];
}

/// Gives what is emitted next the current position in the parsed source. Position 0 is the routine's start.
void PatternCompiler::begin_place() {
    code_.place().statement = static_cast<std::int32_t>(1 + parsed().size() - body().source_start);
    code_.place().part = 0;
}

void PatternCompiler::open_body(BodyKind kind, std::int32_t routine) {
    const bool forked = kind == BodyKind::task || kind == BodyKind::phase;
    const int copied_slots = forked ? body().next_slot : 0;
    const std::int32_t jump_over = code_.emit(Op::jump);
    code_.routine(routine).entry = code_.label();
    code_.routine(routine).slots = copied_slots;
    const std::size_t source_start = forked ? body().source_start : parsed().size();
    bodies_.push_back(
        {kind, routine, jump_over, variables_.size(), copied_slots, 0, {}, code_.place(), source_start});
    if (forked) {
        ++code_.place().task_depth;
    } else {
        if (kind == BodyKind::with_block)
            code_.routine(routine).label = code_.routine(code_.place().routine).label;
        code_.place() = {.routine = routine};
    }
}

std::int32_t PatternCompiler::close_body() {
    const std::int32_t routine = body().routine;
    begin_place();
    if (body().kind == BodyKind::function || body().kind == BodyKind::constant) {
        code_.push(0);
        code_.emit(Op::return_value);
        functions_.push_back(routine);
        if (code_.uses_game_state(code_.routine(routine).entry)) varying_functions_.push_back(routine);
    } else if (body().kind == BodyKind::phase) {
        code_.emit(Op::join);
        code_.emit_to(Op::jump, code_.routine(routine).entry);
        code_.charge(1);
    } else {
        code_.emit(Op::join);
        code_.emit(Op::return_from_call);
    }
    code_.patch_jump(body().jump_over);

    SourceNode& node = source_node(routine);
    if (code_.place().routine == routine) node.digest = parsed().take_digest(body().source_start);
    code_.place() = body().outer_place;
    if (body().kind == BodyKind::with_block) {
        parsed().add_digest(node.digest);
        source_node(code_.place().routine).references.push_back(routine);
    }
    forget_variables(body().outer_variables);
    bodies_.pop_back();
    return routine;
}

void PatternCompiler::close_scope(Scope scope) {
    forget_variables(scope.variables);
    code_.place().variables = scope.source_variables;
    body().next_slot = std::max(scope.next_slot, body().shared_slots);
}

void PatternCompiler::forget_variables(std::size_t kept) {
    for (; variables_.size() > kept; variables_.pop_back())
        variables_named_[variables_.back().name].pop_back();
}

int PatternCompiler::new_slot() {
    if (body().next_slot == max_slots) {
        tokens_.fail(tokens_.peek().offset, "a pattern has at most 1024 variables");
        return 0;
    }
    int& slots = code_.routine(body().routine).slots;
    slots = std::max(slots, body().next_slot + 1);
    if (auto& volley = body().volley) volley->slots_used = std::max(volley->slots_used, body().next_slot + 1);
    return body().next_slot++;
}

/// Emits a store of the top of the stack into a new slot, and returns the slot.
int PatternCompiler::store_in_new_slot() {
    const int slot = new_slot();
    code_.store(slot);
    return slot;
}

void PatternCompiler::declare(std::string_view name, Binding binding, int slot, double constant) {
    variables_named_[name].push_back(variables_.size());
    variables_.push_back({name, binding, slot, constant, bodies_.size() - 1, !body().loops.empty()});
    if (binding == Binding::constant) return;
    const Visibility visibility = binding == Binding::assignable ? Visibility::frame : Visibility::copied;
    variables_.back().source_variable = code_.add_variable(name, slot, visibility);
}

const Token& PatternCompiler::new_variable(std::string_view what) {
    const Token& name = tokens_.expect_word(what);
    for (const std::string_view word : {"and", "or", "not", "true", "false", "until", "else"}) {
        if (name.is(word)) tokens_.fail(name.offset, in_quotes(word) + " cannot be a name");
    }
    return name;
}

/// The last variable of that name that was declared and is still in scope, whether it can be seen here or
/// not.
const PatternCompiler::Variable* PatternCompiler::innermost(std::string_view name) const {
    const auto named = variables_named_.find(name);
    return named == variables_named_.end() || named->second.empty() ? nullptr
                                                                    : &variables_[named->second.back()];
}

const PatternCompiler::Variable* PatternCompiler::find_variable(std::string_view name) const {
    const Variable* variable = innermost(name);
    if (variable == nullptr || !in_declaration() || variable->body > 0) return variable;
    const bool computed =
        is_computed(*variable) && (variable->hides || bodies_[1].kind == BodyKind::constant);
    return computed || variable->binding == Binding::constant ? variable : nullptr;
}

void PatternCompiler::load(const Variable& variable, const Token& use) {
    more_than_arithmetic_ = more_than_arithmetic_ || variable.hides;
    read_variable_ =
        read_variable_ || (variable.binding != Binding::constant && variable.routine == no_routine);
    switch (is_computed(variable) ? Binding::computed : variable.binding) {
        case Binding::computed: return load_computed(variable, use);
        case Binding::constant:
            parsed().add("a constant");
            parsed().add(variable.constant);
            return push_constant(variable.constant);
        case Binding::immutable: return code_.load(variable.slot);
        case Binding::assignable: return access(variable, use, Op::load, Op::load_outer);
        case Binding::timer:
            code_.push(Builtin::age);
            code_.load(variable.slot);
            return code_.apply(Binary::subtract);
    }
}

void PatternCompiler::access(const Variable& variable, const Token& use, Op local_op, Op outer_op) {
    const std::size_t forks = bodies_.size() - 1 - variable.body;
    code_.emit(forks == 0 ? local_op : outer_op, forks, variable.slot);
    if (forks == 0 || bodies_[variable.body + 1].kind == BodyKind::phase) return;
    if (variable.in_loop) {
        tokens_.fail(use.offset,
                     "a task cannot share " + in_quotes(use.text) +
                         ", a var declared inside a loop: use let, or declare it inside the task");
    }
    code_.variable(variable.source_variable).visibility = Visibility::shared;
    int& kept = bodies_[variable.body].shared_slots;
    kept = std::max(kept, variable.slot + 1);
}

void PatternCompiler::fail_unknown_variable(const Token& name) {
    if (innermost(name.text) != nullptr) {
        return tokens_.fail(name.offset, "patterns see only the file's constants, and " +
                                             in_quotes(name.text) + " is not one: pass it as an argument");
    }
    std::vector<std::string_view> words = built_in_names();
    words.insert(words.end(), visible_.values.begin(), visible_.values.end());
    for (const Variable& variable : variables_) words.push_back(variable.name);
    tokens_.fail(name.offset, "unknown name " + in_quotes(name.text) + suggestion(name.text, words));
}

/// Counts one more level of nesting. Returns false after any error, so that the recursion ends.
bool PatternCompiler::enter_nesting() {
    if (++depth_ > max_nesting)
        tokens_.fail(tokens_.peek().offset, "blocks and brackets nest more than 64 deep");
    return !tokens_.mistake();
}

}  // namespace shmup::detail
