#include "script/compiler/pattern_compiler.hpp"

#include <algorithm>

namespace shmup {

Result<Script> compile_pattern(std::string_view text, const Vocabulary& vocabulary, std::string_view file) {
    return compile_pattern_with_imports(text, vocabulary, file, {});
}

Result<Script> compile_pattern_with_imports(std::string_view text, const Vocabulary& vocabulary,
                                            std::string_view file, ImportReader read_import) {
    detail::SourceFiles files(text, file, read_import);
    if (const auto refusal = files.source(0).refusal()) return failure(*refusal);
    std::set<std::size_t> index_uses;
    Result<Script> script = detail::PatternCompiler(files, vocabulary, index_uses).compile();
    if (!script || index_uses.empty()) return script;
    return detail::PatternCompiler(files, vocabulary, index_uses).compile();
}

namespace detail {
namespace {

std::string kind_word(bool is_function) {
    return is_function ? "function" : "pattern";
}

}  // namespace

PatternCompiler::PatternCompiler(SourceFiles& files, const Vocabulary& vocabulary,
                                 std::set<std::size_t>& index_uses)
    : files_(files),
      vocabulary_(vocabulary),
      index_uses_(index_uses),
      code_(Language::pattern, files.source(0).file()) {
    for (const CommandSpec& command : vocabulary.commands)
        commands_[command.name] = std::max(command.arguments, 0);
}

Result<Script> PatternCompiler::compile() {
    open_file(0);
    const bool has_statements = top_level();
    std::optional<std::int32_t> entry = close_body();
    check_calls();
    check_computed_constants();
    // A file of nothing but functions or imports is for others to import, and its own script does nothing.
    const bool library = !visible_.functions.empty() || file_infos_.size() > 1;
    if (!has_statements && (first_pattern_ || !library)) {
        const auto main = callables_.find({"main", 0});
        entry = main != callables_.end() && !main->second.is_function ? main->second.routine : first_pattern_;
    }
    if (const auto& mistake = tokens_.mistake()) return failure(files_.error(*mistake));
    if (!entry) return failure(files_.error({0, "there is no pattern and no statement to run"}));
    code_.set_imports(files_.imported_paths());
    return code_.finish(*entry, source_nodes_);
}

/// Compiles the rest of the file. Returns whether it has statements that do more than declare.
bool PatternCompiler::top_level() {
    bool has_statements = false;
    while (!tokens_.at_end()) {
        if (tokens_.accept(";")) continue;
        if (tokens_.peek().is("}")) tokens_.fail(tokens_.peek().offset, "this '}' closes nothing");
        if (!declaration()) {
            has_statements = has_statements || !(tokens_.peek().is("let") || tokens_.peek().is("var"));
            statement();
        }
        end_statement();
    }
    return has_statements;
}

bool PatternCompiler::declaration() {
    const std::size_t start = parsed().size();
    const bool named = tokens_.peek(1).kind == TokenKind::word;
    if (tokens_.peek(1).kind == TokenKind::text && tokens_.accept("import")) {
        import_declaration();
    } else if (named && (tokens_.peek().is("pattern") || tokens_.peek().is("function"))) {
        callable_declaration(tokens_.take().is("function"));
    } else if (named && tokens_.accept("command")) {
        command_declaration();
    } else if (named && tokens_.accept("value")) {
        value_declaration();
    } else {
        return false;
    }
    parsed().truncate(start);  // A declaration is no part of the top-level statements.
    return true;
}

const Token& PatternCompiler::new_callable(std::string_view what) {
    const Token& name = tokens_.expect_word(what);
    for (const Keyword& keyword : keywords()) {
        if (name.is(keyword.word) && keyword.use != Use::unless_declared)
            tokens_.fail(name.offset, in_quotes(name.text) + " is a statement: choose another name");
    }
    return name;
}

PatternCompiler::Callable& PatternCompiler::callable(std::string_view name, bool is_function) {
    const std::size_t file = name == "main" ? open_files_.back() : 0;
    const auto [entry, added] = callables_.try_emplace({name, file});
    if (added) entry->second.routine = code_.add_routine(is_function || file > 0 ? std::string_view() : name);
    return entry->second;
}

void PatternCompiler::callable_declaration(bool is_function) {
    const Token& name =
        is_function ? new_variable("the function's name") : new_callable("the pattern's name");
    Callable& callee = callable(name.text, is_function);
    if (callee.defined || commands_.contains(name.text)) {
        tokens_.fail(name.offset, in_quotes(name.text) + " is already a " +
                                      (callee.defined ? kind_word(callee.is_function) : "command"));
    }
    callee.defined = true;
    callee.is_function = is_function;
    if (!is_function && open_files_.size() == 1) first_pattern_ = first_pattern_.value_or(callee.routine);

    set_site(name);
    open_body(is_function ? BodyKind::function : BodyKind::pattern, callee.routine);
    parsed().add(kind_word(is_function));
    parsed().add(name.text);
    if (accept_opening_bracket()) {
        do parameter(callee);
        while (tokens_.accept(","));
        tokens_.expect(")");
    }
    if (!is_function) code_.mark_start();
    block();
    close_body();
}

void PatternCompiler::parameter(Callable& callee) {
    const Token& name = new_variable("a parameter's name");
    const Variable* duplicate = find_variable(name.text);
    if (duplicate != nullptr && duplicate->body > 0)
        tokens_.fail(name.offset, "two parameters are named " + in_quotes(name.text));
    if (++callee.most_arguments > ScriptArguments::capacity) {
        tokens_.fail(name.offset, "a pattern has at most 12 parameters");
    }
    std::optional<double> default_value;
    if (tokens_.accept("=")) {
        const std::size_t offset = tokens_.peek().offset;
        expression();
        default_value = code_.take_constant();
        if (!default_value) tokens_.fail(offset, "a default must be a constant");
    } else {
        callee.fewest_arguments = callee.most_arguments;
    }
    const int slot = new_slot();
    declare(name.text, Binding::immutable, slot);
    code_.routine(callee.routine).parameters.push_back({slot, default_value.value_or(0)});
}

void PatternCompiler::command_declaration() {
    const Token& name = new_callable("the command's name");
    std::size_t count = 0;
    if (accept_opening_bracket()) {
        do {
            tokens_.expect_word("a parameter's name");
            ++count;
        } while (tokens_.accept(","));
        tokens_.expect(")");
    }
    if (const auto taken = callables_.find({name.text, 0}); taken != callables_.end()) {
        tokens_.fail(name.offset,
                     in_quotes(name.text) + (taken->second.defined
                                                 ? " is already a " + kind_word(taken->second.is_function)
                                                 : " must be declared before its first use"));
    }
    const std::size_t known = commands_.try_emplace(name.text, count).first->second;
    check_count(name, count, known, known);
}

void PatternCompiler::value_declaration() {
    do {
        const std::string_view name = new_variable("the value's name").text;
        visible_.values.insert(name);
        file_infos_[open_files_.back()].declared.values.insert(name);
    } while (tokens_.accept(","));
}

/// Returns the routine of a pattern or a function. It may be declared later, so the use is checked at the
/// end.
std::int32_t PatternCompiler::refer_to(const Token& name, std::optional<std::size_t> arguments,
                                       bool is_function) {
    const Callable& callee = callable(name.text, is_function);
    calls_.push_back({name, &callee, arguments, is_function});
    source_node(code_.place().routine).references.push_back(callee.routine);
    return callee.routine;
}

void PatternCompiler::check_calls() {
    for (const Call& call : calls_) {
        if (tokens_.mistake()) return;
        const Callable& callee = *call.callee;
        if (!callee.defined) {
            tokens_.fail(call.name.offset, "there is no pattern or command " + in_quotes(call.name.text) +
                                               statement_suggestion(call.name.text));
        } else if (callee.is_function != call.wants_function) {
            tokens_.fail(call.name.offset, in_quotes(call.name.text) + " is a " +
                                               kind_word(callee.is_function) + ", not a " +
                                               kind_word(call.wants_function));
        }
        if (call.arguments)
            check_count(call.name, *call.arguments, callee.fewest_arguments, callee.most_arguments);
    }
}

void PatternCompiler::check_count(const Token& name, std::size_t given, std::size_t fewest,
                                  std::size_t most) {
    if (given >= fewest && given <= most) return;
    const std::string range = fewest == most ? "" : std::to_string(fewest) + " to ";
    tokens_.fail(name.offset, in_quotes(name.text) + " takes " + range + std::to_string(most) +
                                  (most == 1 ? " argument, not " : " arguments, not ") +
                                  std::to_string(given));
}

std::string PatternCompiler::statement_suggestion(std::string_view word) const {
    std::vector<std::string_view> words = {"pattern", "function", "command", "value", "import"};
    for (const Keyword& keyword : keywords()) words.push_back(keyword.word);
    for (const auto& command : commands_) words.push_back(command.first);
    words.insert(words.end(), visible_.patterns.begin(), visible_.patterns.end());
    return suggestion(word, words);
}

}  // namespace detail
}  // namespace shmup
