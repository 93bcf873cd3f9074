#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include <shmup/script/pattern_language.hpp>

#include "script/compiler/assembler.hpp"
#include "script/compiler/tokens.hpp"

namespace shmup::detail {

/// Compiles the pattern language in one pass. A block that runs by itself becomes a routine where it
/// stands, and the code round it jumps over it.
class PatternCompiler {
public:
    PatternCompiler(const SourceText& source, const Vocabulary& vocabulary);

    Result<Script> compile();

private:
    enum class BodyKind : std::uint8_t {
        file,
        pattern,  ///< Sees only the file's constants.
        task,     ///< These two copy the frame that forks them, and reach into it for a `var`.
        phase,
        carried,  ///< After `with`: another owner runs it, and gets what it uses as arguments.
    };
    enum class Binding : std::uint8_t {
        constant,
        fixed,
        changing,
        stopwatch,  ///< `elapsed`: its slot holds the age at which it started.
    };

    struct Variable {
        std::string_view name{};
        Binding binding = Binding::fixed;
        int slot = 0;
        double constant = 0;
        std::size_t body = 0;
        bool in_loop = false;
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
        int kept_slots = 0;  ///< Tasks may use them after their block has ended.
        std::vector<Loop> loops{};
    };
    struct Scope {
        std::size_t variables = 0;
        int next_slot = 0;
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

    // The file and its declarations: pattern_compiler.cpp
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

    // Routines, blocks and variables: pattern_scopes.cpp
    Body& body() { return bodies_.back(); }
    void open_body(BodyKind kind, std::int32_t routine);
    std::int32_t close_body();
    Scope open_scope() { return {variables_.size(), body().next_slot}; }
    void close_scope(Scope scope);
    void forget_variables(std::size_t kept);
    int new_slot();
    int stored();
    void declare(std::string_view name, Binding binding, int slot, double constant = 0);
    const Token& new_variable(std::string_view what);
    const Variable* find_variable(std::string_view name) const;
    void load(const Variable& variable, const Token& use);
    void access(const Variable& variable, const Token& use, Op near, Op far);
    void fail_unknown_variable(const Token& name);
    bool enter();
    void exit() { --depth_; }

    // pattern_statements.cpp
    static std::span<const Keyword> keywords();
    void end_statement();
    void statement();
    void block();
    void assignment();
    void call();
    std::size_t arguments();
    void let_statement();
    void var_statement();
    void if_statement();
    bool accept_else();
    void open_loop();
    void close_loop(std::int32_t top);
    void loop_statement();
    void repeat_statement();
    void while_statement();
    void for_statement();
    void leave_loop(bool for_good);
    void break_statement() { leave_loop(true); }
    void continue_statement() { leave_loop(false); }
    void return_statement();
    void stop_statement() { code_.emit(Op::halt); }
    void wait_statement();
    void start_stopwatch();
    void task_statement();
    void fork_phase();
    void until_statement();
    void during_statement();

    // Firing, spawning and moving: pattern_actions.cpp
    void draft(Part part);
    void draft_name(const std::optional<std::vector<Name>>& known, std::string_view what);
    std::int32_t options(std::span<const std::string_view> allowed, std::set<std::string_view>& given);
    std::int32_t carried_script();
    std::int32_t carried_block();
    void volley(bool fan);
    void fire_statement() { volley(false); }
    void ring_statement();
    void fan_statement();
    void spawn_statement();
    void trigger_statement() { code_.emit(Op::trigger, 0); }
    void vanish_statement();
    bool accept_to_or_by();
    Timing timing(int slot);
    void change(std::initializer_list<Channel> channels);
    void speed_statement();
    void turn_statement();
    void drift_statement();
    void rotate_statement();
    void move_string();
    void move_statement();

    // pattern_expressions.cpp
    static std::vector<std::string_view> built_in_names();
    void expression();
    void logic(bool either);
    void negation();
    void arithmetic(int level);
    void primary();
    void name_value(const Token& name);
    void function(const Token& name);
    void next_argument();
    void blend();
    void point();

    const SourceText& source_;
    const Vocabulary& vocabulary_;
    Tokens tokens_;
    Assembler code_;
    Token keyword_{};  ///< Of the statement that began last.
    int depth_ = 0;

    std::vector<Body> bodies_;
    std::vector<Variable> variables_;
    std::map<std::string_view, std::vector<std::size_t>> variables_named_;
    std::map<std::string_view, Pattern> patterns_;
    std::optional<std::int32_t> first_pattern_;
    std::vector<Call> calls_;
    std::map<std::string_view, std::size_t> commands_;  ///< With their counts of arguments.
    std::set<std::string_view> values_;
};

}  // namespace shmup::detail
