#include <array>

#include "script/compiler/pattern_compiler.hpp"

// Compiles expressions, from the loosest operator down to a single value.

namespace shmup::detail {
namespace {

struct Infix {
    int level;
    Binary function;
};
constexpr int comparison_level = 0;
constexpr int tightest_level = 2;
constexpr std::array<Spelling<Infix>, 11> infixes = {{
    {"==", {0, Binary::equal}},
    {"!=", {0, Binary::unequal}},
    {"<", {0, Binary::less}},
    {"<=", {0, Binary::at_most}},
    {">", {0, Binary::more}},
    {">=", {0, Binary::at_least}},
    {"+", {1, Binary::add}},
    {"-", {1, Binary::subtract}},
    {"*", {2, Binary::multiply}},
    {"/", {2, Binary::divide}},
    {"%", {2, Binary::modulo}},
}};

}  // namespace

void PatternCompiler::expression() {
    const Scope temporaries = open_scope();
    if (enter_nesting()) choice();
    leave_nesting();
    close_scope(temporaries);
}

/// Compiles `A ? B : C ? D : E`, of any length. If every part is a constant, so is the whole.
void PatternCompiler::choice() {
    const Assembler::Mark start = code_.mark();
    std::vector<std::int32_t> exits;
    std::optional<double> chosen;
    bool constant = true;
    const auto part = [&](auto compile) {
        const std::size_t address = code_.size();
        compile();
        constant = constant && code_.size() == address + 1 && code_.last_constant();
        return code_.last_constant().value_or(0);
    };
    double last = part([&] { logic(true); });
    while (tokens_.accept("?")) {
        const std::int32_t otherwise = code_.emit(Op::jump_unless);
        const double value = part([&] { expression(); });
        if (!chosen && last != 0) chosen = value;
        exits.push_back(code_.emit(Op::jump));
        code_.patch_jump(otherwise);
        tokens_.expect(":");
        last = part([&] { logic(true); });
    }
    if (exits.empty()) return;
    for (const std::int32_t jump : exits) code_.patch_jump(jump);
    end_operator();
    more_than_arithmetic_ = true;
    if (!constant) return;
    code_.rewind(start);
    code_.push(chosen.value_or(last));
}

/// Compiles a chain of operands joined by `or`, or by `and`.
void PatternCompiler::logic(bool is_or) {
    is_or ? logic(false) : negation();
    while (tokens_.accept(is_or ? "or" : "and")) {
        const std::int32_t decided = code_.emit(Op::short_circuit, is_or);
        is_or ? logic(false) : negation();
        code_.apply(Unary::truth);
        code_.patch_jump(decided);
        end_operator();
    }
}

void PatternCompiler::negation() {
    std::size_t count = 0;
    while (tokens_.accept("not")) ++count;
    arithmetic(comparison_level);
    if (count == 0) return;
    code_.apply(count % 2 == 1 ? Unary::logical_not : Unary::truth);
    end_operator();
}

void PatternCompiler::arithmetic(int level) {
    if (level > tightest_level) {
        bool negative = false;
        while (tokens_.peek().is("-") || tokens_.peek().is("+"))
            negative = negative != tokens_.take().is("-");
        primary();
        if (!negative) return;
        code_.apply(Unary::negate);
        return end_operator();
    }
    arithmetic(level + 1);
    for (int count = 0;; ++count) {
        const Infix* infix = meaning_of(tokens_.peek(), infixes);
        if (infix == nullptr || infix->level != level) return;
        if (level == comparison_level && count > 0) {
            return tokens_.fail(tokens_.peek().offset, "comparisons do not chain: join them with 'and'");
        }
        tokens_.take();
        arithmetic(level + 1);
        code_.apply(infix->function);
        end_operator();
    }
}

// Brackets that only group are left out of the parsed source, where `end_operator` marks the grouping.
void PatternCompiler::skip_closing_bracket() {
    if (!tokens_.peek().is(")")) tokens_.fail_expecting("')'");
    tokens_.skip();
}

void PatternCompiler::primary() {
    const TokenKind kind = tokens_.peek().kind;
    if (kind != TokenKind::symbol) ++work_;
    if (kind == TokenKind::number) return code_.push(tokens_.take().number);
    if (kind == TokenKind::text) return code_.push_text(tokens_.take().text);
    if (kind == TokenKind::word) {
        const Token& name = tokens_.take();
        tokens_.accept("(") ? function(name) : name_value(name);
    } else if (tokens_.peek().is("[")) {
        list_literal();
    } else {
        if (!tokens_.peek().is("(")) return tokens_.fail_expecting("a value");
        tokens_.skip();
        expression();
        skip_closing_bracket();
    }
    subscripts();
}

/// Compiles `x, y` or `(x, y)`, and leaves x and y on the stack.
void PatternCompiler::point() {
    bool bracketed = false;
    int open_brackets = tokens_.peek().is("(") ? 1 : 0;
    for (std::size_t ahead = 1; open_brackets > 0 && tokens_.peek(ahead).kind != TokenKind::end; ++ahead) {
        const Token& token = tokens_.peek(ahead);
        open_brackets += token.bracket_change();
        bracketed = bracketed || (open_brackets == 1 && token.is(","));
    }
    if (bracketed) tokens_.skip();
    option_value();
    tokens_.expect(",");
    option_value();
    if (bracketed) skip_closing_bracket();
}

}  // namespace shmup::detail
