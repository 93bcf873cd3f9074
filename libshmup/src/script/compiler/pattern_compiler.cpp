#include "script/compiler/pattern_compiler.hpp"

#include <algorithm>

namespace shmup {

Result<Script> compile_pattern(std::string_view text, const Vocabulary& vocabulary, std::string_view file) {
    const detail::SourceText source(text, file);
    if (const auto refusal = source.refusal()) return failure(*refusal);
    return detail::PatternCompiler(source, vocabulary).compile();
}

namespace detail {

PatternCompiler::PatternCompiler(const SourceText& source, const Vocabulary& vocabulary)
    : source_(source),
      vocabulary_(vocabulary),
      tokens_(source.text()),
      code_(Language::pattern, source.file()) {
    for (const CommandSpec& command : vocabulary.commands)
        commands_[command.name] = std::max(command.arguments, 0);
    values_.insert(vocabulary.values.begin(), vocabulary.values.end());
}

Result<Script> PatternCompiler::compile() {
    open_body(BodyKind::file, code_.add_routine());
    code_.mark_start();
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
    std::optional<std::int32_t> entry = close_body();
    check_calls();
    if (!has_statements) {
        const auto main = patterns_.find("main");
        entry = main != patterns_.end() ? main->second.routine : first_pattern_;
    }
    if (const auto& mistake = tokens_.mistake()) return failure(source_.error(*mistake));
    if (!entry) return failure(source_.error({0, "there is no pattern and no statement to run"}));
    return code_.finish(*entry, source_nodes_);
}

bool PatternCompiler::declaration() {
    if (tokens_.peek(1).kind != TokenKind::word) return false;
    const std::size_t start = parsed().size();
    if (tokens_.accept("pattern")) {
        pattern_declaration();
    } else if (tokens_.accept("command")) {
        command_declaration();
    } else if (tokens_.accept("value")) {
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
        if (name.is(keyword.word))
            tokens_.fail(name.offset, in_quotes(name.text) + " is a statement: choose another name");
    }
    return name;
}

void PatternCompiler::pattern_declaration() {
    const Token& name = new_callable("the pattern's name");
    const auto [entry, added] = patterns_.try_emplace(name.text);
    Pattern& pattern = entry->second;
    if (pattern.defined || commands_.contains(name.text)) {
        tokens_.fail(name.offset,
                     in_quotes(name.text) + " is already a " + (pattern.defined ? "pattern" : "command"));
    }
    if (added) pattern.routine = code_.add_routine(name.text);
    pattern.defined = true;
    first_pattern_ = first_pattern_.value_or(pattern.routine);

    code_.set_line(source_.line_at(name.offset));
    open_body(BodyKind::pattern, pattern.routine);
    parsed().add("pattern");
    parsed().add(name.text);
    if (accept_opening_bracket()) {
        do parameter(pattern);
        while (tokens_.accept(","));
        tokens_.expect(")");
    }
    code_.mark_start();
    block();
    close_body();
}

void PatternCompiler::parameter(Pattern& pattern) {
    const Token& name = new_variable("a parameter's name");
    const Variable* duplicate = find_variable(name.text);
    if (duplicate != nullptr && duplicate->body > 0)
        tokens_.fail(name.offset, "two parameters are named " + in_quotes(name.text));
    if (++pattern.most_arguments > ScriptArguments::capacity) {
        tokens_.fail(name.offset, "a pattern has at most 12 parameters");
    }
    std::optional<double> default_value;
    if (tokens_.accept("=")) {
        const std::size_t offset = tokens_.peek().offset;
        expression();
        default_value = code_.take_constant();
        if (!default_value) tokens_.fail(offset, "a default must be a constant");
    } else {
        pattern.fewest_arguments = pattern.most_arguments;
    }
    const int slot = new_slot();
    declare(name.text, Binding::immutable, slot);
    code_.routine(pattern.routine).parameters.push_back({slot, default_value.value_or(0)});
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
    if (const auto pattern = patterns_.find(name.text); pattern != patterns_.end()) {
        tokens_.fail(name.offset, in_quotes(name.text) + (pattern->second.defined
                                                              ? " is already a pattern"
                                                              : " must be declared before its first use"));
    }
    const std::size_t known = commands_.try_emplace(name.text, count).first->second;
    check_count(name, count, known, known);
}

void PatternCompiler::value_declaration() {
    do values_.insert(new_variable("the value's name").text);
    while (tokens_.accept(","));
}

// The pattern may come later in the file, so the call is checked at the end.
std::int32_t PatternCompiler::call_pattern(const Token& name, std::size_t arguments) {
    const auto [entry, added] = patterns_.try_emplace(name.text);
    if (added) entry->second.routine = code_.add_routine(name.text);
    calls_.push_back({name, arguments});
    source_node(code_.place().routine).references.push_back(entry->second.routine);
    return entry->second.routine;
}

void PatternCompiler::check_calls() {
    for (const Call& call : calls_) {
        if (tokens_.mistake()) return;
        const Pattern& pattern = patterns_[call.name.text];
        if (!pattern.defined) {
            tokens_.fail(call.name.offset, "there is no pattern or command " + in_quotes(call.name.text) +
                                               statement_suggestion(call.name.text));
        }
        check_count(call.name, call.arguments, pattern.fewest_arguments, pattern.most_arguments);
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
    std::vector<std::string_view> words = {"pattern", "command", "value"};
    for (const Keyword& keyword : keywords()) words.push_back(keyword.word);
    for (const auto& command : commands_) words.push_back(command.first);
    for (const auto& pattern : patterns_) {
        if (pattern.second.defined) words.push_back(pattern.first);
    }
    return suggestion(word, words);
}

}  // namespace detail
}  // namespace shmup
