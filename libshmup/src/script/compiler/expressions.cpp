#include <algorithm>
#include <array>

#include "script/compiler/pattern_compiler.hpp"

namespace shmup::detail {
namespace {

template <class Meaning>
struct Spelling {
    std::string_view word;
    Meaning meaning;
};

constexpr std::array<Spelling<Builtin>, 12> builtins = {{
    {"x", Builtin::x},
    {"y", Builtin::y},
    {"angle", Builtin::angle},
    {"power", Builtin::power},
    {"direction", Builtin::travel_direction},
    {"speed", Builtin::travel_speed},
    {"aim", Builtin::aim},
    {"distance", Builtin::distance},
    {"target_x", Builtin::target_x},
    {"target_y", Builtin::target_y},
    {"age", Builtin::age},
    {"rank", Builtin::rank},
}};
/// These give way to every constant of the file.
constexpr std::array<Spelling<Builtin>, 3> projectile_builtins = {{
    {"owner_x", Builtin::owner_x},
    {"owner_y", Builtin::owner_y},
    {"edges", Builtin::edges},
}};
constexpr std::array<Spelling<Unary>, 11> functions_of_one = {{
    {"sin", Unary::sine},
    {"cos", Unary::cosine},
    {"tan", Unary::tangent},
    {"sqrt", Unary::root},
    {"abs", Unary::magnitude},
    {"sign", Unary::sign},
    {"floor", Unary::floor},
    {"ceil", Unary::ceil},
    {"round", Unary::round},
    {"wrap", Unary::wrap},
    {"hue", Unary::hue},
}};
constexpr std::array<Spelling<Binary>, 4> functions_of_two = {{
    {"atan2", Binary::arctangent},
    {"min", Binary::min},
    {"max", Binary::max},
    {"pow", Binary::power},
}};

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

template <class Meaning, std::size_t count>
const Meaning* meaning_of(const Token& token, const std::array<Spelling<Meaning>, count>& table) {
    for (const Spelling<Meaning>& entry : table) {
        if (token.is(entry.word)) return &entry.meaning;
    }
    return nullptr;
}

std::vector<std::string_view> function_names() {
    std::vector<std::string_view> names = {"clamp", "lerp", "random", "chance", "len", "rgb"};
    for (const auto& entry : functions_of_one) names.push_back(entry.word);
    for (const auto& entry : functions_of_two) names.push_back(entry.word);
    return names;
}

}  // namespace

std::vector<std::string_view> PatternCompiler::built_in_names() {
    std::vector<std::string_view> names = {"true", "false"};
    for (const auto& entry : builtins) names.push_back(entry.word);
    for (const auto& entry : projectile_builtins) names.push_back(entry.word);
    return names;
}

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

void PatternCompiler::name_value(const Token& name) {
    if (const Variable* variable = find_variable(name.text)) return load(*variable, name);
    if (visible_.values.contains(name.text)) {
        parsed().add("a game value");
        code_.emit_to(Op::load_value, code_.add_name(name.text));
        return;
    }
    if (const Builtin* builtin = meaning_of(name, builtins)) return code_.push(*builtin);
    if (name.is("true") || name.is("false")) return code_.push(name.is("true") ? 1 : 0);
    if (const Variable* constant = find_computed_constant(name.text)) return load(*constant, name);
    if (innermost(name.text) != nullptr) return fail_unknown_variable(name);
    if (name.is("index") && shot_index()) return;
    if (visible_.patterns.contains(name.text)) return pattern_value(name);
    if (const Builtin* builtin = meaning_of(name, projectile_builtins)) return code_.push(*builtin);
    if (name.is("index"))
        tokens_.fail(name.offset,
                     "'index' is known only in the options and the block of a fire, ring or fan");
    if (name.is("elapsed"))
        tokens_.fail(name.offset, "'elapsed' is known only in until, during and wait until");
    const std::vector<std::string_view> functions = function_names();
    if (std::find(functions.begin(), functions.end(), name.text) != functions.end() ||
        visible_.functions.contains(name.text)) {
        tokens_.expect("(");
    }
    fail_unknown_variable(name);
}

void PatternCompiler::function(const Token& name) {
    if (visible_.functions.contains(name.text)) {
        function_call(name);
    } else if (const Unary* of_one = meaning_of(name, functions_of_one)) {
        expression();
        code_.apply(*of_one);
    } else if (const Binary* of_two = meaning_of(name, functions_of_two)) {
        expression();
        next_argument();
        code_.apply(*of_two);
    } else if (name.is("clamp")) {
        expression();
        next_argument();
        code_.apply(Binary::max);
        next_argument();
        code_.apply(Binary::min);
    } else if (name.is("len")) {
        expression();
        length();
    } else if (name.is("rgb")) {
        colour();
    } else if (name.is("chance")) {
        expression();
        code_.push(Builtin::random);
        code_.apply(Binary::more);
    } else if (name.is("random") && tokens_.peek().is(")")) {
        code_.push(Builtin::random);
    } else if (name.is("random") || name.is("lerp")) {
        start_and_range();
        name.is("lerp") ? next_argument() : code_.push(Builtin::random);
        code_.apply(Binary::multiply);
        code_.apply(Binary::add);
    } else if (is_callable(name)) {
        tokens_.fail(name.offset, in_quotes(name.text) + " gives no value: only a function does");
    } else {
        std::vector<std::string_view> names = function_names();
        names.insert(names.end(), visible_.functions.begin(), visible_.functions.end());
        tokens_.fail(name.offset, "unknown function " + in_quotes(name.text) + suggestion(name.text, names));
    }
    tokens_.expect(")");
}

/// Compiles red, green, blue and perhaps opacity, each from 0 to 1, into the number 0xRRGGBBAA.
void PatternCompiler::colour() {
    expression();
    code_.apply(Unary::colour_byte);
    for (int channel = 1; channel < 4; ++channel) {
        code_.push(256);
        code_.apply(Binary::multiply);
        channel == 3 && !tokens_.peek().is(",") ? code_.push(1) : next_argument();
        code_.apply(Unary::colour_byte);
        code_.apply(Binary::add);
    }
}

void PatternCompiler::next_argument() {
    tokens_.expect(",");
    expression();
}

/// Compiles the two arguments a and b, and leaves a and b - a on the stack.
void PatternCompiler::start_and_range() {
    expression();
    const int from = store_in_new_slot();
    code_.load(from);
    next_argument();
    code_.load(from);
    code_.apply(Binary::subtract);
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
