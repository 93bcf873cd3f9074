#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <shmup/script/pattern_language.hpp>

#include "script/compiler/assembler.hpp"
#include "script/compiler/tokens.hpp"

// The compiler of the pattern language. It is a recursive-descent parser that emits bytecode as it reads,
// in one pass and with no syntax tree. Patterns may be called before they are declared, so calls are checked
// at the end. A block that runs apart from the code around it (a task, a phase or a `with` block) becomes a
// routine of its own, emitted where it stands, with a jump over it. After the first error the token stream
// gives only "end of file", so every function returns without checking for errors.
//
// Each token that is parsed goes into a transcript, from which every pattern and `with` block gets its
// identity (source_identity.hpp). Where a word's meaning depends on declarations elsewhere in the file, the
// compiler adds that meaning to the transcript too.
//
// To add a statement, add a row to `keywords()` in statements.cpp and a function in the *_statements.cpp
// file of its kind. If it needs a new instruction, add an `Op` in program.hpp, a case in
// vm/interpreter.cpp, and a function in the vm/*_instructions.cpp file of its kind. A value that the
// statement keeps in a slot while it waits is state, and must be declared with `Assembler::add_variable`.

namespace shmup::detail {

class PatternCompiler {
public:
    PatternCompiler(const SourceText& source, const Vocabulary& vocabulary);

    Result<Script> compile();

private:
    enum class BodyKind : std::uint8_t {
        file,
        pattern,     ///< It sees the file's constants, but not its variables.
        task,        ///< It starts with a copy of the frame that forks it, and shares that frame's `var`s.
        phase,       ///< The block of an `until` or a `during`: a task that repeats until it is cancelled.
        with_block,  ///< A block after `with`. Another owner runs it, and gets its variables as arguments.
    };
    enum class Binding : std::uint8_t {
        constant,
        immutable,
        assignable,
        timer,  ///< `elapsed`. Its slot holds the script's age when it started.
    };

    struct Variable {
        std::string_view name{};
        Binding binding = Binding::immutable;
        int slot = 0;
        double constant = 0;
        std::size_t body = 0;
        bool in_loop = false;
        std::int32_t source_variable = no_variable;
    };
    struct Loop {
        std::vector<std::int32_t> breaks{};
        std::vector<std::int32_t> continues{};
    };
    /// A routine that is being compiled.
    struct Body {
        BodyKind kind = BodyKind::file;
        std::int32_t routine = 0;
        std::int32_t jump_over = 0;
        std::size_t outer_variables = 0;
        int next_slot = 0;
        int shared_slots = 0;  ///< Tasks share these slots, so they are not reused when their block ends.
        std::vector<Loop> loops{};
        Place outer_place{};
        /// Where the pattern, `with` block or file that holds it starts in the parsed source.
        std::size_t source_start = 0;
    };
    struct Scope {
        std::size_t variables = 0;
        int next_slot = 0;
        std::int32_t source_variables = no_variable;
    };
    struct Pattern {
        std::int32_t routine = 0;
        bool defined = false;
        std::size_t fewest_arguments = 0;
        std::size_t most_arguments = 0;
    };
    struct Call {
        Token name{};
        std::size_t arguments = 0;
    };
    struct Keyword {
        std::string_view word{};
        void (PatternCompiler::*compile)() = nullptr;
    };
    struct Timing {
        int slot = 0;
        Easing easing = Easing::linear;
    };

    // pattern_compiler.cpp: the file and its declarations.
    bool declaration();
    const Token& new_callable(std::string_view what);
    void pattern_declaration();
    void parameter(Pattern& pattern);
    void command_declaration();
    void value_declaration();
    std::int32_t call_pattern(const Token& name, std::size_t arguments);
    void check_calls();
    void check_count(const Token& name, std::size_t given, std::size_t fewest, std::size_t most);
    std::string statement_suggestion(std::string_view word) const;

    // scopes.cpp: routines, blocks and variables.
    Body& body() { return bodies_.back(); }
    ParsedSource& parsed() { return tokens_.parsed(); }
    SourceNode& source_node(std::int32_t routine);
    void begin_place();
    void open_body(BodyKind kind, std::int32_t routine);
    std::int32_t close_body();
    Scope open_scope() { return {variables_.size(), body().next_slot, code_.place().variables}; }
    void close_scope(Scope scope);
    void forget_variables(std::size_t kept);
    int new_slot();
    int store_in_new_slot();
    void declare(std::string_view name, Binding binding, int slot, double constant = 0);
    const Token& new_variable(std::string_view what);
    const Variable* find_variable(std::string_view name) const;
    void load(const Variable& variable, const Token& use);
    void access(const Variable& variable, const Token& use, Op local_op, Op outer_op);
    void fail_unknown_variable(const Token& name);
    bool enter_nesting();
    void leave_nesting() { --depth_; }

    // statements.cpp: the table of statements, blocks, variables and calls.
    static std::span<const Keyword> keywords();
    void end_statement();
    void statement();
    void charge_work() { code_.charge(std::exchange(work_, 0)); }
    void block();
    void assignment();
    void call();
    bool accept_opening_bracket();
    std::size_t arguments();
    void let_statement();
    void var_statement();

    // control_statements.cpp: branches, loops and waits.
    void if_statement();
    bool accept_else();
    void open_loop();
    void close_loop(std::int32_t top);
    void loop_statement();
    void repeat_statement();
    void while_statement();
    void for_statement();
    void leave_loop(bool is_break);
    void break_statement() { leave_loop(true); }
    void continue_statement() { leave_loop(false); }
    void return_statement();
    void stop_statement() { code_.emit(Op::stop); }
    void wait_statement();
    void start_timer();

    // task_statements.cpp: tasks and phases.
    void task_statement();
    void fork_phase();
    void until_statement();
    void during_statement();

    // fire_statements.cpp: firing and spawning.
    void set_option(CommandOption option);
    void name_option(const std::optional<std::vector<Name>>& known, std::string_view what);
    std::int32_t options(std::span<const std::string_view> allowed, std::set<std::string_view>& given);
    std::int32_t with_script();
    std::int32_t with_block();
    void shots(bool fan);
    void fire_statement() { shots(false); }
    void ring_statement();
    void fan_statement();
    void spawn_statement();
    void trigger_statement() { code_.emit(Op::trigger, 0); }
    void vanish_statement();

    // motion_statements.cpp: moving the owner.
    bool accept_to_or_by();
    Timing timing(int slot);
    void tween(std::initializer_list<Channel> channels);
    void speed_statement();
    void turn_statement();
    void drift_statement();
    void rotate_statement();
    void move_string();
    void move_statement();

    // expressions.cpp
    static std::vector<std::string_view> built_in_names();
    void expression();
    void logic(bool is_or);
    void negation();
    void arithmetic(int level);
    void end_operator() { parsed().add("end of operator"); }
    void skip_closing_bracket();
    void primary();
    void name_value(const Token& name);
    void function(const Token& name);
    void next_argument();
    void start_and_range();
    void point();

    const SourceText& source_;
    const Vocabulary& vocabulary_;
    Tokens tokens_;
    Assembler code_;
    Token keyword_{};  ///< The keyword of the statement that began last.
    int depth_ = 0;
    /// The work of the current statement that no instruction carries yet: 1, and 1 for each of its operands.
    std::int32_t work_ = 0;
    std::vector<SourceNode> source_nodes_;  ///< Indexed by routine.

    std::vector<Body> bodies_;
    std::vector<Variable> variables_;
    std::map<std::string_view, std::vector<std::size_t>> variables_named_;
    std::map<std::string_view, Pattern> patterns_;
    std::optional<std::int32_t> first_pattern_;
    std::vector<Call> calls_;
    std::map<std::string_view, std::size_t> commands_;  ///< Each command's number of arguments.
    std::set<std::string_view> values_;
};

}  // namespace shmup::detail
