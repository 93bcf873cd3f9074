#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "script/compiler/constant_values.hpp"
#include "script/compiler/source_identity.hpp"
#include "script/program.hpp"

namespace shmup::detail {

/// Builds a Program from the instructions that a compiler emits, and folds arithmetic on constants.
class Assembler {
public:
    Assembler(Language language, std::string_view file);

    /// These set where in the text the instructions that are emitted next come from.
    void set_line(int line) { site_ = {.line = line}; }
    void set_site(Site site) { site_ = site; }
    int line() const { return site_.line; }
    Site site() const { return site_; }
    void set_imports(std::vector<std::string> paths) { program_->imports = std::move(paths); }

    /// The source position and the scope of the instructions that are emitted next. Compilers keep it
    /// current.
    Place& place() { return place_; }
    /// Brings a variable into the scope of `place()`, and returns its index.
    std::int32_t add_variable(std::string_view name, int slot, Visibility visibility, int slot_count = 1);
    SourceVariable& variable(std::int32_t index) { return program_->variables[index]; }
    /// Makes `place()` the place of a script that has not yet begun its routine.
    void mark_start();
    /// Adds work, as `ScriptOptions::max_total_work` counts it, to the last instruction.
    void charge(std::int32_t work) { program_->code.back().work += work; }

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
    void push(Builtin builtin) { emit(Op::builtin, builtin); }
    void load(int slot) { emit(Op::load, 0, slot); }
    void store(int slot) { emit(Op::store, 0, slot); }
    void apply(Unary function);
    void apply(Binary function);
    /// If the expression that was just emitted is a single constant, removes it and returns its value.
    std::optional<double> take_constant();
    /// Does the same, but leaves it there.
    std::optional<double> last_constant() const { return constant_at(1); }

    struct Mark {
        std::size_t instructions = 0;
        std::size_t constants = 0;
        std::size_t last_label = 0;
    };
    Mark mark() const { return {size(), program_->constants.size(), last_label_}; }
    /// Removes the expressions that have been emitted since the mark.
    void rewind(Mark mark);
    /// Whether the instructions from that address on read or set anything of the game but its rank.
    bool uses_game_state(std::size_t from) const;

    ConstantValues& constant_values() { return constant_values_; }

    /// Returns the next address, for use as the target of a jump.
    std::int32_t label();
    /// Makes an earlier jump go to the next address.
    void patch_jump(std::int32_t jump);

    std::int32_t add_name(Name name);
    std::int32_t add_routine(std::string_view name = {});
    /// The reference lasts until the next routine is added.
    Routine& routine(std::int32_t index) { return program_->routines[index]; }
    void emit_move_command(const MoveCommand& command);

    std::size_t size() const { return program_->code.size(); }
    /// The first nodes of `sources` stand for the routines, in order. Any others are source that those refer
    /// to.
    Script finish(std::int32_t entry_routine, const std::vector<SourceNode>& sources);

private:
    /// Returns the constant that is `back` instructions from the end, unless a jump targets a later address.
    std::optional<double> constant_at(std::size_t back) const;
    std::int32_t add_place();

    std::shared_ptr<Program> program_;
    std::map<Name, std::int32_t> names_;
    std::map<double, TextConstant> texts_;
    ConstantValues constant_values_;
    std::size_t last_label_ = 0;
    Site site_{};
    Place place_{};
};

}  // namespace shmup::detail
