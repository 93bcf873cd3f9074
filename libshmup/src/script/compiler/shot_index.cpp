#include <algorithm>

#include "script/compiler/pattern_compiler.hpp"

// Compiles `index`, a shot's place in its ring or fan. A statement that uses it becomes a loop that fires one
// shot a round. Only the values that use it are worked out in every round, so that `toward random(0, 360)`
// still gives one ring; the others are kept in slots. A `with` block gets it as an argument.
//
// Whether a statement uses it is known only once the statement has been read, since the word may be a name of
// the file's own. So a first pass over the file only notes where it is used, and a second makes the loops.

namespace shmup::detail {

/// Begins the loop, with the number of shots on the stack. Returns the jump that leaves it.
std::int32_t PatternCompiler::open_shot_loop(std::optional<CommandOption> shape) {
    code_.apply(Unary::floor);
    const int count = store_in_new_slot();
    charge_work();
    code_.push(0);
    const int index = store_in_new_slot();
    body().volley->index_slot = index;
    body().volley->loop_top = code_.label();
    code_.load(index);
    code_.load(count);
    code_.apply(Binary::less);
    const std::int32_t done = code_.emit(Op::jump_unless);
    if (shape) {
        code_.load(count);
        set_option(*shape);
    }
    return done;
}

/// Compiles an option's value, an argument or a setting, which starts at `offset`.
void PatternCompiler::option_value(std::size_t offset, FunctionRef<void()> compile) {
    std::optional<Volley>& volley = body().volley;
    if (volley) volley->value_offset = offset;
    if (!volley || !volley->index_slot || index_uses_.contains(offset)) return compile();
    code_.load(*volley->index_slot);
    code_.apply(Unary::logical_not);
    const std::int32_t known = code_.emit(Op::jump_unless);
    // The slot lies above all that earlier values use for a time, and is reserved before this one uses any.
    body().next_slot = std::max(body().next_slot, volley->slots_used);
    const int kept = new_slot();
    compile();
    code_.store(kept);
    code_.patch_jump(known);
    code_.load(kept);
}

void PatternCompiler::option_value() {
    option_value(tokens_.peek().offset, [&] { expression(); });
}

/// Pushes `index`, or returns false if it means nothing here. Within a shot's block it is that shot's own.
bool PatternCompiler::shot_index() {
    std::size_t block = bodies_.size() - 1;
    while (bodies_[block].kind == BodyKind::task || bodies_[block].kind == BodyKind::phase) --block;
    const bool in_shot = bodies_[block].kind == BodyKind::with_block && bodies_[block - 1].volley;
    const std::optional<Volley>& volley = in_shot ? bodies_[block - 1].volley : body().volley;
    if (!volley) return false;
    index_uses_.insert({volley->offset, in_shot ? bodies_[block].block_offset : volley->value_offset});
    parsed().add("the shot's index");
    const Variable* parameter = in_shot ? find_variable(index_parameter) : nullptr;
    code_.load(parameter != nullptr ? parameter->slot : volley->index_slot.value_or(0));
    return true;
}

}  // namespace shmup::detail
