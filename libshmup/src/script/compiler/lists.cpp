#include "script/compiler/pattern_compiler.hpp"

// Compiles lists, and patterns that are used as values. script/values.hpp says how a number stands for them.

namespace shmup::detail {

/// Pushes a constant. The patterns in it count as source that this routine can reach.
void PatternCompiler::push_constant(double value) {
    const std::int32_t routine = code_.constant_values().routine_of(value);
    if (routine != no_routine) source_node(code_.place().routine).references.push_back(routine);
    code_.push(value);
}

void PatternCompiler::pattern_value(const Token& name) {
    if (name.is("main") && open_files_.size() > 1)
        tokens_.fail(name.offset, "the 'main' of an imported file cannot be a value");
    parsed().add("a pattern");
    code_.push(code_.constant_values().add_pattern(name.text, refer_to(name, std::nullopt)));
}

// A list of constants is a constant. From the first item that is not one, all are stored in a row of slots.
void PatternCompiler::list_literal() {
    const std::size_t offset = tokens_.take().offset;
    const Scope temporaries = open_scope();
    const int first = body().next_slot;
    std::vector<double> constants;
    while (!tokens_.peek().is("]") && !tokens_.at_end()) {
        expression();
        if (body().next_slot == first && code_.last_constant()) {
            constants.push_back(code_.take_constant().value_or(0));
        } else {
            for (const double constant : std::exchange(constants, {})) {
                code_.push(constant);
                store_in_new_slot();
            }
            store_in_new_slot();
        }
        parsed().add(",");
        if (!tokens_.peek().is(",")) break;
        tokens_.skip();
    }
    if (!tokens_.accept("]")) tokens_.fail_expecting("',' or ']'");
    if (body().next_slot == first) {
        push_list(std::move(constants), offset);
    } else {
        code_.emit(Op::make_list, 0, first, body().next_slot - first);
    }
    close_scope(temporaries);
    more_than_arithmetic_ = true;
}

// A list that holds patterns gets a routine with no code, whose source refers to them.
void PatternCompiler::push_list(std::vector<double> items, std::size_t offset) {
    ConstantValues& values = code_.constant_values();
    std::vector<std::int32_t> patterns;
    for (const double item : items) {
        if (values.routine_of(item) != no_routine) patterns.push_back(values.routine_of(item));
    }
    const std::optional<double> list = values.add_list(std::move(items));
    if (!list) {
        return tokens_.fail(offset,
                            "a list holds at most 1024 items, with those of the lists in it, and no "
                            "number between 1.2e30 and 2.6e30");
    }
    if (!patterns.empty() && values.routine_of(*list) == no_routine) {
        values.set_routine(*list, code_.add_routine());
        source_node(values.routine_of(*list)) = {bits_of_value(*list), std::move(patterns)};
    }
    code_.push(*list);
}

/// Compiles each `[INDEX]` that follows a value.
void PatternCompiler::subscripts() {
    while (tokens_.accept("[")) {
        const std::optional<double> value = code_.last_constant();
        const std::size_t start = code_.size();
        expression();
        tokens_.expect("]");
        more_than_arithmetic_ = true;
        const double index = code_.size() == start + 1 ? code_.last_constant().value_or(-1) : -1;
        const ListConstant* list = value ? code_.constant_values().find_list(*value) : nullptr;
        if (list != nullptr && index >= 0 && index < static_cast<double>(list->items.size())) {
            code_.take_constant();
            code_.take_constant();
            code_.push(list->items[static_cast<std::size_t>(index)]);
        } else {
            code_.emit(Op::item);
        }
    }
}

void PatternCompiler::length() {
    if (const ListConstant* list = code_.constant_values().find_list(code_.last_constant().value_or(0))) {
        code_.take_constant();
        code_.push(static_cast<double>(list->items.size()));
    } else {
        code_.emit(Op::length);
    }
}

/// Compiles the rest of `for NAME in LIST`, given the slot that holds the list.
void PatternCompiler::for_each_item(const Token& name, int list) {
    code_.push(0);
    const int done_count = store_in_new_slot();
    const int item = new_slot();
    code_.add_variable("loop list", list, Visibility::frame);
    code_.add_variable("loop position", done_count, Visibility::frame);
    declare(name.text, Binding::immutable, item);

    const std::int32_t top = code_.label();
    code_.load(done_count);
    code_.load(list);
    code_.emit(Op::length);
    code_.apply(Binary::less);
    const std::int32_t done = code_.emit(Op::jump_unless);
    charge_work();
    code_.load(list);
    code_.load(done_count);
    code_.emit(Op::item);
    code_.store(item);
    open_loop();
    code_.load(done_count);
    code_.push(1);
    code_.apply(Binary::add);
    code_.store(done_count);
    close_loop(top);
    code_.patch_jump(done);
}

/// Compiles the subscripts of an assignment. Returns a slot for each list on the way to the item; the slot
/// after it holds the index into that list.
std::vector<int> PatternCompiler::path_to_item(const Token& name) {
    std::vector<int> path;
    while (tokens_.accept("[")) {
        path.empty() ? name_value(name) : load_item(path.back());
        path.push_back(store_in_new_slot());
        expression();
        store_in_new_slot();
        tokens_.expect("]");
    }
    return path;
}

void PatternCompiler::load_item(int list) {
    code_.load(list);
    code_.load(list + 1);
    code_.emit(Op::item);
}

/// Replaces the value on the stack by the outermost list of the path, with that value as its item.
void PatternCompiler::replace_item(std::span<const int> path) {
    for (; !path.empty(); path = path.first(path.size() - 1)) code_.emit(Op::with_item, 0, path.back());
}

/// Whether the word is a variable, a constant or a game value.
bool PatternCompiler::names_value(const Token& name) const {
    return find_variable(name.text) != nullptr || visible_.values.contains(name.text) ||
           find_computed_constant(name.text) != nullptr;
}

bool PatternCompiler::is_callable(const Token& name) const {
    return visible_.patterns.contains(name.text) || commands_.contains(name.text);
}

/// If the word, which has been read, leads to a pattern that is held as a value, compiles it with its
/// arguments, leaves the pattern on the stack and returns true.
bool PatternCompiler::pattern_value_with_arguments(const Token& name) {
    if (!names_value(name) || (is_callable(name) && !tokens_.peek().is("["))) return false;
    option_value(name.offset, [&] {
        name_value(name);
        subscripts();
    });
    const int pattern = store_in_new_slot();
    arguments();
    code_.load(pattern);
    parsed().add("a pattern value");
    return true;
}

}  // namespace shmup::detail
