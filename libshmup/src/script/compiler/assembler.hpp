#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "script/program.hpp"

namespace shmup::detail {

/// Builds a Program, and works out arithmetic on constants as it goes.
class Assembler {
public:
    Assembler(Language language, std::string_view file);

    /// The source line of what is emitted from now on.
    void set_line(int line) { line_ = line; }
    int line() const { return line_; }

    /// Returns the instruction's address.
    std::int32_t emit(Instruction instruction);
    template <class Mode>
    std::int32_t emit(Op op, Mode mode, int slot = 0, std::int32_t operand = 0) {
        return emit({op, static_cast<std::uint8_t>(mode), static_cast<std::uint16_t>(slot), operand});
    }
    std::int32_t emit(Op op) { return emit(op, 0); }
    std::int32_t emit_to(Op op, std::int32_t operand) { return emit(op, 0, 0, operand); }

    void push(double constant);
    void push_text(std::string_view text);
    void push(Sense sense) { emit(Op::sense, sense); }
    void load(int slot) { emit(Op::load, 0, slot); }
    void store(int slot) { emit(Op::store, 0, slot); }
    void apply(Unary function);
    void apply(Binary function);
    /// If the expression that was just emitted is one constant, takes it back.
    std::optional<double> take_constant();

    /// The next address, as the goal of a jump.
    std::int32_t label();
    /// Makes an earlier jump land here.
    void land(std::int32_t jump);

    std::int32_t add_name(Name name);
    std::int32_t add_routine(Name name = {});
    /// The reference lasts until the next routine is added.
    Routine& routine(std::int32_t index) { return program_->routines[index]; }
    void emit_stride(const StrideCommand& command);

    std::size_t size() const { return program_->code.size(); }
    Script finish(std::int32_t entry_routine);

private:
    /// The constant that is `back` instructions from the end, if no jump lands after it.
    std::optional<double> constant_at(std::size_t back) const;

    std::shared_ptr<Program> program_;
    std::map<Name, std::int32_t> names_;
    std::map<double, Text> texts_;
    std::size_t last_label_ = 0;
    int line_ = 1;
};

}  // namespace shmup::detail
