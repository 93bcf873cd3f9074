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
#include "script/compiler/source_files.hpp"
#include "script/compiler/tokens.hpp"

// The compiler of the pattern language. It is a recursive-descent parser that emits bytecode as it reads,
// in one pass and with no syntax tree. Patterns may be called before they are declared, so calls are checked
// at the end. A block that runs apart from the code around it (a task, a phase or a `with` block) becomes a
// routine of its own, emitted where it stands, with a jump over it. After the first error the token stream
// gives only "end of file", so every function returns without checking for errors.
//
// An imported file is compiled where its `import` stands, into the same program (imports.cpp). A file that
// uses `index` is compiled twice (shot_index.cpp).
//
// A word that the language gains must not change the meaning of a file that already uses it as a name. So
// such a word is looked up after all that the file declares.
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
    /// `index_uses` holds the offsets of the statements, values and blocks that are known to use `index`. The
    /// compiler adds those that it finds, and its result is good only if it has added none.
    PatternCompiler(SourceFiles& files, const Vocabulary& vocabulary, std::set<std::size_t>& index_uses);

    Result<Script> compile();

private:
    enum class BodyKind : std::uint8_t {
        file,
        pattern,     ///< It sees the file's constants, but not its variables.
        function,    ///< It sees what a pattern does, and only works out a value.
        constant,    ///< The function that works out one of the file's constants from the rank.
        task,        ///< It starts with a copy of the frame that forks it, and shares that frame's `var`s.
        phase,       ///< The block of an `until` or a `during`: a task that repeats until it is cancelled.
        with_block,  ///< A block after `with`. Another owner runs it, and gets its variables as arguments.
    };
    enum class Binding : std::uint8_t {
        constant,
        computed,  ///< An imported constant that has a `routine`.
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
        /// For a `let` of the file that depends on nothing but the rank, the function by which patterns get
        /// it.
        std::int32_t routine = no_routine;
        /// Whether such a `let` is more than arithmetic. Only then does it hide, in a pattern, the built-in,
        /// the game value or the shot of its name.
        bool hides = false;
        bool imported = false;
    };
    struct Loop {
        std::vector<std::int32_t> breaks{};
        std::vector<std::int32_t> continues{};
    };
    /// A `fire`, `ring` or `fan` whose options are being compiled.
    struct Volley {
        std::size_t offset = 0;
        std::size_t value_offset = 0;     ///< Where the option's value that is being compiled starts.
        std::optional<int> index_slot{};  ///< It is set if the shots are fired one by one.
        std::int32_t loop_top = 0;
        int slots_used = 0;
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
        std::optional<Volley> volley{};
        std::size_t block_offset = 0;  ///< Where a `with` block starts.
    };
    struct Scope {
        std::size_t variables = 0;
        int next_slot = 0;
        std::int32_t source_variables = no_variable;
    };
    /// A pattern or a function.
    struct Callable {
        std::int32_t routine = 0;
        bool defined = false;
        bool is_function = false;
        std::size_t fewest_arguments = 0;
        std::size_t most_arguments = 0;
    };
    struct Call {
        Token name{};
        const Callable* callee = nullptr;
        std::optional<std::size_t> arguments{};  ///< Empty where a pattern is only named.
        bool wants_function = false;
    };
    /// The names that a file declares, or that it can see.
    struct Names {
        std::set<std::string_view> values{};
        std::set<std::string_view> patterns{};
        std::set<std::string_view> functions{};
    };
    struct FileInfo {
        Names declared{};
        std::vector<Variable> constants{};
        std::vector<std::size_t> imports{};  ///< Direct or not, each after those that it imports itself.
    };
    enum class Use : std::uint8_t {
        anywhere,
        patterns,         ///< Not in functions.
        unless_declared,  ///< Nor there, and a call of a pattern or a command of that name comes first.
    };
    struct Keyword {
        std::string_view word{};
        void (PatternCompiler::*compile)() = nullptr;
        Use use = Use::patterns;
    };

    /// The name under which a `with` block gets `index`. No word of a file can be spelt so.
    static constexpr std::string_view index_parameter = "shot index";

    // pattern_compiler.cpp: the file and its declarations.
    bool top_level();
    bool declaration();
    const Token& new_callable(std::string_view what);
    Callable& callable(std::string_view name, bool is_function);
    void callable_declaration(bool is_function);
    void parameter(Callable& callee);
    void command_declaration();
    void value_declaration();
    std::int32_t refer_to(const Token& name, std::optional<std::size_t> arguments, bool is_function = false);
    void check_calls();
    void check_count(const Token& name, std::size_t given, std::size_t fewest, std::size_t most);
    std::string statement_suggestion(std::string_view word) const;

    // imports.cpp: files and the names that they see.
    void open_file(std::size_t file);
    void import_declaration();
    bool can_import(std::size_t file, const Token& name);
    void compile_import(std::size_t file);
    void make_visible(std::size_t file);
    void set_site(const Token& token) { code_.set_site(files_.site_at(token.offset)); }

    // functions.cpp: functions, and the constants that are worked out from the rank.
    void function_call(const Token& name);
    void return_value();
    std::int32_t constant_function(std::string_view name, std::size_t first_token);
    const Variable* find_computed_constant(std::string_view name) const;
    bool is_computed(const Variable& variable) const;
    void load_computed(const Variable& variable, const Token& use);
    void check_computed_constants();

    // lists.cpp: lists, and patterns as values.
    void push_constant(double value);
    void pattern_value(const Token& name);
    void list_literal();
    void push_list(std::vector<double> items, std::size_t offset);
    void subscripts();
    void length();
    void for_each_item(const Token& name, int list);
    std::vector<int> path_to_item(const Token& name);
    void load_item(int list);
    void replace_item(std::span<const int> path);
    bool names_value(const Token& name) const;
    bool is_callable(const Token& name) const;
    bool pattern_value_with_arguments(const Token& name);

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
    const Variable* innermost(std::string_view name) const;
    const Variable* find_variable(std::string_view name) const;
    /// Whether this is within a pattern or a function, where the file's variables cannot be seen.
    bool in_declaration() const { return bodies_.size() > 1 && bodies_[1].kind < BodyKind::task; }
    void load(const Variable& variable, const Token& use);
    void access(const Variable& variable, const Token& use, Op local_op, Op outer_op);
    void fail_unknown_variable(const Token& name);
    bool enter_nesting();
    void leave_nesting() { --depth_; }

    // statements.cpp: the table of statements, blocks, variables and calls.
    static std::span<const Keyword> keywords();
    bool at_assignment() const;
    const Keyword* keyword_of_statement() const;
    void end_statement();
    void statement();
    void charge_work() { code_.charge(std::exchange(work_, 0)); }
    void block();
    void assignment();
    void call();
    void fail_unknown_statement(const Token& name);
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
    bool starts_computed_name(bool is_shot) const;
    void name_option(const std::optional<std::vector<Name>>& known, std::string_view what);
    std::int32_t options(std::span<const std::string_view> allowed, std::set<std::string_view>& given);
    std::int32_t with_script();
    std::int32_t with_block();
    bool names_shot() const;
    void shots(std::optional<CommandOption> shape);
    void fire_statement() { shots(std::nullopt); }
    void ring_statement() { shots(CommandOption::ring); }
    void fan_statement() { shots(CommandOption::fan); }
    void spawn_statement();
    void trigger_statement() { code_.emit(Op::trigger, 0); }
    void vanish_statement();

    // shot_index.cpp: `index`.
    std::int32_t open_shot_loop(std::optional<CommandOption> shape);
    void option_value(std::size_t offset, FunctionRef<void()> compile);
    void option_value();
    bool shot_index();

    // bullet_statements.cpp: setting the properties of shots, and changing and selecting projectiles.
    bool starts_setting(std::size_t ahead) const;
    void settings();
    void set_statement();
    void become_statement();
    void each_statement();

    // motion_statements.cpp: moving the owner.
    bool accept_to_or_by();
    Easing timing();
    Easing timing(int slot);
    void speed_statement();
    void turn_statement();
    void drift_statement();
    void rotate_statement();
    void move_string();
    void move_statement();
    void teleport_statement();

    // expressions.cpp
    void expression();
    void choice();
    void logic(bool is_or);
    void negation();
    void arithmetic(int level);
    void end_operator() { parsed().add("end of operator"); }
    void skip_closing_bracket();
    void primary();
    void point();

    // built_ins.cpp: names and calls in expressions.
    static std::vector<std::string_view> built_in_names();
    void name_value(const Token& name);
    void function(const Token& name);
    void colour();
    void next_argument();
    void start_and_range();

    SourceFiles& files_;
    const Vocabulary& vocabulary_;
    std::set<std::size_t>& index_uses_;
    Tokens tokens_;
    Assembler code_;
    Token keyword_{};  ///< The keyword of the statement that began last.
    int depth_ = 0;
    /// The work of the current statement that no instruction carries yet: 1, and 1 for each of its operands.
    std::int32_t work_ = 0;
    std::vector<SourceNode> source_nodes_;  ///< Indexed by routine.

    // These four belong to the file that is being compiled, and an import starts with its own.
    std::vector<Body> bodies_;
    std::vector<Variable> variables_;
    std::map<std::string_view, std::vector<std::size_t>> variables_named_;
    Names visible_;

    std::vector<std::size_t> open_files_;  ///< Each imports the next, and the last is being compiled.
    std::map<std::size_t, FileInfo> file_infos_;
    /// By name, and by file for `main`, of which each file may have its own.
    std::map<std::pair<std::string_view, std::size_t>, Callable> callables_;
    std::optional<std::int32_t> first_pattern_;
    std::vector<Call> calls_;
    std::map<std::string_view, std::size_t> commands_;  ///< Each command's number of arguments.

    // What the expression of a `let` has been seen to do.
    bool read_variable_ = false;
    bool more_than_arithmetic_ = false;

    std::vector<std::int32_t> functions_;
    std::vector<std::int32_t>
        varying_functions_;  ///< Those that themselves use more of the game than its rank.
    std::vector<std::pair<Token, std::int32_t>> computed_uses_;  ///< Each with its constant's function.
};

}  // namespace shmup::detail
